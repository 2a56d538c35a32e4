//! One evaluation of a 1,000-row table whose last row matches, and of a chain of three tables, against zen-engine; and
//! how definition scales.

mod support;

use serde_json::{Value, json};
use support::{ask_peer, in_rounds, print_growth, time};
use weighpoint::Session;

#[global_allocator]
static MEMORY: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const RUNS: usize = 2_001;
const DETAILS: [&str; 2] = ["summary", "full"];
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

/// Prints the times of an evaluation beside zen-engine's for the same tables, with a short trace and with a full one.
fn compare(what: &str, decision: &Value, tables: &Value, input: &Value, data: &Value) -> std::io::Result<()> {
    let mut session = Session::default();
    session.call("define_rules", &json!({"decision": decision}).to_string());
    let calls =
        DETAILS.map(|detail| json!({"decisionId": decision["id"], "input": input, "detail": detail}).to_string());
    for call in &calls {
        assert!(session.call("evaluate_decision", call).text.starts_with(&format!(r#"{{"status":"OK","data":{data}"#)));
    }
    let times = in_rounds(|| {
        let theirs = ask_peer("zen_table.py", &json!({"tables": tables, "input": input, "runs": RUNS}))?;
        let ours = calls.each_ref().map(|call| time(RUNS, || session.call("evaluate_decision", call)));
        std::io::Result::Ok([ours[0], theirs[0], ours[1], theirs[1]].map(|milliseconds| milliseconds * 1e3))
    })?;
    for (detail, [ours, theirs]) in DETAILS.iter().zip(times.as_chunks().0) {
        println!("{what}, {detail}: {ours:.1} µs; zen-engine {theirs:.1} µs; {:.1} times faster", theirs / ours);
    }
    Ok(())
}

fn time_chain(rows: usize) -> std::io::Result<()> {
    let (model, input) = chain(rows);
    let tables = (0..3).map(|at| model["decisions"][at]["rules"].clone()).collect();
    let data = json!({"score": input["seats"], "band": input["seats"], "price": input["seats"]});
    compare(&format!("three tables of {rows} rules"), &model, &tables, &input, &data)
}

fn main() -> std::io::Result<()> {
    let (table, input) = (decision(1_000), json!({"seats": 2_495, "zone": "CA"}));
    compare("one table of 1,000 rules", &table, &json!([table["rules"]]), &input, &json!({"price": 999}))?;
    [8, 100, 1_000].into_iter().try_for_each(time_chain)?;
    let sizes = [200, 2_000, 20_000].map(|rows| (rows, json!({"decision": decision(rows), "dry_run": true})));
    print_growth("define_rules", "rules", sizes)
}
