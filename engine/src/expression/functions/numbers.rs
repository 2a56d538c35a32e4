use std::collections::BTreeMap;

use super::Function;
use super::arguments::{spread, whole};
use super::function::{Given, function};
use crate::base::number::{Computed, Number, Rounding};
use crate::expression::{Evaluated, Fault, Shape, Value};

pub static ALL: [Function; 22] = [
    function("abs(n)", Shape::Any, |values| match values[0] {
        Value::Duration(period) => Ok(Value::Duration(if period.size().is_negative() { -period } else { period })),
        _ => numeric(values, |x| Ok(x[0].abs())),
    }),
    function("ceiling(n, scale?)", Shape::Number, |values| round(values, Rounding::Ceiling)),
    function("decimal(n, scale)", Shape::Number, |values| round(values, Rounding::HalfToEven)),
    function("even(number)", Shape::Boolean, |values| leaves_over(&values[0], Number::ZERO)),
    function("exp(number)", Shape::Number, |values| numeric(values, |x| x[0].exp())).costing(60),
    function("floor(n, scale?)", Shape::Number, |values| round(values, Rounding::Floor)),
    function("log(number)", Shape::Number, |values| numeric(values, |x| x[0].ln())).costing(150),
    function("mean(list, …)", Shape::Number, |values| numeric(spread(values), mean)),
    function("median(list, …)", Shape::Number, |values| numeric(spread(values), median)),
    function("mode(list, …)", Shape::Any, mode),
    function("modulo(dividend, divisor)", Shape::Number, |values| numeric(values, |x| x[0].modulo(x[1]))),
    function("number(from, grouping separator?, decimal separator?)", Shape::Number, number).taking_null(),
    function("odd(number)", Shape::Boolean, |values| leaves_over(&values[0], Number::ONE)),
    function("product(list, …)", Shape::Number, |values| {
        numeric(spread(values), |x| x.iter().copied().try_fold(Number::ONE, Number::times))
    }),
    function("round(n, scale?)", Shape::Number, |values| round(values, Rounding::HalfAway)),
    function("round down(n, scale?)", Shape::Number, |values| round(values, Rounding::TowardZero)),
    function("round half down(n, scale?)", Shape::Number, |values| round(values, Rounding::HalfTowardZero)),
    function("round half up(n, scale?)", Shape::Number, |values| round(values, Rounding::HalfAway)),
    function("round up(n, scale?)", Shape::Number, |values| round(values, Rounding::Away)),
    function("sqrt(number)", Shape::Number, |values| numeric(values, |x| x[0].sqrt())).costing(5),
    function("stddev(list, …)", Shape::Number, |values| numeric(spread(values), deviation)).costing(5),
    function("sum(list, …)", Shape::Number, |values| match spread(values) {
        [] if !values.is_dmn() => Ok(Value::Number(Number::ZERO)),
        [] => Err(Fault::new("sums an empty list, which in DMN is null", "For 0, write sum(append(list, 0)).")),
        values => numeric(values, |x| Number::sum(x.iter().copied())),
    }),
];

fn numeric(values: &[Value], compute: fn(&[Number]) -> Computed) -> Evaluated {
    if values.is_empty() || values.iter().any(Value::is_null) {
        return Ok(Value::Null);
    }
    Ok(Value::Number(compute(&values.iter().map(Value::number).collect::<Evaluated<Vec<_>>>()?)?))
}

fn mean(numbers: &[Number]) -> Computed {
    Number::sum(numbers.iter().copied())?.over(numbers.len().into())
}

fn median(numbers: &[Number]) -> Computed {
    let mut sorted = numbers.to_vec();
    sorted.sort();
    mean(&sorted[(sorted.len() - 1) / 2..=sorted.len() / 2])
}

/// Of a sample.
fn deviation(numbers: &[Number]) -> Computed {
    let mean = mean(numbers)?;
    let squares = numbers.iter().try_fold(Number::ZERO, |sum, number| sum.plus(number.minus(mean)?.squared()?))?;
    squares.over((numbers.len() - 1).into())?.sqrt()
}

/// All the commonest, ascending.
fn mode(values: &Given) -> Evaluated {
    let mut counts = BTreeMap::new();
    for value in spread(values) {
        *counts.entry(value.number()?).or_insert(0) += 1;
    }
    let commonest = counts.iter().filter({
        let most = counts.values().max();
        move |(_, count)| Some(*count) == most
    });
    Ok(Value::List(commonest.map(|(number, _)| Value::Number(*number)).collect()))
}

fn leaves_over(value: &Value, remainder: Number) -> Evaluated {
    Ok(Value::Boolean(value.number()?.modulo(Number::TWO)? == remainder))
}

fn number(values: &Given) -> Evaluated {
    if values[0].is_null() {
        return Ok(Value::Null);
    }
    let [grouping, decimal] = [1, 2].map(|index| values.optional(index).map(Value::text).transpose());
    let (grouping, decimal) = (grouping?, decimal?);
    let is_among = |mark: Option<&str>, marks: &[&str]| mark.is_none_or(|mark| marks.contains(&mark));
    if !is_among(grouping, &[" ", ",", "."])
        || !is_among(decimal, &[",", "."])
        || (grouping.is_some() && grouping == decimal)
    {
        let hint =
            "Digits are grouped by a space, a comma or a point, and the decimal mark is another of the last two.";
        return Err(Fault::new("gives number separators that it cannot use", hint));
    }
    let text = if values.len() > 1 { values[0].text()?.to_owned() } else { values[0].to_string() };
    let text = grouping.map_or(text.clone(), |mark| text.replace(mark, "")).replace(decimal.unwrap_or("."), ".");
    let fault = |_| Fault::new(format!("reads {} as a number", values[0].shown()), "Use digits and a decimal point.");
    Ok(Value::Number(Number::read(text.trim()).map_err(fault)?.value))
}

fn round(values: &Given, rounding: Rounding) -> Evaluated {
    let places = match values.get(1) {
        Some(places) if values.is_dmn() => whole(places)?.number()?,
        places => places.map_or(Ok(Number::ZERO), Value::number)?,
    };
    // The standard's scales are those of decimal128. Past 28, they change none of our numbers, or leave none.
    let allowed = if values.is_dmn() { -6_111..=6_176 } else { -28..=28 };
    let count = Some(places.in_units(0)).filter(|count| places.places() == 0 && allowed.contains(count));
    let fault = || Fault::new("rounds to an impossible number of places", "Use a whole number from -28 to 28.");
    Ok(Value::Number(values[0].number()?.rounded_by(rounding, count.ok_or_else(fault)?.clamp(-28, 28) as i32)?))
}
