//! The parts of a value: its fields and its items.

use chrono::{Datelike, TimeDelta, Timelike};

use super::value::Range;
use super::{Evaluated, Fault, Moment, Period, Shape, Value};
use crate::base::number::Number;
use crate::base::words::quoted;

pub(super) fn field(value: &Value, name: &str) -> Evaluated {
    let part = match value {
        Value::Null | Value::Record(_) => Some(value.field(name).clone()),
        Value::List(items) => Some(Value::List(items.iter().map(|item| field(item, name)).collect::<Evaluated<_>>()?)),
        Value::Date(moment) => of_the_calendar(*moment, name).or_else(|| of_the_clock(*moment, name)),
        Value::Time(time) => of_the_clock(*time, name),
        Value::Duration(period) => period.parts().iter().find(|part| part.0 == name).map(|part| Value::Number(part.2)),
        Value::Range(range) => of_a_range(range, name),
        _ => None,
    };
    part.ok_or_else(|| no_field(&Shape::of(value), name))
}

fn whole(part: impl Into<i64>) -> Option<Value> {
    Some(Value::Number(Number::whole(part.into())))
}

fn of_the_calendar(moment: Moment, name: &str) -> Option<Value> {
    match name {
        "year" => whole(moment.year()),
        "month" => whole(moment.local.month()),
        "day" => whole(moment.local.day()),
        "weekday" => whole(moment.local.weekday().number_from_monday()),
        _ => None,
    }
}

fn of_the_clock(moment: Moment, name: &str) -> Option<Value> {
    let duration = |seconds: i32| Value::Duration(Period::Exact(TimeDelta::seconds(seconds.into())));
    match name {
        "hour" => whole(moment.local.hour()),
        "minute" => whole(moment.local.minute()),
        "second" => Some(Value::Number(moment.second())),
        "time offset" => Some(moment.place.offset().map(duration).unwrap_or_default()),
        "timezone" => Some(moment.place.zone().map(|zone| zone.as_str().into()).unwrap_or_default()),
        _ => None,
    }
}

fn of_a_range(range: &Range, name: &str) -> Option<Value> {
    let (side, rest) =
        name.strip_prefix("start").map(|rest| (0, rest)).or(name.strip_prefix("end").map(|rest| (1, rest)))?;
    let (end, is_included) = range.ends[side].clone().unwrap_or_default();
    match rest {
        "" => Some(end),
        " included" => Some(Value::Boolean(is_included)),
        _ => None,
    }
}

pub(super) fn no_field(shape: &Shape, name: &str) -> Fault {
    Fault::new(
        format!("asks {} for its {}", shape.noun(), quoted(name)),
        "Objects have fields; dates have a year, month, day and weekday; and durations have days, or years and months.",
    )
}

/// Counted from 1, or from -1 at the end. Past either end it is null.
pub(super) fn item(list: &Value, index: &Value) -> Evaluated {
    let items = list.items();
    match index {
        _ if list.is_null() || index.is_null() => Ok(Value::Null),
        Value::Boolean(keeps_all) => Ok(Value::List(if *keeps_all { items.into() } else { [].into() })),
        _ => Ok(place(index, items.len())?.and_then(|place| items.get(place)).cloned().unwrap_or_default()),
    }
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
