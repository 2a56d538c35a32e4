//! The expression language.

use weighpoint::unstable::base::error::{Error, ErrorKind};
use weighpoint::unstable::base::number::Number;
use weighpoint::unstable::expression::{Expression, Names, Shape, Tests, Value};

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

fn scope() -> (Names, Vec<Value>) {
    let given = serde_json::json!({
        "none": null, "order-total": 80, "2fa": true, "born": "2008-02-29",
        "customer": {"first name": "Zoë", "tags": ["new", "eu"]}, "items": [{"price": 1.5}, {"price": 2}],
    });
    let given = given.as_object().unwrap();
    (Names::new(given.keys().map(String::as_str)), given.values().map(|json| Value::from_json(json).unwrap()).collect())
}

#[test]
fn every_kind_of_value_has_feels_meaning() {
    let (names, slots) = scope();
    for (text, value) in [
        (r#"[none + 1, none < 1, none = null, not(none), if none then 1 else 2]"#, "[null,null,true,null,2]"),
        ("[none and false, none and true, none or true, false or none]", "[false,null,true,null]"),
        ("if `2fa` then order-total - 1 else 0", "79"),
        (r#"upper case(customer.first name) + "\n\"\u00e9\ud83d\ude00""#, "ZOË\n\"é😀"),
        ("[items[1].price, items[-1].price, items[3], sum(items.price), count(items)]", "[1.5,2,null,3.5,2]"),
        (
            r#"["eu" in customer.tags, 5 in [1..5), 5 in (1..5], 2 in (1, > 4), 3 between 1 and 3 and true]"#,
            "[true,false,true,false,true]",
        ),
        (
            r#"[substring("foobar", -3, 2), substring before("a-b", "-"), string length("é😀"), split("a, b", ",\s*")]"#,
            r#"["ba","a",2,["a","b"]]"#,
        ),
        (
            r#"[matches("Abc", "^a", "i"), replace("ab", "(a)(b)", "$2x$1"), string join(["a", null, "b"], "+")]"#,
            r#"[true,"bxa","a+b"]"#,
        ),
        (
            "[decimal(2.5, 0), round(1250, -2), round up(-1.01, 1), modulo(-7, 3), median(4, 1, 2, 9), max([]), \
             odd(-3)]",
            "[2,1300,-1.1,2,3,null,true]",
        ),
        (
            "[distinct values([1, 1.0, 2]), flatten([[1], [[2]]]), sublist([1, 2, 3], 2), index of([5, 6], 6), \
             all([true, none])]",
            "[[1,2],[1,2],[2,3],[2],null]",
        ),
        (
            r#"[date(born) + duration("P1Y"), (date(2026, 3, 1) - date("2026-02-01")).days, date(born).weekday]"#,
            r#"["2009-02-28",28,5]"#,
        ),
        (
            concat!(
                r#"[years and months duration(born, date("2026-02-28")), "#,
                r#"@"2026-03-01T01:00:00+02:00" < date("2026-03-01")]"#,
            ),
            r#"["P17Y11M",true]"#,
        ),
        (r#"{net: 1 + 1, "a b": @"PT90M"}"#, r#"{"net":2,"a b":"PT1H30M"}"#),
    ] {
        let result = Expression::parse(text, &names)
            .and_then(|expression| expression.evaluate(&slots))
            .map(|value| value.to_string());
        assert_eq!(result.as_deref(), Ok(value), "{text}");
    }
    for (text, said) in [
        (r#"born < 5"#, "puts text and a number in order"),
        ("items[0]", "Count from 1"),
        ("items[cost]", "unknown name \"cost\""),
        ("some x in items satisfies x", "an object where true or false is needed"),
        (r#"date("2026-02-30")"#, "as a date"),
        ("1 < order-total < 5", "chains comparisons"),
        ("[1..5] = 1", "compares a range with a number"),
        (r#""open"#, "never closed"),
    ] {
        let fault =
            Expression::parse(text, &names).and_then(|expression| expression.evaluate(&slots)).unwrap_err().about("it");
        assert!(fault.to_string().contains(said), "{text}: {fault}");
    }
}

#[test]
fn unary_tests_admit_what_they_say() {
    let (names, slots) = scope();
    let subjects = ["-3", "1", "3", "5", "null"].map(|text| Value::from_json(&text.parse().unwrap()).unwrap());
    for (text, admitted) in [
        ("-", "yyyyy"),
        ("-3", "y...."),
        ("< -2", "y...."),
        ("[1..5)", ".yy.."),
        ("]1..5[, -3", "y.y.."),
        ("(1 .. 2 + 3]", "..yy."),
        ("<1, >3", "y..y."),
        ("not(1, 3)", "y..yy"),
        ("not([1..3])", "y..y."),
        ("!= 1", "y.yyy"),
        ("null", "....y"),
        ("not(null)", "yyyy."),
        ("[1, 5]", ".y.y."),
        ("(1 + 2) * 1", "..y.."),
        ("not(? < 0) and ? < order-total / 20", ".yy.."),
    ] {
        let tests = Tests::parse(text, &Shape::Number, &names).unwrap();
        let got: String =
            subjects.iter().map(|subject| if tests.admit(subject, &slots).unwrap() { 'y' } else { '.' }).collect();
        assert_eq!(got, admitted, "{text}");
    }
}
