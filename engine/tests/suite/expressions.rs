//! The expression language.

use weighpoint::unstable::error::{Error, ErrorKind};
use weighpoint::unstable::expression::{Expression, Names, Value};
use weighpoint::unstable::number::Number;

const NAMES: [&str; 4] = ["cost", "cost of sales", "profit and loss", "max"];

fn evaluate(text: &str) -> Result<String, Error> {
    let slots = [2, 30, 400, 5].map(|value| Value::Number(Number::new(value, 0)));
    let value =
        Expression::parse(text, &Names::new(NAMES)).and_then(|expression| expression.evaluate(&slots)?.number());
    value.map(|number| number.to_string()).map_err(|fault| fault.about("it"))
}

#[test]
fn arithmetic_is_exact_and_follows_feel() {
    for (text, value) in [
        ("0.1 + 0.2", "0.3"),
        ("1 + 2 * 3 - 4 / 8", "6.5"),
        ("10 - 2 - 3", "5"),
        ("5% * 1e3 + .5", "50.5"),
        ("2 ** 3 ^ 2", "64"),
        ("-2 ^ 2", "4"),
        ("-(2 ^ 2)", "-4"),
        ("2 * 2 ** -2", "0.5"),
        ("0.1 ^ -20", "100000000000000000000"),
        ("4 ^ 0.5", "2"),
        ("cost of  sales - cost + profit and loss", "428"),
        ("max(max, 1, cost) + min(3, 4) + abs(-1)", "9"),
        ("round(2.675, 2) + floor(-0.5) + ceiling(0.2) + sqrt(9) + mean(1, 2)", "7.18"),
        ("if cost > 1 and not(cost = 3) then 1 else 1 / 0", "1"),
        ("if cost != 2 and 1 / (cost - 2) > 0 or false then 1 else 0", "0"),
    ] {
        assert_eq!(evaluate(text).as_deref(), Ok(value), "{text}");
    }
    assert_eq!(evaluate(&["1"; 2_000].join("+")).as_deref(), Ok("2000"));
}

#[test]
fn faults_give_the_position_and_a_near_name() {
    for (text, said) in [
        ("2 * cots", "unknown name \"cots\" at character 5. Did you mean \"cost\"?"),
        ("é + 1", "unknown name \"é\" at character 1"),
        ("sqr(4)", "unknown function \"sqr\" at character 1. Did you mean \"sqrt\"?"),
        ("(1 + 2", "ends too early, at character 7"),
        ("1,200", "unexpected \",\" at character 2. Write numbers with a decimal point"),
        ("2 cost", "unexpected \"cost\" at character 3"),
        ("if cost then 1 else 2", "a number where true or false is needed"),
        ("cost > 1", "true or false where a number is needed"),
        ("abs(1, 2)", "wrong number of values"),
        ("1 / (cost - 2)", "divides by zero"),
        ("log(0)", "no real value"),
        ("10 ^ 40", "too large"),
    ] {
        let error = evaluate(text).unwrap_err().to_string();
        assert!(error.contains(said), "{text}: {error}");
    }
}

#[test]
fn length_and_depth_are_limited() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(evaluate(&nested(64)).as_deref(), Ok("1"));
    for text in [nested(65), "-".repeat(1_000) + "1", " ".repeat(4_096) + "1"] {
        assert_eq!(evaluate(&text).unwrap_err().kind, ErrorKind::TooLarge);
    }
}
