//! The try-it form: a field for each input, and the way between typed text and an input's value.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::base::json::Object;
use crate::base::number::typed::DecimalMark;
use crate::expression::Value;
use crate::kinds::rules::RuleSet;
use crate::kinds::rules::edit::typed::{Reader, nested};
use crate::kinds::rules::edit::units;
use crate::kinds::rules::schema::{Kind, Schema};

const MOST_CHOICES: usize = 200;

/// What is typed in the form, by each input's dotted path.
pub type Case = BTreeMap<String, String>;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FormField {
    pub name: String,
    /// Empty unless the answers can be listed.
    pub choices: Vec<String>,
    pub placeholder: String,
    pub kind: Kind,
    pub unit: String,
}

pub(super) fn fields(set: &RuleSet, mark: DecimalMark) -> Vec<FormField> {
    let field = |(path, schema, is_required): (Vec<&str>, &Schema, bool)| {
        let typed = |value: &Value| as_typed(&value.to_json(), &schema.unit, mark);
        let choices = match (schema.kind(), &schema.allowed) {
            (_, Some(allowed)) if allowed.len() <= MOST_CHOICES => {
                allowed.iter().filter(|value| !value.is_null()).map(typed).collect()
            }
            (Kind::YesOrNo, _) => vec!["yes".into(), "no".into()],
            _ => Vec::new(),
        };
        let hint = match schema.kind() {
            Kind::Date => "2026-03-01",
            Kind::DateTime => "2026-03-01T09:30",
            Kind::Other => "JSON",
            _ if !schema.example.is_empty() => schema.example,
            _ if is_required => &schema.unit,
            _ => "optional",
        };
        let placeholder = schema.default.as_ref().map_or(hint.into(), typed);
        FormField { name: path.join("."), choices, placeholder, kind: schema.kind(), unit: schema.unit.clone() }
    };
    set.input.leaves().into_iter().map(field).collect()
}

pub fn read_answer(typed: &str, reader: Reader, unit: &str) -> Option<Json> {
    reader.value(&units::spelled_out(reader, typed, unit))
}

pub(super) fn input_of(set: &RuleSet, case: &Case, mark: DecimalMark) -> Object {
    let leaf = |(path, schema, _): (Vec<_>, &Schema, _)| {
        let value = read_answer(case.get(&path.join("."))?, Reader { kind: schema.kind(), mark }, &schema.unit)?;
        Some((path, value))
    };
    nested(set.input.leaves().into_iter().filter_map(leaf))
}

pub(super) fn case_of(set: &RuleSet, input: &Object, mark: DecimalMark) -> Case {
    let input = Json::from(input.clone());
    let typed = |(path, schema, _): (Vec<&str>, &Schema, _)| {
        let value = path.iter().fold(&input, |parent, name| &parent[*name]);
        (path.join("."), as_typed(value, &schema.unit, mark))
    };
    set.input.leaves().into_iter().map(typed).collect()
}

fn as_typed(value: &Json, unit: &str, mark: DecimalMark) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        Json::Bool(truth) => if *truth { "yes" } else { "no" }.into(),
        Json::Number(number) if unit == "%" => units::as_percentages(number.as_str(), mark).unwrap_or_default(),
        Json::Number(number) if mark == DecimalMark::Comma => number.as_str().replace('.', ","),
        other => other.to_string(),
    }
}
