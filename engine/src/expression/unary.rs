//! Unary tests, the language of a decision table's conditions: `< 5`, `[1..5)`, `"a", "b"`, `not("a")`, `-`.

use super::evaluate::{Scope, any_holds};
use super::term::{Operator, Term, Test};
use super::{Evaluated, Uses, Value};

/// The low and the high end, each with whether it is included.
pub type Interval<'a> = [Option<(&'a Value, bool)>; 2];

#[derive(Debug, Clone)]
pub struct Tests {
    /// `-` is the negation of none.
    pub(super) any_of: Vec<Test>,
    pub(super) is_negated: bool,
    pub uses: Uses,
}

impl Tests {
    pub fn is_anything(&self) -> bool {
        self.is_negated && self.any_of.is_empty()
    }

    #[inline]
    pub fn admit(&self, subject: &Value, slots: &[Value]) -> Evaluated<bool> {
        Ok(any_holds(&self.any_of, subject, Scope { slots, subject })? == Some(!self.is_negated))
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
        let intervals = self.any_of.iter().map(|test| match test {
            Test::Is(term) => interval(Operator::Equal, term),
            Test::Compare(operator, term) => interval(*operator, term),
            Test::Within([low, high]) => Some([interval(low.0, &low.1)?[0], interval(high.0, &high.1)?[1]]),
            Test::Holds(_) => None,
        });
        if self.is_negated { None } else { intervals.collect() }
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
        let (scope, mut points) = (Scope { slots, subject: &Value::Null }, Vec::new());
        for test in &self.any_of {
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
        Some(points)
    }
}
