//! One evaluation of a 1,000-row table whose last row matches, and of a chain of three tables, against zen-engine; and
//! how definition scales.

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

/// Three tables of `rows` rules. Each tests the one before it and the zone, and its last row matches.
fn chain(rows: usize) -> (Value, Value) {
    let highest = rows / 4 * 10 - 5;
    let table = |[tested, name]: [&str; 2]| {
        let rule = |row: usize| {
            let range = format!("[{}..{})", row / 4 * 10, row / 4 * 10 + 10);
            let when = json!({tested: range, "zone": json!(ZONES[row % 4]).to_string()});
            json!({"id": row.to_string(), "when": when, "emit": {name: row / 4 * 10 + 5}})
        };
        json!({"name": name, "rules": (0..rows).map(rule).collect::<Value>()})
    };
    let decisions = [["seats", "score"], ["score", "band"], ["band", "price"]].map(table);
    let model = json!({"id": "chain", "inputSchema": decision(0)["inputSchema"], "decisions": decisions});
    (model, json!({"seats": highest, "zone": "CA"}))
}

fn time_chain(rows: usize) -> std::io::Result<()> {
    let (model, input) = chain(rows);
    let tables: Value = (0..3).map(|at| model["decisions"][at]["rules"].clone()).collect();
    let peer = ask_peer("zen_table.py", &json!({"tables": tables, "input": input, "runs": RUNS}))?;
    let mut session = Session::default();
    session.call("define_rules", &json!({"decision": model}).to_string());
    for (detail, theirs) in ["summary", "full"].into_iter().zip(peer) {
        let arguments = json!({"decisionId": "chain", "input": input, "detail": detail}).to_string();
        assert!(
            session.call("evaluate_decision", &arguments).text.contains(&format!(r#""price":{}}}"#, input["seats"]))
        );
        print_pair(
            &format!("three tables of {rows} rules, {detail}"),
            time(RUNS, || session.call("evaluate_decision", &arguments)),
            theirs,
        );
    }
    Ok(())
}

fn print_pair(what: &str, ours: f64, theirs: f64) {
    println!("{what}: {:.1} µs; zen-engine {:.1} µs; {:.1} times faster", ours * 1e3, theirs * 1e3, theirs / ours);
}

fn main() -> std::io::Result<()> {
    let (table, input) = (decision(1_000), json!({"seats": 2_495, "zone": "CA"}));
    let peer = ask_peer("zen_table.py", &json!({"tables": [table["rules"]], "input": input, "runs": RUNS}))?;
    let mut session = Session::default();
    session.call("define_rules", &json!({"decision": table}).to_string());
    for (detail, theirs) in ["summary", "full"].into_iter().zip(peer) {
        let arguments = json!({"decisionId": "price", "input": input, "detail": detail}).to_string();
        assert!(
            session.call("evaluate_decision", &arguments).text.starts_with(r#"{"status":"OK","data":{"price":999}"#)
        );
        let ours = time(RUNS, || session.call("evaluate_decision", &arguments));
        print_pair(&format!("evaluate_decision, {detail}"), ours, theirs);
    }
    [8, 100, 1_000].into_iter().try_for_each(time_chain)?;
    let sizes = [200, 2_000, 20_000].map(|rows| (rows, json!({"decision": decision(rows), "dry_run": true})));
    print_growth("define_rules", "rules", sizes)
}
