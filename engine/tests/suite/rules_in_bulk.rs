//! `evaluate_decision` with `inputs`.

use serde_json::{Value, json};

use crate::support::rules::Defined;
use crate::support::{assert_mentions, each, with};

fn fees() -> Defined {
    let rules = json!([
        {"id": "free", "when": {"total": ">= 50"}, "emit": {"fee": 0}},
        {"id": "paid", "when": {"total": "[0..50)"}, "emit": {"fee": 5}},
    ]);
    let input = json!({"type": "object", "properties": {"total": {"type": "number"}}, "required": ["total"]});
    let output = json!({"type": "object", "properties": {"fee": {"type": "number"}}});
    Defined::with(json!({"inputSchema": input, "outputSchema": output, "rules": rules}))
}

fn run(defined: &mut Defined, arguments: Value) -> Value {
    defined.call("evaluate_decision", with(json!({"decisionId": "t"}), arguments))
}

#[test]
fn inputs_are_counted_by_status_and_by_rule() {
    let inputs = json!([{"total": 80}, {"total": 5}, {"total": 6}, {"total": -1}]);
    for given in [inputs.to_string().into(), inputs] {
        let result = run(&mut fees(), json!({"inputs": given}));
        assert_eq!(result["count"], 4);
        assert_eq!(result["by_status"], json!({"OK": 3, "NO_MATCH": 1}));
        assert_eq!(result["by_rule"], json!({"free": 1, "paid": 2}));
        assert_eq!(each(&result["results"], "data"), json!([{"fee": 0}, {"fee": 5}, {"fee": 5}, null]));
        assert_eq!(result["explanation"], r#"Ran "t" on 4 inputs: 3 OK, 1 NO_MATCH (input 4)."#);
    }
    assert_eq!(run(&mut fees(), json!({"inputs": []}))["count"], 0);
}

#[test]
fn twenty_results_are_listed_unless_top_says_otherwise() {
    for (top, listed) in [(json!(null), 20), (json!(0), 0), (json!(99), 25)] {
        let result = run(&mut fees(), json!({"inputs": vec![json!({"total": 1}); 25], "top": top}));
        assert_eq!((result["results"].as_array().unwrap().len(), &result["by_rule"]["paid"]), (listed, &json!(25)));
    }
}

#[test]
fn with_detail_each_result_is_that_of_a_single_call() {
    let (mut fees, input) = (fees(), json!({"total": 5, "colour": "red"}));
    let result = run(&mut fees, json!({"inputs": [input], "detail": "full"}));
    assert_eq!(result["results"][0], fees.evaluate(input));
    assert_mentions(&result["notes"], "colour");
}

#[test]
fn every_rule_that_counts_is_counted_and_so_is_the_default() {
    let rules = json!([{"id": "a", "when": {"x": "> 0"}, "emit": {"y": 1}}, {"id": "b", "when": {"x": "> 5"}, "emit": {"y": 2}}]);
    let mut sums = Defined::with(json!({"hitPolicy": "collect_sum", "rules": rules, "default": {"y": 0}}));
    let result = run(&mut sums, json!({"inputs": [{"x": 9}, {"x": 1}, {"x": 0}, {}]}));
    assert_eq!(result["by_rule"], json!({"a": 2, "b": 1, "default": 1}));
    assert_eq!(result["by_status"], json!({"OK": 3, "INVALID_INPUT": 1}));
}

#[test]
fn what_cannot_be_run_is_refused() {
    for (arguments, kind, path) in [
        (json!({"inputs": [{}], "input": {}}), "invalid_input", "/inputs"),
        (json!({"inputs": {"total": 1}}), "invalid_input", "/inputs"),
        (json!({"inputs": [{}, 5]}), "invalid_input", "/inputs/1"),
        (json!({"inputs": [{}], "top": -1}), "invalid_input", "/top"),
        (json!({"inputs": vec![json!({}); 10_001]}), "too_large", "/inputs"),
        (json!({}), "missing_parameter", "/input"),
    ] {
        let error = run(&mut fees(), arguments);
        assert_eq!([&error["error"], &error["type"], &error["path"]], ["INVALID_ARGUMENTS", kind, path]);
    }
    let mut many = Defined::with(json!({"rules": vec![json!({}); 3_001]}));
    assert_mentions(&run(&mut many, json!({"inputs": vec![json!({"x": 1}); 10_000]}))["message"], "units of work");
}
