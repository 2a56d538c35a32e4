//! Scores, merged cell by cell: first those given with an option, then `scores`. The later wins.

mod plain;
pub mod rows;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use serde_json::value::RawValue;

use super::Options;
use super::cell::read_cell;
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::faults::Faults;
use crate::base::field;
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{and_list, counted, did_you_mean, quoted, quoted_list};
use crate::kinds::matrix::cell::{Cell, Span};
use crate::kinds::matrix::fields::{ROW, SCORES};
use crate::kinds::matrix::{Criterion, score_path};
use rows::Row;

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub value: &'a Value,
    pub row_path: &'a str,
    pub key: &'a str,
}

/// Reads in place the scores, or the rows of them, that a client sent as JSON text.
pub fn unpack(scores: &mut Value) {
    json::unpack(scores);
    match scores {
        Value::Array(rows) => rows.iter_mut().for_each(|row| field::unpack(row, &ROW)),
        Value::Object(rows) => rows.values_mut().for_each(json::unpack),
        _ => {}
    }
}

/// Scores by option that are still JSON text.
pub fn table_text(scores: &Value) -> Option<&str> {
    scores.as_str().filter(|text| text.starts_with('{'))
}

/// In a draft, a cell that has no score is left `Empty`. The scores of formulas are yet to be worked out.
pub fn fill(
    criteria: &mut [Criterion],
    options: &Options,
    model: &Object,
    is_draft: bool,
    notes: &mut Notes,
) -> Result<()> {
    let scores = model.get(SCORES.key).unwrap_or_default();
    let Some(text) = table_text(scores) else { return fill_from(scores, criteria, options, is_draft, notes) };
    let takes_any_number = |criterion: &Criterion| {
        criterion.levels().is_empty() && criterion.formula.is_none() && criterion.budget.is_none()
    };
    if !options.bring_scores()
        && criteria.iter().all(takes_any_number)
        && plain::fill(criteria, &options.names, text).is_some()
    {
        return Ok(());
    }
    criteria.iter_mut().for_each(|criterion| criterion.values.clear());
    // Text that is no JSON is refused as any other text is. Only JSON that is too deep fails here.
    let mut parsed = match serde_json::from_str::<&RawValue>(text) {
        Ok(_) => json::parse(text).map_err(|error| error.at(SCORES.path()))?,
        Err(_) => scores.clone(),
    };
    unpack(&mut parsed);
    fill_from(&parsed, criteria, options, is_draft, notes)
}

fn fill_from(
    scores: &Value,
    criteria: &mut [Criterion],
    options: &Options,
    is_draft: bool,
    notes: &mut Notes,
) -> Result<()> {
    let mut faults = Faults::default();
    let listed = placed_rows(rows::of_table(scores, notes)?, scores.is_object(), options, notes, &mut faults);
    let names: Vec<&str> = criteria.iter().map(|criterion| criterion.name.as_str()).collect();
    let cells = merge(&names, options, &listed, notes, &mut faults);
    // An option with no score at all may be the one that a faulty row was for.
    let has_faulty_rows = faults.any();
    let mut gaps = Vec::new();
    for (position, (option, row)) in options.names.iter().zip(cells.chunks(criteria.len())).enumerate() {
        if has_faulty_rows && row.iter().all(Option::is_none) {
            continue;
        }
        for (column, (criterion, cell)) in criteria.iter_mut().zip(row).enumerate() {
            if criterion.formula.is_some() {
                if cell.is_some() {
                    notes
                        .add(format!("Ignored the scores typed for {}, which has a formula.", quoted(&criterion.name)));
                }
                criterion.values.push(Number::ZERO);
                continue;
            }
            let Some(Source { value, row_path, key }) = cell else {
                gaps.push([position, column]);
                criterion.set(position, Number::ZERO, Cell::of(Span::Empty));
                continue;
            };
            let what = || format!("the score of {} for {}", quoted(option), quoted(&criterion.name));
            let read = || read_cell(value, criterion, &what, notes).map_err(|error| error.at(pointer(row_path, key)));
            if let Some((score, cell)) = faults.read(read) {
                criterion.set(position, score, cell);
            }
        }
    }
    if !is_draft {
        faults.read(|| check_gaps(&gaps, criteria, &options.names));
    }
    faults.finish()
}

/// Each gap is an option and a criterion.
pub fn check_gaps(gaps: &[[usize; 2]], criteria: &[Criterion], options: &[String]) -> Result<()> {
    let Some(&[option, criterion]) = gaps.first() else { return Ok(()) };
    let named = gaps
        .iter()
        .map(|&[option, criterion]| format!("{} for {}", quoted(&options[option]), quoted(&criteria[criterion].name)));
    Err(Error::new(
        ErrorKind::IncompleteScores,
        format!("{} missing.", counted(gaps.len(), "score is", "scores are")),
        format!("Score {}.", and_list(named)),
    )
    .at(score_path(&options[option], &criteria[criterion].name)))
}

/// The rows of a model's `scores` that are for one of the options, whatever is wrong with the rest.
pub fn rows_in_use<'a>(model: &'a Object, options: &Options) -> Vec<(usize, Row<'a>)> {
    let rows = rows::of_table(model.get(SCORES.key).unwrap_or_default(), &mut Notes::default());
    placed_rows(rows.unwrap_or_default(), true, options, &mut Notes::default(), &mut Faults::default())
}

/// The value that counts for each cell, given those rows.
pub fn sources<'a>(criteria: &[&str], options: &'a Options, rows: &'a [(usize, Row)]) -> Vec<Option<Source<'a>>> {
    merge(criteria, options, rows, &mut Notes::default(), &mut Faults::default())
}

/// Each row with its option's position. A row for no option is a fault in a list, and is left out of a table by name.
fn placed_rows<'a>(
    rows: Vec<Row<'a>>,
    is_by_name: bool,
    options: &Options,
    notes: &mut Notes,
    faults: &mut Faults,
) -> Vec<(usize, Row<'a>)> {
    let (mut placed, mut unlisted) = (Vec::new(), Vec::new());
    for (index, row) in rows.into_iter().enumerate() {
        match row.option.and_then(|name| options.positions.get(name)) {
            Some(&position) => placed.push((position, row)),
            None if row.option.is_some_and(|name| options.passed_over.contains(name)) => {}
            None if is_by_name => unlisted.extend(row.option),
            // It may be for the option that has a fault.
            None if !options.is_whole || faults.is_enough() => {}
            None => faults.add(unknown_option(row.option, options).at(format!("{}/{index}", SCORES.path()))),
        }
    }
    if !unlisted.is_empty() {
        notes.add(format!("Ignored the scores of {}: not among the options.", quoted_list(unlisted)));
    }
    placed
}

fn unknown_option(name: Option<&str>, options: &Options) -> Error {
    let message = match name {
        Some(name) => format!("There are scores for {}, which is not among the options.", quoted(name)),
        None => "A row of scores does not say which option it is for.".into(),
    };
    let suggestion = did_you_mean(name.unwrap_or_default(), options.positions.keys().copied());
    let hint = format!("{suggestion}The options are {}.", quoted_list(&options.names));
    Error::new(ErrorKind::UnknownOption, message, hint)
}

/// The value that counts for each cell, option by option.
fn merge<'a>(
    criteria: &[&str],
    options: &'a Options,
    listed: &'a [(usize, Row)],
    notes: &mut Notes,
    faults: &mut Faults,
) -> Vec<Option<Source<'a>>> {
    let columns: BTreeMap<&str, usize> = criteria.iter().copied().zip(0..).collect();
    let mut cells = vec![None; options.names.len() * criteria.len()];
    let mut unused = BTreeSet::new();
    for (position, Row { cells: row, path: row_path, .. }) in options.inline.iter().chain(listed) {
        let Some(row) = row.as_object() else {
            let what = format!("the set of scores of {}", quoted(&options.names[*position]));
            faults.read(|| json::object(row, &what, r#"{"Price": 48}"#).map_err(|error| error.at(row_path)));
            continue;
        };
        for (at, (key, value)) in row.iter().enumerate() {
            let is_in_order = criteria.get(at).is_some_and(|name| name == key);
            if let Some(column) = is_in_order.then_some(at).or_else(|| columns.get(key.trim()).copied()) {
                cells[position * criteria.len() + column] = Some(Source { value, row_path, key });
            } else {
                unused.insert(key);
            }
        }
    }
    if !unused.is_empty() {
        notes.add(format!("Ignored the scores for {}: not among the criteria.", quoted_list(unused)));
    }
    cells
}
