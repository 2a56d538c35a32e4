use std::io;

use serde_json::json;
use serde_json::value::RawValue;

use super::tally::Tally;
use super::{CONTRACT_TOOL, named_decision, optional_object, required_object, worked};
use crate::base::error::{Error, Result};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::{faults, limits};
use crate::compat::rules::trace::{self, TraceParts};
use crate::expression::Moment;
use crate::kinds::rules::model::Case;
use crate::kinds::rules::{Evaluation, Rules, Status, Worked};
use crate::tools::stores::{StoredRules, Stores};
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, schema};

const DETAILS: [(&str, bool); 2] = [("full", false), ("summary", true)];
const USUAL_TOP: usize = 20;
/// In units of `limits::WORK`: a rule that matches has its outputs and its explanation worked out.
const WORK_OF_A_MATCH: usize = 30;

pub static TOOL: Tool = Tool {
    name: "evaluate_decision",
    title: "Run a rule set",
    description: "Run a stored rule set (such as a price or eligibility table) on one input, or many. It does not compare \
        options: create_decision does. Returns a status (OK, NO_MATCH, INVALID_INPUT or INVALID_OUTPUT), the outputs \
        as data, the rule that matched with its reason, and for each rule that did not, the test that failed and the \
        value it saw. get_decision_schema says what the input must hold.",
    schema: || {
        let properties = [
            ("decisionId", schema::text("An id from list_decisions.")),
            ("input", json!({"type": "object", "description": "The facts to decide on."})),
            (
                "inputs",
                schema::described(
                    "In place of input: up to 10,000. Returns count, by_status, by_rule and results.",
                    schema::list(json!({"type": "object"})),
                ),
            ),
            ("top", schema::whole_number("How many results of inputs to list. Default 20.")),
            (
                "profile",
                json!({"type": "object", "description": "Parameters to use in place of all the default ones."}),
            ),
            ("detail", schema::one_of("summary: trace only the rules that matched.", &DETAILS)),
        ];
        schema::object(properties, &["decisionId"])
    },
    run,
    ..CONTRACT_TOOL
};

fn write_trace(body: &mut Body, stored: &StoredRules, evaluation: &Evaluation, is_short: bool) -> io::Result<()> {
    if stored.set.graph.is_some() {
        return Ok(serde_json::to_writer(body, &worked::fired(evaluation))?);
    }
    if is_short {
        return Ok(serde_json::to_writer(body, &trace::matches(&stored.set, evaluation))?);
    }
    body.reserve(evaluation.steps.len() * 128);
    trace::write(body, &stored.set, stored.trace_parts.get_or_init(|| TraceParts::of(&stored.set)), evaluation)
}

fn run(mut call: Call) -> Result<Body> {
    call.arguments.get_mut("inputs").map(json::unpack);
    if json::given(&call.arguments, "inputs").is_some() {
        return run_many(call);
    }
    let Call { arguments, mut notes, session, .. } = call;
    let input = required_object(&arguments, "input", r#"{"total": 80}"#)?;
    let profile = read_profile(&arguments)?;
    let is_short = json::keyword(&arguments, "detail", &DETAILS)?.unwrap_or(false);
    let ((stored, decider), now) = (named_decision(&arguments, session)?, session.host.moment()?);
    let evaluation = decider.evaluate(Case { input, profile, now: Some(now) })?;
    notes.extend(disagreements(&session.stores, stored, &evaluation));
    if json::given(&arguments, "top").is_some() {
        notes.add("Ignored top, which is for inputs.");
    }
    Ok(traced(stored, &evaluation, is_short, notes, &now))
}

fn disagreements(stores: &Stores, stored: &StoredRules, evaluation: &Evaluation) -> Vec<String> {
    let model = if stored.is_a_dmn_model() { Some(stored) } else { stores.model_of(stored) };
    let worked_out = evaluation.decisions().map(|worked| &*worked.name);
    model.map(|model| stores.disagreements(model, worked_out)).unwrap_or_default()
}

fn read_profile(arguments: &Object) -> Result<Option<&Object>> {
    optional_object(arguments, "profile", r#"{"free_from": 50}"#)
}

fn read_inputs(arguments: &Object) -> Result<Vec<&Object>> {
    if json::given(arguments, "input").is_some() {
        return Err(Error::invalid("Both input and inputs were given.", "Give one of them.").at("/inputs"));
    }
    let given = &arguments["inputs"];
    let items = given.as_array().ok_or_else(|| {
        let message = format!("inputs must be a list, not {}.", json::shown(given));
        Error::invalid(message, r#"Write it as [{"total": 80}, {"total": 5}]."#).at("/inputs")
    })?;
    limits::INPUTS.check(items.len(), "/inputs")?;
    faults::collect(items.iter().enumerate().map(|(index, item)| {
        json::object(item, "each input", r#"{"total": 80}"#).map_err(|error| error.at(format!("/inputs/{index}")))
    }))
}

fn run_many(Call { arguments, mut notes, session, .. }: Call) -> Result<Body> {
    let (inputs, profile) = (read_inputs(&arguments)?, read_profile(&arguments)?);
    let is_short = json::keyword(&arguments, "detail", &DETAILS)?;
    let top = json::whole_number(&arguments, "top", 0..=u32::MAX as usize)?.unwrap_or(USUAL_TOP);
    let (stored @ StoredRules { set, .. }, decider) = named_decision(&arguments, session)?;
    let check_work = |work| {
        let hint = limits::INPUTS.hint.into();
        limits::WORK.check(work, "/inputs").map_err(|error| Error { hint, ..error })
    };
    let mut work = inputs.len().saturating_mul(set.size());
    check_work(work)?;

    let now = session.host.moment()?;
    let (mut tally, mut results, mut bytes) = (Tally::new(set), Vec::new(), 0);
    for input in inputs {
        let evaluation = decider.evaluate(Case { input, profile, now: Some(now) })?;
        work += WORK_OF_A_MATCH * (evaluation.matches.len() + evaluation.trace.len()) + evaluation.spent;
        notes.extend(disagreements(&session.stores, stored, &evaluation));
        check_work(work)?;
        tally.add(&evaluation);
        notes.extend(evaluation.warnings.iter().cloned());
        if results.len() < top {
            let result = match is_short {
                Some(is_short) => traced(stored, &evaluation, is_short, Notes::default(), &now),
                None => brief(set, &evaluation),
            };
            let text = result.finish()?.text;
            bytes += text.len();
            limits::REPLY_BYTES.check(bytes, "/top")?;
            results.push(RawValue::from_string(text).map_err(Error::internal)?);
        }
    }
    Ok(Body::success()
        .with("count", tally.count())
        .with("by_status", tally.by_status())
        .with("by_rule", tally.by_rule())
        .with("results", &results)
        .explained(tally.sentence(results.len()), &notes))
}

fn outcome(evaluation: &Evaluation) -> Body {
    Body::default().with("status", evaluation.status.name()).with("data", &evaluation.data)
}

fn with_rules(meta: Body, set: &Rules, evaluation: &Evaluation) -> Body {
    if set.graph.is_some() {
        let last = evaluation.decisions().flat_map(Worked::own_rules).last();
        return meta.with_some("matchedRule", last.filter(|_| evaluation.status == Status::Ok).map(|(_, id)| &**id));
    }
    let (is_ok, id) = (evaluation.status == Status::Ok, |rule: &usize| set.rules[*rule].id.as_str());
    meta.with_some("matchedRule", is_ok.then(|| evaluation.winners.first().map_or("default", id)))
        .with_some(
            "matchedRules",
            (is_ok && !set.policy.is_single_hit()).then(|| evaluation.winners.iter().map(id).collect::<Vec<_>>()),
        )
        .with_some("failedRule", evaluation.broken_rule.as_ref().map(id))
}

fn with_reasons(meta: Body, evaluation: &Evaluation) -> Body {
    meta.with("explanation", &evaluation.explanation)
        .with_some("problems", Some(&evaluation.problems).filter(|problems| !problems.is_empty()))
}

/// Without the trace, and without what is the same for every input.
fn brief(set: &Rules, evaluation: &Evaluation) -> Body {
    outcome(evaluation).with_object("meta", |meta| with_reasons(with_rules(meta, set, evaluation), evaluation))
}

fn traced(stored: &StoredRules, evaluation: &Evaluation, is_short: bool, mut notes: Notes, now: &Moment) -> Body {
    let set = &stored.set;
    notes.extend(evaluation.warnings.iter().cloned());
    outcome(evaluation).with_object("meta", |meta| {
        let meta = meta.with("decisionId", &set.id).with("decisionVersion", &set.version);
        with_reasons(with_rules(meta, set, evaluation), evaluation)
            .with_some("warnings", notes.if_any())
            .with_written("evaluatedRules", |body| write_trace(body, stored, evaluation, is_short))
            .with_some("rulesTried", (is_short && set.graph.is_none()).then_some(evaluation.steps.len()))
            .with_some("trace", (!evaluation.trace.is_empty() && !is_short).then(|| worked::trace(evaluation)))
            .with("evaluatedAt", now.in_utc_milliseconds())
    })
}
