//! JSON against a schema: every problem by its path, and the value that rules will see.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::fmt::{self, Display};

use serde::Serialize;
use serde_json::Value as Json;

use super::{Kind, Schema, Type};
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{did_you_mean, or_list, quoted};
use crate::expression::{Moment, Value};
use crate::kinds::rules::shown;

const MOST_PROBLEMS: usize = 200;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Problem {
    /// Input, profile or output.
    #[serde(rename = "in")]
    pub subject: &'static str,
    /// Dotted, with items counted from 0.
    pub path: String,
    pub reason: String,
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.path.is_empty() { self.reason.fmt(f) } else { write!(f, "{}: {}", self.path, self.reason) }
    }
}

#[derive(Default)]
pub struct Checker {
    /// What is being checked, for messages: input, profile or output.
    pub subject: &'static str,
    pub problems: Vec<Problem>,
    pub warnings: Notes,
    path: String,
}

impl Type {
    pub(super) fn fits(self, json: &Json) -> bool {
        match (self, json) {
            (Self::Integer, Json::Number(digits)) => {
                Number::read(digits.as_str()).map_or(true, |read| read.value.places() == 0 && !read.rounded)
            }
            (Self::String, Json::String(_)) | (Self::Number, Json::Number(_)) | (Self::Boolean, Json::Bool(_)) => true,
            (Self::Object, Json::Object(_)) | (Self::Array, Json::Array(_)) | (Self::Null, Json::Null) => true,
            _ => false,
        }
    }

    fn noun(self) -> &'static str {
        ["text", "a number", "a whole number", "true or false", "an object", "a list", "null"][self as usize]
    }
}

impl Schema {
    pub fn valid(&self, json: &Json) -> Option<Value> {
        let mut checker = Checker::default();
        Some(checker.check(self, json)).filter(|_| checker.problems.is_empty())
    }
}

impl Checker {
    pub fn of(subject: &'static str) -> Self {
        Self { subject, ..Self::default() }
    }

    /// With defaults filled in, undeclared keys dropped and dates read. It means nothing if there are problems.
    pub fn check(&mut self, schema: &Schema, json: &Json) -> Value {
        if !schema.types.is_empty() && !schema.types.iter().any(|kind| kind.fits(json)) {
            let wanted = or_list(schema.types.iter().map(|kind| kind.noun()));
            return self.refuse(format!("must be {wanted}, not {}", json::shown(json)));
        }
        let value = match json {
            Json::Null => Value::Null,
            Json::Bool(truth) => Value::Boolean(*truth),
            Json::Number(digits) => self.number(schema, digits.as_str()),
            Json::String(text) => self.text(schema, text),
            Json::Array(items) => self.list(schema, items),
            Json::Object(fields) => self.record(schema, fields),
        };
        if let Some(allowed) =
            schema.allowed.as_ref().filter(|allowed| !allowed.iter().any(|choice| choice.equals(&value)))
        {
            return self.refuse(format!(
                "must be {}, not {}",
                or_list(allowed.iter().map(Value::shown)),
                json::shown(json)
            ));
        }
        if schema.any_of.is_empty() {
            return value;
        }
        let chosen = schema.any_of.iter().find_map(|choice| choice.valid(json));
        chosen.unwrap_or_else(|| self.refuse("fits none of the forms under anyOf".into()))
    }

    /// All the problems as a sentence, if there are any.
    pub fn verdict(&self) -> Result<(), String> {
        let Some(first) = self.problems.first() else { return Ok(()) };
        let listed: Vec<String> = self.problems.iter().map(Problem::to_string).collect();
        Err(format!("The {} is not valid. {}.", first.subject, listed.join("; ")))
    }

    pub fn refuse(&mut self, reason: String) -> Value {
        let subject = self.subject;
        match self.problems.len().cmp(&MOST_PROBLEMS) {
            Ordering::Less => self.problems.push(Problem { subject, path: self.path.clone(), reason }),
            Ordering::Equal => self.problems.push(Problem { subject, path: String::new(), reason: "and more".into() }),
            Ordering::Greater => {}
        }
        Value::Null
    }

    pub fn under<T>(&mut self, key: &str, work: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.path.len();
        self.path.extend([if length > 0 { "." } else { "" }, key]);
        let result = work(self);
        self.path.truncate(length);
        result
    }

    fn number(&mut self, schema: &Schema, digits: &str) -> Value {
        let Ok(read) = Number::read(digits) else {
            return self.refuse("cannot be held: numbers run from 1e-28 to 7.9e28".into());
        };
        if read.rounded {
            let (subject, path) = (self.subject, quoted(&self.path));
            self.warnings
                .add(format!("The {subject} {path} has more digits than fit, and was rounded to {}.", read.value));
        }
        self.check_number(schema, read.value);
        Value::Number(read.value)
    }

    pub fn check_number(&mut self, schema: &Schema, number: Number) {
        for bound in &schema.bounds {
            let side = number.cmp(&bound.limit);
            if side != bound.side && !(bound.is_inclusive && side.is_eq()) {
                let words = [["below", "above"], ["at most", "at least"]][usize::from(bound.is_inclusive)];
                let [limit, given] = [bound.limit, number].map(|number| shown::number(number, &schema.unit));
                self.refuse(format!("must be {} {limit}, not {given}", words[usize::from(bound.side.is_gt())]));
            }
        }
        if let Some(step) = schema.multiple_of.filter(|step| !number.modulo(*step).is_ok_and(Number::is_zero)) {
            self.refuse(format!("must be a multiple of {step}, not {number}"));
        }
    }

    fn check_size(&mut self, [least, most]: [Option<usize>; 2], size: impl Fn() -> usize, things: &str) {
        if let Some(least) = least.filter(|least| size() < *least) {
            self.refuse(format!("must have at least {least} {things}, not {}", size()));
        }
        if let Some(most) = most.filter(|most| size() > *most) {
            self.refuse(format!("must have at most {most} {things}, not {}", size()));
        }
    }

    fn text(&mut self, schema: &Schema, text: &str) -> Value {
        self.check_size(schema.length, || text.chars().count(), "characters");
        if let Some(pattern) = schema.pattern.as_ref().filter(|pattern| !pattern.is_match(text)) {
            self.refuse(format!("must match {}, which {} does not", quoted(pattern.as_str()), quoted(text)));
        }
        let Some(format) = schema.date_format else { return text.into() };
        match Moment::read(text).filter(|moment| format == Kind::DateTime || !moment.has_time) {
            Some(moment) => Value::Date(moment),
            None => {
                let example = if format == Kind::Date { "2026-03-01" } else { "2026-03-01T09:30:00Z" };
                self.refuse(format!("must be a date such as {example}, not {}", quoted(text)))
            }
        }
    }

    fn list(&mut self, schema: &Schema, items: &[Json]) -> Value {
        self.check_size(schema.count, || items.len(), "items");
        let any = Schema::default();
        let each = schema.items.as_deref().unwrap_or(&any);
        let item = |(index, item): (usize, _)| self.under(&index.to_string(), |checker| checker.check(each, item));
        let items: Vec<Value> = items.iter().enumerate().map(item).collect();
        let mut seen = BTreeSet::new();
        if schema.has_unique_items && !items.iter().all(|item| seen.insert(item.to_json().to_string())) {
            self.refuse("must not repeat an item".into());
        }
        Value::List(items.into())
    }

    pub fn record(&mut self, schema: &Schema, given: &Object) -> Value {
        let (mut fields, mut declared) = (Vec::new(), 0);
        for property in schema.fields() {
            let value = self.under(&property.name, |checker| match given.get(&*property.name) {
                Some(json) => {
                    declared += 1;
                    Some(checker.check(&property.schema, json))
                }
                None if property.is_required => Some(checker.refuse("is required".into())),
                None => property.schema.default.clone(),
            });
            fields.extend(value.map(|value| (property.name.clone(), value)));
        }
        let any = Schema::default();
        let others = schema.others.as_deref().or(schema.properties.is_none().then_some(&any));
        let undeclared = given.iter().filter(|(key, _)| schema.field(key).is_none()).take(given.len() - declared);
        for (key, json) in undeclared.take(if others.is_some() { usize::MAX } else { MOST_PROBLEMS }) {
            self.under(key, |checker| match others {
                Some(others) => fields.push((key.as_str().into(), checker.check(others, json))),
                None => {
                    let near = did_you_mean(key, schema.fields().iter().map(|property| &*property.name));
                    let (path, subject) = (quoted(&checker.path), checker.subject);
                    checker
                        .warnings
                        .add(format!("Ignored the undeclared key {path} in the {subject}. {near}").trim_end());
                }
            });
        }
        Value::Record(fields.into())
    }
}
