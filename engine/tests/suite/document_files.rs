//! Saved decisions as files, under real processes.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::decide::{WOOD, finish_weighs};
use crate::support::process::{Server, run_in};
use crate::support::rules::decision;
use crate::support::{assert_mentions, each, example, text};

fn folder_of(home: &Path) -> PathBuf {
    let saved = call(home, "export_document", json!({"document": WOOD, "format": "json"}));
    Path::new(text(&saved["path"])).ancestors().nth(2).unwrap().into()
}

fn call(home: &Path, tool: &str, arguments: Value) -> Value {
    serde_json::from_str(&run_in(home, &["call", tool], arguments.to_string()).stdout).unwrap()
}

fn names(home: &Path) -> Value {
    each(&call(home, "list_documents", json!({}))["documents"], "name")
}

#[test]
fn any_text_is_a_name_and_none_leaves_the_folder() {
    let (home, long) = (tempfile::tempdir().unwrap(), "Ä".repeat(1_000));
    let folder = home.path().join("deep/kept");
    let flags = ["--documents", folder.to_str().unwrap(), "call"];
    let call = |tool, arguments: Value| -> Value {
        serde_json::from_str(&run_in(home.path(), &[&flags[..], &[tool]].concat(), arguments.to_string()).stdout)
            .unwrap()
    };
    let all = ["../../up", "/etc/passwd", "C++", "C#", "c", "C", "con", "..", "どの木?", "a\u{0}b\nc", "c-2", &long];
    for (name, weight) in all.iter().zip(1..) {
        let saved = call("save_document", json!({"name": name, "document": WOOD, "patch": finish_weighs(weight)}));
        assert_eq!(saved["name"], *name, "{saved}");
    }
    for (name, weight) in all.iter().zip(1..) {
        let found = call("decide", json!({"name": name, "include_document": true}));
        assert_eq!(found["document"]["model"]["criteria"][1]["weight"], weight.to_string(), "{name}");
        let exported = call("export_document", json!({"name": name, "format": "csv"}));
        assert_eq!(Path::new(text(&exported["path"])).parent().unwrap(), folder.join("exports"));
    }
    let count = |folder: &Path| fs::read_dir(folder).unwrap().count();
    assert_eq!([home.path(), &home.path().join("deep")].map(count), [1, 1]);
    assert_eq!([count(&folder), count(&folder.join("exports"))], [all.len() + 1, all.len()]);
}

#[test]
fn a_server_follows_files_that_people_edit_rename_copy_and_break() {
    let home = tempfile::tempdir().unwrap();
    let (folder, mut server) = (folder_of(home.path()), Server::start(home.path()));
    let mut ask = |tool, arguments| server.call(tool, &arguments).unwrap();
    let first = ask("save_document", json!({"name": "Which wood?", "document": WOOD}))["revision"].take();
    let file = folder.join("which-wood.weighpoint.json");
    let edited = fs::read_to_string(&file).unwrap().replace(r#""weight": "2""#, r#""weight": 90"#);
    fs::write(&file, format!("\u{feff}{}", edited.replace('\n', "\r\n"))).unwrap();
    assert_eq!(ask("decide", json!({"name": "Which wood?"}))["choice"], json!(["Elm"]));
    let stale = ask("save_document", json!({"name": "Which wood?", "document": WOOD, "revision": first}));
    assert_eq!(stale["error"]["type"], "conflict");

    fs::copy(&file, folder.join("which-wood-2.weighpoint.json")).unwrap();
    fs::copy(&file, folder.join("Timber.weighpoint.json")).unwrap();
    fs::write(folder.join("torn.weighpoint.json"), "<<<<<<< ours\n{").unwrap();
    let listed = ask("list_documents", json!({}));
    assert_eq!(each(&listed["documents"], "name"), json!(["Timber", "Which wood?", "Which wood? (2)"]));
    assert_mentions(&listed["notes"], "torn.weighpoint.json was skipped");
    ask("save_document", json!({"name": "Which wood?", "patch": finish_weighs(1)}));
    assert!(fs::read_to_string(&file).unwrap().contains(r#""weight": "1""#));
    assert_eq!(ask("save_document", json!({"name": "torn", "document": WOOD}))["name"], "torn");
    assert!(fs::read_to_string(folder.join("torn.weighpoint.json")).unwrap().starts_with("<<<"));
}

#[test]
fn agents_that_edit_at_once_lose_nothing() {
    let home = tempfile::tempdir().unwrap();
    call(home.path(), "save_document", json!({"name": "Wood", "document": WOOD}));
    std::thread::scope(|scope| {
        for agent in 0..4 {
            let home = home.path();
            scope.spawn(move || {
                let mut server = Server::start(home);
                for turn in 0..8 {
                    let patch = json!([{"op": "add", "path": format!("/mark-{agent}-{turn}"), "value": true}]);
                    assert_eq!(
                        server.call("save_document", &json!({"name": "Wood", "patch": patch})).unwrap()["status"],
                        "success"
                    );
                }
            });
        }
    });
    let found = call(home.path(), "decide", json!({"name": "Wood", "include_document": true}));
    assert_eq!(found["document"].as_object().unwrap().keys().filter(|key| key.starts_with("mark-")).count(), 32);
}

#[test]
fn every_replaced_or_removed_rule_set_comes_back() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let ids = |home| each(&call(home, "list_decisions", json!({}))["decisions"], "id");
    for (id, version) in [("one", "1"), ("two", "1"), ("one", "2")] {
        let rules = decision(json!({"id": id, "version": version}));
        assert_eq!(call(home, "define_rules", json!({"decision": rules, "replace": true}))["status"], "success");
    }
    assert_eq!(names(home), json!(["one", "two"]));
    for id in ["one", "two"] {
        call(home, "define_rules", json!({"remove": id}));
    }
    let earlier = call(home, "list_documents", json!({"earlier": true, "query": "one"}))["documents"].take();
    assert_eq!((ids(home), each(&earlier, "name")), (json!([]), json!(["one", "one"])));
    assert_eq!(run_in(home, &["list", "--earlier"], "").stdout.lines().count(), 3);
    let mut versions = Vec::new();
    for found in earlier.as_array().unwrap() {
        assert_eq!(run_in(home, &["restore", "one", &found["revision"].to_string()], "").status, 0);
        versions.push(call(home, "list_decisions", json!({}))["decisions"][0]["version"].to_string());
    }
    versions.sort();
    assert_eq!((ids(home), versions.concat()), (json!(["one"]), r#""1""2""#.into()));
}

#[test]
fn a_saved_rule_set_can_be_evaluated_and_keeps_its_name() {
    let home = tempfile::tempdir().unwrap();
    let (home, rules) = (home.path(), example("pricing"));
    call(home, "save_document", json!({"name": "Our prices", "document": rules}));
    assert_eq!(call(home, "list_decisions", json!({}))["decisions"][0]["id"], rules["id"]);
    let mut changed = rules.clone();
    changed["version"] = "9".into();
    call(home, "define_rules", json!({"decision": changed, "replace": true}));
    assert_eq!(names(home), json!(["Our prices"]));
    let found = call(home, "decide", json!({"name": "Our prices", "include_document": true}));
    assert_eq!(found["document"]["model"]["version"], "9");
    assert_mentions(
        &call(home, "save_document", json!({"name": "Copy", "document": rules}))["notes"],
        "another rule set",
    );
}

#[test]
fn exports_are_files_and_a_report_that_was_written_in_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let (home, folder) = (home.path(), folder_of(home.path()));
    call(home, "save_document", json!({"name": "Wood", "document": WOOD}));
    let export = |format| call(home, "export_document", json!({"name": "Wood", "format": format}));
    for format in ["xlsx", "csv", "json"] {
        assert!(run_in(home, &["solve", text(&export(format)["path"])], "").stdout.contains("Oak"), "{format}");
    }
    assert!(fs::read_to_string(text(&export("html")["path"])).unwrap().contains("<svg"));
    let report = export("md");
    assert_eq!(fs::read_to_string(text(&report["path"])).unwrap(), text(&report["text"]));
    fs::write(text(&report["path"]), "My own remarks").unwrap();
    export("md");
    let mut kept = fs::read_dir(folder.join(".earlier")).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
    assert!(kept.any(|text| text == b"My own remarks"));
    assert_eq!(names(home), json!(["Wood"]));
}

#[test]
fn a_server_without_the_documents_set_reads_no_saved_decision() {
    let home = tempfile::tempdir().unwrap();
    call(home.path(), "save_document", json!({"name": "Wood", "document": WOOD}));
    let hello =
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}});
    let asked = json!({"name": "create_decision", "arguments": {"name": "Wood"}});
    let lines = [("initialize", hello), ("tools/call", asked)].map(|(method, params)| {
        json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params}).to_string() + "\n"
    });
    let reply = |sets| run_in(home.path(), &["mcp", "--tools", sets], lines.concat()).stdout;
    assert!(reply("matrix").contains("not_allowed") && !reply("matrix").contains("Oak"));
    assert!(reply("matrix,documents").contains("Oak"));
}

#[test]
fn a_link_says_where_it_works() {
    let home = tempfile::tempdir().unwrap();
    assert_mentions(
        &call(home.path(), "share_link", json!({"document": WOOD}))["explanation"],
        "`weighpoint open` is running",
    );
}
