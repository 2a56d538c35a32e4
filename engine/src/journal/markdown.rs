//! A decision with its history as a Markdown decision record.

use super::{day, in_words, records, text, texts};
use crate::base::json::Object;
use crate::base::number::Number;
use crate::base::words::{markdown_text as escaped, slug};
use crate::document::{Document, link};

/// Ends every record, so that an export can tell its own files from those that people wrote.
pub const SIGNATURE: &str = "<!-- Exported from the Weighpoint journal. The next export replaces this file. -->";

pub fn file_stem(decision: &Object) -> String {
    slug(&format!("{} {}", text(decision, "decision_id"), text(decision, "problem")))
}

/// The document that a decision was made with, if it has one.
pub fn document(decision: &Object) -> Option<crate::base::error::Result<Document>> {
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

fn prediction_row(prediction: &Object) -> String {
    let outcomes = records(prediction, "outcomes");
    let measured = |outcome: &&Object| format!("{} ({})", text(outcome, "actual_value"), day(outcome));
    let cells = [
        text(prediction, "prediction_id").into(),
        format!("{}: {}", in_words(text(prediction, "prediction_type")), text(prediction, "predicted_value")),
        confidence(prediction),
        text(prediction, "due").into(),
        outcomes.iter().map(measured).collect::<Vec<_>>().join(", then "),
        outcomes.last().map_or("Open".into(), |outcome| judgment(outcome)),
    ];
    format!("| {} |", cells.map(|cell| escaped(&cell)).join(" | "))
}

/// `app_url` begins the link to the decision's document.
pub fn record(decision: &Object, app_url: &str) -> String {
    let own = |key| text(decision, key).to_owned();
    let facts = [
        ("Status", in_words(text(decision, "status"))),
        ("Date", day(decision).into()),
        ("Domain", own("domain")),
        ("Technologies", texts(decision, "technologies").join(", ")),
        ("Supersedes", own("supersedes")),
        ("Superseded by", own("superseded_by")),
        ("Reference", own("adr_ref")),
    ];
    let bullets =
        |items: Vec<String>| items.iter().map(|item| format!("- {}", escaped(item))).collect::<Vec<_>>().join("\n");
    let paragraphs = |key| {
        text(decision, key).lines().filter(|line| !line.trim().is_empty()).map(escaped).collect::<Vec<_>>().join("\n\n")
    };
    let rows: Vec<String> = records(decision, "predictions").into_iter().map(prediction_row).collect();
    let heading = "| Id | Prediction | Confidence | Due | Outcome | Result |\n|---|---|---|---|---|---|\n";
    let model = document(decision).and_then(|document| link::encode(app_url, &document.ok()?).ok());
    let sections = [
        ("Decision", paragraphs("chosen_solution")),
        ("Why", paragraphs("rationale")),
        ("Rejected", bullets(texts(decision, "rejected_alternatives").into_iter().map(str::to_owned).collect())),
        ("Predictions", if rows.is_empty() { String::new() } else { heading.to_owned() + &rows.join("\n") }),
        (
            "Lessons",
            bullets(
                records(decision, "lessons")
                    .iter()
                    .map(|lesson| format!("{} ({})", text(lesson, "lesson"), day(lesson)))
                    .collect(),
            ),
        ),
        ("Model", model.map(|url| format!("[Open it as it was](<{url}>)")).unwrap_or_default()),
    ];
    let facts = facts.into_iter().filter(|(_, fact)| !fact.is_empty()).map(|(name, fact)| format!("{name}: {fact}"));
    let sections = sections
        .into_iter()
        .filter(|(_, body)| !body.is_empty())
        .map(|(name, body)| format!("## {name}\n\n{body}\n\n"));
    let title = escaped(&format!("{}: {}", own("decision_id"), own("problem")));
    format!("# {title}\n\n{}\n\n{}{SIGNATURE}\n", bullets(facts.collect()), sections.collect::<String>())
}
