//! A journal of 100,000 records under our server and under mcp-server-decisions, both over stdio.

mod support;

use serde_json::{Value, json};
use support::{ask_peer, in_rounds};
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::expression::Moment;
use weighpoint::unstable::journal::Journal;
use weighpoint::unstable::journal::record::Draft;

/// Each decision has two predictions and one outcome.
fn log(records: usize) -> Result<Vec<u8>> {
    let (mut journal, now) =
        (Journal::default(), Moment::read("2025-06-01T12:00:00Z").ok_or(Error::internal("no time"))?);
    let prediction = json!({"prediction_type": "LATENCY", "predicted_value": "p99 < 200 ms"});
    let object = |value: Value| value.as_object().cloned().unwrap_or_default();
    for number in 0..records / 4 {
        let mut draft = Draft::new(&journal, now, Notes::default());
        let (_, ids) = draft.decision(&object(json!({
            "problem": format!("Service {number} is slow when the nightly import runs"), "domain": "backend",
            "chosen_solution": "Move the import to a read replica",
            "rejected_alternatives": ["A larger machine", "Do nothing"],
            "technologies": ["postgresql", format!("tool-{}", number % 200)], "predictions": [prediction, prediction],
        })))?;
        journal.extend(draft.lines);
        let mut draft = Draft::new(&journal, now, Notes::default());
        draft.outcome(&object(
            json!({"prediction_id": ids[0], "actual_value": "180 ms", "measurement_source": "LOGS"}),
        ))?;
        journal.extend(draft.lines);
    }
    Ok(journal.bytes().to_vec())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let prediction = json!({"prediction_type": "COST", "predicted_value": "< $50/month"});
    let record = json!({
        "problem": "p",
        "chosen_solution": "c",
        "rejected_alternatives": [],
        "technologies": [],
        "predictions": [prediction],
    });
    // Only one decision matches, so every one is searched.
    let calls = json!([
        {"name": "record-decision", "arguments": record},
        {"name": "query-decisions", "arguments": {"keyword": "service 1234 is"}},
    ]);
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    for records in [10_000, 100_000] {
        let (bytes, path) = (log(records)?, folder.path().join("log.jsonl"));
        let measure = |command: Value, runs: usize| {
            std::fs::write(&path, &bytes)?;
            ask_peer("journal_server.py", &json!({"command": command, "log": path, "calls": calls, "runs": runs}))
        };
        let ours = in_rounds(|| {
            let figures = measure(json!([env!("CARGO_BIN_EXE_weighpoint"), "mcp"]), 51)?;
            std::io::Result::Ok([0, 1, 2, 3].map(|at| figures[at]))
        })?;
        let theirs = measure(json!(["mcp-server-decisions"]), 5)?;
        let size = bytes.len() as f64 / 1e6;
        println!("{records} records, {size:.1} MB; our memory {:.1} MB, {:.1} times the file", ours[3], ours[3] / size);
        for (index, name) in ["first call", "record-decision", "query-decisions"].into_iter().enumerate() {
            println!(
                "  {name}: {:.2} ms; mcp-server-decisions {:.0} ms; {:.0} times faster",
                ours[index],
                theirs[index],
                theirs[index] / ours[index]
            );
        }
    }
    Ok(())
}
