//! A least and a most, as in a criterion's must-have or its bounds.

use serde_json::Value;

use super::cell::read_level;
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::field::Field;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::{faults, json};
use crate::kinds::matrix::Requirement;
use crate::kinds::matrix::fields::{MAX, MIN, RANGE, REQUIRE};
use crate::kinds::matrix::value_scale::Level;

/// Reads one end, given what messages call it.
type ReadEnd<'r> = &'r dyn Fn(&Value, &str, &mut Notes) -> Result<Number>;

/// An optional `{min, max}`.
pub fn read_range(criterion: &Cursor, field: Field, what: &str, owner: &str, notes: &mut Notes) -> Result<Requirement> {
    read_ends(criterion, field, what, owner, notes, &|end, what, notes| json::number(end, || what.into(), notes))
}

/// A must-have whose ends are levels.
pub fn read_requirement(criterion: &Cursor, levels: &[Level], owner: &str, notes: &mut Notes) -> Result<Requirement> {
    let read = |end: &Value, what: &str, _: &mut Notes| {
        let level = read_level(end, levels, || what.into())
            .map_err(|error| Error { kind: ErrorKind::InvalidInput, ..error })?;
        Ok(levels[level].value)
    };
    read_ends(criterion, REQUIRE, &format!("the must-have of {owner}"), owner, notes, &read)
}

/// The must-have of a category, whose sum is a fraction: 60% is 0.6.
pub fn read_threshold(category: &Cursor, owner: &str, notes: &mut Notes) -> Result<Requirement> {
    let read = |end: &Value, what: &str, notes: &mut Notes| match end
        .as_str()
        .and_then(|text| text.trim().strip_suffix('%'))
    {
        Some(percent) => Ok(json::number(&percent.trim().into(), || what.into(), notes)?.shifted(-2)?),
        None => json::number(end, || what.into(), notes),
    };
    read_ends(category, REQUIRE, &format!("the threshold of {owner}"), owner, notes, &read)
}

fn read_ends(
    record: &Cursor,
    field: Field,
    what: &str,
    owner: &str,
    notes: &mut Notes,
    read: ReadEnd,
) -> Result<Requirement> {
    let Some(range) = record.inner(field, what, r#"{"min": 3} or {"max": 1100}"#)? else {
        return Ok(Requirement::default());
    };
    range.note_all_but(&RANGE, what, notes);
    let min = range.read(MIN, |end| read(end, &format!("the minimum for {owner}"), notes));
    let max = range.read(MAX, |end| read(end, &format!("the maximum for {owner}"), notes));
    let (min, max) = faults::both(min, max)?;
    if let Some((min, max)) = min.zip(max).filter(|(min, max)| min > max) {
        let message = format!("The minimum for {owner}, {min}, is above its maximum, {max}.");
        return Err(range.fault(MIN, Error::invalid(message, "Swap them, or remove one.")));
    }
    Ok(Requirement { min, max })
}
