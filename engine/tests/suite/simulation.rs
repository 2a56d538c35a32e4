//! Drawing a tree's variables, and what is said of the draws.

use std::cell::Cell;

use serde_json::{Value, json};
use weighpoint::unstable::base::error::ErrorKind;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::{Document, Kind};

use crate::support::{assert_mentions, assert_near, each, estimate, example, float, node, succeed, text, with};

fn analyze(model: &Value) -> Value {
    succeed("analyze_tree", model)
}

fn simulate(model: &Value) -> Value {
    analyze(model)["simulation"].take()
}

/// A variable that is drawn, and always has this value.
fn certain(value: &str) -> String {
    format!("discrete([{value}], [1])")
}

#[test]
fn a_formula_gives_in_floats_what_it_gives_in_decimals() {
    let variables = json!({
        "x": certain("2.5"), "y": certain("-3.5"), "n": certain("2"), "r": certain("0.08"), "zero": certain("0"),
        "fixed": [10, 20, 30], "mixed": ["x", "y * 2", 7], "grid": "[[1, 2], [x, 4]]",
    });
    for formula in [
        "x + y - n * x / 4",
        "-x ^ 2 + y ^ 3 + x ^ n + x ^ -2 + x ^ 0.5 + n ^ 13 + zero ^ 0",
        "abs(y) + exp(x) + log(x) + sqrt(x)",
        "min(x, y, 1) + 10 * max(mixed) + sum(mixed) + product(x, y) + mean(mixed)",
        "median(mixed) + 10 * median(x, y, 9, 1) + count(mixed)",
        "floor(y) + 10 * ceiling(y) + 100 * round(y) + 1000 * round(x)",
        "decimal(x, 0) + 10 * decimal(y, 0) + 100 * round half down(y) + 1000 * round up(y) + round down(y)",
        "round(x / 3, 2) + floor(x * 123, -1) + modulo(y, 2) + 10 * modulo(x, -2)",
        "if x > 2 and not(y >= 0) or n = 7 then 1 else 2",
        "if zero != 0 and 1 / zero > 1 then 1 else if zero = 0 then 3 else 1 / zero",
        "if x in [2..3] and y between -4 and -3 and n in (1, 2) and n in < 3 then 1 else 0",
        "if even(n) and odd(n + 1) and all([x > 0, y < 0]) and any(x < 0, n <= 2) then 1 else 0",
        "if list contains(fixed, n * 10) and (x > 0) = true then 1 else 0",
        "fixed[n] + 100 * mixed[-n] + mixed[1] + grid[n][1]",
        "sum(if x > 0 then mixed else fixed) + sum(flatten(grid))",
        "append(mixed, x)[4] + concatenate(fixed, mixed)[5] + reverse(mixed)[3] + sum(sublist(mixed, 2, 1))",
        "if r + 0.22 <= 0.3 and r * 3 = 0.24 and r * 7 - 0.56 >= 0 and not(r * 7 > 0.56) then 1 else 0",
        "ceiling(n * 50 * 1.1) + floor((r + 0.21) * 100) + round(r * 12.5 + 0.005, 2) + modulo(r * 7, 0.07)",
        "get or else(mixed[9], x) + {a: 2}.a",
        "npv(r, [-1000, x * 100, 400]) + npv(10%, mixed)",
        "annuity(20, r, 4) + annuity(x, r, 7.5, 2%) + annuity(100, r, 10, r)",
        "annuity(1, zero, n) + annuity(5, r, zero) + annuity(3, r, 1) + annuity(3, r, 4.5, r) + annuity(3, r, 5, -1)",
    ] {
        let result = analyze(&with(estimate(&[formula], variables.clone()), json!({"iterations": 100})));
        let drawn = &result["simulation"]["strategies"][0];
        assert_eq!((formula, &drawn["mean"], &drawn["sd"]), (formula, &result["expected_value"], &json!(0)));
    }
}

#[test]
fn a_variable_keeps_its_draws_whatever_else_the_model_has() {
    let own = |model: Value| simulate(&with(model, json!({"iterations": 500})))["variables"]["cost"].take();
    let alone = own(estimate(&["cost"], json!({"cost": "pert(1, 2, 7)"})));
    let others = json!({"a": "normal(0, 1)", "cost": "pert(1, 2, 7)", "b": "gamma(2, 1)"});
    let correlations = json!({"correlations": [{"between": ["a", "b"], "rank": 0.5}]});
    assert_eq!(own(with(estimate(&["a", "cost + b"], others), correlations)), alone);
    assert_ne!(own(with(estimate(&["cost"], json!({"cost": "pert(1, 2, 7)"})), json!({"seed": 1}))), alone);
}

#[test]
fn strategies_come_in_document_order_with_earlier_decisions_changing_slowest() {
    let choice = |names: [&str; 2]| node("decision", names.map(|name| json!({"name": name, "payoff": "x"})).to_vec());
    let chance = node(
        "chance",
        json!([
            {"name": "Up", "probability": 0.5, "then": choice(["a", "b"])},
            {"name": "Down", "probability": 0.5, "then": choice(["c", "d"])},
        ]),
    );
    let tree = node("decision", json!([{"name": "Test", "then": chance}, {"name": "Stop"}]));
    let names = |tree: Value| {
        each(&simulate(&json!({"tree": tree, "variables": {"x": "1 to 2"}, "iterations": 100}))["strategies"], "name")
    };
    assert_eq!(names(tree), json!(["Test / a / c", "Test / a / d", "Test / b / c", "Test / b / d", "Stop"]));
    assert_eq!(names(node("chance", json!([{"name": "Only", "probability": 1, "payoff": "x"}]))), json!(["chance"]));
}

#[test]
fn strategies_that_tie_share_the_draw_and_the_first_is_best() {
    let result = analyze(&estimate(&["x / 3 * 3 - 9", "x * 0.1 * 10", "x"], json!({"x": "10 to 50"})));
    assert_eq!(each(&result["simulation"]["strategies"], "chance_best"), json!([0, 0.5, 0.5]));
    assert_eq!((&result["simulation"]["best"], &result["simulation"]["evpi"]), (&json!("B"), &json!(0)));
    assert_mentions(&result["explanation"], "It is a tie between B and C.");
}

#[test]
fn when_minimising_the_lowest_is_best_and_information_is_worth_as_much() {
    let variables = json!({"a": "normal(10, 3)", "b": "normal(11, 1)"});
    let gains = simulate(&estimate(&["-a", "-b"], variables.clone()));
    let costs = simulate(&with(estimate(&["a", "b"], variables), json!({"objective": "minimize"})));
    for key in ["best", "evpi", "evppi"] {
        assert_eq!(costs[key], gains[key], "{key}");
    }
    assert_eq!(each(&costs["strategies"], "chance_best"), each(&gains["strategies"], "chance_best"));
    assert!(float(&costs["evpi"]) > 0.5 && float(&costs["strategies"][0]["mean"]) > 9.0 && costs["best"] == "A");
}

#[test]
fn a_certainty_equivalent_is_over_draws_and_chances_together() {
    // A normal gain loses variance / 2R. An even chance of 0 or 40 is worth -R ln((1 + exp(-40 / R)) / 2).
    for (tolerance, objective, sign) in [(20.0, "maximize", 1.0), (-20.0, "maximize", 1.0), (20.0, "minimize", -1.0f64)]
    {
        let coin = node(
            "chance",
            json!([{"name": "Heads", "probability": 0.5, "payoff": 40}, {"name": "Tails", "probability": "rest"}]),
        );
        let options = json!([{"name": "Risky", "payoff": "x", "then": coin}, {"name": "Safe", "payoff": 25}]);
        let utility = json!({"function": "exponential", "risk_tolerance": tolerance});
        let model = json!({"options": options, "variables": {"x": "normal(10, 8)"}, "utility": utility});
        let drawn = simulate(&with(model, json!({"iterations": 50_000, "objective": objective})));
        let scale = sign * tolerance;
        let expected = 10.0 - 64.0 / (2.0 * scale) - scale * ((1.0 + (-40.0 / scale).exp()) / 2.0).ln();
        assert_near(&drawn["strategies"][0]["certainty_equivalent"], expected, 0.15);
        assert_near(&drawn["strategies"][0]["mean"], 30.0, 0.15);
        assert_eq!(drawn["strategies"][1]["certainty_equivalent"], 25);
        assert_eq!(drawn["best"], if scale < 0.0 && sign > 0.0 { "Risky" } else { "Safe" });
    }
}

#[test]
fn an_outcome_that_cannot_happen_does_not_frighten_the_cautious() {
    let chances = [("0.1", "x"), ("0.2", "x"), ("0.7", "x"), ("rest", "-1e9")];
    let branches = chances
        .iter()
        .zip(1..)
        .map(|((chance, payoff), name)| json!({"name": name, "probability": chance, "payoff": payoff}));
    let utility = json!({"function": "exponential", "risk_tolerance": 1});
    let tree = node("chance", branches.collect::<Value>());
    let model = json!({"tree": tree, "variables": {"x": certain("5")}, "utility": utility});
    assert_eq!(simulate(&model)["strategies"][0]["certainty_equivalent"], 5);
}

#[test]
fn a_discrete_variable_has_a_group_for_each_value() {
    let drawn =
        simulate(&estimate(&["0", "x"], json!({"x": "discrete([-10, 1000], [0.995, 0.005])", "idle": "0 to 1"})));
    assert_eq!(drawn["evppi"]["x"]["value"], drawn["evpi"]);
    assert_eq!(Vec::from_iter(drawn["evppi"].as_object().unwrap().keys()), ["x", "idle"]);
}

#[test]
fn a_guess_is_moved_from_its_5th_to_its_95th_percentile_and_a_list_stays_put() {
    let variables = json!({
        "a": "10 to 50", "b": "normal(3, 2)", "c": "uniform(0, 20)", "d": "triangular(0, 0, 10)", "e": "beta(1, 3)",
        "f": "gamma(1, top)", "g": "discrete([1, 2, 9], [0.05, 0.9, 0.05])", "top": 10,
        "p": "dirichlet([1, 1])", "list": [1, 2],
    });
    let model = estimate(&["a + b + c + d + e + f + g + p[1] + list[2]"], variables);
    let result = analyze(&with(model, json!({"iterations": 0})));
    let swings = result["sensitivity"].as_array().unwrap();
    assert!(result.get("simulation").is_none() && swings.len() == 8);
    for (name, low, high) in [
        ("a", 10.0, 50.0),
        ("b", -0.289_707_253_9, 6.289_707_253_9),
        ("c", 1.0, 19.0),
        ("d", 10.0 - 95f64.sqrt(), 10.0 - 5f64.sqrt()),
        ("e", 1.0 - 0.95f64.cbrt(), 1.0 - 0.05f64.cbrt()),
        ("f", -10.0 * 0.95f64.ln(), -10.0 * 0.05f64.ln()),
        ("g", 1.0, 2.0),
        ("top", 8.0, 12.0),
    ] {
        let swing = swings.iter().find(|swing| swing["variable"] == name).unwrap();
        assert_near(&swing["low"], low, 1e-9);
        assert_near(&swing["high"], high, 1e-9);
        assert_near(&swing["value_at_high"], float(&swing["value_at_low"]) + high - low, 2e-6);
    }
}

#[test]
fn the_verdict_uses_labels_and_the_unit_and_no_more_digits_than_it_has() {
    let explanation = analyze(&example("build-or-buy"))["explanation"].take();
    assert_eq!(
        explanation,
        "Buy is best in 77% of cases. Finding out the licence fee is worth up to $2,000. Buy costs $110,900 on \
         average, against $135,200 for Build; 9 times in 10 it is from $77,600 to $153,000. If the licence fee rises \
         above $114,760, choose Build instead."
    );
}

#[test]
fn the_draws_have_the_last_word_everywhere() {
    // At its average of 25 the demand fills the large plant. Over the draws it often does not.
    let model = estimate(&["min(demand, 25) * 10 - 100", "140"], json!({"demand": "uniform(0, 50)"}));
    let result = analyze(&model);
    assert_eq!((&result["policy"][0]["choice"], &result["simulation"]["best"]), (&json!("A"), &json!("B")));
    assert_mentions(
        &result["explanation"],
        "Choose B, which does best on average, though it is best in 48% of cases and A in 52%.",
    );
    assert_mentions(&result["explanation"], "The base case disagrees: with every guess at its average, A would win.");
    let decided = succeed("decide", &json!({"document": model}));
    assert_eq!((&decided["choice"], each(&decided["ranking"], "option")), (&json!(["B"]), json!(["B", "A"])));
    assert!(!decided.to_string().contains("choose B instead"), "{decided}");
}

#[test]
fn a_lead_within_the_noise_is_called_that() {
    let explanation = |lead: &str| analyze(&estimate(&["x", lead], json!({"x": "normal(0, 1)"})))["explanation"].take();
    assert_mentions(&explanation("0"), "under two standard errors");
    assert!(!text(&explanation("0.1")).contains("standard errors"));
}

#[test]
fn guesses_are_read_as_people_type_them() {
    let range = |guess: &str| {
        let model =
            with(estimate(&["x"], json!({"x": guess, "time to market": 4, "to do": 9})), json!({"iterations": 0}));
        let result = analyze(&model);
        let swing = result["sensitivity"].as_array().unwrap().iter().find(|swing| swing["variable"] == "x").unwrap();
        (
            [float(&swing["low"]), float(&swing["high"])],
            each(&result.get("warnings").cloned().unwrap_or(json!([])), "type"),
        )
    };
    for (guess, ends) in [
        ("60,000 to 130,000", [60e3, 130e3]),
        ("$60k to $1.3M", [60e3, 1.3e6]),
        ("$10 to 50", [10.0, 50.0]),
        ("10 € to 50 €", [10.0, 50.0]),
        ("500 to 2k", [500.0, 2e3]),
        ("5% to 10%", [0.05, 0.1]),
        ("-50 to -10", [-50.0, -10.0]),
        ("1 + 1 to 2 * 3", [2.0, 6.0]),
        ("time to market to to do", [4.0, 9.0]),
        ("Uniform(0, 100)", [5.0, 95.0]),
    ] {
        assert_eq!(range(guess), (ends, json!([])), "{guess}");
    }
}

#[test]
fn a_figure_that_was_probably_meant_otherwise_is_a_warning() {
    let warnings = |payoff: &str, x: &str| {
        let result = analyze(&with(estimate(&[payoff], json!({"x": x})), json!({"iterations": 0})));
        result.get("warnings").map_or(json!([]), |warnings| each(warnings, "type"))
    };
    let of_variables = [
        "60 to 130k",
        "-5 to 10%",
        "pert(60, 90, 130k)",
        "uniform(60,130k)",
        "10-50",
        "$10k - $50k",
        "normal(100, 10%)",
    ];
    let of_payoffs =
        ["10-50", "npv(8, [-9, 5])", "npv(x, [1])", "annuity(100, 5, 10)", "sum([-1,500, 900])", "min(x, 1,500)"];
    for (payoff, x) in of_variables.map(|x| ("x", x)).into_iter().chain(of_payoffs.map(|payoff| (payoff, "8"))) {
        assert_eq!(warnings(payoff, x), json!(["doubtful_figure"]), "{payoff} with {x}");
    }
    let of_variables = [
        "0 to 130k",
        "0 to 10%",
        "-0.05 to 10%",
        "pert(60k, 90k, 130k)",
        "50 - 10",
        "normal(5%, 1%)",
        "lognormal(3, 10%)",
    ];
    let of_payoffs =
        ["10 - 50", "npv(8%, [100,200,300])", "npv(x / 100, [1])", "annuity(x, 5%, 10)", "max($1,500, x) + 1,500"];
    for (payoff, x) in of_variables.map(|x| ("x", x)).into_iter().chain(of_payoffs.map(|payoff| (payoff, "8"))) {
        assert_eq!(warnings(payoff, x), json!([]), "{payoff} with {x}");
    }
}

#[test]
fn draws_that_miss_what_matters_are_a_warning() {
    let cautious = |tolerance: i32| json!({"utility": {"function": "exponential", "risk_tolerance": tolerance}});
    let paths = |x: &str, more: Value| {
        let model = with(estimate(&["x", "-500"], json!({"x": x})), more);
        let (result, decided) = (analyze(&model), succeed("decide", &json!({"document": model})));
        let own = result.get("warnings").cloned().unwrap_or(json!([]));
        assert_eq!(own, decided["warnings"]);
        each(&own, "path")
    };
    assert_eq!(paths("discrete([0, -1e8], [0.99999, 0.00001])", json!({})), json!(["/variables/x"]));
    assert_eq!(paths("lognormal(0, 7)", json!({})), json!(["/variables/x"]));
    assert_eq!(paths("normal(0, 100)", cautious(5)), json!(["/utility"]));
    for (x, more) in
        [("discrete([0, -1e3], [0.99, 0.01])", json!({})), ("1 to 1000", json!({})), ("normal(0, 100)", cautious(100))]
    {
        assert_eq!(paths(x, more), json!([]), "{x}");
    }
}

#[test]
fn the_risk_in_chance_nodes_is_still_told() {
    let branches = json!([{"name": "Win", "probability": 0.5, "payoff": "x"}, {"name": "Lose", "probability": 0.5, "payoff": -100}]);
    let options = json!([{"name": "Trial", "then": node("chance", branches)}, {"name": "Settle", "payoff": 10}]);
    let result =
        analyze(&json!({"options": options, "variables": {"x": "200 to 300"}, "information": [{"about": "chance"}]}));
    for words in [
        "Trial is the best bet in all 10,000 draws of the guesses.",
        "With every guess at its average, the chance of a loss is 50%.",
        "With every guess at its average, knowing \"chance\" is worth up to 55.",
    ] {
        assert_mentions(&result["explanation"], words);
    }
}

#[test]
fn a_sketch_makes_no_draws_and_the_draws_tell_progress_and_can_be_cancelled() {
    let document = Document::new(Kind::Tree, "", example("build-or-buy").as_object().unwrap().clone());
    assert!(document.sketch(Work::LIVE, &mut Notes::default()).unwrap().awaits_draws());
    assert!(!document.solve(Work::LIVE, &mut Notes::default()).unwrap().awaits_draws());
    let done = Cell::new(0.0);
    let (progress, is_cancelled) = (|fraction| done.set(fraction), || done.get() > 0.2);
    let stopped = document.solve(Work::LIVE.watched(&progress, &is_cancelled), &mut Notes::default());
    assert_eq!(stopped.err().map(|error| error.kind), Some(ErrorKind::Cancelled));
    assert!(done.get() < 0.3);
}
