//! The tools that append to the journal.

use serde_json::{Value, json};

use super::JOURNAL_TOOL;
use crate::base::error::Result;
use crate::base::json;
use crate::base::notes::Notes;
use crate::import::{self, Hints};
use crate::journal::record::{Draft, Outcome};
use crate::journal::{self, LESSON_SCORE, PREDICTION_TYPES, SOURCES, STATUSES, attached, in_words};
use crate::tools::schema::{described, list, object, one_of, or_text, text};
use crate::tools::stores::Change;
use crate::tools::tool::{Call, Effect, Takes};
use crate::tools::{Body, Tool};

const RECORDING_TOOL: Tool = Tool { effect: Effect::Adds, ..JOURNAL_TOOL };

pub static RECORD_DECISION: Tool = Tool {
    name: "record-decision",
    title: "Record a decision",
    description: "Write a choice in the journal, with predictions to judge it by later. It computes nothing. \
        See query-decisions first for what was decided before.",
    schema: || {
        let texts = |description| described(description, list(json!({"type": "string"})));
        let properties = [
            ("problem", text("What had to be decided.")),
            ("chosen_solution", text("What was chosen.")),
            ("rejected_alternatives", texts("What was not.")),
            ("technologies", texts("Those it uses.")),
            ("status", words("Default ACTIVE.", &STATUSES)),
            ("adr_ref", text("A path or link.")),
            ("domain", text("Such as backend.")),
            ("predictions", list(object(prediction(), &["prediction_type", "predicted_value"]))),
            ("rationale", text("Why.")),
            ("deciders", texts("Who.")),
            ("consequences", texts("Good and bad.")),
            ("supersedes", text("An earlier decision's id.")),
            ("document", described("Its model or link.", or_text([json!({"type": "object"})]))),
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
    description: "Add a prediction to a recorded decision.",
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
    description: "Record what happened to a prediction. Quantities, dates and yes/no are scored for you.",
    schema: || {
        let score =
            json!({"type": "integer", "minimum": 0, "maximum": 100, "description": "Overrules the computed score."});
        let properties = [
            ("prediction_id", text("Such as PRD-2026-0001.")),
            ("actual_value", text("180 ms, a date, yes or no.")),
            ("measurement_source", words("Its origin.", &SOURCES)),
            ("accuracy_score", score),
            ("decimal_mark", one_of("In both values.", &Hints::DECIMAL_MARKS)),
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
        ("prediction_type", words("Its topic.", &PREDICTION_TYPES)),
        ("predicted_value", text("p99 < 200 ms, by 2027-03-01, or a yes/no claim.")),
        (
            "confidence",
            json!({"type": "number", "minimum": 0, "maximum": 1, "description": "The chance that it comes true."}),
        ),
        ("due", text("Known by, as 2027-03-01.")),
    ]
}

fn appending(body: Body, draft: Draft) -> Result<Body> {
    Ok(body.with_some("notes", draft.notes.if_any()).storing(Some(Change::AppendToJournal(draft.lines))))
}

fn record_decision(Call { arguments, notes, session, .. }: Call) -> Result<Body> {
    let (journal, now) = (&session.stores.journal, session.host.moment()?);
    let mut draft = Draft::new(journal, now, notes);
    let (id, predictions) = draft.decision(&arguments)?;
    if let Some(given) = json::given(&arguments, "document") {
        let document = import::from_argument(given, &mut Notes::default())?;
        if let Some(remark) = attached::remark(&document, journal::text(&arguments, "chosen_solution")) {
            draft.notes.add_first(remark);
        }
    }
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
        .with_some("earlier_outcomes", Some(&earlier).filter(|earlier| !earlier.is_empty()));
    let explanation =
        format!("{}, with a score of {} {working}.{replacing}", in_words(validation.name()), accuracy.score);
    appending(body.after(Body::default().with("explanation", explanation)), draft)
}

fn update_decision(Call { arguments, notes, session, .. }: Call) -> Result<Body> {
    let mut draft = Draft::new(&session.stores.journal, session.host.moment()?, notes);
    let (id, status) = draft.update(&arguments)?;
    let explanation = format!("Updated {id}, which is {}.", status.to_lowercase());
    let body =
        Body::success().with("decision_id", id).with("decision_status", status).explained(explanation, &draft.notes);
    Ok(body.storing(Some(Change::AppendToJournal(draft.lines))))
}
