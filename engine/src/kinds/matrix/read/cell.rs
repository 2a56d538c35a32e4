//! One cell: a number, a level, `"?"`, `{value}` or `{low, high}`.

use std::sync::Arc;

use serde_json::Value;

use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{capitalized, did_you_mean, quoted};
use crate::kinds::matrix::Criterion;
use crate::kinds::matrix::cell::{Cell, Remark, Span};
use crate::kinds::matrix::fields::{CELL, HIGH, LOW, NOTE, SOURCE, VALUE};
use crate::kinds::matrix::value_scale::{Level, find_level};

pub const UNKNOWN: &str = "?";

/// `what` names it, as in `the score of "Oak" for "Price"`.
pub fn read_cell(
    value: &Value,
    criterion: &Criterion,
    what: &dyn Fn() -> String,
    notes: &mut Notes,
) -> Result<(Number, Cell)> {
    let (number, cell) = match value {
        Value::Object(record) => read_record(&Cursor::root(record), criterion, what, notes)?,
        _ => read_score(value, criterion, what, notes)?,
    };
    let least = if let Span::Range([low, _]) = cell.span { low } else { number };
    if criterion.budget.is_some() && least.is_negative() {
        return Err(invalid(what, &format!("is {least}, which counts against a budget"), "Use 0 or more."));
    }
    Ok((number, cell))
}

fn invalid(what: &dyn Fn() -> String, problem: &str, hint: &str) -> Error {
    Error::new(ErrorKind::InvalidScores, format!("{} {problem}.", capitalized(&what())), hint)
}

/// Whether a cell says only that nobody knows.
pub fn is_unknown(cell: &Value) -> bool {
    cell.get(VALUE.key).unwrap_or(cell).as_str().is_some_and(|text| text.trim() == UNKNOWN)
}

fn read_score(
    value: &Value,
    criterion: &Criterion,
    what: &dyn Fn() -> String,
    notes: &mut Notes,
) -> Result<(Number, Cell)> {
    if value.as_str().is_some_and(|text| text.trim() == UNKNOWN) {
        let (number, cell) = match (criterion.curve(), criterion.levels()) {
            (Some(curve), _) => between(curve.ends())?,
            (None, []) => {
                let hint = r#"Give the criterion a fixed scale, such as 0..10, or give a range, such as 3..7 or {"low": 3, "high": 7}."#;
                return Err(invalid(what, "is unknown, and there is no fixed scale for it to span", hint));
            }
            (None, levels) => among(levels, [0, levels.len() - 1])?,
        };
        return Ok((number, Cell { is_unknown: true, ..cell }));
    }
    match criterion.levels() {
        [] => Ok((json::number(value, what, notes)?, Cell::PLAIN)),
        levels => among(levels, [read_level(value, levels, what)?; 2]),
    }
}

fn read_record(
    record: &Cursor,
    criterion: &Criterion,
    what: &dyn Fn() -> String,
    notes: &mut Notes,
) -> Result<(Number, Cell)> {
    let hint = r#"Give {"value": 4} or {"low": 3, "high": 5}. Either may have a note and a source."#;
    let (number, cell) = match [VALUE, LOW, HIGH].map(|field| record.get(field)) {
        [Some(value), None, None] => read_score(value, criterion, what, notes)?,
        [None, Some(low), Some(high)] => read_span([low, high], criterion, what, notes)?,
        [Some(_), ..] => return Err(invalid(what, "has both a value and a range", hint)),
        [None, None, None] => return Err(invalid(what, "has neither a value nor a range", hint)),
        _ => return Err(invalid(what, "has only one end of a range", hint)),
    };
    if record.object.keys().any(|key| CELL.iter().all(|field| field.key != key)) {
        record.note_all_but(&CELL, &what(), notes);
    }
    let [note, source] =
        [NOTE, SOURCE].map(|field| record.get(field).map(json::written).unwrap_or_default().trim().to_owned());
    let remark = Some(Remark { note, source }).filter(|remark| *remark != Remark::default());
    Ok((number, Cell { remark: remark.map(Arc::new), ..cell }))
}

fn read_span(
    [low, high]: [&Value; 2],
    criterion: &Criterion,
    what: &dyn Fn() -> String,
    notes: &mut Notes,
) -> Result<(Number, Cell)> {
    let backwards =
        || invalid(what, &format!("runs from {} down to {}", json::shown(low), json::shown(high)), "Swap its ends.");
    let [of_low, of_high] = [LOW, HIGH].map(|end| move || format!("the {} end of {}", end.key, what()));
    match criterion.levels() {
        [] => Some([json::number(low, of_low, notes)?, json::number(high, of_high, notes)?])
            .filter(|[low, high]| low <= high)
            .map_or_else(|| Err(backwards()), between),
        levels => Some([read_level(low, levels, of_low)?, read_level(high, levels, of_high)?])
            .filter(|[low, high]| low <= high)
            .map_or_else(|| Err(backwards()), |ends| among(levels, ends)),
    }
}

fn between([low, high]: [Number; 2]) -> Result<(Number, Cell)> {
    let span = if low == high { Span::Point } else { Span::Range([low, high]) };
    Ok((low.plus(high.minus(low)?.over(Number::TWO)?)?, Cell::of(span)))
}

fn among(levels: &[Level], [low, high]: [usize; 2]) -> Result<(Number, Cell)> {
    let total = Number::sum(levels[low..=high].iter().map(|level| level.value))?;
    Ok((total.over((high - low + 1).into())?, Cell::of(Span::Levels([low, high]))))
}

/// The place of the level that a value names. True and false are Yes and No.
pub fn read_level(value: &Value, levels: &[Level], what: impl Fn() -> String) -> Result<usize> {
    let names = levels.iter().map(|level| level.name.as_str());
    let word =
        value.as_bool().map(|truth| if truth { "Yes" } else { "No" }).or(json::text_of(value)).unwrap_or_default();
    find_level(names.clone(), word).ok_or_else(|| {
        let listed: Vec<String> = names.clone().map(quoted).collect();
        let hint = format!("{}The levels are {}.", did_you_mean(word, names), listed.join(", "));
        if value.is_null() || value == "" {
            return Error::missing(format!("{} is empty.", capitalized(&what())), hint);
        }
        invalid(&what, &format!("is {}, which is not one of its levels", json::shown(value)), &hint)
    })
}
