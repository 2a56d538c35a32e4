pub mod dmn;
pub mod fractions;
pub mod process;
pub mod rules;
pub mod scorecard;
pub mod sheets;
pub mod subset;

use std::path::PathBuf;

use serde_json::{Value, json};
use weighpoint::Session;

pub fn fixture(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", path].iter().collect()
}

/// In the order of their names.
pub fn files_in(folder: &str) -> Vec<PathBuf> {
    let mut files: Vec<_> = std::fs::read_dir(fixture(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

pub fn call(tool: &str, arguments: &Value) -> Value {
    serde_json::from_str(&Session::default().call(tool, &arguments.to_string()).text).unwrap()
}

#[track_caller]
pub fn succeed(tool: &str, arguments: &Value) -> Value {
    let result = call(tool, arguments);
    assert_eq!(result["status"], "success", "{}", result["error"]);
    result
}

/// The error, which must say what is wrong and what to do.
#[track_caller]
pub fn refuse(tool: &str, arguments: &Value) -> Value {
    let error = call(tool, arguments)["error"].take();
    assert!(!text(&error["message"]).is_empty() && !text(&error["hint"]).is_empty() && error["path"].is_string());
    error
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

/// One key of each item of a list.
pub fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[track_caller]
pub fn assert_mentions(value: &Value, words: &str) {
    let texts = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    assert!(texts.iter().any(|candidate| text(candidate).contains(words)), "{value} does not mention {words}");
}

/// `base` with these keys set.
pub fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

pub fn node(kind: &str, branches: impl Into<Value>) -> Value {
    json!({"type": kind, "name": kind, "branches": branches.into()})
}

/// A worked example's model.
pub fn example(id: &str) -> Value {
    example_document(id)["model"].take()
}

pub fn example_document(id: &str) -> Value {
    let example = weighpoint::unstable::examples::EXAMPLES.iter().find(|example| example.id == id).unwrap();
    json!(example.document().unwrap())
}

/// The worked example that has a panel.
pub fn tender() -> weighpoint::unstable::document::Document {
    weighpoint::unstable::examples::EXAMPLES.iter().find(|example| example.id == "tender").unwrap().document().unwrap()
}

/// Options A, B, … scored on benefit criteria c1, c2, ….
pub fn matrix<T: Into<Value> + Clone>(weights: &[T], rows: &[impl AsRef<[T]>]) -> Value {
    let name = |index: usize| if index < 26 { char::from(b'A' + index as u8).to_string() } else { format!("o{index}") };
    let cells =
        |row: &[T]| row.iter().zip(1..).map(|(value, column)| (format!("c{column}"), value.clone())).collect::<Value>();
    let criterion =
        |(weight, column): (&T, usize)| json!({"name": format!("c{column}"), "weight": weight.clone().into()});
    json!({
        "options": (0..rows.len()).map(name).collect::<Value>(),
        "criteria": weights.iter().zip(1..).map(criterion).collect::<Value>(),
        "scores": rows.iter().enumerate().map(|(index, row)| (name(index), cells(row.as_ref()))).collect::<Value>(),
    })
}

#[track_caller]
pub fn float(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[track_caller]
pub fn assert_near(value: &Value, expected: f64, tolerance: f64) {
    assert!((float(value) - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

/// Options A, B, … with these payoffs.
pub fn estimate(payoffs: &[&str], variables: Value) -> Value {
    let option = |(payoff, name): (&&str, char)| json!({"name": name, "payoff": payoff});
    json!({"options": payoffs.iter().zip('A'..).map(option).collect::<Value>(), "variables": variables})
}

/// A tree's model must be refused with this type of error, at this path, and with these words in it.
#[track_caller]
pub fn assert_refused(model: &Value, kind: &str, path: &str, words: &[&str]) {
    let error = refuse("analyze_tree", model);
    assert_eq!((text(&error["type"]), text(&error["path"])), (kind, path), "{error}");
    let said = json!([error["message"], error["hint"]]);
    words.iter().for_each(|words| assert_mentions(&said, words));
}
