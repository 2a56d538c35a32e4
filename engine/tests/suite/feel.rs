//! All of FEEL, in both dialects.

use serde_json::{Value, json};
use weighpoint::unstable::expression::{Expression, Names};
use weighpoint::{Host, Session};

use crate::support::dmn::{decision, evaluated, formula, model};
use crate::support::{assert_mentions, assert_near, estimate, refuse, succeed};

fn in_dmn(feel: &str) -> Value {
    evaluated(&model(&decision("It", &[], &formula(feel))), json!({}))
}

fn in_our_own(feel: &str) -> Result<Value, String> {
    let value = Expression::parse(feel, &Names::default()).and_then(|expression| expression.evaluate(&[]));
    value.map(|value| value.to_json()).map_err(|fault| fault.about("it").to_string())
}

fn assert_both(cases: &[(&str, Value)]) {
    for (feel, value) in cases {
        let reply = in_dmn(feel);
        assert_eq!((&reply["results"]["It"], &reply["messages"]), (value, &json!([])), "{feel}");
        assert_eq!(in_our_own(feel).as_ref(), Ok(value), "{feel}");
    }
}

#[test]
fn loops_filters_and_functions_mean_the_same_in_both_dialects() {
    assert_both(&[
        ("for a in [1, 2], b in a..1 return a * 10 + b", json!([11, 22, 21])),
        ("for n in 1..6 return if n < 3 then 1 else partial[-1] + partial[-2]", json!([1, 1, 2, 3, 5, 8])),
        (r#"for day in @"2028-02-28"..@"2028-03-01" return day.day"#, json!([28, 29, 1])),
        (
            "[some n in [1, 7] satisfies n > 5, every n in [1, 7] satisfies n > 5, every n in [] satisfies false]",
            json!([true, false, true]),
        ),
        ("[4, 9, 16][item > 5]", json!([9, 16])),
        (r#"[{net price: 5, tag: "a"}, {net price: 50, tag: "b"}][net price > 9].tag"#, json!(["b"])),
        ("{add: function(a) function(b) a + b, two: add(2), it: two(5)}.it", json!(7)),
        ("{less: function(from, take) from - take, it: less(take: 1, from: 9)}.it", json!(8)),
        ("{apply: function(f, x) f(x), it: apply(abs, -3)}.it", json!(3)),
        ("{f: function(n) if n < 2 then 1 else n * f(n - 1), it: f(20)}.it", json!(2_432_902_008_176_640_000u64)),
        ("sort([{n: 2}, {n: 9}, {n: 4}], function(a, b) a.n > b.n).n", json!([9, 4, 2])),
        (r#"substring(length: 2, string: "weigh", start position: 2)"#, json!("ei")),
        (
            r#"[[1] instance of list<number>, {a: 1} instance of context<a: string>, @"P1M" instance of years and months duration]"#,
            json!([true, false, true]),
        ),
        (
            "{span: (2..6], it: [span.start included, span.end, 2 in span, 6 in span]}.it",
            json!([false, 6, false, true]),
        ),
        (r#"[mode(4, 2, 4, 2, 9), stddev(1, 3, 5), number("1 200,5", " ", ",")]"#, json!([[2, 4], 2, 1200.5])),
        (
            "[insert before([1, 3], 2, 2), remove([1, 2, 3], -1), list replace([1, 8], function(a, b) a > b, 5)]",
            json!([[1, 2, 3], [1, 2], [1, 5]]),
        ),
        (
            r#"context merge([context put({a: {b: 1}}, ["a", "c"], 2), context([{key: "z", value: 0}])])"#,
            json!({"a": {"b": 1, "c": 2}, "z": 0}),
        ),
    ]);
}

#[test]
fn ranges_lie_to_each_other_as_the_standard_says() {
    for (feel, holds) in [
        ("before(3, (3..8])", true),
        ("before(3, [3..8])", false),
        ("after([8..9], [3..8))", true),
        ("meets([3..8], [8..9])", true),
        ("meets([3..8), [8..9])", false),
        ("met by((8..9], [3..8])", false),
        ("overlaps([3..8], [8..9])", true),
        ("overlaps([3..8], (8..9])", false),
        ("overlaps before([3..8], (3..8])", true),
        ("overlaps before([3..8], [3..8])", false),
        ("overlaps after([3..8], [3..8))", false),
        ("overlaps after((3..8], [3..8))", true),
        ("finishes(8, [3..8))", false),
        ("finishes((3..8], [3..8])", true),
        ("finished by([3..8), [5..8))", true),
        ("includes((3..8), [4..8))", true),
        ("includes((3..8), 3)", false),
        ("during((3..8), [3..8])", true),
        ("starts((3..5], (3..8))", true),
        ("starts([3..8], [3..8))", false),
        ("started by([3..8], 3)", true),
        ("coincides([3..8], (3..8])", false),
        ("includes(< 8, -40)", true),
    ] {
        assert_both(&[(feel, json!(holds))]);
    }
}

#[test]
fn times_zones_and_durations_are_worked_out() {
    assert_both(&[
        (r#"time("23:30:00") + duration("PT45M")"#, json!("00:15:00")),
        (r#"@"2026-10-25T12:00:00@Europe/Oslo" - @"2026-10-24T12:00:00@Europe/Oslo""#, json!("P1DT1H")),
        (r#"@"2026-07-01T09:00:00@America/Chicago" = @"2026-07-01T14:00:00Z""#, json!(true)),
        (r#"(@"2026-01-15T09:00:00@America/Chicago" + @"P6M").time offset"#, json!("-PT5H")),
        (r#"time("09:30:00.123456789@Asia/Tokyo")"#, json!("09:30:00.123456789@Asia/Tokyo")),
        (r#"date and time("2026-03-01T09:30:00.123456789@Asia/Tokyo").timezone"#, json!("Asia/Tokyo")),
        (
            r#"[@"PT90M" * 1.5, @"P1Y" / @"P3M", abs(@"-P2D"), @"PT0.25S" + @"PT1S"]"#,
            json!(["PT2H15M", 4, "P2D", "PT1.25S"]),
        ),
        (
            r#"[week of year(@"2027-01-01"), day of year(@"2028-12-31"), month of year(@"2026-06-09")]"#,
            json!([53, 366, "June"]),
        ),
    ]);
    let mut session = Session::new(Host::default().with_clock(|| "2026-03-01T23:30:00-03:00".into()));
    let dmn = model(&decision("It", &[], &formula("[today(), now()]")));
    assert!(
        session
            .call("evaluate_model", &json!({"dmn": dmn}).to_string())
            .text
            .contains(r#"["2026-03-01","2026-03-01T23:30:00-03:00"]"#)
    );
    assert!(in_our_own("today()").unwrap_err().contains("no clock"));
}

#[test]
fn patterns_know_every_alphabet_and_typed_times_keep_the_clocks_order() {
    assert_both(&[
        (
            r#"[matches("Müller", "^\w+$"), matches("Ωmega", "^ω", "i"), matches("ж", "\p{Lu}")]"#,
            json!([true, true, false]),
        ),
        ("split(\"a\u{a0}b\", \"\\s\")", json!(["a", "b"])),
    ]);
    assert_eq!(in_our_own(r#"["9:30" in ["09:00".."18:00"], "8:59" in ["09:00".."18:00"]]"#), Ok(json!([true, false])));
    assert_eq!(in_dmn(r#"matches("e", "[a-z-[aeiou]]")"#)["results"]["It"], false);
}

#[test]
fn a_mistake_is_null_with_a_message_in_dmn_and_an_error_in_our_own() {
    for (feel, said) in [
        ("1 / 0", "divides by zero"),
        (r#"1 + "a""#, "text where a number is needed"),
        ("abs(m: 1)", "unknown parameter \"m\""),
        ("for n in 1..2.5 return n", "counts from 1 to 2.5"),
        ("{f: function(a: number) a, it: f(true)}.it", "wrong type"),
        (r#"@"2026-03-01T09:00:00@Middle/Earth""#, "no date or duration"),
        (
            r#"function(x) external {java: {class: "java.lang.Math", method signature: "cos(double)"}}"#,
            "the Java method java.lang.Math.cos(double)",
        ),
    ] {
        let reply = in_dmn(feel);
        assert_eq!(reply["results"], json!({"It": null}), "{feel}");
        assert_mentions(&reply["messages"][0]["message"], said);
        assert!(in_our_own(feel).unwrap_err().contains(said), "{feel}");
    }
    assert_eq!(in_dmn("[1 / 0, 2]")["results"]["It"], json!([null, 2]));
    assert!(in_our_own("[{amount: 1}][amuont > 0]").unwrap_err().contains("\"amuont\", which no item has"));
}

#[test]
fn no_loop_or_recursion_runs_away() {
    let doubling: String = (1..40).map(|n| format!(", a{n}: [a{0}, a{0}]", n - 1)).collect();
    for feel in [
        "{f: function(n) f(n + 1), it: f(0)}.it",
        "{f: function(n) sort([1, 2], function(a, b) f(n)), it: f(0)}.it",
        "{f: function(n) [1][f(n) = item], it: f(0)}.it",
        "for a in 1..1000000000000 return a",
        "every a in 1..900000, b in 1..900000 satisfies true",
        "for a in 1..500 return [partial[-1]]",
        "for a in 1..5000 return {before: partial[-1], f: function() before()}.f",
        &format!("{{a0: 1{doubling}}}"),
    ] {
        assert_eq!(in_dmn(feel)["error"]["type"], "too_large", "{feel}");
        assert!(in_our_own(feel).unwrap_err().contains("over the limit"), "{feel}");
    }
}

#[test]
fn an_entry_never_hides_a_variable_in_our_own_documents() {
    let (names, slots) =
        (Names::new(["net"]), [weighpoint::unstable::expression::Value::from_json(&json!(10)).unwrap()]);
    let value = Expression::parse("{net: net * 2, gross: net + 1}", &names).unwrap().evaluate(&slots).unwrap();
    assert_eq!(value.to_json(), json!({"net": 20, "gross": 11}));
}

#[test]
fn a_loop_over_guesses_is_simulated() {
    let guesses = json!({"cash": "uniform(90, 110)"});
    let drawn = succeed("analyze_tree", &estimate(&["sum(for t in 1..4 return cash * t)", "0"], guesses.clone()));
    assert_eq!(drawn["expected_value"], 1000);
    assert_near(&drawn["simulation"]["strategies"][0]["mean"], 1000.0, 3.0);
    assert_eq!(
        refuse("analyze_tree", &estimate(&["sum([cash, 95][item > 100])", "0"], guesses))["type"],
        "unsupported"
    );
}
