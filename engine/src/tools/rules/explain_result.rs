use serde::Deserialize;
use serde_json::json;

use super::{CONTRACT_TOOL, required_object};
use crate::base::error::{Error, Result};
use crate::kinds::rules::Status;
use crate::tools::{Body, Call, Tool, schema};

pub static TOOL: Tool = Tool {
    name: "explain_result",
    title: "Explain a rule result",
    description: "Turn a result of evaluate_decision into plain text for a person: the status, the rule that matched, \
        its reason, and the rules tried.",
    schema: || {
        let result = json!({"type": "object", "description": "What evaluate_decision returned."});
        schema::object([("result", result)], &["result"])
    },
    store: None,
    run,
    ..CONTRACT_TOOL
};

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

fn run(Call { arguments, .. }: Call) -> Result<Body> {
    let refusal = |cause: String| {
        Error::invalid(format!("This is not an evaluation: {cause}."), "Pass on all that evaluate_decision returned.")
            .at("/result")
    };
    required_object(&arguments, "result", "the object that evaluate_decision returned")?;
    let Given { status, meta } =
        Given::deserialize(&arguments["result"]).map_err(|fault| refusal(fault.to_string()))?;
    if Status::NAMES.iter().all(|(name, _)| *name != status) {
        return Err(refusal(format!("the status must be one of {}", Status::NAMES.map(|it| it.0).join(", "))));
    }
    let mut lines = vec![format!("Decision: {} v{}", meta.decision_id, meta.decision_version)];
    lines.extend(meta.profile_id.filter(|id| !id.is_empty()).map(|id| format!("Profile: {id}")));
    lines.push(format!("Status: {status}"));
    if status != Status::Ok.name() {
        lines.push(format!("Error: {}", meta.explanation));
    } else if let Some(rule) = meta.matched_rule.filter(|rule| !rule.is_empty()) {
        lines.extend([format!("Matched: {rule}"), format!("Reason: {}", meta.explanation)]);
    }
    lines.push("\nEvaluation trace:".into());
    lines.extend(
        meta.evaluated_rules.iter().map(|it| format!("  {} {}", if it.matched { '✓' } else { '✗' }, it.rule_id)),
    );
    Ok(Body::plain(lines.join("\n")))
}
