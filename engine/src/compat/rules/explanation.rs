//! An evaluation's result as the plain text of `explain_result`.

use serde::Deserialize;
use serde_json::Value;

use crate::base::error::{Error, Result};
use crate::base::keyword::Keyword;
use crate::kinds::rules::Status;

#[derive(Deserialize)]
struct Given {
    status: String,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    decision_id: String,
    decision_version: String,
    profile_id: Option<String>,
    matched_rule: Option<String>,
    evaluated_rules: Vec<Entry>,
    explanation: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    rule_id: String,
    matched: bool,
}

fn refusal(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("This is not an evaluation: {cause}."), "Pass on all that evaluate_decision returned.")
}

pub fn of(result: &Value) -> Result<String> {
    let Given { status, meta } = Given::deserialize(result).map_err(refusal)?;
    let statuses: Vec<&str> = Status::all().map(Status::name).collect();
    if !statuses.contains(&status.as_str()) {
        return Err(refusal(format!("the status must be one of {}", statuses.join(", "))));
    }
    let mut lines = vec![format!("Decision: {} v{}", meta.decision_id, meta.decision_version)];
    if let Some(id) = meta.profile_id.filter(|id| !id.is_empty()) {
        lines.push(format!("Profile: {id}"));
    }
    lines.push(format!("Status: {status}"));
    if status != Status::Ok.name() {
        lines.push(format!("Error: {}", meta.explanation));
    } else if let Some(rule) = meta.matched_rule.filter(|rule| !rule.is_empty()) {
        lines.extend([format!("Matched: {rule}"), format!("Reason: {}", meta.explanation)]);
    }
    lines.push("\nEvaluation trace:".into());
    for Entry { rule_id, matched } in meta.evaluated_rules {
        lines.push(format!("  {} {rule_id}", if matched { '✓' } else { '✗' }));
    }
    Ok(lines.join("\n"))
}
