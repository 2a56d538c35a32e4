use super::Function;
use super::arguments::spread;
use super::function::function;
use crate::base::number::{Computed, Number, Rounding};
use crate::expression::{Evaluated, Fault, Shape, Value};

pub static ALL: [Function; 20] = [
    function("abs(x)", Shape::Number, |values| numeric(values, |x| Ok(x[0].abs()))),
    function("ceiling(x, places?)", Shape::Number, |values| round(values, Rounding::Ceiling)),
    function("decimal(x, places)", Shape::Number, |values| round(values, Rounding::HalfToEven)),
    function("even(x)", Shape::Boolean, |values| leaves_over(&values[0], Number::ZERO)),
    function("exp(x)", Shape::Number, |values| numeric(values, |x| x[0].exp())).costing(60),
    function("floor(x, places?)", Shape::Number, |values| round(values, Rounding::Floor)),
    function("log(x)", Shape::Number, |values| numeric(values, |x| x[0].ln())).costing(150),
    function("mean(a, …)", Shape::Number, |values| numeric(spread(values), mean)),
    function("median(a, …)", Shape::Number, |values| numeric(spread(values), median)),
    function("modulo(x, divisor)", Shape::Number, |values| numeric(values, |x| x[0].modulo(x[1]))),
    function("number(text)", Shape::Number, number),
    function("odd(x)", Shape::Boolean, |values| leaves_over(&values[0], Number::ONE)),
    function("product(a, …)", Shape::Number, |values| {
        numeric(spread(values), |x| x.iter().copied().try_fold(Number::ONE, Number::times))
    }),
    function("round(x, places?)", Shape::Number, |values| round(values, Rounding::HalfAway)),
    function("round down(x, places?)", Shape::Number, |values| round(values, Rounding::TowardZero)),
    function("round half down(x, places?)", Shape::Number, |values| round(values, Rounding::HalfTowardZero)),
    function("round half up(x, places?)", Shape::Number, |values| round(values, Rounding::HalfAway)),
    function("round up(x, places?)", Shape::Number, |values| round(values, Rounding::Away)),
    function("sqrt(x)", Shape::Number, |values| numeric(values, |x| x[0].sqrt())).costing(5),
    function("sum(a, …)", Shape::Number, |values| match spread(values) {
        [] => Ok(Value::Number(Number::ZERO)),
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

fn leaves_over(value: &Value, remainder: Number) -> Evaluated {
    Ok(Value::Boolean(value.number()?.modulo(Number::TWO)? == remainder))
}

fn number(values: &[Value]) -> Evaluated {
    let fault = |_| Fault::new(format!("reads {} as a number", values[0].shown()), "Use digits and a decimal point.");
    Ok(Value::Number(Number::read(values[0].to_string().trim()).map_err(fault)?.value))
}

fn round(values: &[Value], rounding: Rounding) -> Evaluated {
    let places = values.get(1).map_or(Ok(Number::ZERO), Value::number)?;
    let count = places.abs().to_count().filter(|count| *count <= 28).map(|count| count as i32);
    let fault = || Fault::new("rounds to an impossible number of places", "Use a whole number from -28 to 28.");
    let count = count.ok_or_else(fault)?;
    Ok(Value::Number(values[0].number()?.rounded_by(rounding, if places.is_negative() { -count } else { count })?))
}
