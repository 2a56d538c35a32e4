//! Rule tables mean what people typed, and the checks say no more than they know.

use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::number::typed::DecimalMark::{Comma, Point};
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::rules::edit::fields::Side;
use weighpoint::unstable::kinds::rules::edit::typed::Reader;
use weighpoint::unstable::kinds::rules::edit::units;
use weighpoint::unstable::kinds::rules::schema::Kind;
use weighpoint::unstable::kinds::rules::{self, Analysis};

use crate::support::rules::{Defined, decision};
use crate::support::{assert_mentions, call, each, refuse, succeed, with};

fn tabbed(table: &str) -> Value {
    json!({"text": table.replace(" / ", "\n").replace('|', "\t")})
}

fn pasted(table: &str) -> Value {
    succeed("import_document", &tabbed(table))["document"].take()
}

fn defined(table: &str) -> Defined {
    Defined::by(json!({"decision": pasted(table)}))
}

fn findings(table: &str) -> Value {
    each(&defined(table).report["findings"], "message")
}

#[test]
fn repeated_first_cells_make_a_rule_table_but_not_of_a_matrix() {
    for (table, input, data) in [
        (
            "Customer type|Region|Discount / Gold|EU|15% / Gold|US|12%",
            json!({"Customer type": "Gold", "Region": "US"}),
            json!({"Discount": 0.12}),
        ),
        (
            "Tier|Region|Discount / Gold|EU|15% / Tin|EU|1%",
            json!({"Tier": "Tin", "Region": "EU"}),
            json!({"Discount": 0.01}),
        ),
        (
            "Plan|Months|Price / Pro|12|$10 / Pro|24|$9 / Basic|12|$5 / Basic|24|$4",
            json!({"Plan": "Basic", "Months": 12}),
            json!({"Price": 5}),
        ),
        ("Quantity|Price / 1 unit|$5 / 2-9 units|$4", json!({"Quantity": 3}), json!({"Price": 4})),
        (
            "Product|Member|Price / Tea|Yes|$2 / Tea|No|$3 / Cake|Yes|$4 / Cake|No|$5",
            json!({"Product": "Cake", "Member": true}),
            json!({"Price": 4}),
        ),
        (
            "Zone|Size|Fee|Days / EU|S|5|2 / EU|L|9|3 / US|S|7|4 / US|L|12|6",
            json!({"Zone": "US", "Size": "S"}),
            json!({"Fee": 7, "Days": 4}),
        ),
        (
            "Severity|Plan|Team / High|Pro|Pager / High|Free|Desk / Low|Pro|Desk",
            json!({"Severity": "High", "Plan": "Free"}),
            json!({"Team": "Desk"}),
        ),
    ] {
        assert_eq!(defined(table).evaluate(input)["data"], data, "{table}");
    }
    for table in [
        "Category|Criterion|Weight|A|B / Cost|Licence|2|3|4 / Cost|Setup|1|5|2 / Fit|Speed|3|4|4",
        "Category|Item|Acme|Zenith / Cost|Licence|3|4 / Cost|Setup|5|2 / Fit|Speed|4|4",
        "Category|Item|Acme|Zenith / Cost|Licence|Good|Poor / Cost|Setup|Poor|Good / Fit|Speed|Good|Good",
        "Option|Criterion|Score / A|Cost|3 / A|Fit|4 / B|Cost|5 / B|Fit|2",
        "Option|Outcome|Profit / Drill|Dry|-70 / Drill|Wet|200 / Sell|Dry|5 / Sell|Wet|5",
        "Bank|Card|Fee|Rate / North|Blue|50|2 / North|Gold|90|3 / South|Plus|0|1",
    ] {
        assert_ne!(call("import_document", &tabbed(table))["document"]["kind"], "rules", "{table}");
    }
}

#[test]
fn ranges_with_a_unit_are_ranges() {
    for bands in [
        "1-9 units|$10 / 10-49 units|$9 / 50+ units|$8",
        "1 unit|$11 / 2 to 9 units|$10 / 10 to 49 Units|$9 / 50 units or more|$8",
        "1 box - 9 boxes|$10 / 10–49 boxes|$9 / over 49|$8",
        "1-9 m2|$10 / 10 m2 - 49 m2|$9 / 50 m2 or more|$8",
        "1 pc.|$11 / 2-9 pcs.|$10 / 10-49 pcs.|$9 / 50+ pcs|$8",
        "1-9 working days|$10 / 10-49 working days|$9 / 50+ working days|$8",
    ] {
        let mut defined = defined(&format!("Quantity|Price / {bands}"));
        let prices = [9, 10, 60].map(|count| defined.evaluate(json!({"Quantity": count}))["data"]["Price"].take());
        assert_eq!(prices, [10, 9, 8].map(Value::from), "{bands}");
    }
}

#[test]
fn ranges_are_never_taken_for_text_in_silence() {
    for (table, cell) in [
        ("Weight|Price / <500 g|3 / 1 kg - 2 kg|5 / >5 kg|9", "are in g and kg, as in \"1 kg - 2 kg\""),
        ("Mass|Fee / 0-500 g|1 / 1-2 kg|2", "1-2 kg"),
        ("Hour|then Fee / before 9:00|1 / 9:00-12:00|2 / after 14:00|3", "before 9:00"),
    ] {
        assert_mentions(&refuse("import_document", &tabbed(table))["message"], cell);
        let kept = succeed("import_document", &with(tabbed(table), json!({"unreadable_cells": "keep"})));
        assert_mentions(&kept["notes"], "cannot be checked");
    }
    pasted("Part|then Fee / 12-4B|1 / 13-5C|2");
}

#[test]
fn french_spanish_and_german_ranges_read_as_english_ones() {
    for (english, others) in [
        (
            ["under 10", "10 to 49", "over 60"],
            &[
                ["moins de 10", "10 à 49", "plus de 60"],
                ["Menos de 10", "de 10 a 49", "Más de 60"],
                ["unter 10", "von 10 bis 49", "Über 60"],
                ["moins de 10", "entre 10 et 49", "plus de 60"],
            ][..],
        ),
        (
            ["up to 9 kg", "10 to 49 kg", "60 kg or more"],
            &[
                ["jusqu'à 9 kg", "de 10 à 49 kg", "60 kg et plus"],
                ["hasta 9 kg", "entre 10 y 49 kg", "60 kg o más"],
                ["bis 9 kg", "zwischen 10 und 49 kg", "ab 60 kg"],
            ],
        ),
        (
            ["<= 2.5", "(2.5..5]", "> 6"],
            &[["bis 2,5", "über 2,5 bis 5", "über 6"], ["up to 2.5", "over 2.5 to 5", "over 6"]],
        ),
        (["< 10", "[10..50)", "60+"], &[["unter 10", "10 bis unter 50", "À partir de 60"]]),
    ] {
        let table = |[low, middle, high]: [&str; 3]| format!("Quantité|Remise / {low}|0% / {middle}|5% / {high}|10%");
        assert_ne!(findings(&table(english)), json!([]));
        for other in others {
            assert_eq!(findings(&table(*other)), findings(&table(english)), "{other:?}");
        }
    }
}

#[test]
fn a_pasted_table_has_an_id_of_its_own() {
    let mut document = Document::from_value(pasted("Tier|Region|Discount / Gold|EU|15% / Gold|US|12%")).unwrap();
    let id = document.text("/id");
    assert_eq!(id, "discount-by-tier-region");
    assert!(rules::edit::make_id_unique(&mut document, &[id.clone(), format!("{id}-2")]));
    assert_eq!(document.text("/id"), "discount-by-tier-region-3");
}

#[test]
fn ranges_that_run_into_each_other_are_told_under_first_match() {
    assert_eq!(
        findings("Total|Off / < $100|0% / $100-$500|5% / $400+|8%"),
        json!([
            "Rules \"2\" and \"3\" both match Total from $400 to $500. Rule \"2\" wins there, since it comes first."
        ])
    );
    for sound in [
        "Total|Off / >= 500|8% / >= 100|5% / otherwise|0%",
        "Total|Off / 200-300|9% / < 100|0% / >= 100|5%",
        "Total|Off / < 100|0% / 100-500|5% / 400+|5%",
        "Total|Tier|Off / 100-500|Gold|9% / 400+|any|5% / any|any|0%",
    ] {
        assert_eq!(findings(sound), json!([]), "{sound}");
    }
}

#[test]
fn the_checks_say_what_they_did_not_look_for() {
    let all_clear = |more: Value| {
        let analysis = Analysis::of_model(
            decision(more).as_object().unwrap(),
            Work::FULL.with_budget(1_000_000),
            &mut Notes::default(),
        );
        Value::from(analysis.unwrap().all_clear())
    };
    assert_mentions(&all_clear(json!({"hitPolicy": "unique"})), "No gaps, overlaps or unreachable rules");
    assert_mentions(&all_clear(json!({"hitPolicy": "collect"})), "Gaps and overlaps were not looked for");
    let inexact = json!({"rules": [{"condition": "even(x)", "emit": {"y": 1}}, {"emit": {"y": 2}}]});
    assert_mentions(&all_clear(inexact), "Not everything could be analysed");
}

#[test]
fn a_gap_is_described_by_its_extent() {
    for (table, gaps) in [
        ("Total|Fee / $0-$99|5 / $200+|0", &["Total above $99 and below $200"][..]),
        ("Seats|Fee / 1-9|5 / 10-19|4 / 30-49|3", &["Seats from 20 to 29", "Seats 50 or more"]),
        ("Margin|Fee / < 5%|1 / > 8%|2", &["Margin from 5% to 8%"]),
        ("Margin|Fee / 0%-9%|1 / 10%+|2", &["Margin above 9% and below 10%"]),
        ("Mass|Fee / [1..2) kg|1 / > 2 kg|2", &["Mass below 1 kg", "Mass 2 kg"]),
        ("Day|Fee / < 2026-03-01|1 / > 2026-03-09|2", &["Day from 2026-03-01 to 2026-03-09"]),
        ("Member|Total|Fee / Yes|< 5|1 / Yes|>= 5|2", &["Member No"]),
        ("Total|Fee / $0-$99.99|5 / $100-$499.99|3 / $500+|0", &[]),
        ("Total|Fee / 0-100|5 / 100.01-500|3 / 500.01+|0", &[]),
        ("Total|Fee / $0-$99.98|5 / $100+|0", &["Total above $99.98 and below $100"]),
    ] {
        let expected: Value = gaps.iter().map(|gap| format!("No rule covers {gap}.")).collect();
        assert_eq!(findings(table), expected, "{table}");
    }
    assert_mentions(&defined("Total|Fee / $0-$99.99|5 / $100+|0").report["notes"], "whole cents");
}

#[test]
fn tests_and_explanations_quote_percentages_money_and_answers_as_such() {
    let mut document = pasted("Total|Off|Fee|Gift / < $100|0%|$4.90|No / >= $100|8%|$0|Yes");
    document["model"]["tests"] = json!([
        {"input": {"Total": 1500}, "expect": {"Off": 0.08}},
        {"input": {"Total": 5}, "expect": {"Off": 0.125, "Fee": 5}},
    ]);
    let messages = json!(["Off 8%, Fee $0, Gift Yes.", "Expected Off 12.5%, Fee $5, but got Off 0%, Fee $4.90."]);
    let mut defined = Defined::by(json!({"decision": document["model"]}));
    assert_eq!(each(&defined.report["tests"], "message"), messages);
    assert_mentions(&defined.evaluate(json!({"Total": 1500}))["meta"]["explanation"], "Total is $1,500 (>= $100)");

    // Earlier documents kept their units only as typed text.
    for field in document["model"]["outputSchema"]["properties"].as_object_mut().unwrap().values_mut() {
        field.as_object_mut().unwrap().shift_remove("x-shown-in");
    }
    assert_eq!(each(&Defined::by(json!({"decision": document})).report["tests"], "message"), messages);
}

#[test]
fn a_bare_number_among_percentages_is_one_too_or_a_question() {
    let mut document = Document::from_value(pasted("Margin|Off / < 5%|0% / >= 5%|8%")).unwrap();
    let (margin, off) = (Side::Input.column("Margin", Kind::Number), Side::Output.column("Off", Kind::Number));
    for (column, typed, mark, stored) in [
        (&off, "3", Point, "0.03"),
        (&off, "2,5", Comma, "0.025"),
        (&off, "300%", Point, "3"),
        (&off, "Margin / 2", Point, "Margin / 2"),
        (&margin, "5-20", Point, "[0.05..0.2]"),
        (&margin, "5%..20", Point, "[0.05..0.2]"),
        (&margin, "10+", Point, ">= 0.1"),
    ] {
        let path = column.path(1);
        column.enter(&mut document, &path, typed, mark);
        column.settle_unit(&mut document);
        assert_eq!([document.text(&path), column.typed(&document, &path, mark)], [stored, typed]);
    }
    document.set(&off.path(1), Some(3.into()));
    assert_eq!(off.typed(&document, &off.path(1), Point), "300%");

    let mut document = Document::from_value(pasted("Margin|Off / < 5|3 / >= 5|4")).unwrap();
    off.enter(&mut document, &off.path(1), "8%", Point);
    off.settle_unit(&mut document);
    let question = "Among the percentages of \"Off\", 3 is 300%. Did you mean 3%?";
    assert_eq!(units::doubts(&document), [(off.path(0), question.into())]);

    let read = succeed("import_document", &tabbed("Total|Off / < 5|3 / >= 5|8%"));
    assert_eq!(read["document"]["model"]["rules"][0]["emit"]["Off"], 0.03);
    assert_mentions(&read["notes"], "3 was read as 3%");
}

#[test]
fn a_number_in_a_cell_or_a_case_means_what_it_does_in_the_grid() {
    for (typed, mark, number) in [("(300)", Point, -300), ("20k", Point, 20_000), ("-25.000", Comma, -25_000)] {
        let reader = Reader { kind: Kind::Number, mark };
        assert_eq!([reader.value(typed), reader.output(typed)], [Some(number.into()), Some(number.into())]);
        assert_eq!(reader.test(typed), Some(number.to_string().into()));
    }
    assert_eq!(Reader { kind: Kind::Number, mark: Point }.value("1/4"), Some(json!(0.25)));
}

#[test]
fn a_blank_row_never_counts() {
    for policy in ["first", "unique", "collect_count"] {
        let rules = json!([{"id": "1"}, {"when": {"x": "< 5"}, "emit": {"y": 1}}, {"id": "3"}]);
        let mut defined = Defined::with(json!({"hitPolicy": policy, "rules": rules}));
        assert_eq!(defined.evaluate(json!({"x": 1}))["data"], json!({"y": 1}), "{policy}");
        assert_eq!(defined.evaluate(json!({"x": 9}))["status"], "NO_MATCH", "{policy}");
        let gaps = if policy == "collect_count" { json!([]) } else { json!(["No rule covers x 5 or more."]) };
        assert_eq!(each(&defined.report["findings"], "message"), gaps, "{policy}");
        assert_mentions(&defined.report["notes"], "are blank");
    }
}
