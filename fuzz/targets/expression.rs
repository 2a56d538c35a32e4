#![no_main]

use libfuzzer_sys::fuzz_target;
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
});
