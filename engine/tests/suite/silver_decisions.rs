//! Importing SilverDecisions files. The files here are our own, in its two layouts.

use serde_json::{Value, json};

use crate::support::{assert_mentions, assert_near, each, float, refuse, succeed, with};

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
        "code": "p = pickRandom(0.5, 0.6)\ngain = 10",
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
fn random_functions_keep_their_mean_and_spread() {
    for (call, mean, sd) in [
        ("random()", 0.5, 0.288_675),
        ("random(0.1, 0.9)", 0.5, 0.230_94),
        ("randomInt(1, 7)", 3.5, 1.707_825),
        ("2 Uniform(1, 4) + 1", 6.0, 1.732_051),
        ("Normal(3, 2) - Normal(3, 2)", 0.0, 2.828_427),
        ("LogNormal(0, 0.5)", 1.133_148, 0.603_901),
        ("Triangular(0, 6, 0)", 2.0, std::f64::consts::SQRT_2),
        ("Gamma(4, 2)", 8.0, 4.0),
        ("Exponential(3)", 3.0, 3.0),
        ("Erlang(4, 2)", 2.0, 1.0),
        ("Weibull(2, 3)", 2.658_681, 1.389_754),
        ("Pareto(12, 11)", 12.0, 1.095_445),
        ("Loglogistic(10, 2)", 2.033_281, 0.376_272),
        ("Trapezoidal(0, 4, 1, 3)", 2.0, 0.912_871),
        ("Bernoulli(0.2)", 0.2, 0.4),
        ("Binomial(100, 0.2)", 20.0, 4.0),
        ("Geometric(0.25)", 3.0, 3.464_102),
        ("Poisson(9)", 9.0, 3.0),
    ] {
        for file in [file(&format!("x = {call}"), "x"), file("", call)] {
            let drawn = solve(&file).0["simulation"]["strategies"][0].take();
            assert_near(&drawn["mean"], mean, 4.0 * float(&drawn["mean_se"]));
            assert_near(&drawn["sd"], sd, 0.06 * sd);
        }
    }
    assert_eq!(
        solve(&file("x = Triangular(1, 9, 2)", "x")).1["document"]["model"]["variables"],
        json!({"x": "triangular(1, 2, 9)"})
    );
}

#[test]
fn a_distribution_that_we_refuse_falls_back_on_its_saved_value() {
    let mut no_spread = file("x = Normal(4, 0)", "x");
    no_spread["data"]["expressionScope"] = json!({"x": 4});
    let (result, imported) = solve(&no_spread);
    assert_eq!(result["expected_value"], 4);
    assert_mentions(&imported["notes"], "fixed at its saved value");
}

#[test]
fn two_criteria_become_cost_and_effect_and_rank_as_they_did() {
    let pairs = [[1.0, 1.0], [4.0, 8.0], [9.0, 10.5], [6.0, -2.0]];
    let edges =
        pairs.iter().zip(0..).map(|(pair, name)| edge(&name.to_string(), "", json!(pair), None)).collect::<Value>();
    for (rule, signs) in
        [("min-max", [-1.0, 1.0]), ("max-min", [1.0, -1.0]), ("max-max", [1.0, 1.0]), ("min-min", [-1.0, -1.0])]
    {
        for (weight, value) in
            [(json!(1), 1.0), (json!("1/4"), 0.25), (json!(3), 3.0), (json!(0), 0.0), (json!("Infinity"), 1e9)]
        {
            let mut two = with(file("", "0"), json!({"rule": rule, "viewMode": "twoCriteria"}));
            two["data"]["trees"][0]["childEdges"] = edges.clone();
            two["data"]["defaultCriterion1Weight"] = weight;
            let combined = |nth: &usize| -> f64 { signs[0] * value * pairs[*nth][0] + signs[1] * pairs[*nth][1] };
            let best = (0..pairs.len()).max_by(|a, b| combined(a).total_cmp(&combined(b))).unwrap();
            let result = solve(&two).0;
            assert_eq!(result["policy"][0]["choice"], best.to_string(), "{rule} at {value}");
            assert!(result["cost_effectiveness"].is_array());
        }
    }
}

#[test]
fn what_cannot_be_represented_is_refused_by_name() {
    let mut short = file("", "1");
    short["data"]["trees"][0] =
        json!({"type": "chance", "name": "Demand", "childEdges": [edge("High", "0.6", json!(1), None)]});
    for (refused, named) in [
        (with(file("", "1"), json!({"rule": "maxi-min"})), "\"maxi-min\""),
        (file("f(x) = x + 1", "1"), "makes a function"),
        (
            file("q = random()\np = Normal(q, 1)", "p"),
            "Normal() in a way that is not supported, and has no saved value",
        ),
        (file("", "sin(1)"), "sin()"),
        (file("", "10 % 3"), "% 3"),
        (file("", "price"), "\"price\""),
        (short, "\"Demand\" add to 60%"),
    ] {
        assert_mentions(&refuse("import_document", &arguments(&refused))["message"], named);
    }
}
