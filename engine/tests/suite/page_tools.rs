//! `read_page`, `edit_page` and `render_chart`, with no browser.

use serde_json::{Value, json};
use weighpoint::unstable::document::Document;
use weighpoint::unstable::stores::OpenPage;
use weighpoint::{Host, Session};

use crate::support::process::run;
use crate::support::{assert_mentions, example, refuse, succeed, text};

/// The reply to a patch, and the model afterwards as text.
fn patched(model: Value, patch: Value) -> (Value, String) {
    let mut host = Host::default();
    host.offers = |_| true;
    let mut session = Session::new(host);
    let document = Document::from_value(json!({"weighpoint": 1, "kind": "tree", "model": model})).ok();
    session.stores.page = Some(OpenPage { document, revision: 7 });
    let mut call = |tool, arguments: Value| {
        serde_json::from_str::<Value>(&session.call(tool, &arguments.to_string()).text).unwrap()
    };
    (
        call("edit_page", json!({"revision": 7, "patch": patch})),
        call("read_page", json!({}))["document"]["model"].to_string(),
    )
}

#[test]
fn every_operation_keeps_the_order_of_keys() {
    let patch = json!([
        {"op": "test", "path": "/model/b", "value": 2.0},
        {"op": "remove", "path": "/model/a"},
        {"op": "add", "path": "/model/list/-", "value": null},
        {"op": "add", "path": "/model/list/0", "value": 0},
        {"op": "copy", "from": "/model/b", "path": "/model/x~1y"},
        {"op": "move", "from": "/model/list/1", "path": "/model/z"},
        {"op": "replace", "path": "/model/b", "value": "0.10"},
    ]);
    let (reply, model) = patched(json!({"a": 1, "b": 2, "c": 3, "list": [1]}), patch);
    assert_eq!(model, r#"{"b":"0.10","c":3,"list":[0,null],"x/y":2,"z":1}"#);
    assert_eq!(
        (&reply["revision"], &reply["verdict"], &reply["problem"]["path"]),
        (&json!(8), &Value::Null, &json!("/model/tree"))
    );
}

#[test]
fn a_patch_that_fails_anywhere_changes_nothing() {
    let doubling = (0..40).map(|at| json!({"op": "copy", "from": "/model", "path": format!("/model/{at}")}));
    for (steps, said) in [
        (vec![json!({"op": "replace", "path": "/model/lost", "value": 1})], "nothing at"),
        (vec![json!({"op": "add", "path": "/model/list/5", "value": 1})], "nothing at"),
        (vec![json!({"op": "test", "path": "/model/list/0", "value": 2})], "it holds 1"),
        (vec![json!({"op": "add", "path": "/title"})], "no value"),
        (vec![json!({"op": "move", "from": "/model", "path": "/model/inside"})], "nothing at"),
        (vec![json!({"op": "remove", "path": "/model"})], "no model"),
        (doubling.collect(), "16 MiB"),
    ] {
        let first = json!({"op": "add", "path": "/model/long", "value": "x".repeat(500_000)});
        let (reply, model) = patched(json!({"list": [1]}), [first].into_iter().chain(steps).collect());
        assert_mentions(&reply["error"]["message"], said);
        assert_eq!(model, r#"{"list":[1]}"#);
    }
}

#[test]
fn a_chart_is_of_what_was_asked_or_says_what_there_is() {
    let asking =
        |chart: &str, of: &[&str]| json!({"document": example("crm"), "chart": chart, "of": of, "format": "svg"});
    let drawn = succeed("render_chart", &asking("head_to_head", &["Clientry", "Northdesk"]));
    assert!(text(&drawn["svg"]).contains("Clientry") && !text(&drawn["svg"]).contains("Pipewise"));
    assert_mentions(&refuse("render_chart", &asking("weights", &["Suport"]))["hint"], "Did you mean \"Support\"?");
    assert_mentions(&refuse("render_chart", &asking("tornado", &[]))["hint"], "\"ranking\", \"heat_map\"");
    assert_eq!(refuse("render_chart", &json!({"document": example("pricing")}))["path"], "/chart");
}

#[test]
fn the_command_writes_a_png_with_its_text_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let picture = |name: &str| {
        let path = folder.path().join("chart.PNG");
        let done = run(
            &["chart", "-", "heat_map", "-o", path.to_str().unwrap()],
            example("crm").to_string().replace("Support", name),
        );
        assert_eq!(done.status, 0, "{}", done.stderr);
        std::fs::read(path).unwrap()
    };
    assert!(picture("Support").starts_with(b"\x89PNG") && picture("Support") != picture("Sopport"));
    assert_eq!(run(&["chart", "-", "-o", "chart.gif"], example("crm").to_string()).status, 1);
}
