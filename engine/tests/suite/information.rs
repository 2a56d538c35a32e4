//! What it is worth to hear of a chance node.

use serde_json::{Value, json};

use crate::support::{assert_mentions, assert_near, assert_refused, each, example, float, succeed, with};

fn event(name: &str, chance: &str, payoffs: [i32; 2]) -> Value {
    let branches = json!([
        {"name": "Up", "probability": chance, "payoff": payoffs[0]},
        {"name": "Down", "probability": "rest", "payoff": payoffs[1]},
    ]);
    json!({"type": "chance", "name": name, "branches": branches})
}

fn bet(information: Value) -> Value {
    let options = json!([{"name": "Bet", "then": event("Market", "0.6", [100, -100])}, {"name": "Pass"}]);
    json!({"options": options, "information": information})
}

fn ask(model: &Value) -> Value {
    succeed("analyze_tree", model)["information"][0].take()
}

#[test]
fn a_later_choice_is_made_again_on_the_news() {
    // Told of a win we go to trial for 340,000, and otherwise settle for 160,000. Untold, trial is worth 184,000.
    let result = succeed("analyze_tree", &with(example("lawsuit"), json!({"information": [{"about": "Verdict"}]})));
    assert_eq!(result["information"][0]["value"], 84_000);
    assert_mentions(&result["explanation"], "Knowing \"Verdict\" is worth up to 84,000.");
}

#[test]
fn signals_may_take_the_rest_and_impossible_ones_are_left_out() {
    let signals = json!({
        "Good": {"Up": "4/5", "Down": "20%"}, "Never": {"Up": 0, "Down": 0}, "Bad": {"Up": "rest", "Down": "rest"},
    });
    assert_eq!(
        ask(&bet(json!([{"about": "Market", "signals": signals}]))),
        json!({
            "about": "Market", "value": 20, "perfect_value": 40,
            "signals": [
                {"signal": "Good", "probability": 0.56, "choice": "Bet"},
                {"signal": "Bad", "probability": 0.44, "choice": "Pass"},
            ],
        })
    );
}

#[test]
fn the_value_stays_positive_when_minimising_and_there_is_no_choice_under_a_chance() {
    assert_eq!(ask(&with(bet(json!([{"about": "Market"}])), json!({"objective": "minimize"})))["value"], 40);
    let asked = ask(&json!({"tree": event("Market", "1/3", [1, 0]), "information": [{"about": ["Market"]}]}));
    assert_eq!(
        (&asked["about"], &asked["value"], each(&asked["signals"], "choice")),
        (&json!(["Market"]), &json!(0), json!([null, null]))
    );
}

#[test]
fn under_a_utility_it_is_a_gain_in_certainty_equivalent() {
    let utility = json!({"utility": {"function": "exponential", "risk_tolerance": 100}});
    let asked = ask(&with(bet(json!([{"about": "Market"}])), utility));
    assert_near(&asked["value"], -100.0 * (0.6 * (-1f64).exp() + 0.4).ln(), 1e-6);
    assert_eq!(float(&asked["value"]), float(&asked["perfect_value"]));
}

#[test]
fn the_nodes_of_one_event_may_list_its_branches_in_any_order() {
    let mut turned = event("Market", "0.6", [-50, 80]);
    turned["branches"].as_array_mut().unwrap().reverse();
    let mut model = bet(json!([{"about": "Market"}]));
    model["options"][1]["then"] = turned;
    assert_eq!(ask(&model)["value"], 72);
}

#[test]
fn each_fault_of_a_question_is_placed() {
    let signals = |down: Value| json!({"Good": {"Up": 0.8, "Down": 0.3}, "Bad": with(json!({"Up": 0.2}), down)});
    for (item, kind, path, words) in [
        (json!({"about": "Markit"}), "unknown_name", "about", "Did you mean \"Market\"?"),
        (json!({}), "missing_parameter", "about", "chance node"),
        (json!({"about": ["Market", "Market"]}), "invalid_input", "about", "twice"),
        (
            json!({"about": "Market", "signals": signals(json!({"Down": 0.6}))}),
            "invalid_probability",
            "signals/Bad/Down",
            "add to 90%",
        ),
        (
            json!({"about": "Market", "signals": signals(json!({"Dwon": 0.7}))}),
            "unknown_name",
            "signals/Bad/Dwon",
            "\"Down\"",
        ),
    ] {
        assert_refused(&bet(json!([item])), kind, &format!("/information/0/{path}"), &[words]);
    }
    let mut differing = bet(json!([{"about": "Market"}]));
    differing["options"][1]["then"] = event("Market", "0.5", [1, 2]);
    assert_refused(
        &differing,
        "invalid_input",
        "/information/0/about",
        &["after \"Bet\" and after \"Pass\"", "probabilities"],
    );
    let mut twice = bet(json!([{"about": "Market"}]));
    twice["options"][0]["then"]["branches"][0]["then"] = event("Market", "0.6", [1, 2]);
    assert_refused(&twice, "invalid_input", "/information/0/about", &["twice on one path"]);
}
