//! `analyze_tree`, beyond the cases.

use serde_json::{Value, json};

use crate::support::{assert_mentions, each, example, node, refuse, succeed, with};

fn coin(heads: impl Into<Value>, tails: impl Into<Value>) -> Value {
    node(
        "chance",
        json!([
            {"name": "Heads", "probability": "1/2", "payoff": heads.into()},
            {"name": "Tails", "probability": "rest", "payoff": tails.into()},
        ]),
    )
}

fn choice(payoffs: &[&str]) -> Value {
    node(
        "decision",
        payoffs.iter().zip('A'..).map(|(payoff, name)| json!({"name": name, "payoff": payoff})).collect::<Value>(),
    )
}

#[test]
fn utility_is_stable_at_any_ratio_of_payoff_to_tolerance() {
    // Far from the tolerance, the equivalent is the extreme outcome, give or take R ln 2.
    for (objective, tolerance, equivalent) in [
        ("maximize", "100", "-999930.685282"),
        ("maximize", "-100", "999930.685282"),
        ("minimize", "100", "999930.685282"),
        ("maximize", "1e-25", "-1000000"),
        // Near neutral, it is the mean less the variance over 2R.
        ("maximize", "1e12", "-0.5"),
        ("maximize", "1e17", "-0.000005"),
        ("maximize", "1e28", "0"),
    ] {
        let utility = json!({"function": "exponential", "risk_tolerance": tolerance});
        let result = succeed(
            "analyze_tree",
            &json!({"tree": coin(1_000_000, -1_000_000), "objective": objective, "utility": utility}),
        );
        assert_eq!(
            (result["certainty_equivalent"].to_string().as_str(), &result["expected_value_exact"]),
            (equivalent, &json!("0")),
            "{tolerance}"
        );
    }
}

#[test]
fn ties_name_every_best_branch() {
    let result = succeed("analyze_tree", &json!({"tree": choice(&["1/3 + 1/3 + 1/3", "0", "1"])}));
    assert_eq!((&result["policy"][0]["choice"], &result["policy"][0]["tied_with"]), (&json!("A"), &json!(["C"])));
    assert_mentions(&result["explanation"], "It is a tie between A and C.");
}

#[test]
fn every_switch_in_a_range_is_found_even_between_two_samples() {
    let arguments = json!({
        "tree": choice(&["0", "x - 501", "2 * x - 1003", "x * x / 100"]),
        "variables": {"x": 0},
        "ranges": {"x": {"low": 0, "high": 1000}},
    });
    let mut three = arguments.clone();
    three["tree"]["branches"].as_array_mut().unwrap().pop();
    let swing = &succeed("analyze_tree", &three)["sensitivity"][0];
    assert_eq!((&swing["switch_points"], each(&swing["switches"], "above")), (&json!([501, 502]), json!(["B", "C"])));
    let curved = with(arguments, json!({"tree": choice(&["3", "x * x"])}));
    assert_eq!(succeed("analyze_tree", &curved)["sensitivity"][0]["switch_points"], json!([1.732051]));
}

#[test]
fn default_ranges_are_narrowed_to_what_is_valid_and_ordered_by_swing() {
    let tree = node(
        "chance",
        json!([{"name": "Win", "probability": "p", "payoff": "twice"}, {"name": "Lose", "probability": "rest"}]),
    );
    let result = succeed(
        "analyze_tree",
        &json!({"tree": tree, "variables": {"p": 0.9, "twice": "2 * prize", "prize": 50, "idle": 0}}),
    );
    let swings = &result["sensitivity"];
    assert_eq!((each(swings, "variable"), each(swings, "high")), (json!(["prize", "p", "idle"]), json!([60, 1, 0])));
    assert_eq!(each(swings, "value_at_high"), json!([108, 100, 90]));
    assert_mentions(&result["notes"], "narrowed to 0.72 to 1");
    assert_mentions(&result["notes"], "Nothing uses \"idle\"");
}

#[test]
fn the_map_gives_the_best_first_choice_for_each_pair_of_values() {
    let arguments = json!({"tree": choice(&["x", "y"]), "variables": {"x": 10, "y": 10}, "map": {"x": "x", "y": "y"}});
    let map = &succeed("analyze_tree", &arguments)["map"];
    assert_eq!((&map["x"]["values"][0], &map["y"]["values"][20]), (&json!(8), &json!(12)));
    for (row, column) in (0..21).flat_map(|row| (0..21).map(move |column| (row, column))) {
        assert_eq!(map["best"][row][column], usize::from(row > column));
    }
}

#[test]
fn the_explanation_gives_the_plan_the_risk_and_the_nearest_switch() {
    assert_eq!(
        succeed("analyze_tree", &example("lawsuit"))["explanation"],
        "Go to trial first. Appeal on Lose. Worth 184,000, against 160,000 for Settle. The chance of a loss is 36%. \
         If award falls below 362,500, choose Settle instead."
    );
}

#[test]
fn errors_name_the_node_or_branch_and_point_at_it() {
    let after_go = |then: Value| json!({"tree": node("decision", json!([{"name": "Go", "then": then}]))});
    let chances = |first: &str, second: &str| {
        after_go(node("chance", json!([{"name": "Up", "probability": first}, {"name": "Down", "probability": second}])))
    };
    let at = "/tree/branches/0/then/branches";
    for (arguments, kind, said, path) in [
        (
            chances("75%", "50%"),
            "invalid_probability",
            "\"chance\" after \"Go\" add to 125%",
            format!("{at}/1/probability"),
        ),
        (chances("0.333", "0.666"), "invalid_probability", "99.9%", format!("{at}/1/probability")),
        (chances("30", "rest"), "invalid_probability", "\"Up\"", format!("{at}/0/probability")),
        (chances("", "rest"), "missing_parameter", "\"Up\"", format!("{at}/0/probability")),
        (after_go(coin("prize", 0)), "unknown_name", "\"Heads\"", format!("{at}/0/payoff")),
        (
            with(after_go(coin(0, "1 / x")), json!({"variables": {"x": 0}})),
            "out_of_range",
            "\"Tails\"",
            format!("{at}/1/payoff"),
        ),
        (after_go(node("chance", json!([]))), "missing_parameter", "no branches", at.into()),
        (
            after_go(node("decision", json!([{"name": "A"}, {"name": "A "}]))),
            "invalid_input",
            "Two branches",
            format!("{at}/1/name"),
        ),
        (
            json!({"tree": coin(0, 0), "variables": {"z": "a", "a": "b + 1", "b": "a"}}),
            "circular_variables",
            "\"a\" → \"b\" → \"a\"",
            "/variables/a".into(),
        ),
        (json!({"tree": coin(0, 0), "variables": {"a-b": 1}}), "invalid_input", "\"a-b\"", "/variables/a-b".into()),
        (json!({"tree": coin(0, 0), "ranges": {"x": {}}}), "unknown_name", "\"x\"", "/ranges/x".into()),
        (
            json!({"tree": coin(0, 0), "utility": {"risk_tolerance": 0}}),
            "invalid_input",
            "cannot be 0",
            "/utility/risk_tolerance".into(),
        ),
    ] {
        let error = refuse("analyze_tree", &arguments);
        assert_eq!((&error["type"], &error["path"]), (&json!(kind), &json!(path)), "{error}");
        assert_mentions(&error["message"], said);
    }
}

#[test]
fn trees_work_up_to_their_limits_and_no_further() {
    let deep = |depth| {
        json!({
            "tree": (0..depth).fold(Value::Null, |then, _| node("decision", json!([
                {"name": "On", "payoff": 1, "then": then},
            ]))),
        })
    };
    assert_eq!(succeed("analyze_tree", &deep(40))["expected_value"], 40);
    assert_eq!(refuse("analyze_tree", &deep(41))["type"], "too_large");

    let wide = |nodes: usize| {
        let branches: Value = (1..nodes).map(|index| json!({"name": index.to_string(), "payoff": "x"})).collect();
        json!({"tree": node("decision", branches), "variables": {"x": 1}})
    };
    assert_mentions(&succeed("analyze_tree", &wide(100_000))["notes"], "sensitivity analysis was left out");
    assert_eq!(refuse("analyze_tree", &with(wide(100_000), json!({"ranges": {"x": {}}})))["type"], "too_large");
    assert_mentions(&refuse("analyze_tree", &wide(100_001))["message"], "100,000 nodes");

    let chain: Value = (0..20_000)
        .map(|index| (format!("v{index}"), if index < 19_999 { format!("v{}", index + 1) } else { "0".into() }))
        .collect();
    succeed("analyze_tree", &json!({"tree": choice(&["v0"]), "variables": chain}));
}
