//! Markov nodes.

use serde_json::{Value, json};

use crate::support::{assert_mentions, assert_near, assert_refused, each, example, float, succeed, text, with};

fn pump(more: Value) -> Value {
    let transitions =
        json!([{"to": "Broken", "probability": "wear", "payoff": -400}, {"to": "Running", "probability": "rest"}]);
    let states =
        json!([{"name": "Running", "start": 1, "payoff": 900, "transitions": transitions}, {"name": "Broken"}]);
    let node = with(json!({"type": "markov", "name": "Pump", "cycles": 3, "states": states}), more);
    json!({"tree": node, "variables": {"wear": 0.5}})
}

/// With the value at a pointer set, or added to its object.
fn changed(mut model: Value, path: &str, value: Value) -> Value {
    let (parent, key) = path.rsplit_once('/').unwrap();
    model.pointer_mut(parent).unwrap()[key] = value;
    model
}

fn analyze(model: &Value) -> Value {
    succeed("analyze_tree", model)
}

#[test]
fn a_transition_is_discounted_to_the_end_of_its_cycle_however_the_states_count() {
    // The shares running are 1, 1/2, 1/4 and 1/8, and v is 0.8.
    let (early, late) = (1.0 + 0.4 + 0.16, 0.4 + 0.16 + 0.064);
    for (counting, running) in [("start", early), ("end", late), ("half_cycle", (early + late) / 2.0)] {
        let result = analyze(&pump(json!({"discount_rate": "25%", "counting": counting})));
        assert_near(&result["expected_value"], 900.0 * running - 400.0 * late, 1e-9);
    }
}

#[test]
fn a_cohort_ends_a_path_as_a_sure_amount() {
    let cohort = pump(json!({"counting": "start"}))["tree"].take();
    let options = json!([{"name": "Keep", "payoff": -100, "then": cohort}, {"name": "Sell", "payoff": 1000}]);
    let utility = json!({"function": "exponential", "risk_tolerance": 10});
    let result = analyze(&json!({"options": options, "variables": {"wear": 0.5}, "utility": utility}));
    assert_eq!(
        result["markov"],
        json!([{"path": ["Keep"], "payoff": 1225, "states": [
            {"name": "Running", "time": 1.75, "final": 0.125}, {"name": "Broken", "time": 1.25, "final": 0.875},
        ]}])
    );
    assert_eq!(
        (&result["certainty_equivalent"], &result["risk_profile"]),
        (&json!(1125), &json!([{"payoff": 1125, "probability": 1}]))
    );
    assert!(!text(&result["explanation"]).contains("certain"));
}

#[test]
fn draws_that_never_vary_give_the_base_case() {
    let mut model = with(example("pump"), json!({"iterations": 100}));
    let fixed = |value: &str| json!(format!("discrete([{value}], [1])"));
    model["variables"] = with(
        model["variables"].take(),
        json!({
            "breakdown": fixed("14000"), "r": fixed("0.03"), "s": fixed("0.25"), "w": fixed("0.1"),
            "ageing": "if cycle * 0.1 <= 0.3 then w else 2 * w",
        }),
    );
    for (path, value) in [
        ("/discount_rate", "r"),
        ("/states/0/start", "rest"),
        ("/states/1/start", "s"),
        ("/states/1/transitions/1/probability", "ageing"),
        ("/states/1/transitions/1/payoff", "breakdown / cycle"),
    ] {
        model = changed(model, &format!("/tree/branches/0/then{path}"), json!(value));
    }
    let result = analyze(&model);
    for (drawn, exact) in
        result["simulation"]["strategies"].as_array().unwrap().iter().zip(result["first_choices"].as_array().unwrap())
    {
        assert_near(&drawn["mean"], float(&exact["value"]), 2e-6);
    }
}

#[test]
fn a_table_need_only_last_as_long_as_it_is_used() {
    let short = pump(json!({"cycles": 2}))["tree"].take();
    let long = changed(
        pump(json!({"cycles": 4})),
        "/tree/states/0/transitions/0/probability",
        json!("if cycle <= 2 then wear else 0"),
    );
    let options = json!([{"name": "Short", "then": short}, {"name": "Long", "then": long["tree"]}]);
    let result = analyze(&json!({"options": options, "variables": {"wear": "table[cycle]", "table": [0.5, 0.2]}}));
    assert_eq!(
        each(&result["markov"], "states")
            .as_array()
            .unwrap()
            .iter()
            .map(|states| float(&states[0]["final"]))
            .collect::<Vec<_>>(),
        [0.4, 0.4]
    );
    let too_long = with(pump(json!({})), json!({"variables": {"wear": "table[cycle]", "table": [0.5, 0.2]}}));
    assert_refused(
        &too_long,
        "invalid_expression",
        "/tree/states/0/transitions/0/probability",
        &["cycle 3", "Make the list longer"],
    );
}

#[test]
fn each_fault_of_a_cohort_is_placed() {
    let moves = "/tree/states/0/transitions";
    for (path, value, kind, at, words) in [
        (&*format!("{moves}/0/to"), json!("Brokn"), "unknown_name", "", "Did you mean \"Broken\"?"),
        (
            &format!("{moves}/1/probability"),
            json!("0.6 - 0.1 * cycle"),
            "invalid_probability",
            "",
            "cycle 2 add to 90%",
        ),
        ("/tree/states/0/start", json!(0.9), "invalid_probability", "", "start shares"),
        ("/tree/states/0/start", Value::Null, "invalid_probability", "", "a start of 1"),
        ("/tree/states/0/start", json!("cycle"), "invalid_input", "", "no cycle of its own"),
        ("/tree/states/0/payoff", json!("1 / (cycle - 2)"), "out_of_range", "", "cycle 2"),
        ("/tree/states/0/effect", json!(1), "missing_parameter", "/willingness_to_pay", "\"Running\""),
        (moves, json!({"Broken": 0.5}), "invalid_input", "", "not a list"),
        ("/tree/cycles", Value::Null, "missing_parameter", "", "cycles"),
        ("/tree/cycles", json!(0), "invalid_input", "", "0 cycles"),
        ("/tree/cycles", json!(2.5), "invalid_input", "", "whole number"),
        ("/tree/cycles", json!(5001), "too_large", "", "5,000 cycles"),
        ("/tree/counting", json!("middle"), "invalid_input", "", "half_cycle"),
        ("/tree/discount_rate", json!(-1), "invalid_input", "", "above -100%"),
        ("/tree/discount_rate", json!("1% * cycle"), "invalid_input", "", "no cycle of its own"),
        ("/tree/states", json!([]), "missing_parameter", "", "no states"),
        ("/tree/states", (0..101).map(|name| json!({"name": name})).collect(), "too_large", "", "100 states"),
        ("/tree/states/1/name", json!("Running"), "invalid_input", "", "Two states"),
        ("/tree/branches", json!([{"name": "Then"}]), "invalid_input", "", "ends its path"),
        ("/variables/cycle", json!(1), "invalid_input", "", "Rename"),
        ("/variables/wear", json!("beta(cycle, 2)"), "invalid_distribution", "", "\"cycle\""),
        (
            "/variables/wear",
            json!("normal(0.5, 0.3)"),
            "invalid_probability",
            &format!("{moves}/0/probability"),
            "In draw ",
        ),
    ] {
        assert_refused(&changed(pump(json!({})), path, value), kind, if at.is_empty() { path } else { at }, &[words]);
    }
    let options = json!([{"name": "Keep", "payoff": "wear", "then": pump(json!({}))["tree"]}]);
    let outside = json!({"options": options, "variables": {"wear": "0.1 * cycle"}});
    assert_refused(&outside, "invalid_input", "/options/0/payoff", &["through \"wear\""]);
}

#[test]
fn a_cohort_past_the_work_limit_is_refused_before_it_is_run() {
    let transitions: Value = (0..100).map(|to| json!({"to": to, "probability": "rest"})).collect();
    let states: Value =
        (0..100).map(|name| json!({"name": name, "start": "rest", "transitions": transitions})).collect();
    assert_refused(&pump(json!({"cycles": 5000, "states": states})), "too_large", "/tree/cycles", &["fewer cycles"]);
}

#[test]
fn a_slip_in_a_state_a_misplaced_rate_and_one_of_300_percent_are_warnings() {
    let slipped = changed(pump(json!({"discount_rate": 3})), "/tree/states/1/cost", json!(50));
    let result = analyze(&with(slipped, json!({"discount_rate": "5%"})));
    assert_eq!(
        each(&result["warnings"], "path"),
        json!(["/tree/states/1/cost", "/discount_rate", "/tree/discount_rate"])
    );
    assert_mentions(&result["warnings"][2]["message"], "is 300% a period");
}
