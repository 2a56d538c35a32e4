//! What clients need of the list of tools and of a reply, to pass it on whole.

use serde_json::{Value, json};
use weighpoint::{Host, Session};

use crate::support::process::{Server, run};
use crate::support::{example, matrix, text};

fn listed(flags: &[&str]) -> Value {
    let hello =
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}});
    let lines = [("initialize", hello), ("tools/list", json!({}))].map(|(method, params)| {
        json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params}).to_string() + "\n"
    });
    let done = run(&[&["mcp"], flags].concat(), lines.concat());
    serde_json::from_str::<Value>(done.stdout.lines().nth(1).unwrap()).unwrap()["result"].take()
}

#[test]
fn the_lean_list_is_short_and_joins_other_sets() {
    let lean = listed(&["--tools", "lean"]);
    let (count, bytes) = (lean["tools"].as_array().unwrap().len(), lean.to_string().len());
    assert!(count <= 12 && bytes <= 12_000, "{count} tools in {bytes} bytes");
    assert_eq!(listed(&["--tools", "lean,rules"])["tools"].as_array().unwrap().len(), count + 6);
    assert_eq!(listed(&["--tools", "lean, rules,"]), listed(&["--tools", "lean,rules"]));
    assert_eq!(listed(&["--tools", ""]), listed(&[]));
    assert_eq!(listed(&[])["tools"].as_array().unwrap().len(), 35);
}

#[test]
fn any_of_stands_alone_in_every_schema() {
    let mut host = Host::default();
    host.offers = |_| true;
    let (mut waiting, mut seen) = (Vec::from_iter(Session::new(host).tools().iter().map(|tool| tool.entry())), 0);
    while let Some(value) = waiting.pop() {
        match value {
            Value::Object(node) => {
                seen += usize::from(node.contains_key("anyOf"));
                assert!(!node.contains_key("anyOf") || node.len() == 1, "{node:?}");
                waiting.extend(node.into_iter().map(|(_, inner)| inner));
            }
            Value::Array(items) => waiting.extend(items),
            _ => {}
        }
    }
    assert!(seen > 100);
}

#[test]
fn the_sentence_and_the_warnings_come_first() {
    let rows: Vec<Vec<usize>> = (0..30).map(|row| (0..12).map(|column| (row * column + row) % 11).collect()).collect();
    let large = matrix(&[1; 12], &rows);
    for tool in ["create_decision", "score_options", "sensitivity_analysis", "analyze_robustness"] {
        let reply: Value = serde_json::from_str(&Session::default().call(tool, &large.to_string()).text).unwrap();
        assert_eq!(
            reply.as_object().unwrap().keys().take(2).collect::<Vec<_>>(),
            ["explanation", "warnings"],
            "{tool}"
        );
    }
    for (tool, id) in [("analyze_tree", "lawsuit"), ("analyze_payoffs", "oil")] {
        assert!(Session::default().call(tool, &example(id).to_string()).text.starts_with(r#"{"explanation":"#));
    }
}

#[test]
fn structured_content_has_long_decimals_as_text_too() {
    let home = tempfile::tempdir().unwrap();
    let mut server = Server::start(home.path());
    let mut ask = |payoff: &str| {
        let tree = json!({"type": "decision", "branches": [{"name": "Say \"1234567890123456789\"", "payoff": "x"}]});
        let arguments = json!({"tree": tree, "variables": {"x": payoff}});
        server.request("tools/call", json!({"name": "analyze_tree", "arguments": arguments})).unwrap()["result"].take()
    };
    let mut long = ask("12345678901234567.89");
    let exact = long["structuredContent"].as_object_mut().unwrap().shift_remove("exact_numbers").unwrap();
    assert_eq!(exact["/sensitivity/0/value"], "12345678901234567.89");
    assert_eq!(long["structuredContent"].to_string(), text(&long["content"][0]["text"]));
    for short in ["0.1", "9007199254740992"].map(ask) {
        assert!(short["structuredContent"]["exact_numbers"]["/sensitivity/0/value"].is_null());
    }
}
