//! Gaps, overlaps and unreachable rules, held to brute force.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::rules::{Defined, fields};
use crate::support::{assert_mentions, each, text};

/// Numbers are in halves, so that one lies between any two whole bounds. `None` is an absent input.
type Point = [Option<i32>; 3];

#[derive(Debug, Clone)]
enum Test {
    Range(i32, bool, i32, bool),
    AtLeast(i32),
    Is(i32),
}

#[derive(Debug, Clone)]
struct Cell(Vec<Test>, bool);

const ZONES: [&str; 3] = ["EU", "UK", "US"];

impl Cell {
    fn feel(&self, axis: usize) -> String {
        let one = |test: &Test| match *test {
            Test::Is(zone) if axis == 2 => format!("\"{}\"", ZONES[zone as usize]),
            Test::Is(value) => value.to_string(),
            Test::AtLeast(low) => format!(">= {low}"),
            Test::Range(low, with_low, high, with_high) => {
                format!("{}{low}..{high}{}", if with_low { "[" } else { "]" }, if with_high { "]" } else { ")" })
            }
        };
        let listed = self.0.iter().map(one).collect::<Vec<_>>().join(", ");
        if self.0.is_empty() {
            "-".into()
        } else if self.1 {
            format!("not({listed})")
        } else {
            listed
        }
    }

    fn admits(&self, halves: Option<i32>) -> bool {
        let Some(value) = halves else {
            return self.0.is_empty() || (self.1 && self.0.iter().all(|test| matches!(test, Test::Is(_))));
        };
        let holds = |test: &Test| match *test {
            Test::Is(wanted) => value == 2 * wanted,
            Test::AtLeast(low) => value >= 2 * low,
            Test::Range(low, with_low, high, with_high) => {
                value > 2 * low - i32::from(with_low) && value < 2 * high + i32::from(with_high)
            }
        };
        self.0.is_empty() || self.0.iter().any(holds) != self.1
    }
}

fn rule() -> impl Strategy<Value = [Cell; 3]> {
    let range =
        (0..4, any::<bool>(), 0..4, any::<bool>()).prop_map(|(low, a, span, b)| Test::Range(low, a, low + span, b));
    let numeric = prop_oneof![range, (0..5).prop_map(Test::AtLeast), (0..5).prop_map(Test::Is)].boxed();
    let cell = |test| (prop::collection::vec(test, 0..3), any::<bool>()).prop_map(|(tests, not)| Cell(tests, not));
    [cell(numeric.clone()), cell(numeric), cell((0..3).prop_map(Test::Is).boxed())]
}

fn point(example: &Value) -> Point {
    let halves = |key: &str| example[key].as_f64().map(|value| (value * 2.0) as i32);
    [halves("a"), halves("b"), ZONES.iter().position(|zone| example["c"] == *zone).map(|at| 2 * at as i32)]
}

proptest! {
    #[test]
    fn findings_agree_with_brute_force(rules in prop::collection::vec(rule(), 1..7), policy in 0..3usize) {
        let policy = ["first", "unique", "any"][policy];
        let input = json!({"type": "object", "required": ["a", "c"], "properties": {
            "a": {"type": "number"}, "b": {"type": "integer", "minimum": 0, "maximum": 4}, "c": {"enum": ZONES},
        }});
        let written = |(index, cells): (usize, &[Cell; 3])| json!({
            "id": index.to_string(),
            "when": {"a": cells[0].feel(0), "b": cells[1].feel(1), "c": cells[2].feel(2)},
            "emit": {"y": index % 2},
        });
        let written: Value = rules.iter().enumerate().map(written).collect();
        let mut defined = Defined::with(json!({"inputSchema": input, "hitPolicy": policy, "rules": written}));
        let matching = |point: Point| -> Vec<usize> {
            (0..rules.len())
                .filter(|rule| rules[*rule].iter().zip(point).all(|(cell, value)| cell.admits(value)))
                .collect()
        };
        let points = (-2..16)
            .flat_map(|a| {
                (0..6).flat_map(move |b| (0..3).map(move |c| [Some(a), (b < 5).then_some(2 * b), Some(2 * c)]))
            });
        let all: Vec<Vec<usize>> = points.clone().map(matching).collect();
        for [a, b, c] in points.step_by(7) {
            let mut input = json!({"a": f64::from(a.unwrap()) / 2.0, "c": ZONES[c.unwrap() as usize / 2]});
            b.into_iter().for_each(|b| input["b"] = json!(b / 2));
            let trace = each(&defined.evaluate(input)["meta"]["evaluatedRules"], "matched");
            prop_assert!(
                trace.as_array().unwrap().iter().enumerate()
                    .all(|(rule, matched)| *matched == matching([a, b, c]).contains(&rule))
            );
        }

        let findings = defined.report["findings"].take();
        let of =
            |kind: &'static str| findings.as_array().unwrap().iter().filter(move |finding| finding["type"] == kind);
        let named = |finding: &Value| -> Vec<usize> {
            finding["rules"].as_array().unwrap().iter().map(|id| text(id).parse().unwrap()).collect()
        };
        prop_assert_eq!(of("gap").count() > 0, all.iter().any(Vec::is_empty));
        for gap in of("gap") {
            prop_assert!(matching(point(&gap["example"])).is_empty());
            prop_assert_eq!(defined.evaluate(gap["example"].clone())["status"].take(), "NO_MATCH");
        }
        let counts = |hits: &[usize], rule: usize| hits.contains(&rule) && (policy != "first" || hits[0] == rule);
        let fires = |rule: usize| all.iter().any(|hits| counts(hits, rule));
        let values: [Vec<Option<i32>>; 3] = [
            (-2..16).map(Some).collect(),
            (0..5).map(|b| Some(2 * b)).chain([None]).collect(),
            (0..3).map(|c| Some(2 * c)).collect(),
        ];
        let takes = |rule: usize, axis: usize| -> BTreeSet<_> {
            values[axis].iter().filter(|value| rules[rule][axis].admits(**value)).collect()
        };
        let cross = |a: usize, b: usize| {
            (0..3).any(|axis| !takes(a, axis).is_subset(&takes(b, axis)) && !takes(b, axis).is_subset(&takes(a, axis)))
                && (0..3).all(|axis| takes(b, axis).len() < values[axis].len() || takes(a, axis) == takes(b, axis))
        };
        let clash = |hits: &Vec<usize>, a: usize, b: usize| a < b && match policy {
            "unique" => true,
            "any" => a % 2 != b % 2,
            _ => a % 2 != b % 2 && hits[0] == a && fires(b) && cross(a, b),
        };
        let pairs = all.iter().flat_map(|hits| hits.iter().flat_map(move |a| hits.iter().map(move |b| (hits, *a, *b))));
        let pairs = pairs.filter(|(hits, a, b)| clash(hits, *a, *b)).map(|(_, a, b)| vec![a, b]);
        prop_assert_eq!(of("overlap").map(named).collect::<BTreeSet<_>>(), pairs.collect());
        for overlap in of("overlap") {
            prop_assert!(named(overlap).iter().all(|rule| matching(point(&overlap["example"])).contains(rule)));
        }
        prop_assert_eq!(
            of("unreachable").flat_map(named).collect::<Vec<_>>(),
            (0..rules.len()).filter(|rule| !fires(*rule)).collect::<Vec<_>>()
        );
    }
}

fn report(schema: Value, tests: &[&str]) -> Value {
    let rules: Value = tests.iter().map(|test| json!({"when": {"x": test}, "emit": {"y": 1}})).collect();
    Defined::with(json!({"inputSchema": fields(json!({"x": schema})), "rules": rules})).report
}

#[test]
fn a_gap_is_found_in_every_kind_of_input() {
    let [number, date] = [json!({"type": "number"}), json!({"type": "string", "format": "date"})];
    for (schema, tests, examples) in [
        (number.clone(), &["<= 49", ">= 50"][..], json!([{"x": 49.5}])),
        (json!({"type": "integer"}), &["<= 49", ">= 50"], json!([])),
        (json!({"type": "number", "multipleOf": 0.01}), &["<= 49.99", ">= 50"], json!([])),
        (json!({"type": "number", "exclusiveMinimum": 0}), &["> 0.5"], json!([{"x": 0.25}])),
        (json!({"type": "boolean"}), &["true"], json!([{"x": false}])),
        (json!({"type": "string"}), &["\"other\"", "\"b\""], json!([{"x": "X"}])),
        (json!({"type": "string", "pattern": "^[A-Z]{2}$"}), &["\"DE\""], json!([{"x": "XX"}])),
        (json!({"type": "string", "pattern": r"^(?:[A-Z]{2}|x)-\d{3}a?$"}), &["\"DE-123\""], json!([{"x": "AA-000"}])),
        (
            json!({"type": "string", "format": "date-time"}),
            &["<= @\"2026-01-31T23:59:59Z\"", ">= @\"2026-02-01T00:00:00Z\""],
            json!([{"x": "2026-01-31T23:59:59.500Z"}]),
        ),
        (json!({"type": ["number", "null"]}), &["< 0", ">= 0"], json!([{"x": null}])),
        (date.clone(), &["< date(\"2026-03-01\")", "> \"2026-03-01\""], json!([{"x": "2026-03-01"}])),
        (date, &["<= date(\"2026-02-28\")", ">= date(\"2026-03-01\")"], json!([])),
    ] {
        assert_eq!(each(&report(schema, tests)["findings"], "example"), examples, "{tests:?}");
    }
    assert_mentions(
        &report(json!({"enum": ["EU", "UK"]}), &[r#""EU", "Uk""#])["notes"],
        "\"Uk\", which is not an allowed value",
    );
    let inexact = report(number, &["even(?)", "> 5"]);
    assert_mentions(&inexact["notes"], "Rule \"1\" could not be fully analysed");
    assert_eq!(each(&inexact["findings"], "example"), json!([{"x": 5}]));
    assert_eq!(inexact["findings"][0]["message"], r#"No rule covers the input {"x":5}."#);
}

#[test]
fn an_unreachable_rule_names_those_that_catch_it() {
    let findings = report(json!({"type": "number"}), &["< 5", ">= 5", "[1..9]", "3", "]2..2["])["findings"].take();
    assert_eq!(each(&findings, "caughtBy"), json!([["1", "2"], ["1"], null]));
    assert_eq!(findings[1]["message"], "Rule \"4\" can never fire: rule \"1\" catches it first.");
    let output = fields(json!({"y": {"enum": [2, 1]}}));
    let rules = json!([{"when": {"x": "> 5"}, "emit": {"y": 1}}, {"emit": {"y": 2}}]);
    let ranked = Defined::with(json!({"hitPolicy": "priority", "outputSchema": output, "rules": rules})).report;
    assert_eq!(each(&ranked["findings"], "rules"), json!([["1"]]));
}

#[test]
fn the_largest_table_is_checked_whole() {
    let rule = |index: usize| {
        json!({
            "when": {"x": format!("[{index}..{})", index + 1 + usize::from(index == 19_000))},
            "emit": {"y": 1},
        })
    };
    let rules: Value = (0..20_000).map(rule).collect();
    let report = Defined::with(json!({"hitPolicy": "unique", "rules": rules})).report;
    assert_eq!(
        (each(&report["findings"], "example"), &report["notes"]),
        (json!([{"x": -1}, {"x": 20_000}, {"x": 19_001}]), &json!([]))
    );
}
