//! Rule sets on disk, and `weighpoint rules`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::process::{run, run_in};
use crate::support::rules::decision;
use crate::support::{assert_mentions, each, fixture};

const PRICING: &str = "../assets/examples/pricing.weighpoint.json";

fn call(home: &Path, tool: &str, arguments: Value) -> Value {
    serde_json::from_str(&run_in(home, &["call", tool, "--rules", "~/kept/rules"], arguments.to_string()).stdout)
        .unwrap()
}

fn listed(home: &Path) -> Value {
    each(&call(home, "list_decisions", json!({}))["decisions"], "id")
}

#[test]
fn any_id_survives_a_restart_and_stays_in_the_folder() {
    let home = tempfile::tempdir().unwrap();
    let outside = home.path().join("outside").display().to_string();
    let ids = ["z", "../up", &outside, "Z", "con", "..", "価格", "a\0b", &"long".repeat(200)];
    for id in ids {
        assert_eq!(
            call(home.path(), "define_rules", json!({"decision": decision(json!({"id": id}))}))["status"],
            "success"
        );
    }
    assert_eq!(listed(home.path()), json!(ids));
    let count = |folder: &str| fs::read_dir(home.path().join(folder)).unwrap().count();
    assert_eq!([count(""), count("kept"), count("kept/rules")], [1, 1, ids.len()]);
    call(
        home.path(),
        "define_rules",
        json!({"decision": decision(json!({"id": "Z", "rules": [{"emit": {"y": 2}}]})), "replace": true}),
    );
    call(home.path(), "define_rules", json!({"remove": "z"}));
    assert_eq!(listed(home.path()), json!(ids[1..]));
    assert_eq!(call(home.path(), "evaluate_decision", json!({"decisionId": "Z", "input": {"x": 0}}))["data"]["y"], 2);
}

#[test]
fn a_broken_file_is_reported_and_never_overwritten() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("kept/rules");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("t.weighpoint.json"), "{broken").unwrap();
    fs::copy(fixture("dmn/parcel.dmn"), folder.join("parcel.dmn")).unwrap();
    call(home.path(), "define_rules", json!({"decision": decision(json!({}))}));
    assert_eq!(listed(home.path()), json!(["Parcel Service", "Surcharge", "t"]));
    assert_mentions(&call(home.path(), "list_decisions", json!({}))["notes"], "t.weighpoint.json was not loaded");
    assert_eq!(fs::read_to_string(folder.join("t.weighpoint.json")).unwrap(), "{broken");
    assert_mentions(
        &call(home.path(), "define_rules", json!({"remove": "Surcharge"}))["error"]["message"],
        "never rewritten",
    );
}

#[test]
fn of_several_processes_that_define_one_id_one_succeeds() {
    let home = tempfile::tempdir().unwrap();
    let define = || call(home.path(), "define_rules", json!({"decision": decision(json!({}))}))["status"] == "success";
    let successes =
        std::thread::scope(|scope| [(); 6].map(|()| scope.spawn(define)).map(|thread| thread.join().unwrap()));
    assert_eq!((successes.iter().filter(|succeeded| **succeeded).count(), listed(home.path())), (1, json!(["t"])));
}

#[test]
fn a_folder_that_cannot_be_written_is_an_error() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("kept"), "a file").unwrap();
    assert_eq!(
        call(home.path(), "define_rules", json!({"decision": decision(json!({}))}))["error"]["type"],
        "storage_failed"
    );
}

#[test]
fn check_and_test_fail_a_build_when_they_should() {
    let checked = run(&["rules", "check", PRICING, "dmn"], "");
    assert!(
        checked.status == 1 && checked.stdout.contains(r#"Example: {"seats":50,"region":"EU","charity":false}"#),
        "{}",
        checked.stdout
    );
    assert_eq!(run(&["rules", "check", "--rules", "dmn"], "").status, 0);
    assert_eq!(run(&["rules", "test", PRICING], "").status, 0);
    let changed = run(
        &["rules", "test", "-"],
        fs::read_to_string(fixture(PRICING)).unwrap().replace("\"list\": 12", "\"list\": 13"),
    );
    assert!(
        changed.status == 1 && changed.stdout.contains("Expected price 12, but got price 13"),
        "{}",
        changed.stdout
    );
    for nothing_to_check in [&["rules", "check"][..], &["rules", "test", "cases"], &["rules", "check", "absent.dmn"]] {
        assert_eq!(run(nothing_to_check, "").status, 1);
    }
}

#[test]
fn eval_gives_each_row_its_result() {
    let rows = "\u{feff}Name;Seats;region;charity\r\n=1+1;4;UK;no\r\n\r\nBig;1.250;US;No\r\nHole;50;EU;FALSE\r\n";
    let done = run(&["rules", "eval", PRICING], rows);
    let lines: Vec<&str> = done.stdout.lines().collect();
    assert_eq!(
        lines[..2],
        [
            "Name;Seats;region;charity;plan;price;status;rule;reason",
            "'=1+1;4;UK;no;Starter;12;OK;starter;4 seats pay the list price."
        ]
    );
    assert!(lines[2].contains("--decimal-mark") && lines[3].contains(";NO_MATCH;"));
    assert_eq!((done.status, done.stderr.trim()), (1, "3 rows, 1 OK, 1 NO_MATCH, 1 INVALID_INPUT"));
    let settled = run(&["rules", "eval", PRICING, "--decimal-mark", ","], rows);
    assert!(settled.status == 0 && settled.stdout.contains("Enterprise;7;OK"));
    assert!(run(&["rules", "eval", PRICING], "seets,region,charity\n").stderr.contains("Did you mean \"seets\"?"));
    let nested =
        run(&["rules", "eval", "Parcel Service", "--rules", "dmn"], "Parcel.Net Weight,Parcel.Zone\n1,Abroad\n");
    assert!(nested.stdout.contains("1,Abroad,Air,10.1,OK"), "{}", nested.stderr);
}

#[test]
fn eval_reads_every_usual_encoding_and_names_a_guessed_one() {
    // The first letter that tells the encoding comes after the sample that the separator is taken from.
    let filler = format!("{},4,UK,no\n", "x".repeat(1_000)).repeat(80);
    let names = ["£5", "Café", "naïve", "µs", "ÉTÉ", "Größe"].map(|name| format!("{name},4,UK,no\n"));
    let rows = format!("Name,seats,region,charity\n{filler}{}", names.concat());
    let eval = |bytes: &[u8]| run(&["rules", "eval", PRICING], bytes);
    let plain = eval(rows.as_bytes());
    assert_eq!(plain.stderr.trim(), "86 rows, 86 OK");
    let marked = format!("\u{feff}{rows}");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [marked.as_bytes(), &little, &little[2..], &big] {
        let done = eval(bytes);
        assert!(done.stdout == plain.stdout && done.stderr == plain.stderr, "{}", done.stderr);
    }
    let windows = eval(&encoding_rs::WINDOWS_1252.encode(&rows).0);
    assert!(windows.stdout == plain.stdout, "{}", windows.stderr);
    assert_eq!(windows.stderr.matches("note: The file is not UTF-8, so it was read as Windows-1252.").count(), 1);
}

#[test]
fn replacing_a_rule_set_keeps_its_title() {
    let home = tempfile::tempdir().unwrap();
    let document = |title| json!({"weighpoint": 1, "kind": "rules", "title": title, "model": decision(json!({}))});
    for title in ["Shipping fees", ""] {
        call(home.path(), "define_rules", json!({"decision": document(title), "replace": true}));
    }
    assert!(fs::read_to_string(home.path().join("kept/rules/t.weighpoint.json")).unwrap().contains("Shipping fees"));
}

#[test]
fn a_batch_of_one_column_is_csv_and_passes_on_warnings() {
    let home = tempfile::tempdir().unwrap();
    let profiled = json!({
        "profile": {"limit": 5},
        "profileSchema": {"type": "object", "properties": {"limit": {"type": "number", "default": 5}}},
        "rules": [{"emit": {"y": "profile.limit"}}],
    });
    call(home.path(), "define_rules", json!({"decision": decision(profiled)}));
    let profile = home.path().join("profile.json");
    fs::write(&profile, r#"{"limt": 9}"#).unwrap();
    let arguments = ["rules", "eval", "t", "-", "--rules", "~/kept/rules", "--profile", profile.to_str().unwrap()];
    let done = run_in(home.path(), &arguments, "x\n1\n2\n");
    assert!(done.stdout.starts_with("x,y,status"), "{}", done.stdout + &done.stderr);
    assert_eq!(done.stderr.matches("limt").count(), 1, "{}", done.stderr);
}
