//! The tools that append to the journal.

use serde_json::{Value, json};

use super::JOURNAL_TOOL;
use crate::base::error::Result;
use crate::import::Hints;
use crate::journal::record::{Draft, Outcome};
use crate::journal::{PREDICTION_TYPES, SOURCES, STATUSES, in_words};
use crate::tools::schema::{described, list, object, one_of, or_text, text};
use crate::tools::stores::Change;
use crate::tools::tool::{Call, Effect, Takes};
use crate::tools::{Body, Tool};

/// Under this score, an outcome comes with a prompt for a lesson.
const LESSON_SCORE: usize = 75;
const RECORDING_TOOL: Tool = Tool { effect: Effect::Adds, ..JOURNAL_TOOL };

pub static RECORD_DECISION: Tool = Tool {
    name: "record-decision",
    title: "Record a decision",
    description: "Write down in the journal a choice that has already been made; it computes nothing. Give the \
        problem, what was chosen and what was rejected. Include measurable predictions, so that the decision can be \
        judged later with record-outcome. Call query-decisions first to see what was decided before.",
    schema: || {
        let texts = |description| described(description, list(json!({"type": "string"})));
        let properties = [
            ("problem", text("What had to be decided.")),
            ("chosen_solution", text("What was chosen.")),
            ("rejected_alternatives", texts("What was considered and not chosen.")),
            ("technologies", texts("Those that the choice uses. journal-report keeps a record of each.")),
            ("status", words("ACTIVE by default.", &STATUSES)),
            ("adr_ref", text("A path or link to a fuller record.")),
            ("domain", text("An area to search by, such as backend.")),
            ("predictions", list(object(prediction(), &["prediction_type", "predicted_value"]))),
            ("rationale", text("Why it was chosen.")),
            ("supersedes", text("The id of an earlier decision, which becomes SUPERSEDED.")),
            (
                "document",
                described(
                    "The Weighpoint document or link that it was made with.",
                    or_text([json!({"type": "object"})]),
                ),
            ),
        ];
        object(properties, &["problem", "chosen_solution"])
    },
    takes: Takes::Document,
    run: record_decision,
    ..RECORDING_TOOL
};

pub static RECORD_PREDICTION: Tool = Tool {
    name: "record-prediction",
    title: "Record a prediction",
    description: "Add a measurable prediction to a decision in the journal.",
    schema: || {
        let properties = [("decision_id", text("Such as DEC-2026-0001."))].into_iter().chain(prediction());
        object(properties, &["decision_id", "prediction_type", "predicted_value"])
    },
    run: record_prediction,
    ..RECORDING_TOOL
};

pub static RECORD_OUTCOME: Tool = Tool {
    name: "record-outcome",
    title: "Record an outcome",
    description: "Record what really happened to a prediction. Leave accuracy_score out when both values hold a \
        quantity (time, size, percent, money, a count): it is then computed, or asked for if that is not sure. A later \
        outcome replaces an earlier one in reports.",
    schema: || {
        let score =
            json!({"type": "integer", "minimum": 0, "maximum": 100, "description": "Overrules the computed score."});
        let properties = [
            ("prediction_id", text("Such as PRD-2026-0001.")),
            ("actual_value", text("What was measured, with its unit, such as p99 = 180 ms.")),
            ("measurement_source", words("Where the figure comes from.", &SOURCES)),
            ("accuracy_score", score),
            ("decimal_mark", one_of("What starts the decimals in both values.", &Hints::DECIMAL_MARKS)),
        ];
        object(properties, &["prediction_id", "actual_value", "measurement_source"])
    },
    run: record_outcome,
    ..RECORDING_TOOL
};

pub static UPDATE_DECISION: Tool = Tool {
    name: "update-decision",
    title: "Update a decision",
    description: "Change a recorded decision's status, name the decision that supersedes it, or add a lesson learned. \
        Nothing earlier is overwritten.",
    schema: || {
        let properties = [
            ("decision_id", text("Such as DEC-2026-0001.")),
            ("status", words("The new status.", &STATUSES)),
            ("superseded_by", text("The id of the later decision.")),
            ("lesson", text("What to do differently next time.")),
        ];
        object(properties, &["decision_id"])
    },
    run: update_decision,
    ..RECORDING_TOOL
};

pub fn words(description: &str, words: &[&str]) -> Value {
    one_of(description, &words.iter().map(|word| (*word, ())).collect::<Vec<_>>())
}

fn prediction() -> [(&'static str, Value); 4] {
    [
        ("prediction_type", words("What it is about.", &PREDICTION_TYPES)),
        ("predicted_value", text("A quantity or a bound, such as p99 < 200 ms or $50/month.")),
        (
            "confidence",
            json!({"type": "number", "minimum": 0, "maximum": 1, "description": "The chance that it comes true."}),
        ),
        ("due", text("The date by which it will be known, as 2027-03-01.")),
    ]
}

fn appending(body: Body, draft: Draft) -> Result<Body> {
    Ok(body.with_some("notes", draft.notes.if_any()).storing(Some(Change::AppendToJournal(draft.lines))))
}

fn record_decision(Call { arguments, notes, session, .. }: Call) -> Result<Body> {
    let (journal, now) = (&session.stores.journal, session.host.moment()?);
    let mut draft = Draft::new(journal, now, notes);
    let (id, predictions) = draft.decision(&arguments)?;
    let reminder = session.gate.reminder(journal, &predictions, now);
    session.gate.watch(&predictions, now);
    let body = Body::default().with("decision_id", id).with("prediction_ids", predictions).with("status", "OK");
    appending(body.with_some("OUTCOME_GATE", reminder), draft)
}

fn record_prediction(Call { arguments, notes, session, .. }: Call) -> Result<Body> {
    let now = session.host.moment()?;
    let mut draft = Draft::new(&session.stores.journal, now, notes);
    let id = draft.prediction(&arguments)?;
    session.gate.watch(std::slice::from_ref(&id), now);
    appending(Body::default().with("prediction_id", id), draft)
}

fn record_outcome(Call { arguments, notes, session, .. }: Call) -> Result<Body> {
    let mut draft = Draft::new(&session.stores.journal, session.host.moment()?, notes);
    let Outcome { id, accuracy, validation, earlier } = draft.outcome(&arguments)?;
    let needs_a_lesson = accuracy.score < LESSON_SCORE;
    let hint = "The prediction was well off. Work out why, and keep that with update-decision as a lesson.";
    let working = accuracy.working.as_ref().map_or("as supplied".into(), |working| format!("computed from {working}"));
    let replacing =
        if earlier.is_empty() { "" } else { " This replaces the earlier outcome in reports; both are kept." };
    let body = Body::default()
        .with("prediction_id", &arguments["prediction_id"])
        .with("validation_status", validation.name())
        .with("accuracy_score", accuracy.score)
        .with_some("lesson_recommended", needs_a_lesson.then_some(true))
        .with_some("lesson_hint", needs_a_lesson.then_some(hint))
        .with("outcome_id", id)
        .with("accuracy_source", accuracy.source())
        .with_some("earlier_outcomes", Some(&earlier).filter(|earlier| !earlier.is_empty()))
        .with(
            "explanation",
            format!("{}, with a score of {} {working}.{replacing}", in_words(validation.name()), accuracy.score),
        );
    appending(body, draft)
}

fn update_decision(Call { arguments, notes, session, .. }: Call) -> Result<Body> {
    let mut draft = Draft::new(&session.stores.journal, session.host.moment()?, notes);
    let (id, status) = draft.update(&arguments)?;
    let explanation = format!("Updated {id}, which is {}.", status.to_lowercase());
    let body =
        Body::success().with("decision_id", id).with("decision_status", status).explained(explanation, &draft.notes);
    Ok(body.storing(Some(Change::AppendToJournal(draft.lines))))
}
