//! The value of a term. Each form has a function of its own, so that a deep recursion has small frames.

mod closures;
mod loops;
mod steps;
mod table;
mod tests;

pub(super) use loops::run_of;

use std::sync::Arc;

use super::functions::Function;
use super::scope::{Binding, Scope};
use super::term::{Operator, Otherwise, Term};
use super::time::Place;
use super::types::Type;
use super::value::{Range, find};
use super::{Evaluated, Evaluator, Fault, Value};
use crate::base::error::ErrorKind;
use crate::base::words::quoted;

/// In steps: a power takes a logarithm, and a time in a zone looks up its rules.
pub(super) const SLOW_OPERATION: usize = 200;

impl Term {
    #[inline]
    pub(super) fn evaluate(&self, scope: Scope) -> Evaluated {
        match self {
            Self::Literal(value) => Ok(value.clone()),
            Self::Slot(slot) => Ok(scope.slots[*slot].clone()),
            _ => self.work_out(scope),
        }
    }

    /// For a term that uses no names.
    pub(super) fn evaluate_alone(&self) -> Evaluated {
        self.evaluate(Scope::new(&[], &Evaluator::of_a_formula()))
    }

    fn work_out(&self, scope: Scope) -> Evaluated {
        scope.evaluator.or_null(scope.evaluator.deeper(|| match self {
            Self::Literal(_) | Self::Slot(_) => self.evaluate(scope),
            Self::Subject => Ok(scope.subject.clone()),
            Self::Local(name, otherwise) => local(name, *otherwise, scope),
            Self::Negate(term) => negated(term, scope),
            Self::Chain(first, rest) => chain(first, rest, scope),
            Self::If(parts, is_boxed) => conditional(parts, *is_boxed, scope),
            Self::Call(function, arguments) => call(function, arguments, scope),
            Self::List(items) => list(items, scope),
            Self::Record(entries, is_a_scope) => record(entries, *is_a_scope, scope),
            Self::Path(start, steps) => steps::follow(start, steps, scope),
            Self::In(subject, any_of) => tests::membership(subject, any_of, scope),
            Self::Range(ends) => range(ends, scope),
            Self::Beyond(operator, end) => beyond(*operator, end, scope),
            Self::Loop(looped) => loops::run(looped, scope),
            Self::Lambda(lambda) => closures::close(lambda, scope),
            Self::InstanceOf(term, declared) => is_instance(term, declared, scope),
            Self::Typed(term, declared) => typed(term, declared, scope),
            Self::Table(own) => table::decide(own, scope),
            Self::Mistake(fault) => Err(fault.clone()),
        }))
    }
}

fn local(name: &str, otherwise: Otherwise, scope: Scope) -> Evaluated {
    match (scope.local(name), otherwise, scope.evaluator.undeclared.get(name)) {
        (None, Otherwise::Slot(slot), _) => Ok(scope.slots[slot].clone()),
        (Some(value), ..) | (.., Some(value)) => Ok(value.clone()),
        (_, Otherwise::Function(function), _) => Ok(function.as_value()),
        _ if scope.is_in_a_filter_of_objects() => Ok(Value::Null),
        _ => {
            let hint = "Give it as an input, or check its spelling. Text needs double quotes.";
            Err(Fault::new(format!("uses {}, which has no value", quoted(name)), hint).of_kind(ErrorKind::UnknownName))
        }
    }
}

fn negated(term: &Term, scope: Scope) -> Evaluated {
    Ok(match term.evaluate(scope)? {
        Value::Null => Value::Null,
        Value::Duration(period) => Value::Duration(-period),
        other => Value::Number(-other.number()?),
    })
}

fn chain(first: &Term, rest: &[(Operator, Term)], scope: Scope) -> Evaluated {
    let mut left = first.evaluate(scope)?;
    for (operator, right) in rest {
        // So that `b != 0 and a / b > 1` is safe.
        if !matches!((operator, &left), (Operator::And, Value::Boolean(false)) | (Operator::Or, Value::Boolean(true))) {
            left = apply(*operator, &left, &right.evaluate(scope)?, scope.evaluator)?;
        }
    }
    Ok(left)
}

fn apply(operator: Operator, left: &Value, right: &Value, evaluator: &Evaluator) -> Evaluated {
    if evaluator.is_metered.get() {
        let is_zoned = |value: &Value| match value {
            Value::Date(time) | Value::Time(time) => matches!(time.place, Place::Zone(..)),
            _ => false,
        };
        let is_slow = operator == Operator::Power || is_zoned(left) || is_zoned(right);
        evaluator.spend(if is_slow { SLOW_OPERATION } else { 1 })?;
        if !left.is_null() && !right.is_null() {
            evaluator.weigh(left).and(evaluator.weigh(right))?;
        }
    }
    evaluator.or_null(operator.apply(left, right, evaluator.dialect))
}

fn conditional([condition, yes, no]: &[Term; 3], is_boxed: bool, scope: Scope) -> Evaluated {
    let truth = condition.evaluate(scope)?.truth();
    let truth = if is_boxed { truth } else { scope.evaluator.or_null(truth) }?;
    if truth == Some(true) { yes } else { no }.evaluate(scope)
}

fn call(function: &Function, arguments: &[Term], scope: Scope) -> Evaluated {
    function.call(&scope.each(arguments)?, scope.evaluator)
}

fn list(items: &[Term], scope: Scope) -> Evaluated {
    scope.evaluator.made(Value::List(scope.each(items)?.into()))
}

fn record(entries: &[(Arc<str>, Term)], is_a_scope: bool, scope: Scope) -> Evaluated {
    let mut fields = Vec::with_capacity(entries.len());
    for (name, term) in entries {
        scope.evaluator.spend(fields.len() / 16)?;
        if scope.evaluator.dialect.is_dmn() && find(&fields, name).is_some() {
            return Err(Fault::new(format!("has the key {} twice", quoted(name)), "Rename one."));
        }
        let value =
            scope.with(Binding::Entries(if is_a_scope { &fields } else { &[] }), |scope| term.evaluate(scope))?;
        fields.push((name.clone(), value));
    }
    scope.evaluator.made(Value::Record(fields.into()))
}

fn range([low, high]: &[(Operator, Term); 2], scope: Scope) -> Evaluated {
    let end = |(operator, term): &(Operator, Term)| {
        term.evaluate(scope).map(|end| Some((end, matches!(operator, Operator::AtLeast | Operator::AtMost))))
    };
    scope.evaluator.made(Value::Range(Arc::new(Range { ends: [end(low)?, end(high)?], sign: "" })))
}

fn beyond(operator: Operator, end: &Term, scope: Scope) -> Evaluated {
    scope.evaluator.made(Value::Range(Arc::new(Range::beyond(operator, end.evaluate(scope)?))))
}

fn is_instance(term: &Term, declared: &Type, scope: Scope) -> Evaluated {
    Ok(Value::Boolean(match scope.evaluator.made(term.evaluate(scope)?)? {
        Value::Null => *declared == Type::Null,
        value => declared.misfit(&value, scope.evaluator.types, false).is_none(),
    }))
}

fn typed(term: &Term, declared: &Type, scope: Scope) -> Evaluated {
    scope.evaluator.typed(term.evaluate(scope)?, declared, &|| "a value".into())
}

impl Scope<'_> {
    fn each(self, terms: &[Term]) -> Evaluated<Vec<Value>> {
        let mut values = Vec::with_capacity(terms.len());
        for term in terms {
            values.push(term.evaluate(self)?);
        }
        self.evaluator.spend(values.len()).map(|()| values)
    }
}
