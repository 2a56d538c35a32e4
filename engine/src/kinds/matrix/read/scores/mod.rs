//! Scores, merged cell by cell: first those given with an option, then `scores`. The later wins.

mod plain;
pub mod rows;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use serde_json::value::RawValue;

use super::Options;
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::field;
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::words::{and_list, counted, did_you_mean, quoted, quoted_list};
use crate::kinds::matrix::fields::{ROW, SCORES};
use crate::kinds::matrix::{Criterion, score_path};
use rows::Row;

#[derive(Clone, Copy)]
struct Source<'a> {
    value: &'a Value,
    row_path: &'a str,
    key: &'a str,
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

pub fn fill(criteria: &mut [Criterion], options: &Options, model: &Object, notes: &mut Notes) -> Result<()> {
    let scores = model.get(SCORES.key).unwrap_or_default();
    let Some(text) = table_text(scores) else { return fill_from(scores, criteria, options, notes) };
    if !options.bring_scores() && plain::fill(criteria, &options.names, text).is_some() {
        return Ok(());
    }
    criteria.iter_mut().for_each(|criterion| criterion.values.clear());
    // Text that is no JSON is refused as any other text is. Only JSON that is too deep fails here.
    let mut parsed = match serde_json::from_str::<&RawValue>(text) {
        Ok(_) => json::parse(text).map_err(|error| error.at(SCORES.path()))?,
        Err(_) => scores.clone(),
    };
    unpack(&mut parsed);
    fill_from(&parsed, criteria, options, notes)
}

fn fill_from(scores: &Value, criteria: &mut [Criterion], options: &Options, notes: &mut Notes) -> Result<()> {
    let listed = placed_rows(scores, options, notes)?;
    let cells = merge(criteria, options, options.inline.iter().chain(&listed), notes)?;
    let mut gaps = Vec::new();
    for (position, (option, row)) in options.names.iter().zip(cells.chunks(criteria.len())).enumerate() {
        for (column, (criterion, cell)) in criteria.iter_mut().zip(row).enumerate() {
            let Some(Source { value, row_path, key }) = cell else {
                gaps.push((position, column));
                continue;
            };
            let what = || format!("the score of {} for {}", quoted(option), quoted(&criterion.name));
            let score = json::number(value, what, notes).map_err(|error| error.at(pointer(row_path, key)))?;
            criterion.values.push(score);
        }
    }

    let Some(&(option, criterion)) = gaps.first() else { return Ok(()) };
    let named =
        gaps.iter().map(|gap| format!("{} for {}", quoted(&options.names[gap.0]), quoted(&criteria[gap.1].name)));
    Err(Error::new(
        ErrorKind::IncompleteScores,
        format!("{} missing.", counted(gaps.len(), "score is", "scores are")),
        format!("Score {}.", and_list(named)),
    )
    .at(score_path(&options.names[option], &criteria[criterion].name)))
}

/// Each row with its option's position. A row for no option is a fault in a list, and is left out of a table by name.
fn placed_rows<'a>(scores: &'a Value, options: &Options, notes: &mut Notes) -> Result<Vec<(usize, Row<'a>)>> {
    let (mut placed, mut unlisted) = (Vec::new(), Vec::new());
    for (index, row) in rows::of_table(scores, notes)?.into_iter().enumerate() {
        match row.option.and_then(|name| options.positions.get(name)) {
            Some(&position) => placed.push((position, row)),
            None if scores.is_object() => unlisted.extend(row.option),
            None => return Err(unknown_option(row.option, options).at(format!("{}/{index}", SCORES.path()))),
        }
    }
    if !unlisted.is_empty() {
        notes.add(format!("Ignored the scores of {}: not among the options.", quoted_list(unlisted)));
    }
    Ok(placed)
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
    criteria: &[Criterion],
    options: &Options,
    rows: impl Iterator<Item = &'a (usize, Row<'a>)>,
    notes: &mut Notes,
) -> Result<Vec<Option<Source<'a>>>> {
    let columns: BTreeMap<&str, usize> = criteria.iter().map(|criterion| criterion.name.as_str()).zip(0..).collect();
    let mut cells = vec![None; options.names.len() * criteria.len()];
    let mut unused = BTreeSet::new();
    for (position, Row { cells: row, path: row_path, .. }) in rows {
        let what = || format!("the set of scores of {}", quoted(&options.names[*position]));
        let row = row.as_object().map_or_else(|| json::object(row, &what(), r#"{"Price": 48}"#), Ok);
        for (at, (key, value)) in row.map_err(|error| error.at(row_path))?.iter().enumerate() {
            let is_in_order = criteria.get(at).is_some_and(|criterion| criterion.name == *key);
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
    Ok(cells)
}
