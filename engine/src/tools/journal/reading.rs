//! The tools that read the journal.

use std::io::Write;

use serde_json::{Value, json};

use super::JOURNAL_TOOL;
use super::recording::words;
use crate::base::error::Result;
use crate::base::json::{self, Object};
use crate::base::number::{Exact, Number};
use crate::base::words::counted;
use crate::journal::{Band, Journal, Query, STATUSES, Technology};
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, schema};

const USUAL_RESULTS: usize = 5;

pub static QUERY_DECISIONS: Tool = Tool {
    name: "query-decisions",
    title: "Search the journal",
    description: "Search past choices in the journal, newest first. For rule sets, use list_decisions.",
    schema: || {
        let properties = [
            ("search", schema::text("Words in any order, anywhere in a record.")),
            ("keyword", schema::text("A phrase in the problem or options.")),
            ("technology", schema::text("A whole name.")),
            ("domain", schema::text("Part of it.")),
            ("max_results", json!({"type": "integer", "minimum": 0, "description": "Default 5."})),
            ("status", words("As it is now.", &STATUSES)),
            ("decision_id", schema::text("One id.")),
            ("include_history", schema::flag("Add predictions, outcomes, lessons.")),
        ];
        schema::object(properties, &[])
    },
    run: query_decisions,
    ..JOURNAL_TOOL
};

pub static JOURNAL_REPORT: Tool = Tool {
    name: "journal-report",
    title: "Report on the journal",
    description: "See how past decisions turned out: each technology's record, the predictions that are open or \
        overdue, and how well confidence matched what happened (Brier score and calibration). Also names damaged \
        lines.",
    run: journal_report,
    ..JOURNAL_TOOL
};

/// Writes a list an item at a time, since it may be as long as the journal.
fn with_each(body: Body, key: &str, items: impl Iterator<Item = Object>) -> Body {
    body.with_written(key, |body| {
        body.write_all(b"[")?;
        for (index, item) in items.enumerate() {
            body.write_all(if index > 0 { b"," } else { b"" })?;
            serde_json::to_writer(&mut *body, &item)?;
        }
        body.write_all(b"]")
    })
}

fn query_decisions(Call { arguments, mut notes, session, .. }: Call) -> Result<Body> {
    let filter = |key| json::optional_text(&arguments, key).map(|text| text.unwrap_or_default().to_owned());
    let status =
        json::keyword(&arguments, "status", &STATUSES.map(|status| (status, status)))?.unwrap_or_default().into();
    let query = Query {
        search: filter("search")?,
        keyword: filter("keyword")?,
        technology: filter("technology")?,
        domain: filter("domain")?,
        decision_id: filter("decision_id")?,
        status,
    };
    let most = match arguments.get("max_results") {
        Some(Value::Null) => usize::MAX,
        _ => json::whole_number(&arguments, "max_results", 0..=u32::MAX as usize)?.unwrap_or(USUAL_RESULTS),
    };
    let show =
        if json::flag(&arguments, "include_history")? { Journal::decision_with_history } else { Journal::decision };
    let journal = &session.stores.journal;
    notes.extend(journal.warnings());
    Ok(with_each(Body::default(), "results", journal.find(&query).take(most).map(|place| show(journal, place)))
        .with_some("OUTCOME_GATE", session.gate.reminder(journal, &[], session.host.moment()?))
        .with_some("notes", notes.if_any()))
}

fn journal_report(Call { mut notes, session, .. }: Call) -> Result<Body> {
    let (journal, now) = (&session.stores.journal, session.host.moment()?);
    let (report, open, due) = (journal.report()?, journal.open(), journal.due(now).collect::<Vec<_>>());
    let technology = |technology: &Technology| {
        json!({
            "technology": technology.name,
            "successful_projects": technology.successful,
            "partial_projects": technology.partial,
            "failed_projects": technology.failed,
            "total": technology.total(),
            "average_accuracy": technology.average_accuracy().map(Number::reported),
            "confidence": technology.confidence(),
        })
    };
    let band = |band: &Band| {
        json!({
            "from": band.from, "to": band.to, "count": band.count, "came_true": band.came_true,
            "mean_confidence": band.mean_confidence().reported(), "hit_rate": band.hit_rate().reported(),
        })
    };
    let is_due: std::collections::BTreeSet<&str> = due.iter().copied().collect();
    let open_prediction = |id: &&str| {
        let mut record = journal.prediction(id)?;
        record.shift_remove("outcomes");
        record.insert("overdue".into(), is_due.contains(id).into());
        Some(record)
    };
    let state = format!(
        "The journal has {} and {}, of which {} due.",
        counted(journal.decision_count(), "decision", "decisions"),
        counted(open.len(), "open prediction", "open predictions"),
        counted(due.len(), "is", "are"),
    );
    notes.extend(journal.warnings().into_iter().chain(journal.orphans()));
    let body = Body::success().with("technologies", report.technologies.iter().map(technology).collect::<Value>());
    Ok(with_each(body, "open_predictions", open.iter().filter_map(open_prediction))
        .with("overdue_predictions", &due)
        .with("brier_score", report.brier_score.map(Number::reported))
        .with("brier_score_exact", report.brier_score.map(|score| Exact(score.rounded(24))))
        .with("scored_predictions", report.scored())
        .with("calibration", report.calibration.iter().map(band).collect::<Value>())
        .with("damaged_lines", &journal.damaged_lines)
        .with("repeated_ids", &journal.repeated_ids)
        .explained(format!("{state} {}", report.in_words()?.join(" ")), &notes))
}
