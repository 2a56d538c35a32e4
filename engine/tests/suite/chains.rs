//! Rule sets of our own that use each other.

use serde_json::{Value, json};
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::rules::edit::{self, decisions, fields};

use crate::support::rules::{Defined, fields as required};
use crate::support::{assert_mentions, each, example_document, refuse, succeed, with};

/// The price comes first, since the order does not matter.
fn chain(more: Value) -> Value {
    let chain = json!({
        "id": "fee", "inputSchema": required(json!({"age": {"type": "integer"}})), "profile": {"bonus": 5},
        "decisions": [
            {"name": "price", "rules": [{"when": {"band": "low"}, "emit": {"price": 10}}, {"when": {"band": "\"high\""}, "emit": {"price": "score / 4"}}]},
            {"name": "band", "rules": [{"when": {"score": "< 50"}, "emit": {"band": "\"low\""}}, {"when": {"score": ">= 50"}, "emit": {"band": "\"high\""}}]},
            {"name": "score", "formula": "age * 2 + profile.bonus"},
        ],
    });
    with(chain, more)
}

#[test]
fn a_score_feeds_a_band_which_feeds_a_price() {
    let mut defined = Defined::by(json!({"decision": chain(json!({}))}));
    assert_eq!((&defined.report["modelId"], &defined.report["findings"]), (&json!("fee"), &json!([])));
    let reply = defined.evaluate(json!({"age": 40}));
    assert_eq!(reply["data"], json!({"score": 85, "band": "high", "price": 21.25}));
    assert_eq!(reply["meta"]["trace"][0]["explanation"], "It is age * 2 + profile.bonus, where age is 40.");
    assert_eq!(each(&reply["meta"]["evaluatedRules"], "decision"), json!(["band", "price"]));
    assert_mentions(&defined.call("explain_result", json!({"result": reply})), "Price is 21.25.");
    assert_eq!(defined.evaluate(json!({"score": 3}))["data"]["price"], 10);
    assert_eq!(defined.evaluate(json!({"age": "old"}))["meta"]["problems"][0]["path"], "age");
    let other = json!({"decisionId": "fee", "input": {"age": 20}, "profile": {"bonus": 60}});
    assert_eq!(defined.call("evaluate_decision", other)["data"]["price"], 25);
    let many = defined
        .call("evaluate_decision", json!({"decisionId": "fee", "inputs": [{"age": 1}, {"age": 2}, {"age": 90}]}));
    assert_eq!(many["by_rule"], json!({"band: 1": 2, "band: 2": 1, "price: 1": 2, "price: 2": 1}));
    assert_eq!(
        defined.call("evaluate_model", json!({"modelId": "fee", "input": {"age": 1}}))["results"],
        json!({"price": 10})
    );
}

#[test]
fn a_later_table_is_checked_against_what_an_earlier_one_gives() {
    let mut model =
        chain(json!({"tests": [{"name": "young", "input": {"age": 10}, "expect": {"band": "low", "price": 10}}]}));
    model["decisions"][1]["rules"][0]["emit"]["band"] = json!("\"medium\"");
    model["decisions"][0]["rules"][0]["when"]["band"] = json!("\"low\"");
    let mut defined = Defined::by(json!({"decision": model}));
    let findings = &defined.report["findings"];
    assert_eq!(
        [each(findings, "type"), each(findings, "decision")],
        [json!(["gap", "unreachable"]), json!(["price", "price"])]
    );
    assert_mentions(&findings[0]["message"], "No rule covers band \"medium\"");
    assert_eq!(defined.report["tests"][0]["passed"], false);
    let reply = defined.evaluate(json!({"age": 10}));
    assert_eq!((&reply["status"], &reply["data"]), (&json!("NO_MATCH"), &Value::Null));
    assert_mentions(&reply["meta"]["explanation"], "In \"price\"");
}

#[test]
fn faults_name_their_decision_and_place() {
    for (formula, path, said) in [
        ("agee * 2", "/decision/decisions/2/formula", "Did you mean"),
        ("price * 2", "/decision/decisions/0", "in a circle"),
    ] {
        let mut model = chain(json!({}));
        model["decisions"][2]["formula"] = json!(formula);
        let error = refuse("define_rules", &json!({"decision": model}));
        assert_eq!(error["path"], path);
        assert!(error.to_string().contains(said), "{error}");
    }
    let mut model = chain(json!({}));
    model["decisions"][2]["formula"] = json!("100 / (age - 3)");
    let reply = Defined::by(json!({"decision": model})).evaluate(json!({"age": 3}));
    assert_mentions(&reply["meta"]["explanation"], "The decision \"score\" divides by zero.");
}

#[test]
fn a_chain_is_written_in_the_second_format() {
    let imported = succeed("import_document", &json!({"text": chain(json!({})).to_string()}));
    assert_eq!([&imported["document"]["weighpoint"], &imported["document"]["kind"]], [&json!(2), &json!("rules")]);
}

#[test]
fn a_rule_set_becomes_a_chain_with_its_tests_and_names_follow_a_renaming() {
    let report = |document: &Document| succeed("define_rules", &json!({"decision": document, "dry_run": true}));
    let mut pricing = Document::from_value(example_document("pricing")).unwrap();
    decisions::add(&mut pricing, false, "");
    assert_eq!((pricing.kind(), pricing.items("/decisions").len()), (Kind::Rules, 2));
    assert!(report(&pricing)["tests"].as_array().unwrap().iter().all(|test| test["passed"] == true));

    let mut loan = Document::from_value(example_document("loan")).unwrap();
    fields::rename_decision(&mut loan, 0, "credit score").unwrap();
    fields::rename_decision(&mut loan, 1, "grade").unwrap();
    let input = fields::all(&loan, fields::Side::Input).remove(0);
    fields::rename(&mut loan, fields::Side::Input, &input, "yearly pay");
    assert!(fields::rename_decision(&mut loan, 2, "debt").is_err());
    assert_eq!(report(&loan)["tests"][0]["actual"], json!({"credit score": 66, "grade": "B", "rate": 0.079}));
    assert_eq!(report(&loan)["tests"][0]["passed"], true);
}

#[test]
fn a_renaming_reaches_a_formula_that_is_not_finished() {
    let mut loan = Document::from_value(example_document("loan")).unwrap();
    loan.set("/decisions/0/formula", Some("income * (debt.income + \"income\" +".into()));
    let input = fields::all(&loan, fields::Side::Input).remove(0);
    fields::rename(&mut loan, fields::Side::Input, &input, "pay");
    assert_eq!(loan.text("/decisions/0/formula"), "pay * (debt.income + \"income\" +");
}

#[test]
fn a_new_table_tests_the_chosen_decision_and_arithmetic_in_its_text_column_is_asked_about() {
    let mut loan = Document::from_value(example_document("loan")).unwrap();
    let path = decisions::add(&mut loan, true, "/decisions/1");
    assert_eq!(loan.items(&format!("{path}/columns")), ["band"]);
    loan.set(&format!("{path}/rules/0/emit/table"), Some("\"8 + debt * 0.5\"".into()));
    let doubts = edit::formulas_taken_for_text(&decisions::table_at(&loan, &path, &Default::default()));
    assert_eq!(doubts.iter().map(|(path, _)| path).collect::<Vec<_>>(), ["/rules/0/emit/table"]);
}
