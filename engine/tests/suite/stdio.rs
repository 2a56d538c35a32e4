//! The MCP server, line by line. The official clients are in the JavaScript suite.

use serde_json::{Value, json};

use crate::support::process::run;
use crate::support::{each, matrix, text};

fn request(id: usize, method: &str, params: Value) -> String {
    json!({"jsonrpc": "2.0", "method": method, "params": params, "id": id}).to_string()
}

fn initialize(version: &str) -> String {
    request(
        0,
        "initialize",
        json!({"protocolVersion": version, "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}),
    )
}

fn raw_call(arguments: &str) -> String {
    format!(
        r#"{{"jsonrpc":"2.0","method":"tools/call","params":{{"name":"create_decision","arguments":{arguments}}},"id":5}}"#
    )
}

/// The replies to `lines`, sent after the handshake and with no newline at the end.
fn replies(lines: &[String]) -> Vec<Value> {
    let done = run(&["mcp"], format!("{}\n{}", initialize("2025-06-18"), lines.join("\n")));
    assert_eq!(done.status, 0, "{}", done.stderr);
    done.stdout.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The reply to one line, after which the server must still answer.
fn reply_to(line: String) -> Value {
    let (mut pongs, mut others): (Vec<_>, Vec<_>) =
        replies(&[line, request(99, "ping", json!({}))]).into_iter().partition(|reply| reply["id"] == 99);
    assert_eq!((pongs.remove(0)["result"].take(), others.len()), (json!({}), 1));
    others.remove(0)
}

#[test]
fn every_bad_line_is_answered_under_its_id() {
    for (line, id, code) in [
        ("null".into(), Value::Null, -32600),
        ("nonsense".into(), Value::Null, -32700),
        (r#"{"jsonrpc":"2.0","id":4,"method":"ping","#.into(), json!(4), -32700),
        (r#"{"id":"x"}"#.into(), json!("x"), -32600),
        (request(4, "no/such/method", json!({})), json!(4), -32601),
        (request(4, "tools/call", json!({"name": "no_such_tool"})), json!(4), -32602),
    ] {
        let reply = reply_to(line);
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&id, &json!(code)), "{reply}");
    }
    let batch = reply_to(format!("[{}]", request(4, "ping", json!({}))));
    assert_eq!((&batch[0]["id"], &batch[0]["error"]["code"]), (&json!(4), &json!(-32600)));
}

#[test]
fn bad_arguments_are_tool_errors_however_long_or_deep() {
    for (arguments, kind) in [
        ("7".to_owned(), "invalid_input"),
        (r#"{"options":["\ud800"]}"#.to_owned(), "invalid_input"),
        (format!("{}{}", "[".repeat(5_000), "]".repeat(5_000)), "too_large"),
        (format!("\"{}\"", "x".repeat(17 << 20)), "too_large"),
    ] {
        let reply = reply_to(raw_call(&arguments));
        assert_eq!((&reply["id"], &reply["result"]["isError"]), (&json!(5), &json!(true)));
        assert_eq!(reply["result"]["structuredContent"]["error"]["type"], kind);
    }
}

#[test]
fn long_numbers_arrive_whole_and_the_structure_repeats_the_text() {
    let arguments = matrix(&["1"], &[["X1"], ["X2"]])
        .to_string()
        .replace("\"X1\"", "100000000000000000000001")
        .replace("\"X2\"", "100000000000000000000002");
    let result = &reply_to(raw_call(&arguments))["result"];
    assert_eq!((&result["isError"], &result["structuredContent"]["winner"]["option"]), (&json!(false), &json!("B")));
    assert_eq!(text(&result["content"][0]["text"]), result["structuredContent"].to_string());
}

#[test]
fn calls_are_answered_in_order_even_as_the_input_closes() {
    let calls: Vec<String> = (1..=40).map(|id| request(id, "tools/call", json!({"name": "health_check"}))).collect();
    assert!(replies(&calls).iter().map(|reply| reply["id"].as_u64().unwrap()).eq(1..=40));
}

#[test]
fn an_unknown_protocol_version_is_not_echoed() {
    let reply: Value = serde_json::from_str(&run(&["mcp"], initialize("1999-01-01")).stdout).unwrap();
    assert_eq!(reply["result"]["protocolVersion"], "2025-11-25");
}

#[test]
fn a_batch_is_answered_under_the_revision_that_has_them() {
    let notice = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
    let calls = [2, 3].map(|id| request(id, "tools/call", json!({"name": "list_methods"})));
    let lines = [initialize("2025-03-26"), format!("[{notice}]"), format!("[{},{notice},7,{}]", calls[0], calls[1])];
    let done = run(&["mcp"], format!("{}\n[{}]", lines.join("\n"), request(4, "ping", json!({}))));
    let answers: Vec<Value> = done.stdout.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(answers.iter().map(|batch| each(batch, "id")).collect::<Value>(), json!([[2, null, 3], [4]]));
    assert_eq!(answers[0][2]["result"]["structuredContent"]["status"], "success");
}

#[test]
fn an_error_about_no_request_has_a_null_id_only_where_the_revision_allows_one() {
    for (revision, id) in [("2025-06-18", Some(&Value::Null)), ("2025-11-25", None)] {
        let done = run(&["mcp"], format!("{}\nnonsense", initialize(revision)));
        assert_eq!(serde_json::from_str::<Value>(done.stdout.lines().nth(1).unwrap()).unwrap().get("id"), id);
    }
}
