//! A call that is cancelled, abandoned or too much stops, writes nothing, and leaves the server answering.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::process::{Server, command};
use crate::support::{assert_mentions, matrix, refuse, succeed, with};

fn call(id: usize, tool: &str, arguments: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": {"name": tool, "arguments": arguments}})
}

fn record(id: usize, problem: &str) -> Value {
    call(id, "record-decision", json!({"problem": problem, "chosen_solution": "c"}))
}

fn cancel(id: usize) -> Value {
    json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}})
}

fn locked_journal(home: &Path) -> (File, PathBuf) {
    let path = home.join("journal");
    let file = File::create(&path).unwrap();
    file.lock().unwrap();
    (file, path)
}

fn serve(home: &Path, flags: &[&str]) -> Server {
    Server::of(command(home, &[&["mcp", "--journal", home.join("journal").to_str().unwrap()], flags].concat()))
}

fn one_rule(emit: &str, output: &str, count: usize, text: String) -> Value {
    let schema = |name: &str, kind: &str| json!({"type": "object", "properties": {name: {"type": kind}}});
    json!({"dry_run": true, "decision": {
        "id": "t", "hitPolicy": "collect", "inputSchema": schema("a", "string"), "outputSchema": schema("o", output),
        "rules": vec![json!({"emit": {"o": emit}}); count], "tests": [{"name": "t", "input": {"a": text}, "expect": []}],
    }})
}

#[test]
fn a_cancelled_call_writes_nothing_and_others_are_answered_while_it_waits() {
    let home = tempfile::tempdir().unwrap();
    let ((lock, journal), mut server) = (locked_journal(home.path()), serve(home.path(), &[]));
    for message in [record(7, "In hand"), record(8, "Waiting")] {
        server.send(message).unwrap();
    }
    for method in ["ping", "tools/list"] {
        assert_eq!(server.request(method, json!({})).unwrap()["id"], 1);
    }
    for message in [cancel(8), cancel(7)] {
        server.send(message).unwrap();
    }
    assert_eq!(server.call("list_methods", &json!({})).unwrap()["status"], "success");
    drop(lock);
    server.send(record(9, "Kept")).unwrap();
    assert_eq!(server.receive().unwrap()["id"], 9);
    let written = fs::read_to_string(journal).unwrap();
    assert!(written.contains("Kept") && written.lines().count() == 1, "{written}");
}

#[test]
fn a_lock_is_given_up_on() {
    let home = tempfile::tempdir().unwrap();
    let (_lock, mut server) = (locked_journal(home.path()), serve(home.path(), &[]));
    server.send(record(7, "Late")).unwrap();
    assert_mentions(&server.receive().unwrap()["result"]["content"][0]["text"], "has held its lock for 5 s");
}

#[cfg(target_os = "linux")]
#[test]
fn a_server_whose_client_has_gone_ends_and_writes_nothing() {
    let home = tempfile::tempdir().unwrap();
    let (_lock, journal) = locked_journal(home.path());
    let mut process = command(home.path(), &["mcp", "--journal", journal.to_str().unwrap()]).spawn().unwrap();
    let hello = json!({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": {
        "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}});
    let mut input = process.stdin.take().unwrap();
    writeln!(input, "{hello}\n{}", record(7, "Abandoned")).unwrap();
    std::io::Read::read_exact(&mut process.stdout.take().unwrap(), &mut [0]).unwrap();
    // Its input is still open.
    process.wait().unwrap();
    assert_eq!(fs::read(journal).unwrap(), b"");
}

#[test]
fn a_call_that_takes_too_long_is_stopped() {
    let home = tempfile::tempdir().unwrap();
    let mut server = serve(home.path(), &["--max-seconds", "1"]);
    let rows: Vec<[usize; 10]> = (0..40).map(|row| std::array::from_fn(|column| row * column % 7)).collect();
    let long = with(matrix(&[1; 10], &rows), json!({"iterations": 1_000_000}));
    assert_mentions(&server.call("analyze_robustness", &long).unwrap()["error"]["message"], "1 s for one call");
    assert_eq!(server.call("list_methods", &json!({})).unwrap()["status"], "success");
}

fn with_long_names(letters: usize) -> Value {
    let model = matrix(&[1; 500], &[[1; 500], [2; 500]]);
    let names = ["a", "b"].map(|letter| letter.repeat(letters));
    let rows = model["scores"].as_object().unwrap().values().cloned();
    let scores: Value = names.iter().cloned().zip(rows).collect();
    with(model, json!({"options": names, "scores": scores, "steps": 100}))
}

#[test]
fn a_call_that_takes_too_much_memory_is_stopped() {
    let home = tempfile::tempdir().unwrap();
    let mut server = serve(home.path(), &["--max-memory", "100"]);
    let reply = server.call("sensitivity_analysis", &with_long_names(100_000)).unwrap();
    assert_mentions(&reply["error"]["message"], "100 MB of memory");
    assert_eq!(server.call("list_methods", &json!({})).unwrap()["status"], "success");
}

#[test]
fn what_multiplies_is_refused_by_the_engine_itself_on_any_host() {
    assert_mentions(&refuse("sensitivity_analysis", &with_long_names(100_000))["message"], "256 MiB");
    assert_mentions(&refuse("list_methods", &json!({"x": vec![[[0]]; 700_000]}))["message"], "values in a JSON text");
    for arguments in [
        one_rule(r#"a + "x""#, "string", 10_000, "x".repeat(500_000)),
        one_rule(r#"count(split(a, "[a-z].*Z|[a-z]"))"#, "number", 1, "a".repeat(200_000)),
    ] {
        let reply = crate::support::call("define_rules", &arguments).to_string();
        assert!(reply.contains("10,000,000 steps"), "{}", &reply[..300]);
    }
    let harmless = one_rule(r#"count(split(a, "[,;]\\s*"))"#, "number", 1, "a, ".repeat(50_000));
    assert_mentions(&succeed("define_rules", &harmless)["explanation"], "50001");
}

#[test]
fn names_too_long_to_search_for_words_stay_whole_and_apart() {
    let [oak, elm] = ["Oak", "Elm"].map(|last| format!("{}{last}", "total weight ".repeat(100)));
    let table = format!("Option,Speed,Fit\n{oak},3,4\n{elm},5,2\n");
    assert_eq!(succeed("import_document", &json!({"text": table}))["document"]["model"]["options"], json!([oak, elm]));
}
