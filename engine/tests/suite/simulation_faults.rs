//! What a model with guesses is refused for, and its limits.

use serde_json::{Value, json};

use crate::support::{assert_mentions, assert_refused, estimate, node, refuse, succeed, text, with};

fn guess(formula: impl Into<Value>) -> Value {
    estimate(&["x"], json!({"x": formula.into(), "other": "1 to 2"}))
}

fn many(count: usize, formula: &str) -> Value {
    estimate(&["v0"], (0..count).map(|nth| (format!("v{nth}"), formula)).collect())
}

#[test]
fn bad_parameters_are_named_with_their_values() {
    for (formula, words) in [
        ("50 to 10", "50 to 10"),
        ("5 to 5", "not below"),
        ("5 to 10%", "5% to 10%"),
        ("normal(3, 0)", "normal(3, 0)"),
        ("lognormal(1, -2)", "sigma"),
        ("lognormal(90000, 15000)", "of the logarithm"),
        ("uniform(2, 2)", "not below"),
        ("pert(1, 0, 7)", "mode"),
        ("beta(0, 1)", "shape"),
        ("gamma(2, -1)", "gamma(2, -1)"),
        ("discrete([1, 2], [0.5, 0.4])", "add to 0.9"),
        ("discrete([1, 2], [1])", "different lengths"),
        ("discrete([1, 2], [1.5, -0.5])", "outside 0 to 1"),
        ("discrete(1, 1)", "list"),
        ("dirichlet([1, 0])", "dirichlet([1, 0])"),
        ("dirichlet([])", "list"),
        ("normal([1], 2)", "not a number"),
        ("normal(1)", "normal(mean, sd)"),
        ("normal(other, 1)", "\"other\""),
        ("2 * normal(0, 1)", "variable of its own"),
        ("normal(0, 1) + 1", "variable of its own"),
        ("1 to 2 to 3", "variable of its own"),
        ("-(1 to 2)", "variable of its own"),
        ("uniform(1 to 2, 5)", "variable of its own"),
    ] {
        assert_refused(&guess(formula), "invalid_distribution", "/variables/x", &["\"x\"", words]);
    }
    for payoff in ["10 to 50", "$10 to $50", "beta(1, 2)"] {
        assert_refused(
            &estimate(&[payoff], json!({})),
            "invalid_distribution",
            "/options/0/payoff",
            &["Make it a variable"],
        );
    }
    assert_refused(&guess(json!([1, "2 to 3"])), "invalid_distribution", "/variables/x/1", &["Item 2"]);
    assert_refused(&guess("[1,000, 2,500]"), "invalid_expression", "/variables/x", &["as 1000"]);
}

#[test]
fn bad_correlations_are_placed() {
    let variables =
        json!({"a": "1 to 2", "b": "1 to 2", "c": "1 to 2", "d": "1 to 2", "plain": 1, "p": "dirichlet([1, 1])"});
    let model = |correlations: Value| with(estimate(&["a"], variables.clone()), json!({"correlations": correlations}));
    let pair = |a: &str, b: &str, rank: f64| json!({"between": [a, b], "rank": rank});
    for (correlations, kind, path, words) in [
        (json!([pair("a", "b", 1.0)]), "invalid_correlation", "/0/rank", "cannot be 1"),
        (json!([{"between": ["a", "b"]}]), "invalid_correlation", "/0/rank", "is empty"),
        (json!([pair("a", "a", 0.5)]), "invalid_correlation", "/0/between", "itself"),
        (json!([pair("a", "plain", 0.5)]), "invalid_correlation", "/0/between", "\"plain\" is not drawn"),
        (json!([pair("a", "p[1]", 0.5)]), "invalid_correlation", "/0/between", "shares of a whole"),
        (json!([{"between": ["a"], "rank": 0.5}]), "invalid_correlation", "/0/between", "two names"),
        (json!([pair("a", "b", 0.5), pair("b", "a", 0.2)]), "invalid_correlation", "/1/between", "twice"),
        (json!([pair("a", "plian", 0.5)]), "unknown_name", "/0/between", "\"plain\""),
        (
            json!([pair("a", "b", 0.1), pair("b", "c", 0.9), pair("c", "d", 0.9)]),
            "invalid_correlation",
            "",
            "of \"b\", \"c\" and \"d\"",
        ),
    ] {
        assert_refused(&model(correlations), kind, &format!("/correlations{path}"), &[words]);
    }
}

#[test]
fn settings_that_cannot_hold_are_refused() {
    let tree = node("decision", json!([{"name": "A"}]));
    for (more, kind, path) in [
        (json!({"tree": tree}), "invalid_input", "/options"),
        (json!({"options": []}), "missing_parameter", "/options"),
        (json!({"iterations": 99}), "invalid_input", "/iterations"),
        (json!({"iterations": -1}), "invalid_input", "/iterations"),
        (json!({"iterations": 100.5}), "invalid_input", "/iterations"),
        (json!({"iterations": 1_000_001}), "too_large", "/iterations"),
        (json!({"iterations": 1e15}), "too_large", "/iterations"),
        (json!({"seed": "abc"}), "invalid_input", "/seed"),
        (json!({"variables": {"x": [1]}}), "invalid_expression", "/options/0/payoff"),
        (json!({"variables": {"x": 1, "list": [1]}, "ranges": {"list": {"low": 0}}}), "invalid_input", "/ranges/list"),
    ] {
        assert_refused(&with(guess("1 to 2"), more), kind, path, &[]);
    }
}

#[test]
fn the_first_draw_that_fails_is_named_with_the_values_involved() {
    let variables = json!({"x": "normal(3, 1)", "idle": "1 to 2", "root": "sqrt(x)"});
    let error = refuse("analyze_tree", &estimate(&["root + idle"], variables.clone()));
    assert_eq!((&error["type"], &error["path"]), (&json!("out_of_range"), &json!("/variables/root")));
    let (draw, rest) = text(&error["message"]).strip_prefix("In draw ").unwrap().split_once(", where x is -").unwrap();
    assert!(!rest.contains("idle"), "{rest}");
    let until =
        |iterations: usize| with(estimate(&["root + idle"], variables.clone()), json!({"iterations": iterations}));
    succeed("analyze_tree", &until(draw.parse::<usize>().unwrap() - 1));
    assert_eq!(refuse("analyze_tree", &until(draw.parse().unwrap())), error);

    for (payoff, kind) in [
        ("min(1 / d, 5)", "out_of_range"),
        ("0 * log(d)", "out_of_range"),
        ("(1 / d) ^ 0", "out_of_range"),
        ("if 1 / d > 0 then 1 else 2", "out_of_range"),
        ("exp(100 - 100 * d)", "out_of_range"),
        ("npv(d - 1, [1, 2])", "out_of_range"),
        ("annuity(1, 5%, d - 0.5)", "out_of_range"),
        ("[1, 2][d]", "invalid_expression"),
    ] {
        let model = estimate(&[payoff], json!({"d": "discrete([0, 2], [0.5, 0.5])"}));
        assert_refused(&model, kind, "/options/0/payoff", &["In draw ", "d is 0", "\"A\""]);
    }
}

#[test]
fn a_drawn_probability_is_never_clipped() {
    let chance = |first: &str, second: &str| {
        let shares =
            node("chance", json!([{"name": "a", "probability": "s[1]"}, {"name": "b", "probability": "s[2]"}]));
        let own = node("chance", json!([{"name": "Win", "probability": "p"}, {"name": "Lose", "probability": second}]));
        let options = json!([{"name": "Shares", "then": shares}, {"name": "Go", "then": own}]);
        json!({"options": options, "variables": {"p": first, "s": "dirichlet([3, 7])"}})
    };
    let path = |branch: usize| format!("/options/1/then/branches/{branch}/probability");
    assert_refused(
        &chance("normal(0.5, 0.3)", "rest"),
        "invalid_probability",
        &path(0),
        &["In draw ", "p is ", "\"Win\"", "beta", "pert"],
    );
    assert_refused(&chance("40% to 90%", "rest"), "invalid_probability", &path(0), &["try pert(40%, 65%, 90%)"]);
    assert_refused(&chance("beta(2, 2)", "0.5"), "invalid_probability", &path(1), &["In draw 1,", "not 100%"]);
}

#[test]
fn what_floats_cannot_do_is_refused_by_name() {
    let model = estimate(&["count(distinct values([x, 1]))"], json!({"x": "1 to 2"}));
    assert_refused(&model, "unsupported", "/options/0/payoff", &["distinct values", "iterations to 0"]);
    succeed("analyze_tree", &with(model, json!({"iterations": 0})));
}

#[test]
fn past_a_limit_the_hint_gives_the_iterations_that_fit() {
    let stored = with(many(59, "0 to 1"), json!({"iterations": 1_000_000}));
    assert_refused(&stored, "too_large", "/iterations", &["30,000,000 stored values", "500000"]);
    let powers = (1..=120).map(|nth| format!("x ^ 0.{nth}1")).collect::<Vec<_>>().join(" + ");
    let operations = with(estimate(&[&powers], json!({"x": "1 to 2"})), json!({"iterations": 1_000_000}));
    assert_refused(
        &operations,
        "too_large",
        "/iterations",
        &["4,000,000,000 float operations", "set iterations to 80"],
    );
    assert_refused(&many(501, "0 to 1"), "too_large", "/variables", &["500 drawn variables"]);
    let pairs = (1..=50).map(|nth| json!({"between": ["v0", format!("v{nth}")], "rank": 0.01}));
    let correlated = with(many(51, "0 to 1"), json!({"correlations": pairs.collect::<Value>()}));
    assert_refused(&correlated, "too_large", "/correlations", &["50 correlated"]);
}

#[test]
fn strategies_are_limited_only_where_they_are_listed() {
    let model = |decisions: usize, iterations: usize| {
        let choice = node("decision", json!([{"name": "Yes", "payoff": "x"}, {"name": "No"}]));
        let branches = (0..decisions).map(|nth| json!({"name": nth, "probability": "rest", "then": choice}));
        let tree = node("chance", branches.collect::<Value>());
        json!({"tree": tree, "variables": {"x": "-1 to 2"}, "iterations": iterations})
    };
    assert_eq!(succeed("analyze_tree", &model(8, 100))["simulation"]["strategies"].as_array().unwrap().len(), 256);
    assert_refused(&model(70, 100), "too_large", "/tree", &["256 strategies"]);
    succeed("analyze_tree", &model(70, 0));
}

#[test]
fn lists_that_grow_are_counted_as_work() {
    let doubling = |formula: fn(usize) -> String| {
        let later = (1..200).map(|nth| (format!("v{nth}"), json!(formula(nth - 1))));
        estimate(&["1"], [("v0".to_owned(), json!([1, 2]))].into_iter().chain(later).collect())
    };
    let nested = refuse("analyze_tree", &doubling(|last| format!("[v{last}, v{last}]")));
    let copied = refuse(
        "analyze_tree",
        &doubling(|last| match last {
            ..18 => format!("concatenate(v{last}, v{last})"),
            _ => format!("reverse(v{last})"),
        }),
    );
    assert_eq!((&nested["type"], &copied["type"]), (&json!("too_large"), &json!("too_large")));
    assert_mentions(&copied["message"], "units of work");
}
