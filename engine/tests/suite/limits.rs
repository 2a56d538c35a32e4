//! Each limit from both sides, in a real server under a memory cap: at it works, past it is refused by name, and the
//! server answers the next call.

use serde_json::{Value, json};

use crate::files::swollen_workbooks;
use crate::support::process::Server;
use crate::support::{assert_mentions, matrix, node, with};

const MEMORY_MEGABYTES: usize = 1_024;

struct Capped(Server, #[expect(dead_code, reason = "the folder lasts as long as the server")] tempfile::TempDir);

impl Capped {
    fn start() -> Self {
        let home = tempfile::tempdir().unwrap();
        Self(Server::start_within(home.path(), MEMORY_MEGABYTES), home)
    }

    #[track_caller]
    fn takes(&mut self, tool: &str, arguments: &Value) {
        let result = self.0.call(tool, arguments).expect("the server has gone");
        assert_eq!(result["status"], "success", "{}", result["error"]);
    }

    #[track_caller]
    fn refuses(&mut self, tool: &str, arguments: &Value, limit: &str) {
        let error = self.0.call(tool, arguments).expect("the server has gone")["error"].take();
        assert_eq!(error["type"], "too_large", "{error}");
        assert_mentions(&error["message"], limit);
        self.takes("list_methods", &json!({}));
    }

    #[track_caller]
    fn holds_at(&mut self, most: usize, limit: &str, tool: &str, of_size: impl Fn(usize) -> Value) {
        self.refuses(tool, &of_size(most + 1), limit);
        self.takes(tool, &of_size(most));
    }
}

fn sized(options: usize, criteria: usize, more: Value) -> Value {
    let rows: Vec<Vec<usize>> =
        (0..options).map(|row| (0..criteria).map(|column| (row * 7 + column * 3) % 11).collect()).collect();
    with(with(matrix(&vec![1; criteria], &rows), json!({"detail": "summary"})), more)
}

fn link_to(text: &[u8]) -> Value {
    use base64::Engine;
    let packed = miniz_oxide::deflate::compress_to_vec(text, 1);
    json!({"text": format!("#d=1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed))})
}

#[test]
fn matrices() {
    let mut server = Capped::start();
    server.holds_at(20_000, "20,000 options", "create_decision", |options| sized(options, 1, json!({})));
    server.holds_at(500, "500 criteria", "create_decision", |criteria| sized(2, criteria, json!({})));
    server.holds_at(1_000, "500,000 cells", "create_decision", |options| sized(options, 500, json!({})));
    for method in ["promethee_ii", "electre_i", "electre_iii", "copeland"] {
        server.holds_at(1_000, "compares pairs", "create_decision", |options| {
            sized(options, 2, json!({"method": method}))
        });
    }
}

#[test]
fn work() {
    let mut server = Capped::start();
    let sweep = |options| sized(options, 20, json!({"steps": 100, "method": "topsis"}));
    server.holds_at(1_500, "work", "sensitivity_analysis", sweep);
    server.takes("analyze_robustness", &sized(200, 10, json!({"iterations": 20_000})));
    server.refuses("analyze_robustness", &sized(200, 10, json!({"iterations": 1_000_000})), "work");
    server.refuses("create_decision", &sized(1_000, 100, json!({"method": "electre_iii"})), "work");
}

#[test]
fn trees_and_expressions() {
    let mut server = Capped::start();
    let leaves = |nodes: usize| (1..nodes).map(|at| json!({"name": at.to_string(), "payoff": at})).collect::<Value>();
    server.holds_at(100_000, "100,000 nodes", "analyze_tree", |nodes| json!({"tree": node("decision", leaves(nodes))}));
    let deeper = |then: Value, _| node("decision", json!([{"name": "on", "then": then}]));
    server.holds_at(40, "40 nodes", "analyze_tree", |depth| json!({"tree": (0..depth).fold(Value::Null, deeper)}));
    let paying = |payoff: String| json!({"tree": node("decision", json!([{"name": "a", "payoff": payoff}]))});
    server.holds_at(4_096, "4,096 characters", "analyze_tree", |length| {
        paying(format!("1 +{}1", " ".repeat(length - 4)))
    });
    server.holds_at(64, "64 levels", "analyze_tree", |depth| {
        paying(format!("{}1{}", "(".repeat(depth), ")".repeat(depth)))
    });
}

#[test]
fn rule_sets() {
    let rule = |at: usize| json!({"id": at.to_string(), "when": {"n": at}, "emit": {"n": at}});
    let schema = json!({"properties": {"n": {"type": "integer"}}});
    Capped::start().holds_at(20_000, "20,000 rules", "define_rules", |rules| {
        json!({
            "decision": {
                "id": "many",
                "inputSchema": schema,
                "outputSchema": schema,
                "rules": (0..rules).map(rule).collect::<Value>(),
            },
        })
    });
}

#[test]
fn messages_and_what_they_unpack_to() {
    let mut server = Capped::start();
    let padded = |bytes: usize| json!({"text": format!("Option,Fit\nA,1\nB,2{}", " ".repeat(bytes))});
    server.takes("import_document", &padded((16 << 20) - 200));
    server.refuses("import_document", &padded(16 << 20), "16 MiB");
    server.refuses("import_document", &json!({"text": ",".repeat(3_000_000)}), "cells");
    server.holds_at(16 << 20, "16 MiB", "import_document", |bytes| {
        let mut text = br#"{"weighpoint": 1, "kind": "matrix", "model": {}}"#.to_vec();
        text.resize(bytes, b' ');
        link_to(&text)
    });
    server.holds_at(
        127,
        "levels of nested JSON",
        "list_methods",
        |depth| json!({"x": (1..depth).fold(Value::Null, |inner, _| json!([inner]))}),
    );
    for (workbook, limit) in swollen_workbooks().iter().zip(["16 MiB", "cells", "cells", "16 MiB"]) {
        server.refuses("import_document", workbook, limit);
    }
}
