//! What the operators make of two values. As in FEEL, what is computed from null is null.

use std::cmp::Ordering;
use std::mem::discriminant;

use super::term::Operator;
use super::time::Place;
use super::value::Range;
use super::{Dialect, Evaluated, Fault, Moment, Period, Shape, Value};
use crate::base::limits;
use crate::base::number::Number;

/// No zone is further from UTC, so times that are further apart are in the same order wherever they are told.
const WIDEST_OFFSET: u128 = 14 * 3_600 * 1_000_000_000;

fn is_local(moment: Moment) -> bool {
    moment.has_time && moment.place == Place::Local
}

fn unplaced() -> Fault {
    Fault::new("mixes a time that has an offset or zone with one that has none", "Give both an offset, such as Z.")
}

/// Refuses the comparisons that our own documents allow and the standard does not.
fn check_comparable(left: &Value, right: &Value, is_by_order: bool) -> Evaluated<()> {
    match (left, right) {
        (Value::Null, _) | (_, Value::Null) => Ok(()),
        (Value::Date(a), Value::Date(b)) | (Value::Time(a), Value::Time(b)) => {
            let is_clear = is_by_order && a.nanoseconds().abs_diff(b.nanoseconds()) > WIDEST_OFFSET;
            let are_alike = (a.place == Place::Local) == (b.place == Place::Local) || !a.has_time || !b.has_time;
            if are_alike || is_clear { Ok(()) } else { Err(unplaced()) }
        }
        (Value::Duration(a), Value::Duration(b)) if !a.is_like(*b) => Err(unlike_durations()),
        _ if discriminant(left) == discriminant(right) => Ok(()),
        // JSON has no dates, so an input that has no type brings one as text.
        (Value::Text(_), _) | (_, Value::Text(_)) if left.order(right).is_ok() => Ok(()),
        _ => {
            let problem = format!("compares {} with {}", left.shown(), right.shown());
            let kinds = [left, right].map(|value| Shape::of(value).noun());
            Err(Fault::new(problem, format!("One is {} and the other {}.", kinds[0], kinds[1])))
        }
    }
}

fn unlike_durations() -> Fault {
    Fault::new("mixes years and months with days and hours", "A month has no fixed length. Add each to a date.")
}

/// As text, 9:30 would come after 18:00.
fn order_as_times(left: &str, right: &str) -> Option<Ordering> {
    Some(Moment::read_typed_clock(left)?.nanoseconds().cmp(&Moment::read_typed_clock(right)?.nanoseconds()))
}

/// `None` if either is null.
#[inline]
pub(super) fn order(left: &Value, right: &Value, dialect: Dialect) -> Evaluated<Option<Ordering>> {
    match (left, right) {
        (Value::Number(a), Value::Number(b)) => Ok(Some(a.cmp(b))),
        _ if dialect.is_dmn() => check_comparable(left, right, true).and_then(|()| left.order(right)),
        (Value::Text(a), Value::Text(b)) => Ok(Some(order_as_times(a, b).unwrap_or_else(|| a.cmp(b)))),
        _ => left.order(right),
    }
}

impl Operator {
    pub(super) fn sign(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
            _ => "",
        }
    }

    /// For the comparisons.
    #[inline]
    pub(super) fn holds(self, left: &Value, right: &Value, dialect: Dialect) -> Evaluated<Option<bool>> {
        let is_met = match self {
            Self::Equal | Self::NotEqual => {
                if dialect.is_dmn() {
                    check_comparable(left, right, false)?;
                }
                return Ok(Some(left.equals(right) == (self == Self::Equal)));
            }
            Self::Less => Ordering::is_lt,
            Self::AtMost => Ordering::is_le,
            Self::Greater => Ordering::is_gt,
            _ => Ordering::is_ge,
        };
        Ok(order(left, right, dialect)?.map(is_met))
    }

    pub(super) fn apply(self, left: &Value, right: &Value, dialect: Dialect) -> Evaluated {
        let operation = match self {
            Self::Add => Number::plus,
            Self::Subtract => Number::minus,
            Self::Multiply => Number::times,
            Self::Divide => Number::over,
            Self::Power => Number::power,
            Self::And | Self::Or => return Ok(joined(self == Self::Or, [left, right], dialect)?.into()),
            _ => return Ok(self.holds(left, right, dialect)?.into()),
        };
        let sized = |kind: Period, size| {
            let fault = || Fault::new("makes a duration that is too long to hold", "Use a shorter one.");
            kind.with_size(size).map(Value::Duration).ok_or_else(fault)
        };
        match (left, self, right) {
            (Value::Number(left), _, Value::Number(right)) => Ok(Value::Number(operation(*left, *right)?)),
            (Value::Null, ..) | (.., Value::Null) => Ok(Value::Null),
            (Value::Duration(a), Self::Add | Self::Subtract | Self::Divide, Value::Duration(b)) => {
                let size = if a.is_like(*b) { operation(a.size(), b.size())? } else { return Err(unlike_durations()) };
                if self == Self::Divide { Ok(Value::Number(size)) } else { sized(*a, size) }
            }
            (Value::Duration(period), Self::Multiply | Self::Divide, Value::Number(number))
            | (Value::Number(number), Self::Multiply, Value::Duration(period)) => {
                sized(*period, operation(period.size(), *number)?)
            }
            (Value::Text(left), Self::Add, Value::Text(right)) => made_text([&**left, right].concat()),
            (start, Self::Add, Value::Duration(period)) | (Value::Duration(period), Self::Add, start) => {
                shifted(start, *period, dialect)
            }
            (start, Self::Subtract, Value::Duration(period)) => shifted(start, -*period, dialect),
            (Value::Date(_), Self::Subtract, _) | (_, Self::Subtract, Value::Date(_)) => {
                between(right.moment()?, left.moment()?, dialect)
            }
            (Value::Time(_), Self::Subtract, _) | (_, Self::Subtract, Value::Time(_)) => {
                between(right.clock()?, left.clock()?, dialect)
            }
            _ => Err(self.misfit(left, right)),
        }
    }

    fn misfit(self, left: &Value, right: &Value) -> Fault {
        match (left, self) {
            (Value::Date(_) | Value::Time(_), Self::Add) => right.misfit("a duration, such as duration(\"P30D\"),"),
            (Value::Text(_), Self::Add) => right.misfit("text"),
            (Value::Number(_), _) => right.misfit("a number"),
            _ => left.misfit("a number"),
        }
    }
}

fn shifted(start: &Value, period: Period, dialect: Dialect) -> Evaluated {
    if let Ok(time) = start.clock() {
        let later = time.plus_on_the_clock(period);
        return later.map(Value::Time).ok_or_else(|| Fault::new("adds months to a time of day", "Add them to a date."));
    }
    let later = start.moment()?.plus_in_any_year(period).filter(|later| dialect.is_dmn() || later.is_of_usual_years());
    let fault = || Fault::new("reaches a date outside the years 0 to 9999", "Use a shorter duration.");
    later.map(Value::Date).ok_or_else(fault)
}

fn between(from: Moment, to: Moment, dialect: Dialect) -> Evaluated {
    if dialect.is_dmn() && is_local(from) != is_local(to) {
        return Err(unplaced());
    }
    let period = Period::of_nanoseconds(to.nanoseconds() - from.nanoseconds());
    period
        .map(Value::Duration)
        .ok_or_else(|| Fault::new("subtracts dates that are too far apart", "Check their years."))
}

/// `or` of the values if `decisive` is true, and `and` if it is false. Null leaves it open.
pub(super) fn joined<'a>(
    decisive: bool,
    values: impl IntoIterator<Item = &'a Value>,
    dialect: Dialect,
) -> Evaluated<Option<bool>> {
    let mut result = Ok(Some(!decisive));
    for value in values {
        match value.truth() {
            Ok(Some(truth)) if truth == decisive => return Ok(Some(decisive)),
            Ok(Some(_)) => {}
            Ok(None) => result = result.and(Ok(None)),
            // The standard lets a later value still decide.
            Err(fault) if dialect.is_dmn() => result = Err(fault),
            Err(fault) => return Err(fault),
        }
    }
    result
}

pub(super) fn made_text(text: String) -> Evaluated {
    Fault::unless_within(&limits::COMPUTED_LENGTH, text.len()).map(|()| Value::Text(text.into()))
}

impl Range {
    /// The one that is written as this comparison with `end`.
    pub(super) fn beyond(operator: Operator, end: Value) -> Self {
        let end = Some((end, !matches!(operator, Operator::Less | Operator::Greater)));
        let ends = match operator {
            Operator::Less | Operator::AtMost => [None, end],
            Operator::Greater | Operator::AtLeast => [end, None],
            _ => [end.clone(), end],
        };
        Self { ends, sign: operator.sign() }
    }

    pub(super) fn holds(&self, value: &Value, dialect: Dialect) -> Evaluated<Option<bool>> {
        if let (Some((end, _)), "=" | "!=") = (&self.ends[0], self.sign) {
            return if self.sign == "=" { Operator::Equal } else { Operator::NotEqual }.holds(value, end, dialect);
        }
        let mut result = Some(true);
        for (end, inside) in self.ends.iter().zip([Ordering::Greater, Ordering::Less]) {
            let Some((end, is_included)) = end else { continue };
            match order(value, end, dialect)? {
                Some(side) if side == inside || (side.is_eq() && *is_included) => {}
                Some(_) => return Ok(Some(false)),
                None => result = None,
            }
        }
        Ok(result)
    }
}
