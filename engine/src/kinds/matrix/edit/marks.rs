//! What was said of each cell: the members' own scores and notes, and the score that they agreed, with its reason.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{TABLE, canonical, counted, enter_cell, members, panel};
use crate::base::error::{Error, Result};
use crate::base::json;
use crate::base::number::typed::DecimalMark;
use crate::base::words::counted as how_many;
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::fields::{AGREED, HIGH, LOW, NOTE, REMARKS, SCORES, SOURCE, VALUE};
use crate::kinds::matrix::read::cell::UNKNOWN;
use crate::kinds::matrix::score_path;

/// A cell as somebody gave it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Said {
    pub score: String,
    /// With its source, if it has one.
    pub note: String,
}

/// By option and criterion: each member who gave the cell, with their place among the members.
pub type Marks<'a> = BTreeMap<[&'a str; 2], Vec<(usize, Said)>>;

impl Said {
    pub fn of(cell: &Value) -> Option<Self> {
        let cell = Some(canonical::cell(cell, &[])).filter(|cell| !cell.is_null())?;
        let [value, low, high, note, source] =
            [VALUE, LOW, HIGH, NOTE, SOURCE].map(|field| cell.get(field.key).map(json::written).unwrap_or_default());
        Some(Self {
            score: if low.is_empty() { value } else { format!("{low} to {high}") },
            note: if source.is_empty() { note } else { format!("{note} (Source: {source})").trim().into() },
        })
    }

    /// Whether it is more than a way to abstain.
    pub fn is_a_score(&self) -> bool {
        !["", UNKNOWN].contains(&self.score.as_str())
    }
}

/// The cells of `{option: {criterion: cell}}`.
pub fn cells_of(scores: &Value) -> impl Iterator<Item = ([&str; 2], Said)> {
    scores.as_object().into_iter().flatten().flat_map(|(option, row)| {
        let cells = row.as_object().into_iter().flatten();
        cells.filter_map(|(criterion, cell)| Some(([option.trim(), criterion.trim()], Said::of(cell)?)))
    })
}

pub fn all(document: &Document) -> Marks<'_> {
    let mut marks = Marks::new();
    for (index, member) in members::all(document).iter().enumerate() {
        cells_of(&member[SCORES.key]).for_each(|(at, said)| marks.entry(at).or_default().push((index, said)));
    }
    marks
}

/// Each member who gave this cell, by name.
pub fn on<'a>(document: &'a Document, [option, criterion]: [&'a str; 2]) -> impl Iterator<Item = (&'a str, Said)> {
    let said = move |member| Some((members::name_of(member), Said::of(&member[SCORES.key][option][criterion])?));
    members::all(document).iter().filter_map(said)
}

/// "8 scores and 1 weight".
pub fn share_of_work(member: &Value) -> String {
    let scores = cells_of(&member[SCORES.key]).filter(|(_, said)| said.is_a_score()).count();
    amounts([scores, member["weights"].as_object().map_or(0, |weights| weights.len())])
}

pub fn amounts([scores, weights]: [usize; 2]) -> String {
    let scores = how_many(scores, "score", "scores");
    if weights == 0 { scores } else { format!("{scores} and {}", how_many(weights, "weight", "weights")) }
}

/// What their views changed that the group did not take, a sentence each.
pub fn remarks(document: &Document) -> Vec<String> {
    let of = |member: &Value| {
        let remarks = member[REMARKS.key].as_array().into_iter().flatten().filter_map(Value::as_str);
        remarks.map(|remark| format!("{} {remark}.", members::name_of(member))).collect::<Vec<_>>()
    };
    members::all(document).iter().flat_map(of).collect()
}

/// As it was typed, without its note. Empty if there is none.
pub fn shared_score(document: &Document, [option, criterion]: [&str; 2]) -> String {
    let path = score_path(option, criterion);
    match document.get(&path) {
        Some(cell) if cell.is_object() => Said::of(cell).map(|said| said.score).unwrap_or_default(),
        _ => document.typed_number(&path),
    }
}

pub fn agreed(document: &Document, [option, criterion]: [&str; 2]) -> Option<Said> {
    Said::of(&document.beside(AGREED.key)[option][criterion])
}

/// Puts a typed score in place of the mean of a cell.
pub fn agree(document: &mut Document, at: [&str; 2], score: &str, reason: &str, mark: DecimalMark) -> Result<()> {
    let [option, criterion] = at;
    let gone = || Error::invalid("That cell is no longer in the model.", "Choose another.");
    let row = TABLE.position(document, Axis::Rows, option).ok_or_else(gone)?;
    let column = TABLE.position(document, Axis::Columns, criterion).ok_or_else(gone)?;
    if ["", UNKNOWN].contains(&score.trim()) || reason.trim().is_empty() {
        return Err(Error::missing("An agreed score needs a score and a reason.", "Give both: reports show them."));
    }
    let (mut typed, path) = (document.clone(), TABLE.cell_path(document, row, column));
    enter_cell(&mut typed, &path, column, score, mark);
    let mut cell = typed.get(&path).cloned().unwrap_or_default();
    if !cell.is_object() {
        cell = json!({VALUE.key: cell});
    }
    cell[NOTE.key] = reason.trim().into();
    panel::check_agreed(&counted(document), &json!({option: {criterion: cell}}))?;
    document.set_beside_at(&[AGREED.key, option, criterion], Some(cell));
    Ok(())
}

pub fn withdraw(document: &mut Document, [option, criterion]: [&str; 2]) {
    document.set_beside_at(&[AGREED.key, option, criterion], None);
}
