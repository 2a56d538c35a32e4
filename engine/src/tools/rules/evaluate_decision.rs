use std::io;

use serde_json::json;

use super::{CONTRACT_TOOL, named_decision, optional_object, required_object};
use crate::base::error::Result;
use crate::base::json;
use crate::base::keyword::Keyword;
use crate::compat::rules::trace::{self, TraceParts};
use crate::kinds::rules::{Evaluation, Status};
use crate::tools::stores::StoredRules;
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, schema};

const DETAILS: [(&str, bool); 2] = [("full", false), ("summary", true)];

pub static TOOL: Tool = Tool {
    name: "evaluate_decision",
    title: "Run a rule set",
    description: "Run a stored rule set (such as a price or eligibility table) on one input. It does not compare \
        options: create_decision does. Returns a status (OK, NO_MATCH, INVALID_INPUT or INVALID_OUTPUT), the outputs \
        as data, the rule that matched with its reason, and for each rule that did not, the test that failed and the \
        value it saw. get_decision_schema says what the input must hold.",
    schema: || {
        let properties = [
            ("decisionId", schema::text("An id from list_decisions.")),
            ("input", json!({"type": "object", "description": "The facts to decide on."})),
            (
                "profile",
                json!({"type": "object", "description": "Parameters to use in place of all the default ones."}),
            ),
            ("detail", schema::one_of("summary: trace only the rules that matched.", &DETAILS)),
        ];
        schema::object(properties, &["decisionId", "input"])
    },
    run,
    ..CONTRACT_TOOL
};

fn write_trace(body: &mut Body, stored: &StoredRules, evaluation: &Evaluation, is_short: bool) -> io::Result<()> {
    if is_short {
        return Ok(serde_json::to_writer(body, &trace::matches(&stored.set, evaluation))?);
    }
    body.reserve(evaluation.steps.len() * 128);
    trace::write(body, &stored.set, stored.trace_parts.get_or_init(|| TraceParts::of(&stored.set)), evaluation)
}

fn run(Call { arguments, mut notes, session, .. }: Call) -> Result<Body> {
    let input = required_object(&arguments, "input", r#"{"total": 80}"#)?;
    let profile = optional_object(&arguments, "profile", r#"{"free_from": 50}"#)?;
    let is_short = json::keyword(&arguments, "detail", &DETAILS)?.unwrap_or(false);
    let stored @ StoredRules { set, .. } = named_decision(&arguments, session)?;
    let evaluation = &set.evaluate(input, profile)?;
    notes.extend(evaluation.warnings.iter().cloned());
    let (is_ok, id) = (evaluation.status == Status::Ok, |rule: &usize| set.rules[*rule].id.as_str());
    let now = session.host.moment()?;
    let meta = |meta: Body| {
        meta.with("decisionId", &set.id)
            .with("decisionVersion", &set.version)
            .with_some("matchedRule", is_ok.then(|| evaluation.winners.first().map_or("default", id)))
            .with_some(
                "matchedRules",
                (is_ok && !set.policy.is_single_hit()).then(|| evaluation.winners.iter().map(id).collect::<Vec<_>>()),
            )
            .with_some("failedRule", evaluation.broken_rule.as_ref().map(id))
            .with_written("evaluatedRules", |body| write_trace(body, stored, evaluation, is_short))
            .with_some("rulesTried", is_short.then_some(evaluation.steps.len()))
            .with("explanation", &evaluation.explanation)
            .with_some("problems", Some(&evaluation.problems).filter(|problems| !problems.is_empty()))
            .with_some("warnings", notes.if_any())
            .with("evaluatedAt", now.in_utc_milliseconds())
    };
    Ok(Body::default()
        .with("status", evaluation.status.name())
        .with("data", &evaluation.data)
        .with_object("meta", meta))
}
