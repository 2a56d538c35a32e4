//! Unary tests, the language of a decision table's conditions: `< 5`, `[1..5)`, `"a", "b"`, `not("a")`, `-`.

use super::scope::Scope;
use super::term::{Check, Operator, Term, Test};
use super::{Evaluated, Evaluator, Uses, Value};

/// The low and the high end, each with whether it is included.
pub type Interval<'a> = [Option<(&'a Value, bool)>; 2];

#[derive(Debug, Clone)]
pub struct Tests {
    pub(super) check: Check,
    pub uses: Uses,
    /// As in `Expression`.
    pub(super) is_open_ended: bool,
}

impl Tests {
    pub fn is_anything(&self) -> bool {
        self.check.is_negated && self.check.any_of.is_empty()
    }

    pub fn admit(&self, subject: &Value, slots: &[Value]) -> Evaluated<bool> {
        self.admit_by(subject, slots, &Evaluator::of_a_formula())
    }

    #[inline]
    pub fn admit_by(&self, subject: &Value, slots: &[Value], evaluator: &Evaluator) -> Evaluated<bool> {
        evaluator.is_metered.set(self.is_open_ended);
        self.check.admits(subject, Scope::new(slots, evaluator))
    }

    /// `None` unless every test is one.
    pub fn as_intervals(&self) -> Option<Vec<Interval<'_>>> {
        fn interval(operator: Operator, term: &Term) -> Option<Interval<'_>> {
            let Term::Literal(end) = term else { return None };
            match operator {
                Operator::Equal => Some([Some((end, true)); 2]),
                Operator::Less | Operator::AtMost => Some([None, Some((end, operator == Operator::AtMost))]),
                Operator::Greater | Operator::AtLeast => Some([Some((end, operator == Operator::AtLeast)), None]),
                _ => None,
            }
        }
        let intervals = self.check.any_of.iter().map(|test| match test {
            Test::Is(term) => interval(Operator::Equal, term),
            Test::Compare(operator, term) => interval(*operator, term),
            Test::Within([low, high]) => Some([interval(low.0, &low.1)?[0], interval(high.0, &high.1)?[1]]),
            Test::Holds(_) => None,
        });
        if self.check.is_negated { None } else { intervals.collect() }
    }

    /// The JSON Schema keywords that say the same, for a list of values or one range of numbers.
    pub fn as_keywords(&self) -> Option<Vec<(&'static str, Value)>> {
        if self.is_anything() {
            return Some(Vec::new());
        }
        let intervals = self.as_intervals()?;
        let values = intervals.iter().map(|[low, high]| low.filter(|_| low == high).map(|(value, _)| value.items()));
        if let Some(values) = values.collect::<Option<Vec<_>>>() {
            return Some(vec![("enum", Value::List(values.concat().into()))]);
        }
        let [ends] = intervals[..] else { return None };
        let keywords = [["exclusiveMinimum", "minimum"], ["exclusiveMaximum", "maximum"]];
        let bounds = ends.into_iter().zip(keywords).filter_map(|(end, keywords)| Some((end?, keywords)));
        bounds
            .map(|((end, is_in), keywords)| end.number().ok().map(|_| (keywords[usize::from(is_in)], end.clone())))
            .collect()
    }

    /// The only values at which the answer can change, each with whether it is compared by order.
    /// `None` if a test is a free expression.
    pub fn turning_points(&self, slots: &[Value]) -> Option<Vec<(Value, bool)>> {
        let evaluator = Evaluator::of_a_formula();
        evaluator.is_metered.set(false);
        let (scope, mut points) = (Scope::new(slots, &evaluator), Vec::new());
        for test in &Some(&self.check).filter(|_| !self.is_open_ended)?.any_of {
            let is_by_order = !matches!(test, Test::Is(_) | Test::Compare(Operator::Equal | Operator::NotEqual, _));
            let terms = match test {
                Test::Is(term) | Test::Compare(_, term) => vec![term],
                Test::Within(ends) => vec![&ends[0].1, &ends[1].1],
                Test::Holds(_) => return None,
            };
            for term in terms {
                points.extend(term.evaluate(scope).ok()?.items().iter().map(|point| (point.clone(), is_by_order)));
            }
        }
        Some(points).filter(|points| !points.iter().any(|(point, _)| matches!(point, Value::Range(_))))
    }
}
