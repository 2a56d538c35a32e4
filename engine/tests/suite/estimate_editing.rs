//! Typing guesses, prices, cohorts and questions into a tree's document.

use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::quantities;
use weighpoint::unstable::kinds::tree::edit::{self, Measure, cohort, correlations, guesses, information, variables};
use weighpoint::unstable::view::Question;
use weighpoint::unstable::view::tree::AskKnowing;

use crate::support::{each, example, succeed};

const PAYOFF: &str = "/options/0/payoff";
const VERDICT: &str = "/tree/branches/0/then";

fn open(id: &str) -> Document {
    Document::new(Kind::Tree, "", example(id).as_object().unwrap().clone())
}

fn analyze(document: &Document) -> Value {
    succeed("analyze_tree", &document.tool_arguments())
}

/// A key at a time, with the field showing what was typed after each.
fn type_in(document: &mut Document, path: &str, text: &str, mark: DecimalMark) {
    for (end, key) in text.char_indices() {
        let typed = &text[..end + key.len_utf8()];
        quantities::enter(document, path, typed, mark);
        assert_eq!(document.typed_number(&guesses::shown_path(document, path)), typed);
    }
}

#[test]
fn a_guess_typed_as_a_payoff_is_a_variable_for_as_long_as_it_is_there() {
    let mut document = edit::blank_estimate();
    edit::rename(&mut document, "/options/0", "Buy & hold");
    type_in(&mut document, PAYOFF, "10 to 50", DecimalMark::Point);
    let name = "the payoff of Buy hold";
    assert_eq!((&document.tool_arguments()["variables"], document.get("/unit")), (&json!({name: "10 to 50"}), None));
    assert_eq!(each(&analyze(&document)["simulation"]["strategies"], "name"), json!(["Buy & hold"]));

    type_in(&mut document, PAYOFF, "pert(1, 2, 9)", DecimalMark::Point);
    assert_eq!(variables::names(&document), [name]);
    let (mut retyped, mut removed) = (document.clone(), document.clone());
    type_in(&mut retyped, PAYOFF, "7", DecimalMark::Point);
    edit::remove(&mut removed, "/options/0");
    assert!(variables::names(&retyped).is_empty() && variables::names(&removed).is_empty());

    type_in(&mut document, "/options/1/payoff", &format!("2 * {name}"), DecimalMark::Point);
    type_in(&mut document, PAYOFF, "7", DecimalMark::Point);
    assert_eq!(analyze(&document)["expected_value"], 6 + 1);
    assert_eq!(variables::names(&document), [name]);
}

#[test]
fn a_guess_follows_its_option_when_that_is_renamed_or_copied() {
    let mut document = edit::blank_estimate();
    type_in(&mut document, PAYOFF, "10 to 50", DecimalMark::Point);
    edit::rename_and_follow(&mut document, "/options/0", "Make");
    let copy = edit::read_clipping(&edit::clipping(&document, "/options/0").unwrap()).unwrap();
    edit::paste(&mut document, "/options/1", copy);
    assert_eq!(variables::names(&document), ["the payoff of Make", "the payoff of Make 2"]);
    assert_eq!(document.text(&guesses::shown_path(&document, "/options/1/payoff")), "10 to 50");

    variables::rename(&mut document, "the payoff of Make", "sales");
    edit::rename_and_follow(&mut document, "/options/0", "Build");
    Measure::CostAndEffect.set(&mut document);
    type_in(&mut document, "/options/0/effect", "1 to 2", DecimalMark::Point);
    assert_eq!(variables::names(&document), ["sales", "the cost of Make 2", "the effect of Build"]);
    Measure::Maximize.set(&mut document);
    guesses::remove_variable(&mut document, "sales");
    assert_eq!((variables::names(&document), document.get(PAYOFF)), (vec!["the payoff of Make 2".into()], None));
}

#[test]
fn an_option_that_a_person_has_only_named_does_not_win_at_no_cost() {
    let mut document = open("build-or-buy");
    let option = edit::add_option(&mut document);
    let solve = |document: &Document| {
        document.sketch(Work::LIVE, &mut Notes::default()).map(drop).map_err(|error| error.message)
    };
    assert_eq!(solve(&document), Ok(()));
    edit::rename(&mut document, &option, "Rent");
    assert_eq!(solve(&document), Err("\"Rent\" has no payoff yet.".into()));
    document.set_text(&format!("{option}/payoff"), "0");
    assert_eq!(solve(&document), Ok(()));
}

#[test]
fn a_guess_is_read_with_the_decimal_mark_of_whoever_types_it() {
    for (typed, mark, stored, reading) in [
        ("60.000 to 130.000", DecimalMark::Comma, "60,000 to 130,000", None),
        ("1,5 € to 2,5 €", DecimalMark::Comma, "€1.5 to €2.5", None),
        ("2,5% to 4%", DecimalMark::Comma, "2.5% to 4%", None),
        ("60.000 to 130.000", DecimalMark::Point, "60.000 to 130.000", Some("Read as 60 to 130.")),
    ] {
        let mut document = edit::blank_estimate();
        type_in(&mut document, PAYOFF, typed, mark);
        let path = guesses::shown_path(&document, PAYOFF);
        assert_eq!((&*document.text(&path), document.reading(&path).as_deref()), (stored, reading));
        assert!(analyze(&document)["simulation"].is_object());
    }
}

#[test]
fn the_names_that_formulas_lack_are_offered_in_order() {
    let mut document = edit::blank_estimate();
    document.set_text(PAYOFF, "licence fee + 2 * setup");
    document.set_text("/options/1/payoff", "npv(rate, [setup, upkeep])");
    assert_eq!(variables::missing(&document), ["licence fee", "setup", "rate", "upkeep"]);
    variables::add_missing(&mut document);
    assert!(variables::missing(&document).is_empty());
}

#[test]
fn a_renamed_variable_is_followed_everywhere() {
    let mut document = open("pump");
    document.set_text("/variables/low", "1000");
    document.set_text("/variables/repair", "low to 3 * low");
    document.set_text("/variables/breakdown", "pert(low, 14000, 20 * low)");
    document.set("/variables/table", Some(json!([1, "low * cycle"])));
    document.set_text("/labels/breakdown", "a breakdown");
    correlations::add(&mut document, &["repair".into(), "breakdown".into()]);
    let before = analyze(&document)["expected_value"].take();
    variables::rename(&mut document, "low", "floor price");
    variables::rename(&mut document, "breakdown", "failure");
    assert_eq!(analyze(&document)["expected_value"], before);
    assert_eq!(variables::typed_list(&document, "table").unwrap(), "[1, floor price * cycle]");
    assert_eq!(
        (correlations::pair(&document, 0), document.text("/labels/failure")),
        (["repair".into(), "failure".into()], "a breakdown".into())
    );
    guesses::remove_variable(&mut document, "repair");
    assert!(document.get("/correlations").is_none());
}

#[test]
fn a_grid_of_transitions_always_leaves_a_cohort_that_solves() {
    let mut document = edit::blank();
    let node = cohort::add(&mut document, "/tree/branches/0");
    let enter = |document: &mut Document, states, text: &str| {
        cohort::edit_transition(document, &node, states, |document, path| {
            quantities::enter(document, &format!("{path}/probability"), text, DecimalMark::Point);
        });
    };
    let finals = |document: &Document| each(&analyze(document)["markov"][0]["states"], "final");
    quantities::enter(&mut document, &format!("{node}/cycles"), "2", DecimalMark::Point);
    quantities::enter(&mut document, &format!("{node}/discount_rate"), "5", DecimalMark::Point);
    assert_eq!((finals(&document), document.text(&format!("{node}/discount_rate"))), (json!([1, 0]), "5%".into()));
    enter(&mut document, [0, 1], "50%");
    for typed in ["", "State 1", "Broken"] {
        cohort::rename_state(&mut document, &node, 1, typed);
        assert_eq!(finals(&document), json!([0.25, 0.75]));
    }
    cohort::add_state(&mut document, &node);
    enter(&mut document, [1, 2], "beta(1, 1)");
    cohort::swap_states(&mut document, &node, 0, 2);
    assert_eq!(finals(&document), json!([0.25, 0.5, 0.25]));
    cohort::remove_state(&mut document, &node, 0);
    assert_eq!((finals(&document), variables::names(&document)), (json!([0.75, 0.25]), vec![]));
    enter(&mut document, [1, 0], "");
    assert_eq!((finals(&document), cohort::all(&document)), (json!([0, 1]), vec![(node.clone(), "Option 1".into())]));
    assert!(edit::fits_an_outline(&document));
}

#[test]
fn payoffs_become_costs_as_they_were_typed_and_back() {
    let mut document = open("pump");
    quantities::enter(&mut document, "/tree/branches/0/payoff", "$4k", DecimalMark::Point);
    let before = analyze(&document);
    Measure::CostAndEffect.set(&mut document);
    assert_eq!(document.typed_number("/tree/branches/0/cost"), "$4k");
    assert_eq!(document.solve(Work::LIVE, &mut Notes::default()).err().unwrap().path, "/willingness_to_pay");
    document.set_text("/willingness_to_pay", "0");
    document.set_text("/tree/branches/0/effect", "1");
    assert_eq!(each(&analyze(&document)["markov"], "cost"), each(&before["markov"], "payoff"));
    assert!(Measure::Minimize.set(&mut document).unwrap().contains("effects are gone"));
    assert_eq!(analyze(&document), before);
}

#[test]
fn an_estimate_becomes_a_tree_with_its_guesses() {
    let mut document = edit::blank_estimate();
    type_in(&mut document, PAYOFF, "10 to 50", DecimalMark::Point);
    let before = analyze(&document)["simulation"].take();
    edit::into_tree(&mut document);
    assert_eq!(document.text(&guesses::shown_path(&document, "/tree/branches/0/payoff")), "10 to 50");
    assert!(analyze(&document)["simulation"] == before && !edit::is_flat_estimate(&document));
}

#[test]
fn an_expert_is_worth_the_same_when_asked_about_and_when_kept() {
    let mut document = open("lawsuit");
    let ask = |document: &Document, node: &str, accuracy: &str| {
        let solved = document.sketch(Work::LIVE, &mut Notes::default()).unwrap();
        AskKnowing { node: node.into(), accuracy: accuracy.into() }.answer(&solved, document, Work::LIVE).unwrap()
    };
    // On "Win", heard 56% of the time, trial is worth (0.48 × 340,000 - 0.08 × 50,000) / 0.56. Otherwise we settle.
    for accuracy in ["4 in 5", "80%", "80", "0.8", "4/5", "4 times out of 5"] {
        assert_eq!(ask(&document, VERDICT, accuracy).expert.unwrap().0, "That advice is worth up to 45,600.");
    }
    assert!(ask(&document, VERDICT, "often").expert.is_err() && ask(&document, VERDICT, "5 in 4").expert.is_err());
    let unnamed = "/tree/branches/0/then/branches/1/then/branches/0/then";
    assert_eq!(
        ask(&document, unnamed, "50%").perfect,
        "Knowing it for sure, before you choose, is worth up to 10,800."
    );

    for node in [VERDICT, VERDICT, unnamed] {
        information::keep(&mut document, node, information::read_accuracy("4 in 5").unwrap());
    }
    for typed in ["", "J", "Jury"] {
        information::rename_node(&mut document, VERDICT, typed);
        edit::rename_and_follow(&mut document, &format!("{VERDICT}/branches/0"), typed);
    }
    let asked = analyze(&document)["information"].take();
    assert_eq!(each(&asked, "about"), json!(["Jury", "Jury", "The outcome", "The outcome"]));
    assert_eq!([&asked[0]["value"], &asked[1]["value"], &asked[2]["value"]], [84_000, 45_600, 10_800]);

    let split = edit::add_sibling(&mut document, &format!("{VERDICT}/branches/0")).unwrap();
    edit::rename(&mut document, &split, "Split");
    edit::remove(&mut document, &format!("{VERDICT}/branches/2/then/branches/0"));
    let asked = analyze(&document)["information"].take();
    assert_eq!(each(&asked, "about"), json!(["Jury", "Jury"]));
    assert_eq!(each(&asked[1]["signals"], "signal"), json!(["Says Jury", "Says Split", "Says Lose"]));
}
