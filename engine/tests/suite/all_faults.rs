//! One call reports all of a model's faults, and none that only follows from another.

use serde_json::{Value, json};

use crate::support::process::run;
use crate::support::rules::{decision, fields};
use crate::support::{matrix, node, refuse, text, with};

/// The path of every fault, in the order in which they are reported.
#[track_caller]
fn paths(tool: &str, arguments: &Value) -> Vec<String> {
    let error = refuse(tool, arguments);
    let others = error["others"].as_array().cloned().unwrap_or_default();
    for other in &others {
        assert_eq!(other.as_object().unwrap().keys().collect::<Vec<_>>(), ["type", "message", "hint", "path"]);
    }
    [error].iter().chain(&others).map(|fault| text(&fault["path"]).to_owned()).collect()
}

fn faulty_matrix() -> Value {
    json!({
        "options": ["A", "B", "A"],
        "criteria": [{"name": "x", "weight": -1, "direction": "sideways"}, {"weight": 1}, {"name": "y", "weight": 1}],
        "scores": {"A": {"x": "high", "y": "$5"}, "B": {"y": "€5"}},
        "method": "topsys",
    })
}

const OF_THE_MATRIX: [&str; 8] = [
    "/options/2",
    "/criteria/0/weight",
    "/criteria/0/direction",
    "/criteria/1/name",
    "/method",
    "/scores/A/x",
    "/scores/B/x",
    "/scores/B/y",
];

#[test]
fn a_matrix_has_them_all_in_a_tool_a_document_and_the_terminal() {
    assert_eq!(paths("create_decision", &faulty_matrix()), OF_THE_MATRIX);
    let moved = OF_THE_MATRIX.map(|path| format!("/document/model{path}"));
    assert_eq!(paths("render_chart", &json!({"document": faulty_matrix(), "format": "svg"})), moved);
    let done = run(&["solve", "-"], faulty_matrix().to_string());
    assert_eq!((done.status, done.stderr.matches("error: ").count(), done.stderr.matches("hint: ").count()), (1, 8, 8));
}

#[test]
fn one_cause_is_one_fault() {
    let sound = matrix(&[1, 1], &[[1, 2], [2, 1]]);
    let rows = json!([{"option": "A", "scores": {"c1": 1, "c2": 1}}, {"option": "b", "scores": {"c1": 1, "c2": 1}}]);
    for (change, path) in [
        (json!({"options": ["A", ""]}), "/options/1"),
        (json!({"options": ["A", 7], "scores": rows}), "/options/1"),
        (json!({"options": null}), "/options"),
        (json!({"criteria": null}), "/criteria"),
        (json!({"criteria": [{"name": "c1", "weight": 0}, {"name": "c2"}]}), "/criteria/1/weight"),
        (json!({"scores": rows}), "/scores/1"),
        (json!({"scores": {"A": {"c1": 1, "c2": 1}, "B": 5}}), "/scores/B"),
    ] {
        assert_eq!(paths("create_decision", &with(sound.clone(), change)), [path]);
    }
}

#[test]
fn twenty_others_are_listed_and_the_rest_are_counted() {
    let error = refuse("create_decision", &matrix(&["1"], &[["bad"]; 30]));
    assert_eq!((error["others"].as_array().unwrap().len(), &error["others_left_out"]), (20, &json!(9)));
    assert_eq!(refuse("create_decision", &matrix(&["1"], &[["bad"]; 500]))["others_left_out"], 79);
    assert!(run(&["solve", "-"], matrix(&["1"], &[["bad"]; 30]).to_string()).stderr.contains("at least 9 more faults"));
}

#[test]
fn each_member_has_their_own_and_a_shared_one_comes_once() {
    let members = json!([
        {"name": "Ann", "influence": -1, "weights": {"c9": 1}, "scores": {"Z": {"c1": 1}}},
        {"name": "Bo", "scores": {"A": {"c1": "bad"}}},
    ]);
    let expected = ["/members/0/influence", "/members/0/weights/c9", "/members/0/scores/Z", "/members/1/scores/A/c1"];
    assert_eq!(paths("group_decision", &with(matrix(&[1], &[[1], [2]]), json!({"members": members}))), expected);
    let members = json!({"members": [{"name": "Ann"}, {"name": "Bo"}]});
    assert_eq!(paths("group_decision", &with(matrix(&[-1], &[[1], [2]]), members)), ["/criteria/0/weight"]);
}

fn chance(a: Value, b: Value) -> Value {
    node("chance", json!([{"name": "Up", "probability": a}, {"name": "Down", "probability": b}]))
}

#[test]
fn a_tree_has_those_of_its_text_and_those_of_its_values() {
    let branches = json!([
        {"name": "A", "payoff": "cots", "then": chance(json!(0.5), json!(0.6))},
        {"name": "A", "payoff": "1 / broken", "then": chance(json!("broken"), json!(0.5))},
        {"name": "C", "then": chance(json!("1 +"), json!(0.5))},
        {"name": "D", "then": {"branches": [{"name": "Up", "probability": 1}, 7]}},
    ]);
    let model =
        json!({"tree": node("decision", branches), "variables": {"cost": 5, "broken": "2 *"}, "objective": "x"});
    let expected = [
        "/variables/broken",
        "/objective",
        "/tree/branches/0/payoff",
        "/tree/branches/1/name",
        "/tree/branches/2/then/branches/0/probability",
        "/tree/branches/3/then/type",
        "/tree/branches/3/then/branches/1",
        "/tree/branches/0/then/branches/1/probability",
    ];
    assert_eq!(paths("analyze_tree", &model), expected);

    let branches = json!([{"name": "A", "then": chance(json!(30), json!(70))}, {"name": "B", "then": chance(json!(0.1), json!(0.1))}]);
    let expected = [(0, 0), (0, 1), (1, 1)].map(|(a, b)| format!("/tree/branches/{a}/then/branches/{b}/probability"));
    assert_eq!(paths("analyze_tree", &json!({"tree": node("decision", branches)})), expected);
}

#[test]
fn a_payoff_table_has_them_all() {
    let model = json!({
        "options": ["A", "B", "B", "C"],
        "states": [{"name": "S", "probability": 0.5}, {"name": "T", "probability": 0.6}],
        "payoffs": {"A": {"S": "lots", "T": "1 / 0"}, "B": {"S": 1}, "C": 5},
        "signals": {"Hint": {"S": 1, "T": 2}},
        "hurwicz_alpha": 2,
    });
    let expected = [
        "/options/2",
        "/states/1/probability",
        "/payoffs/A/S",
        "/payoffs/A/T",
        "/payoffs/C",
        "/payoffs/B/T",
        "/signals/Hint/T",
        "/hurwicz_alpha",
    ];
    assert_eq!(paths("analyze_payoffs", &model), expected);
}

#[test]
fn a_rule_set_has_them_all_unless_its_schemas_hide_them() {
    let rules = json!([
        {"id": "a", "wen": {}, "when": {"x": ">", "z": "1"}, "emit": {"y": "nope"}},
        {"id": "a", "emit": {"y": 1}},
    ]);
    let mut set = decision(json!({"hitPolicy": "best", "rules": rules, "default": {"y": "1 +"}, "tests": [{}]}));
    let of_rules = ["rules/0/wen", "rules/0/when/x", "rules/0/when/z", "rules/0/emit/y", "rules/1/id", "default/y"];
    let under = |paths: &[&str]| paths.iter().map(|path| format!("/decision/{path}")).collect::<Vec<_>>();
    let rest = ["hitPolicy", "tests/0/expect"];
    assert_eq!(paths("define_rules", &json!({"decision": set})), under(&[&rest[..], &of_rules].concat()));
    set["inputSchema"] = fields(json!({"x": {"type": "nummer"}, "z": {"type": "text"}}));
    let of_schema = ["inputSchema/properties/x/type", "inputSchema/properties/z/type"];
    assert_eq!(paths("define_rules", &json!({"decision": set})), under(&[of_schema, rest].concat()));
}
