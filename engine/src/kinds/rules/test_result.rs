//! A saved test, run and compared with what it expects.

use super::model::Case;
use super::{Rules, SavedTest, Status};
use crate::expression::Value;

#[derive(Debug, Clone, PartialEq)]
pub struct TestResult {
    pub passed: bool,
    pub status: Status,
    pub actual: Value,
    /// What was expected and what came, or just the result if they agree.
    pub message: String,
    /// As in `Evaluation`.
    pub spent: usize,
}

impl SavedTest {
    pub(crate) fn run(&self, set: &Rules) -> TestResult {
        let case = Case { input: &self.input, profile: self.profile.as_ref(), now: self.now };
        let (status, actual, explanation, spent) = match set.evaluate(case) {
            Ok(evaluation) => (evaluation.status, evaluation.data, evaluation.explanation, evaluation.spent),
            Err(error) => (Status::InvalidInput, Value::Null, error.to_string(), 0),
        };
        let expected = Value::from_json(&self.expect);
        let passed = status == self.status
            && expected.as_ref().is_ok_and(|expected| expected.is_null() || agrees(expected, &actual));
        let [wanted, got] = differing(expected.unwrap_or_default(), &actual);
        let message = match status {
            _ if passed => crate::base::words::capitalized(&status.outcome(&actual, &set.output)) + ".",
            Status::Ok if self.expect.is_array() != matches!(got, Value::List(_)) && self.status == status => {
                let [wanted, given] =
                    if self.expect.is_array() { ["a list", "one result"] } else { ["one result", "a list"] };
                format!("Expected {wanted}, but this hit policy gives {given}: {}.", status.outcome(&got, &set.output))
            }
            Status::Ok | Status::NoMatch => {
                format!(
                    "Expected {}, but got {}.",
                    self.status.outcome(&wanted, &set.output),
                    status.outcome(&got, &set.output)
                )
            }
            _ => format!("Expected {}. {explanation}", self.status.outcome(&wanted, &set.output)),
        };
        TestResult { passed, status, actual, message, spent }
    }
}

/// Outputs that a test leaves out are not compared.
fn agrees(expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::Record(fields), Value::Record(_)) => {
            fields.iter().all(|(name, value)| agrees(value, actual.field(name)))
        }
        (Value::List(a), Value::List(b)) => a.len() == b.len() && a.iter().zip(&**b).all(|(a, b)| agrees(a, b)),
        // A range or a function is saved as its text.
        (Value::Text(text), Value::Range(_) | Value::Function(_)) => **text == actual.to_string(),
        _ => expected.equals(actual),
    }
}

/// Both, without the outputs on which they agree.
fn differing(expected: Value, actual: &Value) -> [Value; 2] {
    let (Value::Record(fields), Value::Record(_)) = (&expected, actual) else { return [expected, actual.clone()] };
    let names = fields.iter().filter(|(name, value)| !agrees(value, actual.field(name))).map(|(name, _)| name);
    [&expected, actual]
        .map(|side| Value::Record(names.clone().map(|name| (name.clone(), side.field(name).clone())).collect()))
}
