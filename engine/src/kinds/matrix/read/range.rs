//! A least and a most, as in a criterion's must-have or its bounds.

use crate::base::cursor::Cursor;
use crate::base::error::{Error, Result};
use crate::base::faults;
use crate::base::field::Field;
use crate::base::notes::Notes;
use crate::kinds::matrix::Requirement;
use crate::kinds::matrix::fields::{MAX, MIN, RANGE};

/// An optional `{min, max}`.
pub fn read_range(criterion: &Cursor, field: Field, what: &str, owner: &str, notes: &mut Notes) -> Result<Requirement> {
    let Some(range) = criterion.inner(field, what, r#"{"min": 3} or {"max": 1100}"#)? else {
        return Ok(Requirement::default());
    };
    range.note_all_but(&RANGE, what, notes);
    let min = range.optional_number(MIN, || format!("the minimum for {owner}"), notes);
    let max = range.optional_number(MAX, || format!("the maximum for {owner}"), notes);
    let (min, max) = faults::both(min, max)?;
    if let Some((min, max)) = min.zip(max).filter(|(min, max)| min > max) {
        let message = format!("The minimum for {owner}, {min}, is above its maximum, {max}.");
        return Err(range.fault(MIN, Error::invalid(message, "Swap them, or remove one.")));
    }
    Ok(Requirement { min, max })
}
