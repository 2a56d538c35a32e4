//! What later payments are worth now.

use super::Function;
use super::function::{Given, function};
use crate::base::error::ErrorKind;
use crate::base::number::Number;
use crate::expression::{Evaluated, Fault, Shape, Value};

pub static ALL: [Function; 2] = [
    function("annuity(amount, rate, periods, growth?)", Shape::Number, annuity).costing(60),
    function("npv(rate, flows)", Shape::Number, npv).costing(5),
];

fn out_of_range(problem: String, hint: &str) -> Fault {
    Fault::new(problem, hint).of_kind(ErrorKind::OutOfRange)
}

/// What 1 grows to in a period.
fn factor(rate: &Value) -> Evaluated<Number> {
    let rate = rate.number()?;
    let problem = || format!("discounts at a rate of {}", rate.reported());
    Some(Number::ONE.plus(rate)?)
        .filter(|factor| factor.is_positive())
        .ok_or_else(|| out_of_range(problem(), "Use a rate above -100%, such as 0.08 or 8%."))
}

/// The first flow is now, and so is not discounted.
fn npv(values: &Given) -> Evaluated {
    let factor = factor(&values[0])?;
    let mut worth = Number::ZERO;
    for flow in values[1].items().iter().rev() {
        worth = flow.number()?.plus(worth.over(factor)?)?;
    }
    Ok(Value::Number(worth))
}

/// Each payment is at the end of its period.
fn annuity(values: &Given) -> Evaluated {
    let (amount, factor, periods) = (values[0].number()?, factor(&values[1])?, values[2].number()?);
    let growth = values.get(3).map_or(Ok(Number::ZERO), Value::number)?;
    let growth_factor = Number::ONE.plus(growth)?;
    if periods.is_negative() {
        let problem = format!("has an annuity of {} periods", periods.reported());
        return Err(out_of_range(problem, "Use 0 periods or more."));
    }
    if growth_factor.is_negative() {
        let problem = format!("has an annuity that grows by {}", growth.reported());
        return Err(out_of_range(problem, "Use a growth of -100% or more."));
    }
    let gap = factor.minus(growth_factor)?;
    // So close, the general form has lost more digits than the limit is out by.
    let payments = if gap.abs() < Number::new(1, 14) {
        periods.over(factor)?
    } else {
        Number::ONE.minus(growth_factor.over(factor)?.power(periods)?)?.over(gap)?
    };
    Ok(Value::Number(amount.times(payments)?))
}
