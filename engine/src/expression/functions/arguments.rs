//! What several functions do with their arguments.

use crate::base::number::Rounding;
use crate::expression::parts::place;
use crate::expression::{Evaluated, Value};

/// The items of one list, or else the values themselves: `sum([1, 2])` is `sum(1, 2)`.
pub(super) fn spread(values: &[Value]) -> &[Value] {
    if let [only] = values { only.items() } else { values }
}

pub(super) fn count(count: usize) -> Evaluated {
    Ok(Value::Number(count.into()))
}

/// The run of `total` things that a start position and an optional length pick.
pub(in crate::expression) fn span(values: &[Value], total: usize) -> Evaluated<std::ops::Range<usize>> {
    let start = place(&values[1], total)?.unwrap_or(0).min(total);
    let length = values.get(2).map(Value::number).transpose()?;
    let length = length
        .map_or(total, |length| length.floor().to_count().unwrap_or(if length.is_negative() { 0 } else { total }));
    Ok(start..total.min(start.saturating_add(length)))
}

/// A number without its fraction, as the standard takes a position.
pub(super) fn whole(value: &Value) -> Evaluated {
    Ok(Value::Number(value.number()?.rounded_by(Rounding::TowardZero, 0)?))
}
