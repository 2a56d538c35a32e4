//! The decisions of a model as a trace lists them.

use serde::Serialize;

use crate::expression::Value;
use crate::kinds::rules::{Evaluation, Worked};

#[derive(Serialize)]
pub struct Entry<'a> {
    decision: &'a str,
    value: &'a Value,
    /// The ids of those that fired, in any table that it has or calls.
    rules: Vec<&'a str>,
    explanation: &'a str,
}

pub fn trace(evaluation: &Evaluation) -> Vec<Entry<'_>> {
    fn entry(worked: &Worked) -> Entry<'_> {
        let rules = worked.hits.iter().flat_map(|hit| &hit.rules).map(|(_, id)| &**id).collect();
        Entry { decision: &worked.name, value: &worked.value, rules, explanation: &worked.reason }
    }
    evaluation.decisions().map(entry).collect()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Fired<'a> {
    rule_id: &'a str,
    matched: bool,
    decision: &'a str,
}

/// As `evaluatedRules` lists them.
pub fn fired(evaluation: &Evaluation) -> Vec<Fired<'_>> {
    let own = evaluation.decisions().flat_map(|worked| worked.own_rules().map(move |(_, id)| (worked, id)));
    own.map(|(worked, id)| Fired { rule_id: id, matched: true, decision: &worked.name }).collect()
}
