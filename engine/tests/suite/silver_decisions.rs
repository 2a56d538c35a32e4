//! Importing SilverDecisions files. The files here are our own, in its two layouts.

use serde_json::{Value, json};

use crate::support::{assert_mentions, each, refuse, succeed, with};

fn edge(name: &str, probability: &str, payoff: Value, child: Option<Value>) -> Value {
    json!({
        "name": name,
        "probability": probability,
        "payoff": payoff,
        "childNode": child.unwrap_or(json!({"type": "terminal", "childEdges": []})),
    })
}

fn file(code: &str, payoff: &str) -> Value {
    let tree = json!({"type": "decision", "name": "Pick", "childEdges": [edge("Only", "", json!([payoff, 0]), None)]});
    json!({
        "SilverDecisions": "1.2.1",
        "title": "Bakery",
        "rule": "expected-value-maximization",
        "data": {"code": code, "trees": [tree]},
    })
}

fn arguments(file: &Value) -> Value {
    json!({"text": file.to_string()})
}

fn solve(file: &Value) -> (Value, Value) {
    let imported = succeed("import_document", &arguments(file));
    (succeed("analyze_tree", &imported["document"]["model"]), imported)
}

#[test]
fn formulas_keep_their_meaning() {
    for (formula, value) in [
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2^-1", "0.5"),
        ("2p + 3(p + 1)", "23"),
        ("1/2p", "2"),
        ("p/2p", "0.5"),
        ("41% # a comment", "0.41"),
        ("pow(p, 2) - ceil(0.5) + max(1, -p)", "16"),
        ("twice", "8"),
    ] {
        assert_eq!(
            solve(&file("p = 2\np = p * 2 # again\ntwice = 2p", formula)).0["expected_value_exact"],
            value,
            "{formula}"
        );
    }
}

#[test]
fn the_old_layout_with_shadowed_and_random_variables_is_read_and_its_changes_noted() {
    let oven = |code: &str| {
        let edges = [edge("", "p", json!("gain"), None), edge("", "#", json!(0), None), edge("", "#", json!(-4), None)];
        Some(json!({"type": "chance", "code": code, "childEdges": edges}))
    };
    let tree = json!({
        "type": "decision",
        "childEdges": [
            edge("Big\noven", "", json!(-1), oven("gain = gain * 3")),
            edge("Big oven", "", json!(0), oven("")),
        ],
    });
    let old = json!({
        "SilverDecisions": "0.5.0",
        "code": "p = Uniform(0, 1)\ngain = 10",
        "expressionScope": {"p": 0.5},
        "trees": [tree, tree],
        "texts": [{"value": "Draft"}],
    });
    let (result, imported) = solve(&old);
    assert_eq!(
        (each(&result["first_choices"], "choice"), each(&result["first_choices"], "value")),
        (json!(["Big oven", "Big oven (2)"]), json!([13, 4]))
    );
    assert_eq!(imported["document"]["notes"], "Draft");
    for words in ["Only the first", "fixed at its saved value, 0.5", "\"gain_2\"", "Named 7 branches"] {
        assert_mentions(&imported["notes"], words);
    }
    assert_eq!(solve(&with(old, json!({"rule": "expected-value-minimization"}))).0["expected_value"], 4);
}

#[test]
fn the_payoff_on_show_is_the_one_read() {
    let mut second = with(file("", "5"), json!({"viewMode": "criterion2"}));
    second["data"]["trees"][0]["childEdges"][0]["payoff"][1] = json!("7");
    let (result, imported) = solve(&second);
    assert_eq!(result["expected_value"], 7);
    assert_mentions(&imported["notes"], "Only payoff 2");
}

#[test]
fn what_cannot_be_represented_is_refused_by_name() {
    let mut short = file("", "1");
    short["data"]["trees"][0] =
        json!({"type": "chance", "name": "Demand", "childEdges": [edge("High", "0.6", json!(1), None)]});
    for (refused, named) in [
        (with(file("", "1"), json!({"rule": "maxi-min"})), "\"maxi-min\""),
        (with(file("", "1"), json!({"rule": "min-max"})), "two criteria"),
        (file("f(x) = x + 1", "1"), "makes a function"),
        (file("p = Normal(0, 1)", "p"), "Normal(), and has no saved value"),
        (file("", "sin(1)"), "sin()"),
        (file("", "10 % 3"), "% 3"),
        (file("", "price"), "\"price\""),
        (short, "\"Demand\" add to 60%"),
    ] {
        assert_mentions(&refuse("import_document", &arguments(&refused))["message"], named);
    }
}
