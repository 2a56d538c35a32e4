//! Numbers typed into trees, payoff tables and rules, and rows that have nothing in them yet.

use serde_json::{Value, json};
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::document::{Document, Kind, link};
use weighpoint::unstable::export::{Format, export};
use weighpoint::unstable::kinds::payoffs::edit::TABLE;
use weighpoint::unstable::kinds::quantities;
use weighpoint::unstable::kinds::rules::edit::Column;
use weighpoint::unstable::kinds::tree::charts::drawing;
use weighpoint::unstable::kinds::{payoffs, rules, tree};
use weighpoint::unstable::present::outline::DrawingView;
use weighpoint::unstable::present::solved::Solved;

use crate::support::{assert_mentions, each, example, node, refuse, succeed, with};

const FIRST: &str = "/tree/branches/0";
const SECOND: &str = "/tree/branches/1";

/// A key at a time, as the page gets it.
fn type_in(document: &mut Document, path: &str, text: &str) {
    for (at, key) in text.char_indices() {
        let so_far = &text[..at + key.len_utf8()];
        quantities::enter(document, path, so_far, DecimalMark::Point);
        assert_eq!(document.typed_number(path), so_far);
    }
}

fn solve(document: &Document) -> Result<Solved> {
    document.solve(Work::LIVE, &mut Notes::default())
}

fn verdict(document: &Document) -> Value {
    solve(document).unwrap().conclusion().unwrap().warned().to_string().into()
}

fn exported(document: &Document, format: Format) -> String {
    String::from_utf8(export(document, format, "", &mut Notes::default()).unwrap()).unwrap()
}

fn imported(text: &str) -> Document {
    Document::from_value(succeed("import_document", &json!({"text": text}))["document"].take()).unwrap()
}

fn two_options(payoffs: [&str; 2]) -> Document {
    let mut document = tree::edit::blank();
    for ((branch, name), payoff) in [(FIRST, "Buy"), (SECOND, "Rent")].into_iter().zip(payoffs) {
        tree::edit::rename(&mut document, branch, name);
        type_in(&mut document, &format!("{branch}/payoff"), payoff);
    }
    document
}

fn paying(payoff: &str) -> Value {
    json!({"tree": node("decision", json!([{"name": "A", "payoff": payoff}])), "variables": {"cost": 1000, "k": 2}})
}

#[test]
fn brackets_are_a_loss_wherever_they_are_typed() {
    let mut document = two_options(["(300)", "fee"]);
    type_in(&mut document, "/variables/fee", "(1,250.50)");
    assert_mentions(&verdict(&document), "Worth -300, against -1,251 for Rent.");
    assert_eq!(document.reading(&format!("{FIRST}/payoff")).unwrap(), "Read as -300.");
    let result = succeed("analyze_tree", &paying("(300)"));
    assert_eq!(result["expected_value"], -300);
    assert_mentions(&result["notes"], "read as a loss");
}

#[test]
fn a_number_that_could_be_another_says_how_it_was_read() {
    let reading = |typed| two_options([typed, "0"]).reading(&format!("{FIRST}/payoff"));
    assert_eq!(reading("-25.000").unwrap(), "Read as -25.");
    assert_eq!(reading("25.000 €").unwrap(), "Read as 25.");
    assert_eq!([reading("$25,000"), reading("25.5")], [None, None]);
}

#[test]
fn formulas_take_amounts_as_a_cell_does_and_keep_their_meanings() {
    for (formula, value) in [
        ("20k - cost", 19_000),
        ("$30,000 - cost", 29_000),
        ("-$1.5m + cost", -1_499_000),
        ("(30,000 - cost) * 2", 58_000),
        ("1.200,50 € * 2", 2_401),
        ("2 million / cost", 2_000),
        ("max($1,200, cost)", 1_200),
        ("if cost > 0.5k then 3k else 0", 3_000),
        ("max(1,200)", 200),
        ("max(1,200) + 1,000", 1_200),
        ("sum([1,200])", 201),
        ("if 1 in (1,200) then 5 else 6", 5),
        ("(300) + cost", 1_300),
        ("(-300)", -300),
        ("(-$300) * 2", -600),
        ("abs($300) + ($300 - cost)", -400),
        ("1e3 + 50% * 2", 1_001),
    ] {
        let mut model = paying(formula);
        model["variables"] = json!({"cost": 1000});
        assert_eq!(succeed("analyze_tree", &model)["expected_value"], value, "{formula}");
    }
    for formula in ["2k + cost", "5m + cost", "1,5 + cost", "30.000 € + cost", "2 cost"] {
        assert_eq!(refuse("analyze_tree", &paying(formula))["type"], "invalid_expression", "{formula}");
    }
}

#[test]
fn a_bare_number_among_percentages_is_a_percentage() {
    let mut table = Document::new(Kind::Payoffs, "", example("oil").as_object().unwrap().clone());
    for path in ["/states/1/probability", "/signals/Open/Dry"] {
        type_in(&mut table, path, "3");
        assert_eq!((table.text(path), table.reading(path).unwrap()), ("3%".into(), "Read as 3%.".into()));
        type_in(&mut table, path, "0.3");
        assert_eq!(table.text(path), "0.3");
    }
    assert_mentions(&verdict(&two_options(["5%", "3"])), "Choose Buy. Worth 5%, against 3% for Rent.");

    let mut pasted = imported("Payoffs,Up,Down\nProbability,50%,50%\nShares,12%,-4%\nBonds,3%,3%");
    type_in(&mut pasted, "/payoffs/Bonds/Up", "7%");
    assert_mentions(&verdict(&pasted), "Choose Bonds. Worth 5%, against 4% for Shares.");

    let mut set = imported("Seats,Region,Discount\n1..9,EU,5%\n>= 10,,12.5%\n");
    let columns = rules::edit::columns(&set, false);
    let discount = columns.iter().find(|column| matches!(column, Column::Output(..))).unwrap();
    discount.enter(&mut set, &discount.path(0), "3", DecimalMark::Point);
    assert_eq!(set.text(&discount.path(0)), "0.03");
    assert_eq!(discount.typed(&set, &discount.path(0), DecimalMark::Point), "3");
}

#[test]
fn signed_percentages_in_a_range_are_changes_to_the_value() {
    for (value, low, high, ends) in [
        ("300,000", "-20%", "+20%", "[240000,360000]"),
        ("300,000", "-20%", "10%", "[240000,330000]"),
        ("-1000", "-10%", "+50%", "[-1100,-500]"),
        ("5%", "-20%", "+20%", "[0.04,0.06]"),
        ("5%", "-2%", "8%", "[-0.02,0.08]"),
        ("5%", "3", "8", "[0.03,0.08]"),
        ("1.1", "90%", "130%", "[0.9,1.3]"),
    ] {
        let mut document = two_options(["x", "0"]);
        for (path, text) in [("/variables/x", value), ("/ranges/x/low", low), ("/ranges/x/high", high)] {
            type_in(&mut document, path, text);
        }
        let swing = &succeed("analyze_tree", &document.tool_arguments())["sensitivity"][0];
        assert_eq!(json!([swing["low"], swing["high"]]).to_string(), ends, "{value} from {low} to {high}");
    }
}

#[test]
fn a_blank_branch_never_counts() {
    let mut document = two_options(["500", "700"]);
    document.set_text("/objective", "minimize");
    let outcome = tree::edit::add_child(&mut document, SECOND, None).unwrap();
    assert_mentions(&verdict(&document), "Choose Buy. Expected cost 500, against 700");
    tree::edit::rename(&mut document, &outcome, "Rise");
    type_in(&mut document, &format!("{outcome}/payoff"), "100");
    let before = verdict(&document);
    tree::edit::add_sibling(&mut document, &outcome).unwrap();
    tree::edit::add_sibling(&mut document, FIRST).unwrap();

    let linked = imported(&link::encode("https://example.org/", &document).unwrap());
    for reopened in [&document, &linked, &imported(&exported(&document, Format::Csv))] {
        assert_eq!(verdict(reopened), before);
    }
    assert_eq!(each(&succeed("analyze_tree", &document.tool_arguments())["first_choices"], "value"), json!([500, 800]));
    let report = exported(&document, Format::Markdown);
    assert!(!report.contains("Option 2") && !report.contains("Outcome 2"), "{report}");
    assert!(!tree::edit::clipping(&document, "/tree/branches/2").unwrap().contains("Outcome 2"));

    // Rent is the third row, for the drawing and for errors.
    let svg = drawing(solve(&document).unwrap().as_kind().unwrap(), &DrawingView::default()).unwrap().svg;
    assert!(svg.contains("/tree/branches/2/then/branches/0") && !svg.contains(SECOND));
    type_in(&mut document, "/tree/branches/2/then/branches/0/probability", "40%");
    let error = solve(&document).err().unwrap();
    assert_eq!(error.path, "/tree/branches/2/then/branches/0/probability");
    assert!(error.hint.contains("A blank row does not count"));
    assert_eq!(solve(&tree::edit::blank()).err().unwrap().message, "No branch is filled in yet.");
}

#[test]
fn a_blank_branch_that_a_program_names_counts() {
    let mut document = two_options(["-5", "-7"]);
    let added = tree::edit::add_sibling(&mut document, SECOND).unwrap();
    document.get_mut(&added).unwrap()["name"] = "Walk away".into();
    assert_mentions(&verdict(&document), "Choose Walk away.");
}

#[test]
fn an_untouched_option_state_or_signal_never_counts() {
    let mut document = Document::new(Kind::Payoffs, "", example("oil").as_object().unwrap().clone());
    let before = verdict(&document);
    TABLE.extend(&mut document, Axis::Rows, [String::new()]);
    payoffs::edit::add_state(&mut document);
    payoffs::edit::add_signal(&mut document);
    TABLE.swap(&mut document, Axis::Columns, 0, 3);
    assert_eq!(verdict(&document), before);
    assert_eq!(verdict(&imported(&exported(&document, Format::Csv))), before);
    type_in(&mut document, "/states/3/probability", "90%");
    assert_eq!(solve(&document).err().unwrap().path, "/states/3/probability");
}

#[test]
fn typed_and_pasted_units_reach_the_verdict_the_charts_and_the_report() {
    let document = two_options(["$200k", "150000"]);
    assert_eq!(document.text("/unit"), "$");
    let said = "Worth $200,000, against $150,000 for Rent. The outcome is certain. \
        Rent wins if it comes out more than $50,000";
    assert_mentions(&verdict(&document), said);
    assert_mentions(&verdict(&imported(&exported(&document, Format::Csv))), said);
    assert!(
        drawing(solve(&document).unwrap().as_kind().unwrap(), &DrawingView::default())
            .unwrap()
            .svg
            .contains("$150,000")
    );
    assert!(exported(&document, Format::Html).contains("Rent</th><td class=\"figure\">$150,000"));

    assert_mentions(&verdict(&two_options(["3 days", "36 h"])), "Worth 3 days, against 1.5 days");
    assert_mentions(&verdict(&two_options(["5 million", "2k"])), "Worth 5,000,000, against 2,000 for");
    let pasted = imported("Payoffs,Up,Down\nProbability,50%,50%\nShares,€200k,-€40k\nBonds,€30k,€30k");
    assert_mentions(
        &succeed("analyze_payoffs", &json!(pasted.model()))["explanation"],
        "Worth €80,000, against €30,000",
    );
    let lawsuit = succeed("analyze_tree", &with(example("lawsuit"), json!({"unit": "£"})));
    assert_mentions(&lawsuit["explanation"], "If award falls below £362,500");
}

#[test]
fn amounts_in_different_units_are_not_added_up() {
    let mut document = two_options(["$200", "€150"]);
    let error = solve(&document).err().unwrap();
    assert!(error.message.ends_with("is in €, but the model is in $."), "{error}");
    quantities::set_unit(&mut document, "€");
    assert_mentions(&verdict(&document), "Worth €200, against €150");
    assert!(solve(&two_options(["300000", "5 mil"])).is_err());
}

#[test]
fn money_in_brackets_within_a_formula_is_refused() {
    for (formula, cure) in [("($300) * 2", "-$300"), ("cost + ( 1.5k € )", "-1.5k €"), ("max(($1,200), 0)", "-$1,200")]
    {
        assert_mentions(&refuse("analyze_tree", &paying(formula))["hint"], &format!("Write {cure} for a loss"));
    }
}

#[test]
fn a_score_in_another_currency_is_told_so() {
    let table = json!({"text": "Plan,Price,Speed\nWeight,1,2\nA,$29,3\nB,€99,4", "unreadable_cells": "keep"});
    let document = Document::from_value(succeed("import_document", &table)["document"].take()).unwrap();
    let error = solve(&document).err().unwrap();
    assert_mentions(&error.message.into(), "\"€99\", which is in €, while others are in $.");
}
