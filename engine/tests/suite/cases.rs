//! Runs every file in `tests/cases`, whose README gives the format.

use std::fs;
use std::path::Path;

use serde_json::Value;
use weighpoint::Session;

use crate::support::fractions::exact;
use crate::support::subset::difference;
use crate::support::{files_in, fixture, text};

pub fn cases_in(file: &Path) -> Vec<Value> {
    fs::read_to_string(file).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn session_for(case: &Value) -> Session {
    let mut session = Session::default();
    if let Some(log) = case["journal"].as_str() {
        session.stores.journal.extend(fs::read(fixture("cases").join(log)).unwrap());
    }
    session
}

pub fn steps_of(case: &Value) -> &[Value] {
    case["steps"].as_array().map_or(std::slice::from_ref(case), Vec::as_slice)
}

fn fault(case: &Value) -> Option<String> {
    let mut session = session_for(case);
    steps_of(case).iter().find_map(|step| {
        let reply = session.call(text(&step["tool"]), &step["arguments"].to_string());
        let mut mentions = step["mentions"].as_array().into_iter().flatten();
        if let Some(words) = mentions.find(|words| !reply.text.contains(text(words))) {
            return Some(format!("does not mention {words}"));
        }
        let expect = step.get("expect")?;
        if reply.is_error
            != step["is_error"].as_bool().unwrap_or(expect["status"] == "error" || expect["status"] == "failed")
        {
            return Some(format!("is_error is {}: {}", reply.is_error, reply.text));
        }
        difference(expect, &serde_json::from_str(&reply.text).unwrap(), exact(&case["tolerance"]).as_ref(), "")
    })
}

#[test]
fn every_case_passes() {
    let files = files_in("cases").into_iter().filter(|path| path.extension().unwrap() == "jsonl");
    let cases: Vec<Value> = files.flat_map(|file| cases_in(&file)).collect();
    let faults: Vec<String> =
        cases.iter().filter_map(|case| Some(format!("{}: {}", case["id"], fault(case)?))).collect();
    assert!(!cases.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_wrong_expectation_is_caught() {
    for expect in [r#"{"count": 0}"#, r#"{"absent": 1}"#, r#"{"notes": [""]}"#, r#"{"status": "error"}"#] {
        let case = format!(r#"{{"tool": "list_methods", "arguments": {{}}, "expect": {expect}}}"#);
        assert!(fault(&serde_json::from_str(&case).unwrap()).is_some(), "{expect}");
    }
}
