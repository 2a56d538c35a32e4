//! `for`, `some` and `every`.

use std::ops::ControlFlow;

use crate::base::limits;
use crate::base::number::Number;
use crate::expression::scope::{Binding, Scope};
use crate::expression::term::{Domain, Loop, Quantifier};
use crate::expression::{Evaluated, Fault, Period, Value};

/// Stops with the value of the whole loop.
type Flow = Evaluated<ControlFlow<Value>>;

#[derive(Default)]
struct Progress {
    results: Vec<Value>,
    has_met_null: bool,
}

pub(super) fn run(looped: &Loop, scope: Scope) -> Evaluated {
    let mut progress = Progress::default();
    Ok(match (visit(looped, &looped.domains, &mut progress, scope)?, looped.quantifier) {
        (ControlFlow::Break(settled), _) => settled,
        (_, Quantifier::For) => Value::List(progress.results.into()),
        (_, quantifier) => (!progress.has_met_null).then_some(quantifier == Quantifier::Every).into(),
    })
}

fn visit(looped: &Loop, domains: &[Domain], progress: &mut Progress, scope: Scope) -> Flow {
    let Some((domain, inner)) = domains.split_first() else { return turn(looped, progress, scope) };
    let values = match (domain.from.evaluate(scope)?, &domain.to) {
        (Value::Null, _) => return Ok(ControlFlow::Break(Value::Null)),
        (first, Some(last)) => Value::List(run_of(&first, &last.evaluate(scope)?)?.into()),
        (Value::Range(range), None) => Value::List(whole_steps_in(&range.ends)?.into()),
        (list, None) => list,
    };
    scope.evaluator.spend(values.items().len())?;
    for value in values.items() {
        let entry = [(domain.name.clone(), value.clone())];
        let go_on = |scope: Scope| scope.evaluator.deeper(|| visit(looped, inner, progress, scope));
        if let settled @ ControlFlow::Break(_) = scope.with(Binding::Entries(&entry), go_on)? {
            return Ok(settled);
        }
    }
    Ok(ControlFlow::Continue(()))
}

fn turn(looped: &Loop, progress: &mut Progress, scope: Scope) -> Flow {
    let value = if looped.uses_partial {
        scope.evaluator.spend(progress.results.len() / 4)?;
        let partial = [("partial".into(), Value::List(progress.results.as_slice().into()))];
        scope.with(Binding::Entries(&partial), |scope| looped.body.evaluate(scope))?
    } else {
        looped.body.evaluate(scope)?
    };
    if looped.quantifier == Quantifier::For {
        Fault::unless_within(&limits::VALUE_DEPTH, scope.evaluator.weigh(&value)? + 1)?;
        Fault::unless_within(&limits::COMPUTED_LENGTH, progress.results.len() + 1)?;
        progress.results.push(value);
        return Ok(ControlFlow::Continue(()));
    }
    match value.truth()? {
        Some(truth) if truth == (looped.quantifier == Quantifier::Some) => return Ok(ControlFlow::Break(value)),
        truth => progress.has_met_null |= truth.is_none(),
    }
    Ok(ControlFlow::Continue(()))
}

fn no_run(first: &Value, last: &Value) -> Fault {
    let problem = format!("counts from {} to {}", first.shown(), last.shown());
    Fault::new(problem, "Count between whole numbers or between dates, as in 1..10.")
}

/// Each whole number or day from one to another, up or down.
pub(in crate::expression) fn run_of(first: &Value, last: &Value) -> Evaluated<Vec<Value>> {
    const DAY_NANOSECONDS: i128 = 86_400_000_000_000;
    let distance = match (first, last) {
        (Value::Number(a), Value::Number(b)) if a.places() == 0 && b.places() == 0 => b.in_units(0) - a.in_units(0),
        (Value::Date(a), Value::Date(b)) if !a.has_time && !b.has_time => {
            (b.nanoseconds() - a.nanoseconds()) / DAY_NANOSECONDS
        }
        _ => return Err(no_run(first, last)),
    };
    Fault::unless_within(&limits::COMPUTED_LENGTH, distance.unsigned_abs().try_into().unwrap_or(usize::MAX))?;
    let at = |step: i32| match first {
        Value::Date(day) => {
            day.plus_in_any_year(Period::days(step)).map(Value::Date).ok_or_else(|| no_run(first, last))
        }
        _ => Ok(Value::Number(first.number()?.plus(Number::whole(step.into()))?)),
    };
    (0..=distance.abs() as i32).map(|step| at(step * distance.signum() as i32)).collect()
}

fn whole_steps_in(ends: &[Option<(Value, bool)>; 2]) -> Evaluated<Vec<Value>> {
    let [(low, has_low), (high, has_high)] = ends.clone().map(Option::unwrap_or_default);
    if low.order(&high)?.is_none_or(|order| order.is_gt()) {
        return Err(no_run(&low, &high));
    }
    let mut run = run_of(&low, &high)?;
    run.truncate(run.len() - usize::from(!has_high));
    Ok(run.into_iter().skip(usize::from(!has_low)).collect())
}
