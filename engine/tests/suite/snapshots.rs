//! Whole replies, byte for byte, so that no key is lost or moved unseen. The cases check only what they name.
//!
//! After a change that is meant, run `make snapshots` and read the diff.

use std::fmt::Write;
use std::fs;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use weighpoint::Session;
use weighpoint::unstable::examples::EXAMPLES;

use crate::cases::{cases_in, session_for, steps_of};
use crate::support::process::{Server, run};
use crate::support::sheets::fits_a_sheet;
use crate::support::{example, files_in, fixture, text};

/// Each key of a reply on a line of its own, so that a diff shows which one changed.
fn by_key(reply: &str) -> String {
    match serde_json::from_str(reply) {
        Ok(Value::Object(keys)) => {
            assert_eq!(serde_json::to_string(&keys).unwrap(), reply, "the lines would not pin these bytes");
            keys.iter().map(|(key, value)| format!("{key}: {value}")).collect::<Vec<_>>().join("\n")
        }
        _ => reply.into(),
    }
}

/// For what nobody can read in a diff.
fn fingerprint(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().take(8).fold(String::new(), |hex, byte| hex + &format!("{byte:02x}"))
}

fn pin(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true
    }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn the_reply_to_every_case() {
    for file in files_in("cases").iter().filter(|file| file.extension().unwrap() == "jsonl") {
        let mut replies = String::new();
        for case in cases_in(file) {
            let mut session = session_for(&case);
            for step in steps_of(&case) {
                let tool = text(&step["tool"]);
                let reply = session.call(tool, &step["arguments"].to_string());
                let flag = if reply.is_error { " (error)" } else { "" };
                writeln!(replies, "# {}: {tool}{flag}\n{}\n", text(&case["id"]), by_key(&reply.text)).unwrap();
            }
        }
        pin(&format!("cases-{}", file.file_stem().unwrap().display()), &replies);
    }
}

#[test]
fn the_list_of_tools() {
    let home = tempfile::tempdir().unwrap();
    let listed = Server::start(home.path()).request("tools/list", json!({})).unwrap();
    pin("tools-list", &format!("{:#}", listed["result"]));
}

#[test]
fn the_other_questions_about_an_example() {
    let mut replies = String::new();
    let document = |id: &str| EXAMPLES.iter().find(|example| example.id == id).unwrap().document().unwrap();
    let mut calls = vec![
        ("analyze_robustness", example("crm")),
        ("sensitivity_analysis", example("flat")),
        ("analyze_payoffs", example("oil")),
        ("analyze_tree", example("lawsuit")),
        ("define_rules", json!({"decision": example("pricing")})),
        ("share_link", json!({"document": document("job")})),
        ("health_check", json!({})),
    ];
    let charts = ["ranking", "heat_map", "head_to_head", "weights", "rank_acceptability", "method_agreement"];
    let charts = charts.map(|chart| ("crm", chart)).into_iter().chain([("oil", "regret")]);
    let charts = charts.chain(["tree", "risk_profile", "tornado", "map"].map(|chart| ("lawsuit", chart)));
    calls.extend(charts.map(|(id, chart)| ("render_chart", json!({"document": document(id), "chart": chart}))));
    for (tool, arguments) in calls {
        let reply = Session::default().call(tool, &arguments.to_string());
        assert!(!reply.is_error, "{tool}: {}", reply.text);
        let mut result: Value = serde_json::from_str(&reply.text).unwrap();
        if let Some(svg) = result.get_mut("svg") {
            *svg = fingerprint(text(svg)).into();
        }
        writeln!(replies, "# {tool}\n{}\n", by_key(&result.to_string())).unwrap();
    }
    pin("other-tools", &replies);
}

#[test]
fn the_terminal_and_the_files_for_every_example() {
    let folder = tempfile::tempdir().unwrap();
    for example in &EXAMPLES {
        let source = fixture(&format!("../assets/examples/{}.weighpoint.json", example.id));
        let source = source.to_str().unwrap();
        let exported = |ending: &str| {
            let path = folder.path().join(format!("decision.{ending}"));
            assert_eq!(run(&["export", source, "--out", path.to_str().unwrap()], "").status, 0);
            fs::read(path).unwrap()
        };
        let undated = |ending: &str, opening: &str| {
            let report = String::from_utf8(exported(ending)).unwrap();
            let (before, from_the_date) = report.split_once(opening).unwrap();
            format!("{before}{opening}<date>{}", &from_the_date["2026-01-01".len()..])
        };
        let has_a_sheet = fits_a_sheet(&example.document().unwrap());
        let table = if has_a_sheet { "csv" } else { "dmn" };
        let parts = [
            ("terminal", run(&["solve", source], "").stdout),
            ("md", undated("md", "Made on ")),
            (table, String::from_utf8(exported(table)).unwrap()),
            ("html", fingerprint(undated("html", r#"<p class="date">"#))),
        ];
        let parts = parts.into_iter().chain(has_a_sheet.then(|| ("xlsx", fingerprint(exported("xlsx")))));
        let parts: Vec<String> = parts.map(|(name, text)| format!("==== {name}\n{text}")).collect();
        pin(&format!("example-{}", example.id), &parts.join("\n"));
    }
}
