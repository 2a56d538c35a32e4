//! Reading back a sheet that Weighpoint wrote, and that somebody may have edited since.

mod arrange;
mod find;
mod ratings;
mod scorecard;

use std::collections::BTreeMap;

use serde_json::Value;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::words::quoted;
use crate::document::{Document, Kind};
use crate::kinds::matrix;
use crate::kinds::matrix::sheet::cells::figures_within;
use crate::present::sheet::{Layout, SETTING, SheetBody, at};

/// Whether these rows are the sheet of a matrix, to which a sheet of ratings may belong.
pub fn is_a_matrix(rows: &[Vec<String>]) -> bool {
    matches!(find::headings(rows), Ok(Some((_, Kind::Matrix))))
}

pub fn are_ratings(rows: &[Vec<String>]) -> bool {
    rows.iter().any(|row| ratings::are_headings(row)) && !is_a_matrix(rows)
}

/// The document in these rows, if they are one of our sheets.
///
/// `mark` is `None` if numbers such as 1.250 may have been rewritten by a spreadsheet in another language.
pub fn read(rows: &[Vec<String>], mark: Option<DecimalMark>, notes: &mut Notes) -> Result<Option<Document>> {
    let Some((top, kind)) = find::headings(rows)? else { return Ok(None) };
    let layout = &kind.sheet_layout();
    let group_from = (top + 1..rows.len()).find(|&row| kind == Kind::Matrix && ratings::are_headings(&rows[row]));
    let (rows, group) = rows.split_at(group_from.unwrap_or(rows.len()));
    let (mut document, mut settings) = (Document::new(kind, "", Object::new()), Object::new());
    let mut beside = BTreeMap::<&str, String>::new();
    // Labels and their values are written over the first two columns, and move with them.
    let usual = [0, 1].map(|place| find::column_of(&rows[top], layout.opening[place]));
    for row in rows[..top].iter().chain(rows[top + 1..].iter().filter(|row| find::is_a_setting(row))) {
        let (label, text) = labelled(row, usual, layout).unwrap_or_default();
        if let Some((key, _)) = layout.beside.iter().find(|(_, own)| *own == label) {
            beside.entry(*key).or_default().push_str(text);
            continue;
        }
        match (label, label.strip_prefix(SETTING)) {
            (_, Some(key)) => drop(settings.insert(key.into(), value_of(text))),
            ("Title", _) => document.set_title(text),
            _ => {
                let remark = if label == "Notes" { text.into() } else { row.join(" ").trim().to_owned() };
                document.set_notes(format!("{}\n{}", document.notes(), remark.trim_end()).trim_matches('\n'));
            }
        }
    }
    for (key, text) in beside.into_iter().filter(|(_, text)| !text.is_empty()) {
        document.set_beside(key, Some(value_of(&text)));
    }
    let variables = settings.get("variables").and_then(Value::as_object).into_iter().flat_map(Object::keys);
    let (headings, body) = arrange::columns(rows, top, layout, &variables.cloned().collect::<Vec<_>>(), notes)?;
    let (group_headings, group) = if group.is_empty() { Default::default() } else { ratings::arranged(group, notes) };
    let [rows, group] =
        [&body, &group].map(|rows| Vec::from_iter(rows.iter().map(|(number, row)| (*number, row.as_slice()))));
    let mark = mark.map_or_else(|| decimal_mark(&[&rows[..], &group].concat()), Ok)?;
    (layout.read)(&SheetBody { headings: &headings, rows, mark }, &mut document, notes)?;
    if !group.is_empty() {
        matrix::sheet::ratings::read(
            &SheetBody { headings: &group_headings, rows: group, mark },
            &mut document,
            notes,
        )?;
    }
    let portfolio = matrix::fields::PORTFOLIO.key;
    if settings.contains_key(portfolio) && document.model().contains_key(portfolio) {
        let message = format!("The sheet has both rows such as Must and \"{SETTING}{portfolio}\".");
        return Err(Error::new(ErrorKind::InvalidTable, message, "Keep all the rules in one of the two."));
    }
    document.model_mut().extend(settings);
    Ok(Some(document))
}

fn value_of(text: &str) -> Value {
    json::parse(text).unwrap_or_else(|_| text.into())
}

/// The label in a row outside the table, and its value. `usual` are the columns to look in first.
fn labelled<'a>(row: &'a [String], usual: [Option<usize>; 2], layout: &Layout) -> Option<(&'a str, &'a str)> {
    let is_beside = |text: &str| layout.beside.iter().any(|(_, label)| *label == text);
    let is_a_label = |text: &str| ["Title", "Notes"].contains(&text) || text.starts_with(SETTING) || is_beside(text);
    // The first column goes before the usual one, which under Level holds the value.
    let label =
        [0].into_iter().chain(usual[0]).chain(0..row.len()).find(|&column| is_a_label(at(row, column).trim()))?;
    let places = usual[1].into_iter().chain([label + 1]).chain(0..row.len()).filter(|&column| column != label);
    let value = places.map(|column| at(row, column)).find(|text| !text.trim().is_empty());
    Some((at(row, label).trim(), value.unwrap_or_default()))
}

/// The mark that the plain numbers prove. Where they prove none, or both, a figure such as 1.250 is a question.
fn decimal_mark(rows: &[(usize, &[String])]) -> Result<DecimalMark> {
    let cells = || rows.iter().flat_map(|(number, row)| row.iter().map(|cell| (*number, cell.as_str())));
    let mut proofs = cells().filter_map(|(_, cell)| Typed::read(cell)?.proves());
    let first = proofs.next();
    let doubtful = |(number, cell)| {
        let is_settled = figures_within(cell).any(|(_, figure)| figure.proves().is_some());
        figures_within(cell).find(|(_, figure)| figure.is_ambiguous() && !is_settled).map(|found| (number, found))
    };
    let is_proved = first.is_some() && proofs.all(|other| Some(other) == first);
    match cells().filter(|_| !is_proved).find_map(doubtful) {
        Some((row, (text, typed))) => Err(typed.ask_mark(&format!("{} in row {row}", quoted(text)), text)),
        None => Ok(first.unwrap_or(DecimalMark::Point)),
    }
}
