//! Cost against effect.

use num_rational::Ratio;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{assert_mentions, assert_refused, each, example, succeed, text, with};

fn priced<T: serde::Serialize>(options: &[(T, T)], price: i32) -> Value {
    let option = |((cost, effect), nth): (&(T, T), usize)| json!({"name": nth, "cost": cost, "effect": effect});
    json!({"options": options.iter().zip(0..).map(option).collect::<Value>(), "willingness_to_pay": price})
}

fn table(model: &Value) -> Value {
    succeed("analyze_tree", model)["cost_effectiveness"].take()
}

/// Straight from the definitions, in fractions.
fn status(own: usize, options: &[(i64, i64)]) -> &'static str {
    let (place, (cost, effect)) = (|nth: usize| (options[nth].0, -options[nth].1, nth), options[own]);
    let mixes = options.iter().flat_map(|low| options.iter().map(move |high| (low, high)));
    let mut mixes = mixes.filter(|(low, high)| low.1 < effect && effect < high.1);
    if (0..options.len()).any(|other| place(other) < place(own) && options[other].1 >= effect) {
        "dominated"
    } else if mixes
        .any(|(low, high)| Ratio::new((effect - low.1) * (high.0 - low.0), high.1 - low.1) + low.0 < cost.into())
    {
        "extended_dominated"
    } else {
        "frontier"
    }
}

proptest! {
    #[test]
    fn statuses_are_as_defined_even_in_thirds(options in prop::collection::vec((-3..9i64, -2..7i64), 1..9)) {
        let in_thirds = options.iter().map(|(cost, effect)| (format!("{cost} / 3"), format!("{effect} / 7")));
        for row in table(&priced(&Vec::from_iter(in_thirds), 1)).as_array().unwrap() {
            prop_assert_eq!(&row["status"], status(text(&row["strategy"]).parse().unwrap(), &options));
        }
    }
}

#[test]
fn a_row_is_compared_with_the_one_before_it_on_the_frontier() {
    let rows = table(&priced(&[(300, 3), (0, 0), (250, 1), (100, 1), (200, 2), (100, 1)], 50));
    assert_eq!(each(&rows, "strategy"), json!(["1", "3", "5", "4", "2", "0"]));
    assert_eq!(each(&rows, "compared_with"), json!([null, "1", null, "3", null, "4"]));
    assert_eq!(each(&rows, "icer"), json!([null, 100, null, 100, null, 100]));
}

#[test]
fn the_verdict_says_at_what_price_the_choice_turns() {
    let explanation =
        |price: i32| succeed("analyze_tree", &priced(&[(0, 0), (100, 1), (400, 2)], price))["explanation"].take();
    assert_mentions(&explanation(50), "1 would cost 100 for each unit of effect gained, and you would pay 50.");
    assert_mentions(
        &explanation(200),
        "Over 0, 1 costs 100 for each unit of effect gained, and you would pay 200. 2 wins if you would pay 300",
    );
}

#[test]
fn the_usual_thresholds_run_to_twice_the_price_and_its_own_agrees_with_the_rest() {
    let drawn = succeed("analyze_tree", &example("treatments"))["simulation"].take();
    let (curve, own) = (&drawn["acceptability"], &drawn["acceptability"][10]);
    assert_eq!(each(curve, "willingness_to_pay"), (0..=20).map(|step| step * 3_000).collect::<Value>());
    assert_eq!((&own["best"], &own["evpi"]), (&drawn["best"], &drawn["evpi"]));
    assert_eq!(own["chance_best"]["New drug"], drawn["strategies"][1]["chance_best"]);
    assert_eq!((&curve[0]["best"], &curve[20]["best"]), (&json!("Usual drug"), &json!("New drug")));
}

#[test]
fn what_does_not_go_with_a_price_is_refused() {
    let model = with(priced(&[(10, 1)], 5), json!({"variables": {"x": "1 to 2"}}));
    for (more, kind, path) in [
        (json!({"objective": "minimize"}), "invalid_input", "/objective"),
        (json!({"options": [{"name": "A", "payoff": 1}]}), "invalid_input", "/options/0/payoff"),
        (json!({"willingness_to_pay": -1}), "invalid_input", "/willingness_to_pay"),
        (json!({"willingness_to_pay": "2 * x"}), "invalid_input", "/willingness_to_pay"),
        (json!({"willingness_to_pay": "1 to 2"}), "invalid_distribution", "/willingness_to_pay"),
        (json!({"thresholds": [1, -1]}), "invalid_input", "/thresholds/1"),
        (json!({"thresholds": vec![1; 102]}), "too_large", "/thresholds"),
    ] {
        assert_refused(&with(model.clone(), more), kind, path, &[]);
    }
}

#[test]
fn with_no_price_a_cost_is_still_a_warning_and_a_remark_is_still_ignored() {
    let result =
        succeed("analyze_tree", &json!({"options": [{"name": "A", "payoff": 5, "cost": 3, "effect": "Less noise"}]}));
    assert_eq!((&result["expected_value"], each(&result["warnings"], "path")), (&json!(5), json!(["/options/0/cost"])));
}
