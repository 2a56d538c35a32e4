#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use weighpoint::Session;
use weighpoint::unstable::journal::{markdown, records};
use weighpoint_fuzz::{accepted, call, mutate_json};

const DECISION: &str = r#"{"problem": "p", "chosen_solution": "s",
    "predictions": [{"prediction_type": "LATENCY", "predicted_value": "under 200 ms"}]}"#;
const OUTCOME: &str =
    r#"{"prediction_id": "PRD-2026-0001", "actual_value": "180 ms", "measurement_source": "MONITORING"}"#;

fuzz_target!(|log: &[u8]| {
    let mut session = Session::default();
    accepted(session.stores.journal.merge(log));
    let (first, second) = log.split_at(log.len() / 2);
    session.stores.journal.extend(first.to_vec());
    session.stores.journal.extend(second.to_vec());
    accepted(session.stores.journal.merge(log));
    call(&mut session, "record-decision", DECISION);
    call(&mut session, "record-outcome", OUTCOME);
    call(&mut session, "journal-report", "");
    let found = session.call("query-decisions", r#"{"include_history": true, "max_results": null, "search": "e"}"#);
    let found = serde_json::from_str(&found.text).unwrap_or_default();
    records(&found, "results").into_iter().for_each(|decision| drop(markdown::record(None, Some(decision), None, "")));
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { mutate_json(data, size, most, seed) });
