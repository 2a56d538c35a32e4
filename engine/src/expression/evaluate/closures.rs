//! A function that an expression defines, with the values that it keeps from where it was defined.

use std::sync::Arc;

use crate::expression::scope::{Binding, Scope};
use crate::expression::term::Lambda;
use crate::expression::{Evaluated, Value};

pub(super) fn close(lambda: &Arc<Lambda>, scope: Scope) -> Evaluated {
    let mut slots = vec![Value::Null; lambda.slots.last().map_or(0, |last| last + 1)];
    lambda.slots.iter().for_each(|&slot| slots[slot] = scope.slots[slot].clone());
    let kept = |name: &Arc<str>| Some((name.clone(), scope.local(name)?.clone()));
    let locals: Vec<_> = lambda.locals.iter().filter_map(kept).collect();
    scope.evaluator.spend(slots.len() + lambda.locals.len())?;
    let mut depth = scope.evaluator.weigh(scope.subject)?;
    for (_, value) in &locals {
        depth = depth.max(scope.evaluator.weigh(value)?);
    }
    let (lambda, subject) = (lambda.clone(), scope.subject.clone());
    scope.evaluator.made(Value::function(depth + 1, move |mut invocation| {
        let mut bound = invocation.bind(&lambda.parameters)?;
        if let Some(name) = &lambda.own_name {
            bound.insert(0, (name.clone(), invocation.own.clone()));
        }
        let scope = Scope { subject: &subject, ..Scope::new(&slots, invocation.evaluator) };
        scope.with(Binding::Entries(&locals), |scope| {
            scope.with(Binding::Entries(&bound), |scope| lambda.body.evaluate(scope))
        })
    }))
}
