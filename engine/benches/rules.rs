//! One evaluation of a 1,000-row table whose last row matches, against zen-engine; and how definition scales.

mod support;

use serde_json::{Value, json};
use support::{ask_peer, print_growth, time};
use weighpoint::Session;

#[global_allocator]
static MEMORY: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const RUNS: usize = 2_001;
const ZONES: [&str; 4] = ["EU", "UK", "US", "CA"];

fn decision(rows: usize) -> Value {
    let rule = |row: usize| {
        let when = json!({
            "seats": format!("[{}..{})", row / 4 * 10, row / 4 * 10 + 10),
            "zone": json!(ZONES[row % 4]).to_string(),
        });
        json!({"id": row.to_string(), "when": when, "emit": {"price": row}})
    };
    let inputs = json!({"seats": {"type": "number"}, "zone": {"type": "string", "enum": ZONES}});
    json!({
        "id": "price",
        "inputSchema": {"properties": inputs, "required": ["seats", "zone"]},
        "outputSchema": {"properties": {"price": {"type": "number"}}},
        "rules": (0..rows).map(rule).collect::<Value>(),
    })
}

fn main() -> std::io::Result<()> {
    let (table, input) = (decision(1_000), json!({"seats": 2_495, "zone": "CA"}));
    let peer = ask_peer("zen_table.py", &json!({"rules": table["rules"], "input": input, "runs": RUNS}))?;
    let mut session = Session::default();
    session.call("define_rules", &json!({"decision": table}).to_string());
    for (detail, theirs) in ["summary", "full"].into_iter().zip(peer) {
        let arguments = json!({"decisionId": "price", "input": input, "detail": detail}).to_string();
        assert!(
            session.call("evaluate_decision", &arguments).text.starts_with(r#"{"status":"OK","data":{"price":999}"#)
        );
        let ours = time(RUNS, || session.call("evaluate_decision", &arguments));
        println!(
            "evaluate_decision, {detail}: {:.1} µs; zen-engine {:.1} µs; {:.1} times faster",
            ours * 1e3,
            theirs * 1e3,
            theirs / ours
        );
    }
    let sizes = [200, 2_000, 20_000].map(|rows| (rows, json!({"decision": decision(rows), "dry_run": true})));
    print_growth("define_rules", "rules", sizes)
}
