#![no_main]

use libfuzzer_sys::fuzz_target;
use serde_json::json;
use weighpoint::Session;
use weighpoint::unstable::base::number::Number;
use weighpoint::unstable::expression::{Expression, Names, Shape, Tests, Value};

fuzz_target!(|text: &str| {
    let names = Names::new(["x", "cost of sales", "nothing"]);
    let slots = [Value::Number(Number::TWO), Value::Number(Number::new(25, 1)), Value::Null];
    let value = Expression::parse(text, &names).and_then(|expression| expression.evaluate(&slots));
    let admitted = Tests::parse(text, &Shape::Any, &names).and_then(|tests| tests.admit(&slots[0], &slots));
    for fault in [value.err(), admitted.err()].into_iter().flatten() {
        assert!(!fault.about("it").hint.is_empty());
    }
    // The same text in the other dialect, as a formula and as a cell.
    let feel = format!("<text>{}</text>", text.replace('&', "&amp;").replace('<', "&lt;"));
    let dmn = format!(
        "<definitions><decision name='formula'><literalExpression>{feel}</literalExpression></decision>\
        <decision name='table'><decisionTable><input><inputExpression><text>x</text></inputExpression></input><output/>\
        <rule><inputEntry>{feel}</inputEntry><outputEntry/></rule></decisionTable></decision></definitions>"
    );
    let reply = Session::default().call("evaluate_model", &json!({"dmn": dmn, "input": {"x": 2}}).to_string());
    assert!(!reply.text.contains(r#""internal_error""#));
});
