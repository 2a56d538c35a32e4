//! The written forms of the kind `rules`.

use serde_json::{Value as Json, json};

use crate::base::json::{self, Object};
use crate::kinds::rules::fields::{DECISIONS, DEFAULT, DIALECT, HIT_POLICY, ID, OUTPUT_SCHEMA, RULES, TESTS};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// One rule set.
    Table,
    Chain,
    Dmn,
}

impl Form {
    pub fn of(model: &Object) -> Self {
        match [RULES, DECISIONS, DIALECT].map(|field| json::given(model, field.key).is_some()) {
            [true, ..] | [_, false, _] => Self::Table,
            [.., false] => Self::Chain,
            _ => Self::Dmn,
        }
    }
}

pub fn items(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

/// A column is its key under `when`, or an object that has that as `input`.
pub fn column_key(column: &Json) -> &str {
    column["input"].as_str().or(column.as_str()).unwrap_or_default()
}

/// A rule set as a chain of one decision, whose saved tests expect the same.
pub fn as_a_chain(set: &Object, name: &str) -> Object {
    let (mut chain, mut decision) = (set.clone(), json!({"name": name}));
    for field in [OUTPUT_SCHEMA, HIT_POLICY, RULES, DEFAULT] {
        chain.shift_remove(field.key).into_iter().for_each(|part| decision[field.key] = part);
    }
    let outputs = decision[OUTPUT_SCHEMA.key]["properties"].as_object().filter(|outputs| outputs.len() == 1);
    let only = outputs.and_then(|outputs| outputs.keys().next()).cloned();
    let value = |outputs: &Json| only.as_ref().map_or(Some(outputs), |only| outputs.get(only)).cloned();
    for test in json::items_mut(&mut chain, TESTS.key).filter(|test| !test["expect"].is_null()) {
        let expected = match &test["expect"] {
            Json::Array(hits) => hits.iter().map(value).collect(),
            outputs => value(outputs),
        };
        test["expect"] = expected.into_iter().map(|expected| (name, expected)).collect();
    }
    chain.entry(ID.key).or_insert(name.into());
    chain.insert(DECISIONS.key.into(), json!([decision]));
    chain
}
