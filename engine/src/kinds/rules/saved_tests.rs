//! Inputs kept with the result that they should give.

use serde_json::Value as Json;

use super::schema::Schema;
use super::{RuleSet, Status, shown};
use crate::base::error::{Error, Result};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::quoted;
use crate::expression::Value;

const SHAPE: &str = r#"{"name": "big order", "input": {"total": 80}, "expect": {"fee": 0}}"#;

#[derive(Debug)]
pub struct SavedTest {
    pub name: String,
    pub input: Object,
    profile: Option<Object>,
    pub status: Status,
    pub expect: Json,
}

#[derive(Debug, Clone, PartialEq)]
pub struct TestResult {
    pub passed: bool,
    pub status: Status,
    pub actual: Value,
    /// What was expected and what came, or just the result if they agree.
    pub message: String,
}

impl SavedTest {
    pub(super) fn read_all(model: &Object, notes: &mut Notes) -> Result<Vec<Self>> {
        let listed = match json::given(model, "tests") {
            None => return Ok(Vec::new()),
            Some(Json::Array(listed)) => listed,
            Some(_) => json::required_list(model, "tests", &format!("[{SHAPE}]"))?,
        };
        limits::SAVED_TESTS.check(listed.len(), "/tests")?;
        let read =
            |(index, json)| Self::read(json, index, notes).map_err(|error| error.under(&format!("/tests/{index}")));
        listed.iter().enumerate().map(read).collect()
    }

    fn read(json: &Json, index: usize, notes: &mut Notes) -> Result<Self> {
        let test = json::object(json, "a test", SHAPE)?;
        let name = json::optional_text(test, "name")?.map_or_else(|| format!("Test {}", index + 1), str::to_owned);
        let what = format!("the test {}", quoted(&name));
        json::note_unknown_keys(test, &["name", "input", "profile", "expect", "status"], &what, notes);
        let part = |key: &str| {
            let read = json::given(test, key)
                .map(|given| json::object(given, &format!("the {key} of {what}"), r#"{"total": 80}"#));
            read.transpose().map(Option::<&Object>::cloned).map_err(|error| error.at(format!("/{key}")))
        };
        let status = match (json::keyword(test, "status", &Status::names())?, test.get("expect")) {
            (Some(status), _) => status,
            (None, Some(Json::Null)) => Status::NoMatch,
            (None, Some(_)) => Status::Ok,
            (None, None) => {
                let hint = "Give the outputs under expect, null for no match, or a status.";
                return Err(Error::missing(format!("The test {} expects nothing.", quoted(&name)), hint).at("/expect"));
            }
        };
        let expect = test.get("expect").cloned().unwrap_or_default();
        Ok(Self { input: part("input")?.unwrap_or_default(), profile: part("profile")?, status, expect, name })
    }

    pub(super) fn run(&self, set: &RuleSet) -> TestResult {
        let (status, actual, explanation) = match set.evaluate(&self.input, self.profile.as_ref()) {
            Ok(evaluation) => (evaluation.status, evaluation.data, evaluation.explanation),
            Err(error) => (Status::InvalidInput, Value::Null, error.to_string()),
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
        TestResult { passed, status, actual, message }
    }
}

/// Outputs that a test leaves out are not compared.
fn agrees(expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::Record(fields), Value::Record(_)) => {
            fields.iter().all(|(name, value)| agrees(value, actual.field(name)))
        }
        (Value::List(a), Value::List(b)) => a.len() == b.len() && a.iter().zip(&**b).all(|(a, b)| agrees(a, b)),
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

impl Status {
    /// A result in a few words: `fee $4.90`, `no match`. `schema` has the units.
    pub fn outcome(self, data: &Value, schema: &Schema) -> String {
        let listed = |output: &Value| match output {
            Value::Record(fields) if fields.is_empty() => "no outputs".into(),
            Value::Record(fields) => {
                let unit = |name| schema.field(name).map_or("", |field| &field.schema.unit);
                let named = fields.iter().map(|(name, value)| format!("{name} {}", shown::value(value, unit(name))));
                named.collect::<Vec<_>>().join(", ")
            }
            Value::Null => "a match".into(),
            other => other.shown(),
        };
        match self {
            Self::Ok => data.items().iter().map(listed).collect::<Vec<_>>().join("; "),
            Self::NoMatch => "no match".into(),
            Self::InvalidInput => "an invalid input".into(),
            Self::InvalidOutput => "an invalid output".into(),
        }
    }
}
