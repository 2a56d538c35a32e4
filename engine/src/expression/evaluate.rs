//! The value of an expression, given the value in each slot. As in FEEL, what is computed from null is null.

use std::cmp::Ordering;

use chrono::{Datelike, Timelike};

use super::term::{Operator, Step, Term, Test};
use super::{Evaluated, Expression, Fault, Period, Shape, Value};
use crate::base::limits;
use crate::base::number::Number;
use crate::base::words::quoted;

#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub slots: &'a [Value],
    pub subject: &'a Value,
}

impl Expression {
    pub fn evaluate(&self, slots: &[Value]) -> Evaluated {
        self.root.evaluate(Scope { slots, subject: &Value::Null })
    }
}

impl Term {
    pub(super) fn evaluate(&self, scope: Scope) -> Evaluated {
        let each = |terms: &[Self]| terms.iter().map(|term| term.evaluate(scope)).collect::<Evaluated<Vec<_>>>();
        match self {
            Self::Literal(value) => Ok(value.clone()),
            Self::Slot(slot) => Ok(scope.slots[*slot].clone()),
            Self::Subject => Ok(scope.subject.clone()),
            Self::Negate(term) => Ok(match term.evaluate(scope)? {
                Value::Null => Value::Null,
                Value::Duration(period) => Value::Duration(-period),
                other => Value::Number(-other.number()?),
            }),
            Self::If(parts) => {
                parts[if parts[0].evaluate(scope)?.truth()? == Some(true) { 1 } else { 2 }].evaluate(scope)
            }
            Self::Call(function, arguments) => function.call(&each(arguments)?),
            Self::List(items) => Ok(Value::List(each(items)?.into())),
            Self::Record(fields) => {
                let fields = fields.iter().map(|(name, term)| Ok((name.clone(), term.evaluate(scope)?)));
                Ok(Value::Record(fields.collect::<Evaluated<_>>()?))
            }
            Self::Path(start, steps) => steps.iter().try_fold(start.evaluate(scope)?, |value, step| match step {
                Step::Field(name) => field(&value, name),
                Step::Index(index) => item(&value, &index.evaluate(scope)?),
            }),
            Self::In(subject, tests) => Ok(any_holds(tests, &subject.evaluate(scope)?, scope)?.into()),
            Self::Range(_) => Err(loose_range()),
            Self::Chain(first, rest) => rest.iter().try_fold(first.evaluate(scope)?, |left, (operator, right)| {
                // So that `b != 0 and a / b > 1` is safe.
                let is_settled = matches!(
                    (operator, &left),
                    (Operator::And, Value::Boolean(false)) | (Operator::Or, Value::Boolean(true))
                );
                if is_settled { Ok(left) } else { operator.apply(&left, &right.evaluate(scope)?) }
            }),
        }
    }
}

pub(super) fn loose_range() -> Fault {
    Fault::new("has a range where a value is needed", "Test against it, as in: x in [1..5].")
}

pub(super) fn field(value: &Value, name: &str) -> Evaluated {
    let part = match (value, name) {
        (Value::Null | Value::Record(_), _) => return Ok(value.field(name).clone()),
        (Value::List(items), _) => {
            return Ok(Value::List(items.iter().map(|item| field(item, name)).collect::<Evaluated<_>>()?));
        }
        (Value::Date(moment), "year") => Some(moment.local.year().into()),
        (Value::Date(moment), "month") => Some(moment.local.month().into()),
        (Value::Date(moment), "day") => Some(moment.local.day().into()),
        (Value::Date(moment), "weekday") => Some(moment.local.weekday().number_from_monday().into()),
        (Value::Date(moment), "hour") => Some(moment.local.hour().into()),
        (Value::Date(moment), "minute") => Some(moment.local.minute().into()),
        (Value::Date(moment), "second") => Some(moment.local.second().into()),
        (Value::Duration(period), _) => period.parts().iter().find(|part| part.0 == name).map(|part| part.2),
        _ => None,
    };
    part.map(|part| Value::Number(Number::whole(part))).ok_or_else(|| no_field(&Shape::of(value), name))
}

pub(super) fn no_field(shape: &Shape, name: &str) -> Fault {
    Fault::new(
        format!("asks {} for its {}", shape.noun(), quoted(name)),
        "Objects have fields; dates have a year, month, day and weekday; and durations have days, or years and months.",
    )
}

/// Counted from 1, or from -1 at the end. Past either end it is null.
pub(super) fn item(list: &Value, index: &Value) -> Evaluated {
    if list.is_null() || index.is_null() {
        return Ok(Value::Null);
    }
    let items = list.items();
    Ok(place(index, items.len())?.and_then(|place| items.get(place)).cloned().unwrap_or_default())
}

/// The index that a position stands for among `length` things, unless it is before the first.
pub(super) fn place(position: &Value, length: usize) -> Evaluated<Option<usize>> {
    let position = position.number()?;
    match position.abs().to_count() {
        Some(count @ 1..) if position.is_negative() => Ok(length.checked_sub(count)),
        Some(count @ 1..) => Ok(Some(count - 1)),
        _ => Err(Fault::new(format!("asks for position {position}"), "Count from 1, or from -1 at the end.")),
    }
}

impl Operator {
    /// For the comparisons.
    #[inline]
    pub(super) fn holds(self, left: &Value, right: &Value) -> Evaluated<Option<bool>> {
        let is_met = match self {
            Self::Equal => return Ok(Some(left.equals(right))),
            Self::NotEqual => return Ok(Some(!left.equals(right))),
            Self::Less => Ordering::is_lt,
            Self::AtMost => Ordering::is_le,
            Self::Greater => Ordering::is_gt,
            _ => Ordering::is_ge,
        };
        Ok(left.order(right)?.map(is_met))
    }

    pub(super) fn apply(self, left: &Value, right: &Value) -> Evaluated {
        let operation = match self {
            Self::Add => Number::plus,
            Self::Subtract => Number::minus,
            Self::Multiply => Number::times,
            Self::Divide => Number::over,
            Self::Power => Number::power,
            Self::And | Self::Or => return Ok(joined(self == Self::Or, [left, right])?.into()),
            _ => return Ok(self.holds(left, right)?.into()),
        };
        let shifted = |date: &Value, period: Period| {
            let fault = || Fault::new("reaches a date outside the years 0 to 9999", "Use a shorter duration.");
            date.moment()?.plus(period).map(Value::Date).ok_or_else(fault)
        };
        match (left, self, right) {
            (Value::Number(left), _, Value::Number(right)) => Ok(Value::Number(operation(*left, *right)?)),
            (Value::Null, ..) | (.., Value::Null) => Ok(Value::Null),
            (date, Self::Add, Value::Duration(period)) | (Value::Duration(period), Self::Add, date) => {
                shifted(date, *period)
            }
            (date, Self::Subtract, Value::Duration(period)) => shifted(date, -*period),
            (Value::Date(_), Self::Subtract, _) | (_, Self::Subtract, Value::Date(_)) => {
                Ok(Value::Duration(Period::Exact(left.moment()?.instant() - right.moment()?.instant())))
            }
            (Value::Date(_), Self::Add, _) => Err(right.misfit("a duration, such as duration(\"P30D\"),")),
            (Value::Text(left), Self::Add, _) => made_text([left, right.text()?].concat()),
            (Value::Number(_), ..) => Err(right.misfit("a number")),
            _ => Err(left.misfit("a number")),
        }
    }
}

/// `or` of the values if `decisive` is true, and `and` if it is false. Null leaves it open.
pub(super) fn joined<'a>(decisive: bool, values: impl IntoIterator<Item = &'a Value>) -> Evaluated<Option<bool>> {
    let mut result = Some(!decisive);
    for value in values {
        match value.truth()? {
            Some(truth) if truth == decisive => return Ok(Some(decisive)),
            Some(_) => {}
            None => result = None,
        }
    }
    Ok(result)
}

pub(super) fn made_text(text: String) -> Evaluated {
    Fault::unless_within(&limits::COMPUTED_LENGTH, text.len()).map(|()| Value::Text(text.into()))
}

#[inline]
pub(super) fn any_holds(tests: &[Test], subject: &Value, scope: Scope) -> Evaluated<Option<bool>> {
    let mut result = Some(false);
    for test in tests {
        match test.holds(subject, scope)? {
            Some(true) => return Ok(Some(true)),
            Some(false) => {}
            None => result = None,
        }
    }
    Ok(result)
}

impl Test {
    #[inline]
    fn holds(&self, subject: &Value, scope: Scope) -> Evaluated<Option<bool>> {
        let compare = |operator: Operator, term: &Term| term.lend(scope, |value| operator.holds(subject, value));
        match self {
            Self::Is(term) => term.lend(scope, |value| {
                // Of a value whose type was not known, `a > 18` can only be a claim about it.
                if let (Value::Boolean(truth), false) = (value, matches!(term, Term::Literal(_)))
                    && !matches!(subject, Value::Boolean(_) | Value::Null)
                {
                    return Ok(Some(*truth));
                }
                let is_among = || matches!(value, Value::List(items) if items.iter().any(|item| subject.equals(item)));
                Ok(Some(subject.equals(value) || is_among()))
            }),
            Self::Compare(operator, term) => compare(*operator, term),
            Self::Within([low, high]) => Ok(match compare(high.0, &high.1)? {
                Some(true) => compare(low.0, &low.1)?,
                Some(false) => Some(false),
                None => compare(low.0, &low.1)?.filter(|is_met| !is_met),
            }),
            Self::Holds(term) => term.evaluate(scope)?.truth(),
        }
    }
}

impl Term {
    /// Most cells hold a literal, which need not be copied.
    #[inline]
    fn lend<T>(&self, scope: Scope, borrow: impl FnOnce(&Value) -> Evaluated<T>) -> Evaluated<T> {
        match self {
            Self::Literal(value) => borrow(value),
            computed => borrow(&computed.evaluate(scope)?),
        }
    }
}
