use chrono::{Datelike, NaiveDate};

use super::Function;
use super::function::function;
use crate::expression::{Evaluated, Fault, Moment, Period, Shape, Value};

const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

pub static ALL: [Function; 5] = [
    function("date(text or year, month?, day?)", Shape::Date, date),
    function("date and time(text)", Shape::Date, |values| {
        let mut moment = read(&values[0])?;
        moment.has_time = true;
        Ok(Value::Date(moment))
    }),
    function("day of week(date)", Shape::Text, |values| {
        Ok(WEEKDAYS[read(&values[0])?.local.weekday().num_days_from_monday() as usize].into())
    }),
    function("duration(text)", Shape::Duration, |values| {
        let hint = "Write years and months as \"P1Y6M\", or days and less as \"P30D\" or \"PT1H30M\".";
        let fault = || Fault::new(format!("reads {} as a duration", values[0].shown()), hint);
        Period::read(values[0].text()?).map(Value::Duration).ok_or_else(fault)
    }),
    function("years and months duration(from, to)", Shape::Duration, |values| {
        Ok(Value::Duration(Period::Months(read(&values[0])?.months_until(read(&values[1])?))))
    }),
];

fn no_date(shown: &str) -> Fault {
    Fault::new(format!("reads {shown} as a date"), "Use a day that exists, as in date(\"2026-03-01\").")
}

fn read(value: &Value) -> Evaluated<Moment> {
    value.moment().map_err(|_| no_date(&value.shown()))
}

fn date(values: &[Value]) -> Evaluated {
    let part =
        |index: usize| Some(values.get(index)?.number().ok()?.to_count().filter(|count| *count <= 9_999)? as u32);
    let date = match values {
        [one] => Some(read(one)?.local.date()),
        _ => (|| NaiveDate::from_ymd_opt(part(0)? as i32, part(1)?, part(2)?))(),
    };
    let shown = || values.iter().map(Value::shown).collect::<Vec<_>>().join(", ");
    date.map(|date| Value::Date(Moment::day(date))).ok_or_else(|| no_date(&shown()))
}
