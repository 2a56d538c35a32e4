use serde_json::{Value, json};

use crate::base::error::Result;
use crate::base::keyword::Keyword;
use crate::compat::framework::read::{EVALUATION_METHODS, Fields};
use crate::compat::framework::{AnalysisType, Assessment, Risk, Stage, ids, items, refusal};
use crate::tools::schema::{by_name, described, list, object, one_of, text};
use crate::tools::tool::{Call, Effect, Takes};
use crate::tools::{Body, Tool, ToolSet};

pub static TOOL: Tool = Tool {
    name: "decisionFramework",
    title: "Work through a decision in stages",
    description: "Build up a decision over several calls: the problem, options, criteria or outcomes, evaluations. \
        Lists sent earlier under the same decisionId are remembered while the server runs. Each call returns the \
        figures so far, a recommendation, what is missing for the next stage, and a document for share_link. If the \
        model is complete already, create_decision, analyze_payoffs or analyze_tree answers in one call.",
    set: Some(ToolSet::Uncertainty),
    effect: Effect::Merges,
    store: None,
    schema,
    bulk: None,
    takes: Takes::Nothing,
    run,
    refusal,
};

fn schema() -> Value {
    let [string, number, unit] =
        [json!({"type": "string"}), json!({"type": "number"}), json!({"type": "number", "minimum": 0, "maximum": 1})];
    // A list of objects that need every key but `id` and `threshold`.
    let records = |texts: &[&'static str], others: &[(&'static str, &Value)]| {
        let properties: Vec<_> = texts
            .iter()
            .map(|key| (*key, string.clone()))
            .chain(others.iter().map(|(key, schema)| (*key, (*schema).clone())))
            .collect();
        let required: Vec<&str> =
            properties.iter().map(|(key, _)| *key).filter(|key| !["id", "threshold"].contains(key)).collect();
        list(object(properties, &required))
    };
    let method = one_of("Does not change scores.", &EVALUATION_METHODS);
    let threshold = described("For satisficing: the least score that passes.", unit.clone());
    let required = [
        ("decisionStatement", string.clone()),
        ("decisionId", text("The same on every call about one decision.")),
        (
            "analysisType",
            one_of(
                "multi-criteria and satisficing use criteria; the others use possibleOutcomes.",
                &AnalysisType::names(),
            ),
        ),
        ("stage", one_of("Stages may come in any order.", &Stage::names())),
        ("options", records(&["id", "name", "description"], &[])),
        ("stakeholders", list(string.clone())),
        ("constraints", list(string.clone())),
        ("timeHorizon", string.clone()),
        ("riskTolerance", one_of("Shapes the recommendation under expected-utility.", &Risk::names())),
        ("iteration", json!({"type": "number", "minimum": 0})),
        ("nextStageNeeded", json!({"type": "boolean"})),
    ];
    let outcomes = records(
        &["id", "description", "optionId"],
        &[("probability", &unit), ("value", &number), ("confidenceInEstimate", &unit)],
    );
    let optional = [
        (
            "criteria",
            records(
                &["id", "name", "description"],
                &[("weight", &unit), ("evaluationMethod", &method), ("threshold", &threshold)],
            ),
        ),
        (
            "criteriaEvaluations",
            described(
                "A higher score is better.",
                records(&["criterionId", "optionId", "justification"], &[("score", &unit)]),
            ),
        ),
        ("possibleOutcomes", described("Outcomes with the same description are one state of the world.", outcomes)),
        ("informationGaps", records(&["description", "researchMethod"], &[("impact", &unit)])),
        ("expectedValues", by_name(number.clone())),
        ("multiCriteriaScores", by_name(number.clone())),
        ("sensitivityInsights", list(string.clone())),
        ("recommendation", string.clone()),
        ("suggestedNextStage", string.clone()),
    ];
    let names = required.each_ref().map(|(key, _)| *key);
    object(required.into_iter().chain(optional), &names)
}

fn run(Call { mut arguments, mut notes, session, .. }: Call) -> Result<Body> {
    let mut fields = Fields::of(&mut arguments, &mut notes);
    let sent = fields.decision()?;
    let iteration = fields.number("iteration", "a number, 0 or more", |number| !number.is_negative())?;
    let (needs_next, suggested) = (fields.flag("nextStageNeeded")?, fields.optional_text("suggestedNextStage"));
    let merged = session.decisions.merge(sent, &mut notes);
    let decision = &merged.decision;
    let (found, document) = Assessment::of(decision)?;

    let mut body = Body::default()
        .with("decisionId", &decision.id)
        .with("decisionStatement", &decision.statement)
        .with("analysisType", decision.analysis.name())
        .with("stage", decision.stage.name())
        .with("iteration", iteration)
        .with("optionCount", decision.options.len())
        .with("criteriaCount", items(&decision.criteria).len())
        .with("outcomesCount", items(&decision.outcomes).len())
        .with("nextStageNeeded", needs_next)
        .with_some("suggestedNextStage", suggested);
    for (key, figures) in &found.figures {
        body = body.with(key, figures.iter().map(|(id, value)| (id, json!(value.reported()))).collect::<Value>());
    }
    let interval = |(id, [low, high]): (String, [crate::base::number::Number; 2])| {
        (id, json!({"low": low.reported(), "high": high.reported()}))
    };
    let mut gaps = items(&decision.gaps).to_vec();
    gaps.sort_by_key(|gap| -gap.impact);
    let explanation = match (&found.recommendation, found.missing.as_slice()) {
        (Some(recommendation), _) => recommendation.reason.clone(),
        (None, []) => "There is nothing to recommend yet.".into(),
        (None, missing) => format!("There is nothing to recommend yet. Next, send {}.", missing.join("; ")),
    };
    let body = body
        .with_some("satisficingOptionIds", found.satisficing)
        .with_some(
            "expectedValueIntervals",
            found.intervals.map(|intervals| intervals.into_iter().map(interval).collect::<Value>()),
        )
        .with_some("evpi", found.evpi.map(|evpi| evpi.reported()))
        .with_some("recommendation", found.recommendation)
        .with("sensitivityInsights", found.insights)
        .with("informationGaps", gaps)
        .with("nextStage", found.next_stage)
        .with("missingForNextStage", found.missing)
        .with("ids", ids(decision))
        .with("document", document)
        .with("warnings", found.warnings)
        .explained(explanation, &notes);
    session.decisions.keep(merged);
    Ok(body)
}
