//! Choosing a set under budgets: the tool, and the one answer that a document with a budget gives.

use serde_json::{Value, json};
use weighpoint::unstable::base::error::ErrorKind;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::matrix::portfolio::edit::{self, Rule};
use weighpoint::unstable::kinds::matrix::portfolio::{Plan, Portfolio};
use weighpoint::unstable::kinds::matrix::read;

use crate::support::process::run;
use crate::support::{assert_mentions, each, example, refuse, succeed, with};

const TOOL: &str = "select_portfolio";

/// Options A, B and so on, each with a value and a cost.
fn knapsack(budget: impl Into<Value>, rows: Value) -> Value {
    let name = |at: usize| if at < 26 { char::from(b'A' + at as u8).to_string() } else { format!("o{at}") };
    let rows = rows.as_array().unwrap();
    json!({
        "options": (0..rows.len()).map(name).collect::<Value>(),
        "criteria": [{"name": "Value", "weight": 1}, {"name": "Cost", "weight": 0, "direction": "cost", "budget": budget.into()}],
        "scores": rows.iter().enumerate().map(|(at, row)| (name(at), json!({"Value": row[0], "Cost": row[1]}))).collect::<Value>(),
        "method_options": {"normalization": "none"},
    })
}

fn four(rules: Value) -> Value {
    with(knapsack(10, json!([[9, 7], [6, 5], [5, 5], [1, 4]])), json!({"portfolio": rules}))
}

fn selected(model: &Value) -> Value {
    succeed(TOOL, model)["selected"].take()
}

fn document(model: &Value) -> Document {
    let mut document = Document::new(Kind::Matrix, "Works", model.as_object().unwrap().clone());
    document.tidy();
    document
}

#[test]
fn the_explanation_says_what_why_and_what_would_change_it() {
    assert_eq!(
        succeed(TOOL, &four(Value::Null))["explanation"],
        "Choose B and C: a total value of 11, the most within the budget. It uses 10 of 10 Cost. The best option left \
         out, A, needs 7 more Cost to fit as well. With 4 more Cost, D would fit too."
    );
    let result = succeed(TOOL, &four(json!({"must": ["B"], "excludes": [["A", "B"]]})));
    assert_mentions(&result["explanation"], "A, cannot go with B");
}

#[test]
fn budgets_are_exact_at_any_size() {
    assert_eq!(selected(&knapsack("0.3", json!([[1, "0.1"], [1, "0.2"]]))), json!(["A", "B"]));
    let (huge, tiny) = ("70000000000000000000000000000", "0.0000000000000000000000000001");
    assert_eq!(selected(&knapsack(huge, json!([[3, huge], [1, tiny], [2, huge], [1, tiny]]))), json!(["A"]));
    let close = json!([[3, "0.5000000000000000000000000001"], [2, "0.5"], [1, "0.4999999999999999999999999999"]]);
    assert_eq!(selected(&knapsack(1, close)), json!(["A", "C"]));
    assert_eq!(selected(&knapsack(0, json!([[1, 0], [5, tiny], [0, 0]]))), json!(["A"]));
    assert_eq!(selected(&knapsack(5, json!([[9, {"low": 1, "high": 6}], [1, 5]]))), json!(["B"]));
}

#[test]
fn thirds_add_up_in_values_and_in_computed_costs() {
    let mut model = knapsack(9, json!([[2, 3], [2, 3], [2, 3], [3, 4], [3, 4]]));
    model["criteria"][0]["scale"] = json!({"worst": 0, "best": 3});
    assert_eq!(selected(&model), json!(["D", "E"]));

    let mut model = knapsack(99, json!([[1, 2], [1, 2], [1, 2], [1, 3]]));
    let third = json!({"name": "Third", "weight": 0, "formula": "Cost / 3", "budget": 2});
    model["criteria"].as_array_mut().unwrap().push(third);
    let result = succeed(TOOL, &model);
    assert_eq!([&result["selected"], &result["budgets"][1]["used"]], [&json!(["A", "B", "C"]), &json!(2)]);
}

#[test]
fn values_with_no_common_step_still_tie() {
    let rows = json!([
        ["0.1234567890123456789012345", 2],
        ["0.3141592653589793238462643", 2],
        ["0.4376160543713250027474988", 3]
    ]);
    assert_eq!(selected(&knapsack(4, rows)), json!(["C"]));
}

#[test]
fn of_options_that_are_alike_the_earliest_are_chosen() {
    assert_eq!(selected(&knapsack(7, vec![json!([1, 2]); 30].into())), json!(["A", "B", "C"]));
}

#[test]
fn one_option_may_be_taken_or_left() {
    assert_eq!(selected(&knapsack(5, json!([[1, 5]]))), json!(["A"]));
    let result = succeed(TOOL, &knapsack(4, json!([[1, 5]])));
    assert_eq!([&result["selected"], &result["value"]], [&json!([]), &json!(0)]);
    assert_mentions(&result["explanation"], "Choose nothing");
}

#[test]
fn rules_may_come_as_text_and_slips_in_their_keys_are_warned_of() {
    for rules in [json!(r#"{"must": ["D"]}"#), json!({"must": r#"["D"]"#}), json!({"must": " D "})] {
        assert_eq!(selected(&four(rules)), json!(["B", "D"]));
    }
    let result = succeed(TOOL, &four(json!({"exclude": [["B", "C"]]})));
    assert_eq!(each(&result["warnings"], "path"), json!(["/portfolio/exclude"]));
}

#[test]
fn faults_name_their_cause() {
    let changed = |path: &str, value: Value| {
        let mut model = four(json!({"must": ["D"]}));
        *model.pointer_mut(path).unwrap() = value;
        model
    };
    let strict = json!({"name": "Value", "weight": 1, "require": {"min": 2}});
    let budget = |at: usize| json!({"name": format!("b{at}"), "weight": 1, "budget": 1, "formula": "Cost"});
    let mut many_budgets = four(Value::Null);
    many_budgets["criteria"].as_array_mut().unwrap().extend((0..20).map(budget));
    let clash = json!({"must": ["B", "D"], "requires": {"D": ["C"]}, "excludes": [["A", "D"], ["B", "C"]]});
    for (model, kind, path, words) in [
        (four(json!({"must": ["Z"]})), "unknown_option", "/portfolio/must/0", r#""Z""#),
        (four(json!({"requires": {"Z": ["A"]}})), "unknown_option", "/portfolio/requires/Z", r#""Z""#),
        (four(json!({"requires": ["A"]})), "invalid_input", "/portfolio/requires", "requires"),
        (four(json!({"excludes": ["A", "B"]})), "invalid_input", "/portfolio/excludes/0", "a list"),
        (four(json!(["A"])), "invalid_input", "/portfolio", "portfolio"),
        (four(clash), "no_feasible_portfolio", "/portfolio/excludes/1", r#""B" and "C" (which "D" requires)"#),
        (
            four(json!({"must": ["A", "B"]})),
            "no_feasible_portfolio",
            "/criteria/1/budget",
            r#""A" and "B" must be chosen, which takes 12"#,
        ),
        (
            changed("/criteria/0", strict),
            "no_feasible_portfolio",
            "/portfolio/must",
            r#""D" must be chosen, but fails"#,
        ),
        (changed("/criteria/1/budget", Value::Null), "missing_parameter", "/criteria", "budget"),
        (changed("/method_options", json!({})), "unsupported", "/criteria/0/scale", r#""Value""#),
        (with(four(Value::Null), json!({"method": "topsis"})), "unsupported", "/method", "TOPSIS"),
        (knapsack(1, vec![json!([1, 1]); 2_001].into()), "too_large", "/options", "2,000"),
        (many_budgets, "too_large", "/criteria", "20 budgets"),
    ] {
        let error = refuse(TOOL, &model);
        assert_eq!([&error["type"], &error["path"]], [kind, path], "{error}");
        assert_mentions(&error["message"], words);
    }
}

#[test]
fn a_frontier_is_complete_up_to_200_points_and_sampled_beyond() {
    let frontier = |rows: Vec<Value>| succeed(TOOL, &with(knapsack(9, rows.into()), json!({"frontier": true})));
    let doubling = |last: u32| [1, 2, 4, 8, 16, 32, 64, last].map(|size| json!([size, size])).into();
    let whole = frontier(doubling(72));
    assert_eq!((whole["frontier"].as_array().unwrap().len(), &whole["frontier_complete"]), (200, &json!(true)));
    let sampled = frontier(doubling(73));
    assert_eq!(sampled["frontier_complete"], false);
    assert_eq!(each(&sampled["frontier"], "cost"), (0..=200).step_by(10).collect::<Value>());
    assert_mentions(&json!(sampled["notes"].to_string()), "evenly spaced");
}

#[test]
fn at_the_work_limit_the_bound_is_true_and_work_can_be_cancelled() {
    let model = example("projects");
    let solve = |work: Work| {
        let (given, notes) = (model.as_object().unwrap(), &mut Notes::default());
        Portfolio::of(Plan::of(read::decision(given, notes)?, given, notes)?, work)
    };
    let best = solve(Work::FULL).unwrap();
    assert_eq!(best.upper_bound, None);
    for budget in [0, 500, 2_000] {
        let found = solve(Work::FULL.with_budget(budget)).unwrap();
        assert!(found.value <= best.value && best.value <= found.upper_bound.unwrap(), "{budget}");
        assert!(found.spending.iter().all(|spending| spending.used <= spending.budget));
        assert!(found.verdict().caveat.contains("work limit"));
    }
    assert_eq!(solve(Work::FULL.watched(&|_| {}, &|| true)).err().unwrap().kind, ErrorKind::Cancelled);
}

#[test]
fn a_document_with_a_budget_has_one_answer_everywhere() {
    let (model, verdict) = (four(Value::Null), "Choose B and C");
    let given = json!({"document": document(&model)});
    let decided = succeed("decide", &given);
    assert_mentions(&decided["verdict"], verdict);
    assert_eq!([&decided["choice"], &decided["ranking"][0]["option"]], [&json!(["B", "C"]), &json!("A")]);
    assert_eq!(selected(&given), json!(["B", "C"]));
    assert_mentions(&succeed("create_decision", &given)["notes"][0], "select_portfolio");
    for arguments in [&["solve", "-"][..], &["solve", "-", "--json"]] {
        let printed = run(arguments, document(&model).to_json()).stdout;
        assert!(printed.contains(verdict) && !printed.contains("A leads"), "{printed}");
    }
    for format in ["md", "html"] {
        let report = succeed("export_document", &with(given.clone(), json!({"format": format}))).to_string();
        assert!(report.contains(verdict) && report.contains("It needs 7 more Cost"), "{report}");
    }
    let chart = succeed("render_chart", &with(given, json!({"chart": "frontier", "format": "svg"})));
    assert_eq!(chart["finding"], "Raising the budget for Cost to 21 would take the total value from 11 to 21");

    let choices = document(&model).solve(Work::FULL, &mut Notes::default()).unwrap().choices();
    assert_eq!(choices.remark_on("C and B"), None);
    assert_eq!(choices.remark_on("A, B").unwrap(), r#"The model's set has "C", and leaves out "A"."#);
}

#[test]
fn where_no_set_can_be_chosen_the_verdict_says_why_and_the_ranking_stays() {
    for (model, why) in [
        (four(json!({"must": ["A", "B"]})), "more than the budget"),
        (with(four(Value::Null), json!({"method": "topsis"})), "TOPSIS"),
        (with(four(Value::Null), json!({"method_options": {}})), "no fixed scale"),
    ] {
        let decided = succeed("decide", &json!({"document": document(&model)}));
        assert_mentions(&decided["verdict"], "No set can be chosen.");
        assert_mentions(&decided["verdict"], why);
        assert_eq!([&decided["choice"], &decided["ranking"][0]["option"]], [&json!([]), &json!("A")]);
    }
}

#[test]
fn pooled_members_choose_one_set() {
    let members =
        json!([{"name": "Finance", "scores": {"A": {"Value": 20}}}, {"name": "Works", "scores": {"A": {"Value": 4}}}]);
    assert_eq!(selected(&with(four(Value::Null), json!({"members": members, "aggregation": "pooled"}))), json!(["A"]));
}

#[test]
fn rules_are_added_and_removed_without_losing_other_keys() {
    let mut document = document(&four(json!({"must": "A", "why": "Policy"})));
    let needs = Rule::Requires("B".into(), "C".into());
    edit::add_rule(&mut document, needs.clone());
    edit::add_rule(&mut document, needs.clone());
    assert_eq!(edit::rules(&document), [Rule::Must("A".into()), needs]);
    edit::remove_rule(&mut document, &Rule::Must("A".into()));
    assert_eq!(document.get("/portfolio"), Some(&json!({"why": "Policy", "requires": {"B": ["C"]}})));
}

#[test]
fn a_cost_that_is_in_the_weighted_formula_too_is_told_of() {
    let verdict = |formula: &str| {
        let mut model = four(json!({}));
        model["criteria"][0]["weight"] = 0.into();
        model["criteria"].as_array_mut().unwrap().push(json!({"name": "Yield", "weight": 1, "formula": formula}));
        succeed("decide", &json!({"document": document(&model)}))["verdict"].take()
    };
    assert_mentions(&verdict("Value / Cost"), "Cost counts twice, in Yield and in its budget");
    assert!(!verdict("Value * 2").to_string().contains("twice"));
}
