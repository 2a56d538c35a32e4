//! Whether a value passes unary tests.

use crate::expression::scope::Scope;
use crate::expression::term::{Check, Operator, Term, Test};
use crate::expression::{Evaluated, Value};

type Truth = Evaluated<Option<bool>>;

pub(super) fn membership(subject: &Term, any_of: &[Test], scope: Scope) -> Evaluated {
    Ok(any_holds(any_of, &subject.evaluate(scope)?, scope)?.into())
}

impl Check {
    #[inline]
    pub fn admits(&self, subject: &Value, scope: Scope) -> Evaluated<bool> {
        Ok(any_holds(&self.any_of, subject, Scope { subject, ..scope })? == Some(!self.is_negated))
    }

    /// The place of the first test that the value passes; past them all if it passes none.
    pub fn rank(&self, subject: &Value, scope: Scope) -> usize {
        let passes = |test: &Test| test.holds(subject, Scope { subject, ..scope }) == Ok(Some(true));
        self.any_of.iter().position(passes).unwrap_or(self.any_of.len())
    }
}

#[inline]
fn any_holds(tests: &[Test], subject: &Value, scope: Scope) -> Truth {
    scope.evaluator.spend(tests.len())?;
    let mut result = Some(false);
    for test in tests {
        match scope.evaluator.or_null(test.holds(subject, scope))? {
            Some(true) => return Ok(Some(true)),
            Some(false) => {}
            None => result = None,
        }
    }
    Ok(result)
}

/// Equal to a value, within a range, or either of those for an item of a list.
fn is_or_is_among(subject: &Value, value: &Value, scope: Scope) -> Truth {
    let dialect = scope.evaluator.dialect;
    let fits = |item: &Value| match (item, subject) {
        (Value::Range(_), Value::Range(_)) => subject.equals(item),
        (Value::Range(range), _) => range.holds(subject, dialect) == Ok(Some(true)),
        _ => subject.equals(item),
    };
    match value {
        Value::List(items) => Ok(Some(subject.equals(value) || items.iter().any(fits))),
        Value::Range(range) if !matches!(subject, Value::Range(_)) => range.holds(subject, dialect),
        _ => Operator::Equal.holds(subject, value, dialect),
    }
}

impl Test {
    #[inline]
    fn holds(&self, subject: &Value, scope: Scope) -> Truth {
        let compare = |operator: Operator, term: &Term| {
            term.lend(scope, |value| operator.holds(subject, value, scope.evaluator.dialect))
        };
        match self {
            Self::Is(term) => term.lend(scope, |value| match (value, subject) {
                (_, Value::Boolean(_) | Value::Null) => is_or_is_among(subject, value, scope),
                // Of a value whose type was not known, `a > 18` can only be a claim about it.
                (Value::Boolean(truth), _) if !matches!(term, Term::Literal(_)) => Ok(Some(*truth)),
                _ => is_or_is_among(subject, value, scope),
            }),
            Self::Compare(operator, term) => compare(*operator, term),
            Self::Within([low, high]) => Ok(match compare(high.0, &high.1)? {
                Some(true) => compare(low.0, &low.1)?,
                Some(false) => Some(false),
                None => compare(low.0, &low.1)?.filter(|is_met| !is_met),
            }),
            Self::Holds(term) => term.evaluate(scope)?.truth(),
        }
    }
}

impl Term {
    /// Most cells hold a literal, which need not be copied.
    #[inline]
    fn lend<T>(&self, scope: Scope, borrow: impl FnOnce(&Value) -> Evaluated<T>) -> Evaluated<T> {
        match self {
            Self::Literal(value @ (Value::Number(_) | Value::Boolean(_))) => borrow(value),
            Self::Literal(value) => scope.evaluator.weigh(value).and_then(|_| borrow(value)),
            computed => borrow(&scope.evaluator.made(computed.evaluate(scope)?)?),
        }
    }
}
