//! The built-in functions. To add one, add a row.

use std::ops::RangeInclusive;

use super::evaluate::Evaluated;
use super::{Fault, Value};
use crate::number::{Computed, Number, extremes};

#[derive(Debug)]
pub struct Function {
    pub name: &'static str,
    pub parameters: &'static str,
    pub arity: RangeInclusive<usize>,
    /// Units of `limits::WORK`.
    pub cost: usize,
    /// Is given a number of values within `arity`.
    pub apply: fn(&[Value]) -> Evaluated,
}

const fn of_one(name: &'static str, cost: usize, apply: fn(&[Value]) -> Evaluated) -> Function {
    Function { name, parameters: "x", arity: 1..=1, cost, apply }
}

const fn of_many(name: &'static str, apply: fn(&[Value]) -> Evaluated) -> Function {
    Function { name, parameters: "a, b, …", arity: 1..=usize::MAX, cost: 1, apply }
}

pub static ALL: [Function; 12] = [
    of_one("abs", 1, |values| numeric(values, |x| Ok(x[0].abs()))),
    of_one("ceiling", 1, |values| numeric(values, |x| Ok(-(-x[0]).floor()))),
    of_one("exp", 60, |values| numeric(values, |x| x[0].exp())),
    of_one("floor", 1, |values| numeric(values, |x| Ok(x[0].floor()))),
    of_one("log", 150, |values| numeric(values, |x| x[0].ln())),
    of_many("max", |values| numeric(values, |x| Ok(extremes(x.iter().copied()).1))),
    of_many("mean", |values| numeric(values, |x| Number::sum(x.iter().copied())?.over(x.len().into()))),
    of_many("min", |values| numeric(values, |x| Ok(extremes(x.iter().copied()).0))),
    of_one("not", 1, |values| Ok(Value::Boolean(!values[0].boolean()?))),
    Function { name: "round", parameters: "x, places", arity: 1..=2, cost: 1, apply: round },
    of_one("sqrt", 5, |values| numeric(values, |x| x[0].sqrt())),
    of_many("sum", |values| numeric(values, |x| Number::sum(x.iter().copied()))),
];

pub fn find(name: &str) -> Option<&'static Function> {
    ALL.iter().find(|function| function.name == name)
}

fn numeric(values: &[Value], compute: fn(&[Number]) -> Computed) -> Evaluated {
    let numbers = values.iter().map(|value| value.number()).collect::<Evaluated<Vec<_>>>()?;
    Ok(Value::Number(compute(&numbers)?))
}

fn round(values: &[Value]) -> Evaluated {
    let places =
        values.get(1).map_or(Ok(Number::ZERO), |places| places.number())?.to_count().filter(|places| *places <= 28);
    let places = places
        .ok_or_else(|| Fault::new("rounds to an impossible number of places", "Use a whole number from 0 to 28."))?;
    Ok(Value::Number(values[0].number()?.rounded(places as u32)))
}
