//! Edits to tree and payoff documents, and the drawing of a tree.

use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::payoffs;
use weighpoint::unstable::kinds::payoffs::edit::TABLE;
use weighpoint::unstable::kinds::tree::charts::drawing;
use weighpoint::unstable::kinds::tree::edit::variables;
use weighpoint::unstable::kinds::tree::{self, Analysis};
use weighpoint::unstable::present::outline::{Block, DrawingView, Medium, Topic, Wish};

use crate::support::{each, example, node, succeed};

const FIRST: &str = "/tree/branches/0";

fn open(kind: Kind, id: &str) -> Document {
    Document::new(kind, "", example(id).as_object().unwrap().clone())
}

fn model(document: &Document) -> Value {
    json!(document.model())
}

#[test]
fn every_edit_of_an_outline_leaves_a_tree_that_solves() {
    let mut document = tree::edit::blank();
    let win = tree::edit::add_child(&mut document, FIRST, None).unwrap();
    document.enter_formula(&format!("{win}/payoff"), "$1,200", DecimalMark::Point);
    document.enter_formula(&format!("{win}/probability"), "12,5%", DecimalMark::Point);
    tree::edit::add_sibling(&mut document, &win).unwrap();
    let copied = tree::edit::read_clipping(&document.get(FIRST).unwrap().to_string()).unwrap();
    tree::edit::rename(&mut document, "/tree/branches/1", "Option 1");
    tree::edit::paste(&mut document, "/tree/branches/1", copied).unwrap();
    let win = tree::edit::shift(&mut document, &win, 1).unwrap();

    assert_eq!(
        ["payoff", "probability"].map(|key| document.typed_number(&format!("{win}/{key}"))),
        ["$1,200", "12,5%"]
    );
    let choices = &succeed("analyze_tree", &model(&document))["first_choices"];
    assert_eq!(
        (each(choices, "choice"), each(choices, "value")),
        (json!(["Option 1", "Option 1 (2)"]), json!([150, 150]))
    );

    let other = tree::edit::remove(&mut document, &win).unwrap();
    assert_eq!(tree::edit::remove(&mut document, &other).as_deref(), Some(FIRST));
    assert!(!document.to_json().contains("$1,200") && document.get(&tree::edit::then_path(FIRST)).is_none());
}

#[test]
fn a_tree_at_the_depth_limit_still_opens_and_grows_no_deeper() {
    let (mut document, mut branch) = (tree::edit::blank(), FIRST.to_owned());
    while tree::edit::check_room(&branch, None).is_ok() {
        branch = tree::edit::add_child(&mut document, &branch, None).unwrap();
    }
    assert_eq!((tree::edit::level(&branch), Document::parse(&document.to_json())), (40, Ok(document)));
}

#[test]
fn renaming_a_variable_rewrites_its_uses_and_no_other_name() {
    let mut document = open(Kind::Tree, "lawsuit");
    document.set("/variables/fees paid", Some(json!("fees + fees")));
    document.set_text("/tree/branches/1/payoff", "offer + fees paid - 2 * fees");
    variables::rename(&mut document, "fees", "legal bill");
    assert_eq!(document.text("/tree/branches/1/payoff"), "offer + fees paid - 2 * legal bill");
    assert_eq!(succeed("analyze_tree", &model(&document))["expected_value"], 184_000);
}

#[test]
fn signals_follow_their_states() {
    let mut document = open(Kind::Payoffs, "oil");
    TABLE.rename(&mut document, Axis::Columns, 0, "Dust");
    payoffs::edit::rename_signal(&mut document, 0, "Open");
    payoffs::edit::swap_signals(&mut document, 0, 2);
    assert_eq!(payoffs::edit::signals(&document), ["Closed", "Open", "Open (2)"]);
    assert_eq!(succeed("analyze_payoffs", &model(&document))["evsi"], 12_500);
}

#[test]
fn a_huge_tree_is_drawn_folded_with_its_names_as_text() {
    let level = |then: Value| {
        node(
            "decision",
            (0..6)
                .map(|index| json!({"name": format!("<b>{index}"), "payoff": index, "then": then}))
                .collect::<Value>(),
        )
    };
    let model = json!({"tree": (0..5).fold(Value::Null, |then, _| level(then))});
    let analysis =
        Analysis::of_model(model.as_object().unwrap(), Work::FULL.with_budget(0), &mut Notes::default()).unwrap();
    let count = |view: &DrawingView| {
        let svg = drawing(&analysis, view).unwrap().svg;
        roxmltree::Document::parse(&svg).unwrap().descendants().filter(|node| node.has_attribute("data-path")).count()
    };
    assert_eq!(count(&DrawingView::default()), 6 + 36 + 216);
    assert_eq!(count(&DrawingView { is_best_only: true, ..DrawingView::default() }), 5);
}

#[test]
fn a_renamed_variable_is_followed_into_a_formula_that_has_a_fault() {
    let mut document = open(Kind::Tree, "lawsuit");
    document.set_text("/tree/branches/0/payoff", "award - fees *");
    variables::rename(&mut document, "fees", "costs");
    assert_eq!(document.text("/tree/branches/0/payoff"), "award - costs *");
}

#[test]
fn a_tree_that_would_be_cut_off_is_drawn_down_the_page_with_all_its_branches() {
    let solved = open(Kind::Tree, "lawsuit").solve(Work::FULL, &mut Notes::default()).unwrap();
    let drawn = |width| {
        let mut blocks = solved.section(Topic::Result, &Wish::new(Medium::Page, width), Work::FULL).unwrap();
        let Block::Chart(chart) = blocks.remove(0) else { panic!("no chart") };
        (chart.size()[0], chart.svg.matches("data-path").count())
    };
    let ((wide, branches), (narrow, the_same)) = (drawn(2000), drawn(358));
    assert!(wide > 500.0 && narrow <= 358.0, "{wide} {narrow}");
    assert_eq!(branches, the_same);
}

#[test]
fn costs_are_headed_as_costs() {
    let document = open(Kind::Tree, "pump");
    let solved = document.solve(Work::FULL, &mut Notes::default()).unwrap();
    let outline = format!("{:?}", solved.outline(&document, &Wish::new(Medium::Report, 680), Work::FULL).unwrap());
    assert!(outline.contains("\"Cost\"") && !outline.contains("\"Worth"));
}

#[test]
fn messages_use_the_words_of_the_screen() {
    let mut table = example("oil");
    table["signals"].as_object_mut().unwrap().values_mut().for_each(|chances| chances["Dry"] = json!(0.9));
    let matrix = json!({"options": ["A", "B"], "method_options": {"normalization": "none"}, "scores": {"A": {"C": 1, "D": 1}, "B": {"C": 2, "D": 1}},
        "criteria": [{"name": "C", "weight": 1, "scale": {"worst": 0, "best": 5}}, {"name": "D", "weight": 1}]});
    for (kind, model) in [(Kind::Payoffs, table), (Kind::Matrix, matrix)] {
        let document = Document::new(kind, "", model.as_object().unwrap().clone());
        let error = document.solve(Work::FULL, &mut Notes::default()).err().unwrap();
        let words = error.message + &error.hint;
        assert!(!words.contains("min_max") && !words.contains("signals"), "{words}");
    }
}
