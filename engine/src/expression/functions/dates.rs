use chrono::{Datelike, NaiveTime};

use super::Function;
use super::function::{Given, function};
use crate::base::number::Number;
use crate::expression::time::Place;
use crate::expression::{Evaluated, Fault, Moment, Period, Shape, Value};

const WEEKDAYS: &str = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday";
const MONTHS: &str = "January February March April May June July August September October November December";

pub static ALL: [Function; 12] = [
    function("date(from) or date(year, month, day)", Shape::Date, date),
    function("date and time(from) or date and time(date, time)", Shape::Date, date_and_time).costing(20),
    function("day of week(date)", Shape::Text, |values| {
        Ok(word(WEEKDAYS, read(values, 0)?.local.weekday().num_days_from_monday()))
    }),
    function("day of year(date)", Shape::Number, |values| Ok(whole(read(values, 0)?.local.ordinal()))),
    function("duration(from)", Shape::Duration, |values| {
        let hint = "Write years and months as \"P1Y6M\", or days and less as \"P30D\" or \"PT1H30M\".";
        let fault = |_| Fault::new(format!("reads {} as a duration", values[0].shown()), hint);
        values[0].period().map(Value::Duration).map_err(fault)
    }),
    function("last day of month(date)", Shape::Date, |values| {
        let moment = read(values, 0)?;
        let last =
            Moment::of_calendar(moment.year(), moment.local.month(), moment.local.date().num_days_in_month().into());
        Ok(last.map(Value::Date).unwrap_or_default())
    }),
    function("month of year(date)", Shape::Text, |values| Ok(word(MONTHS, read(values, 0)?.local.month0()))),
    function("now()", Shape::Date, |values| now(values).map(Value::Date)),
    function("time(from) or time(hour, minute, second, offset?)", Shape::Time, time).taking_null_in_dmn().costing(20),
    function("today()", Shape::Date, |values| now(values).map(|now| Value::Date(now.date()))),
    function("week of year(date)", Shape::Number, |values| Ok(whole(read(values, 0)?.local.iso_week().week()))),
    function("years and months duration(from, to)", Shape::Duration, |values| {
        Ok(Value::Duration(Period::Months(read(values, 0)?.months_until(read(values, 1)?))))
    }),
];

fn word(words: &str, index: u32) -> Value {
    words.split(' ').nth(index as usize).unwrap_or_default().into()
}

fn whole(count: u32) -> Value {
    Value::Number(Number::new(count, 0))
}

fn unreadable(values: &[Value], what: &str, hint: &str) -> Fault {
    Fault::new(format!("reads {} as {what}", values.iter().map(Value::shown).collect::<Vec<_>>().join(", ")), hint)
}

fn no_date(values: &[Value]) -> Fault {
    unreadable(values, "a date", "Use a day that exists, as in date(\"2026-03-01\").")
}

fn read(values: &Given, index: usize) -> Evaluated<Moment> {
    let moment = match &values[index] {
        Value::Text(text) if values.is_dmn() => Moment::read_of_any_year(text),
        value => value.moment().ok(),
    };
    moment.ok_or_else(|| no_date(&values[index..=index]))
}

fn now(values: &Given) -> Evaluated<Moment> {
    let fault = || Fault::new("asks for the time, which is not known here", "Pass the date as an input.");
    values.evaluator.now.ok_or_else(fault)
}

fn whole_part<T: TryFrom<i128>>(value: &Value) -> Option<T> {
    value.number().ok().filter(|number| number.places() == 0)?.in_units(0).try_into().ok()
}

fn date(values: &Given) -> Evaluated {
    let date = match &values[..] {
        [year, month, day] => (|| Moment::of_calendar(whole_part(year)?, whole_part(month)?, whole_part(day)?))(),
        _ => Some(read(values, 0)?.date()),
    };
    date.filter(|date| values.is_dmn() || date.is_of_usual_years()).map(Value::Date).ok_or_else(|| no_date(values))
}

fn date_and_time(values: &Given) -> Evaluated {
    let date = read(values, 0)?;
    let moment = match values.get(1).map(|time| (time.clock(), time)) {
        None => Some(date.timed()),
        Some((Ok(time), _)) => date.at(time.local.time() - NaiveTime::MIN, time.place),
        // Camunda takes a zone here, and tells the same instant there.
        Some((Err(fault), zone)) => {
            let zone =
                zone.text().ok().and_then(|zone| Place::read(zone).or_else(|| Place::named(zone))).ok_or(fault)?;
            if date.place == Place::Local {
                date.at(date.local.time() - NaiveTime::MIN, zone)
            } else {
                date.seen_from(zone)
            }
        }
    };
    moment.map(Value::Date).ok_or_else(|| no_date(values))
}

fn time(values: &Given) -> Evaluated {
    let time = match &values[..] {
        [Value::Date(moment)] if moment.has_time => moment.time_of_day(),
        [Value::Date(_)] => Moment::of_clock(NaiveTime::MIN, Place::Offset(0)),
        [Value::Text(text)] if values.is_dmn() => Moment::read_clock(text),
        [one] => one.clock().ok(),
        _ => time_of_parts(values),
    };
    time.map(Value::Time).ok_or_else(|| unreadable(values, "a time of day", "Write it as time(\"09:30:00\")."))
}

fn time_of_parts(values: &Given) -> Option<Moment> {
    let second = values[2].number().ok().filter(|second| !second.is_negative())?;
    let (seconds, nanoseconds) = (second.floor().to_count()? as u32, (second.in_units(9) % 1_000_000_000) as u32);
    let place = match values.optional(3) {
        Some(Value::Duration(Period::Exact(offset))) => Place::at_offset(offset.num_seconds())?,
        Some(_) => return None,
        None => Place::Local,
    };
    Moment::of_clock(
        NaiveTime::from_hms_nano_opt(whole_part(&values[0])?, whole_part(&values[1])?, seconds, nanoseconds)?,
        place,
    )
}
