//! A decision with its history in words, and as a Markdown decision record.

use super::{day, in_words, records, text, texts};
use crate::base::error::{Error, Result};
use crate::base::json::Object;
use crate::base::number::Number;
use crate::base::words::{capitalized, slug};
use crate::document::Document;
use crate::export::adr::{self, Entry, Model};
use crate::expression::Moment;
use crate::kinds::matrix::fields::PANEL;
use crate::present::chart::DataTable;

/// Ends every record, so that an export can tell its own files from those that people wrote.
pub const SIGNATURE: &str = "<!-- Exported from the Weighpoint journal. The next export replaces this file. -->";

pub fn file_stem(decision: &Object) -> String {
    slug(&format!("{} {}", text(decision, "decision_id"), text(decision, "problem")))
}

/// The document that a decision was made with, if it has one.
pub fn document(decision: &Object) -> Option<Result<Document>> {
    decision.get("document").filter(|document| document.is_object()).cloned().map(Document::from_value)
}

/// A prediction's confidence as a percentage; empty if it has none.
pub fn confidence(prediction: &Object) -> String {
    Number::read(text(prediction, "confidence")).map(|read| read.value.chance()).unwrap_or_default()
}

/// "Success, 100".
pub fn judgment(outcome: &Object) -> String {
    let parts = [in_words(text(outcome, "validation_status")), text(outcome, "accuracy_score").into()];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

/// What a prediction is about: "Latency", or the recorder's own word.
pub fn topic(prediction: &Object) -> String {
    match text(prediction, "topic") {
        "" => in_words(text(prediction, "prediction_type")),
        own if own.contains(char::is_lowercase) => capitalized(own),
        own => in_words(own),
    }
}

fn predictions(decision: &Object) -> DataTable {
    let row = |prediction: &Object| {
        let outcomes = records(prediction, "outcomes");
        let measured = |outcome: &&Object| format!("{} ({})", text(outcome, "actual_value"), day(outcome));
        vec![
            text(prediction, "prediction_id").into(),
            format!("{}: {}", topic(prediction), text(prediction, "predicted_value")),
            confidence(prediction),
            text(prediction, "due").into(),
            outcomes.iter().map(measured).collect::<Vec<_>>().join(", then "),
            outcomes.last().map_or("Open".into(), |outcome| judgment(outcome)),
        ]
    };
    DataTable {
        headings: ["Id", "Prediction", "Confidence", "Due", "Outcome", "Result"].map(String::from).into(),
        rows: records(decision, "predictions").into_iter().map(row).collect(),
    }
}

fn entry(decision: &Object) -> Entry {
    let own = |key| text(decision, key).to_owned();
    let listed = |key| texts(decision, key).into_iter().map(String::from).collect();
    let facts = [
        ("Domain", own("domain")),
        ("Technologies", texts(decision, "technologies").join(", ")),
        ("Supersedes", own("supersedes")),
        ("Reference", own("adr_ref")),
    ];
    let facts = facts.into_iter().filter(|(_, fact)| !fact.is_empty()).map(|(name, fact)| format!("{name}: {fact}"));
    let lesson = |lesson: &Object| format!("{} ({})", text(lesson, "lesson"), day(lesson));
    Entry {
        id: own("decision_id"),
        status: match (text(decision, "status"), text(decision, "superseded_by")) {
            ("ACTIVE" | "", _) => "accepted".into(),
            (status, "") => status.to_lowercase(),
            ("SUPERSEDED", successor) => format!("superseded by {successor}"),
            (status, successor) => format!("{}, and superseded by {successor}", status.to_lowercase()),
        },
        date: day(decision).into(),
        deciders: listed("deciders"),
        problem: own("problem"),
        facts: facts.collect(),
        chosen: own("chosen_solution"),
        rationale: own("rationale"),
        rejected: listed("rejected_alternatives"),
        consequences: listed("consequences"),
        predictions: predictions(decision),
        lessons: records(decision, "lessons").into_iter().map(lesson).collect(),
        caution: String::new(),
    }
}

/// The MADR file of a model, of a journal's decision with its history, or of both.
///
/// A model alone is proposed as of `today`, and must have a result. A decision alone shows the model that was attached
/// to it, and with both `current` takes that one's place. `app_url` begins the link to the model, if any.
pub fn record<'a>(
    current: Option<&Document>,
    decision: Option<&Object>,
    today: Option<Moment>,
    app_url: impl Into<Option<&'a str>>,
) -> Result<String> {
    let app_url = app_url.into();
    let Some(decision) = decision else {
        let current = current.ok_or_else(|| {
            Error::missing("There is nothing to write a record of.", "Give a document or a decision.")
        })?;
        let date = today.map(|now| Moment::day(now.local.date()).to_string()).unwrap_or_default();
        return Ok(adr::write(&Entry { date, ..Entry::proposed() }, Some(&Model::of(current, app_url)?)));
    };
    let (mut entry, attached) = (entry(decision), document(decision));
    if let (Some(current), Some(Ok(attached))) = (current, &attached)
        && !is_same_model(current, attached)
    {
        entry.caution = "The model has changed since this was recorded, and is shown as it is now.".into();
    }
    let model = current.cloned().map(Ok).or(attached).map(|document| Model::of(&document?, app_url));
    // What people decided is worth having even so.
    if let Some(Err(error)) = &model {
        entry.caution = format!("The model is left out, as it has no result. {}", error.message);
    }
    Ok(format!("{}\n{SIGNATURE}\n", adr::write(&entry, model.and_then(Result::ok).as_ref())))
}

/// Whatever their titles and notes, and however they were typed.
pub(super) fn is_same_model(one: &Document, other: &Document) -> bool {
    let [one, other] = [one, other].map(|document| {
        let mut document = document.clone();
        document.tidy();
        document
    });
    one.kind() == other.kind()
        && one.model() == other.model()
        && PANEL.iter().all(|field| one.beside(field.key) == other.beside(field.key))
}
