//! Every ranking method, on the input that breaks other implementations.

use std::collections::BTreeMap;

use proptest::prelude::*;
use serde_json::{Value, json};
use weighpoint::unstable::kinds::matrix::methods::{METHODS, Method};

use crate::support::{assert_mentions, call, each, example, matrix, refuse, succeed, text, with};

/// Few distinct values, so that constant and all-zero columns, zero weights and identical options are common.
fn for_any_matrix() -> Vec<&'static Method> {
    METHODS.into_iter().filter(|method| !method.takes_a_price).collect()
}

fn degenerate() -> impl Strategy<Value = Value> {
    let values = prop::sample::select(vec![vec![0, 1], vec![1, 2, 4], vec![-2, 0, 3], vec![250_001, 250_002, 250_004]]);
    (1..4usize, values, prop::sample::select(vec![0, 0, -20, 17])).prop_flat_map(|(count, values, exponent)| {
        let cell = prop::sample::select(values).prop_map(move |value| format!("{value}e{exponent}"));
        let rows = prop::collection::vec(prop::collection::vec(cell, count), 2..6);
        (prop::collection::vec((0..3u8, any::<bool>()), count), rows).prop_map(|(criteria, rows)| {
            let mut arguments =
                matrix(&criteria.iter().map(|criterion| criterion.0.to_string()).collect::<Vec<_>>(), &rows);
            for (index, (_, is_cost)) in criteria.iter().enumerate() {
                arguments["criteria"][index]["direction"] = json!(if *is_cost { "cost" } else { "benefit" });
            }
            arguments
        })
    })
}

/// Each option's rank and score, or else the type of the error.
fn outcome(arguments: &Value) -> Result<BTreeMap<String, [Value; 2]>, Value> {
    let result = call("create_decision", arguments);
    let rows = result["ranking"].as_array().ok_or_else(|| result["error"]["type"].clone())?;
    Ok(rows.iter().map(|row| (text(&row["option"]).into(), [row["rank"].clone(), row["score"].clone()])).collect())
}

fn under(method: &str, arguments: Value) -> Value {
    with(arguments, json!({"method": method}))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_method_answers_the_same_in_any_order_of_options(arguments in degenerate(), turn in 1..5usize) {
        let mut shuffled = arguments.clone();
        let options = shuffled["options"].as_array_mut().unwrap();
        let count = options.len();
        options.rotate_left(turn % count);
        options[1..].reverse();
        for method in for_any_matrix() {
            let found = outcome(&under(method.name, arguments.clone()));
            prop_assert_eq!(&found, &outcome(&under(method.name, shuffled.clone())), "{}", method.name);
            let is_named = |kind: &Value| kind == "invalid_scores" || kind == "invalid_weight";
            prop_assert!(found.as_ref().err().is_none_or(is_named), "{}: {:?}", method.name, found);
        }
    }

    #[test]
    fn every_tool_takes_what_create_decision_takes(arguments in degenerate(), method in prop::sample::select(for_any_matrix())) {
        let arguments = under(method.name, arguments);
        let members = json!({"members": [{"name": "One"}, {"name": "Two"}], "aggregation": "borda"});
        let wanted = outcome(&arguments).err().unwrap_or_default();
        for (tool, more) in [
            ("score_options", json!({})),
            ("sensitivity_analysis", json!({"variation": 1, "steps": 3})),
            ("analyze_robustness", json!({"iterations": 50})),
            ("group_decision", members),
        ] {
            prop_assert_eq!(&call(tool, &with(arguments.clone(), more))["error"]["type"], &wanted, "{}", tool);
        }
    }
}

#[test]
fn every_method_names_its_variant_compares_two_and_draws_its_charts() {
    for method in for_any_matrix() {
        let arguments = under(method.name, matrix(&[3, 2, 2], &[[9, 2, 4], [3, 8, 5]]));
        let result = succeed("compare_two", &arguments);
        assert!(!text(&result["methodology"]["variant"]).is_empty(), "{}", method.name);
        assert_eq!(
            result["score_direction"],
            succeed("list_methods", &json!({}))["methods"][method.name]["score_direction"]
        );
        assert!(result["margin"].as_f64().is_none_or(|margin| margin >= 0.0), "{}", method.name);
        for chart in ["ranking", "heat_map", "head_to_head", "weights", "rank_acceptability", "method_agreement"] {
            succeed("render_chart", &json!({"document": arguments, "chart": chart, "format": "svg"}));
        }
    }
}

#[test]
fn the_winner_holds_up_to_each_break_even_and_no_further() {
    let mut checked = 0;
    for method in for_any_matrix() {
        let arguments = under(method.name, example("crm"));
        let result = succeed("sensitivity_analysis", &arguments);
        let is_alone_first = |criterion: usize, weight: f64| {
            let mut moved = arguments.clone();
            moved["criteria"][criterion]["weight"] = json!(format!("{weight:.7}"));
            let winner = succeed("create_decision", &moved)["winner"].take();
            winner["option"] == result["baseline_winner"] && winner["tie"] == false
        };
        for (criterion, found) in result["per_criterion"].as_array().unwrap().iter().enumerate() {
            for (side, step) in [("below", -2e-6), ("above", 2e-6)] {
                let weight = found["break_even"][side]["weight"].as_f64();
                let Some(weight) = weight.filter(|weight| *weight > 0.0 && result["baseline_winner_tie"] == false)
                else {
                    continue;
                };
                assert!(
                    is_alone_first(criterion, weight - step) && !is_alone_first(criterion, weight + step),
                    "{} {found}",
                    method.name
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 60, "{checked}");
}

#[test]
fn a_score_that_runs_down_says_so() {
    let result = succeed("create_decision", &under("spotis", matrix(&[2, 1], &[[1, 5], [5, 1]])));
    assert_mentions(&result["explanation"], "B leads A, 0.33 to 0.67 (lower is better), thanks to c1.");
}

#[test]
fn thresholds_compare_in_exact_decimals() {
    let mut arguments = under("promethee_ii", matrix(&["1"], &[["1.8"], ["1.5"]]));
    arguments["criteria"][0]["preference"] = json!({"function": "u_shape", "q": 0.3});
    assert_eq!(each(&succeed("create_decision", &arguments)["ranking"], "rank"), json!([1, 1]));
}

#[test]
fn the_kernel_merges_cycles_and_keeps_what_only_outsiders_outrank() {
    let settings =
        json!({"method": "electre_i", "method_options": {"concordance_threshold": 0.6, "discordance_threshold": 1}});
    let cycle = with(matrix(&[1, 1, 1], &[[3, 2, 1], [2, 1, 3], [1, 3, 2], [0, 0, 0]]), settings);
    assert_eq!(succeed("create_decision", &cycle)["kernel"], json!(["A", "B", "C"]));
    let settings = json!({"method": "electre_i", "method_options": {"discordance_threshold": 0.5}});
    let chain = succeed("create_decision", &with(matrix(&[3, 1], &[[3, 1], [2, 2], [1, 3]]), settings));
    assert_eq!((&chain["outranks"], &chain["kernel"]), (&json!([["A", "B"], ["B", "C"]]), &json!(["A", "C"])));
    assert_eq!(chain["ranking"][0]["score"], Value::Null);
}

#[test]
fn a_bad_setting_is_named_and_only_stops_the_method_that_reads_it() {
    for (method, settings, path) in [
        ("promethee_ii", json!({"preference": {"function": "linear", "q": 1}}), "/criteria/0/preference/p"),
        ("promethee_ii", json!({"preference": {"function": "gaussian", "s": 0}}), "/criteria/0/preference/s"),
        ("electre_iii", json!({"q": 2, "p": 1}), "/criteria/0/p"),
        ("electre_iii", json!({"p": 2, "veto": 2}), "/criteria/0/veto"),
        ("spotis", json!({"bounds": {"min": 2, "max": 9}}), "/scores/A/c1"),
    ] {
        let mut arguments = matrix(&[1, 1], &[[1, 2], [2, 1]]);
        arguments["criteria"][0] = with(arguments["criteria"][0].take(), settings);
        assert_mentions(&succeed("create_decision", &arguments)["notes"], "Weighted sum does not use");
        assert_eq!(refuse("create_decision", &under(method, arguments))["path"], path);
    }
    let arguments = with(matrix(&[1, 1], &[[1, 1], [2, 2]]), json!({"method": "vikor", "method_options": {"v": 2}}));
    assert_eq!(refuse("create_decision", &arguments)["path"], "/method_options/v");
    assert_mentions(
        &refuse("create_decision", &under("cocoso", matrix(&[1, 1], &[[1, 1], [2, 2]])))["message"],
        "\"A\" is worst",
    );
}
