//! Warnings: when they are raised, where they show, and how a document cures and settles them.

use proptest::prelude::*;
use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::document::{Document, Kind, link};
use weighpoint::unstable::examples::EXAMPLES;
use weighpoint::unstable::export::{Format, export};
use weighpoint::unstable::kinds::matrix::edit as editing;
use weighpoint::unstable::kinds::matrix::edit::warnings::{
    self, add_reading_doubt, set_sheet_winners, settle, unsettled,
};
use weighpoint::unstable::kinds::matrix::edit::{SCALING, TABLE, directions};
use weighpoint::unstable::kinds::matrix::methods::METHODS;
use weighpoint::unstable::kinds::matrix::outline::Solution;

use crate::support::process::run;
use crate::support::{call, each, matrix, succeed, text, with};

fn dear() -> Value {
    json!({
        "options": ["Oak", "Elm"],
        "criteria": [{"name": "Monthly cost", "weight": 3}, {"name": "Support", "weight": 1}],
        "scores": {"Oak": {"Monthly cost": 900, "Support": 3}, "Elm": {"Monthly cost": 200, "Support": 4}},
    })
}

fn stretched() -> Value {
    matrix(&[2, 1], &[[70_000, 90], [70_500, 10]])
}

fn reversible() -> Value {
    matrix(&[3, 2], &[[9, 5], [8, 9], [1, 5]])
}

fn with_key(key: &str, value: Value) -> Value {
    let mut model = matrix(&[1, 3], &[[9, 5], [4, 2]]);
    model["criteria"][1][key] = value;
    model
}

fn document(model: Value) -> Document {
    let mut document = Document::new(Kind::Matrix, "", model.as_object().unwrap().clone());
    document.tidy();
    document
}

fn types(document: &Document) -> Value {
    each(&json!(unsettled(document)), "type")
}

fn winner(document: &Document) -> Value {
    succeed("create_decision", &document.model().clone().into())["winner"]["option"].take()
}

fn through_a_link(document: &Document) -> Document {
    link::decode(&link::encode("", document).unwrap()).unwrap()
}

#[test]
fn every_matrix_tool_leads_with_its_first_warning() {
    for (model, kind) in [
        (dear(), Some("doubtful_direction")),
        (stretched(), Some("stretched_difference")),
        (reversible(), Some("rank_reversal")),
        (with_key("directon", json!("cost")), Some("unknown_key")),
        (matrix(&[1, 3], &[[9, 5], [4, 2]]), None),
    ] {
        let mut calls = vec![
            ("group_decision", with(model.clone(), json!({"members": [{"name": "Ann"}, {"name": "Bo"}]}))),
            ("render_chart", json!({"document": model})),
        ];
        let tools = ["create_decision", "score_options", "sensitivity_analysis", "analyze_robustness"];
        calls.extend(tools.map(|tool| (tool, model.clone())));
        if model["options"][2].is_null() {
            calls.push(("compare_two", model.clone()));
        }
        calls.push(("import_document", json!({"text": model.to_string()})));
        for (tool, arguments) in calls {
            let result = succeed(tool, &arguments);
            assert_eq!(each(&result["warnings"], "type"), json!(Vec::from_iter(kind)), "{tool}");
            for warning in result["warnings"].as_array().unwrap() {
                assert!(text(&result["explanation"]).starts_with(text(&warning["message"])), "{tool}");
                assert!(!text(&warning["hint"]).is_empty());
            }
        }
    }
}

#[test]
fn only_keys_that_look_meant_are_warned_of() {
    let plain = || matrix(&[1, 3], &[[9, 5], [4, 2]]);
    let paths = |tool, arguments: Value| each(&succeed(tool, &arguments)["warnings"], "path");
    for (arguments, expected) in [
        (with_key("require", json!({"floor": 3})), json!(["/criteria/1/require/floor"])),
        (with_key("required", json!({"min": 3})), json!(["/criteria/1/required"])),
        (with(plain(), json!({"metod": "topsis"})), json!(["/metod"])),
        (with(plain(), json!({"method_options": {"normalisation": "none"}})), json!(["/method_options/normalisation"])),
        (with(plain(), json!({"title": "Wood", "detail": "summary"})), json!([])),
        (with_key("description", json!("Grain")), json!([])),
        (with_key("id", json!(2)), json!([])),
        (with_key("code", json!("G")), json!([])),
    ] {
        assert_eq!(paths("create_decision", arguments), expected);
    }
    assert_eq!(paths("sensitivity_analysis", with(plain(), json!({"step": 3}))), json!(["/step"]));
    let members = json!({"members": [{"name": "Ann", "weight": {"c1": 9}}]});
    assert_eq!(paths("group_decision", with(plain(), members)), json!(["/members/0/weight"]));
}

#[test]
fn a_small_difference_is_no_warning_unless_it_is_stretched_and_decides() {
    for (model, expected) in [
        (with(stretched(), json!({"method": "vikor"})), 1),
        (with(stretched(), json!({"method": "spotis"})), 1),
        (matrix(&[2, 2, 1], &[[100, 100, 9], [101, 101, 1]]), 1),
        (with(stretched(), json!({"method": "topsis"})), 0),
        (with(stretched(), json!({"method_options": {"normalization": "ratio"}})), 0),
        (matrix(&[2, 1], &[[70_000, 10], [70_500, 90]]), 0),
        (matrix(&[2, 1], &[[95, 90], [100, 10]]), 0),
    ] {
        let warnings = each(&succeed("create_decision", &model)["warnings"], "type");
        assert_eq!(warnings, json!(vec!["stretched_difference"; expected]), "{model}");
    }
}

#[test]
fn a_reversal_is_found_among_thousands_of_options() {
    let mut rows = vec![[90, 50], [80, 90], [1, 50]];
    rows.resize(5_000, [80, 50]);
    let result = succeed("create_decision", &with(matrix(&[3, 2], &rows), json!({"detail": "summary", "top": 1})));
    assert_eq!(each(&result["warnings"], "option"), json!(["C"]));
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn reversals_are_those_that_removing_each_option_shows(
        method in prop_oneof![Just(0), 0..METHODS.len()],
        scaling in prop::sample::select(vec!["min_max", "ratio"]),
        weights in prop::collection::vec(1..6i64, 3),
        rows in prop::collection::vec(prop::collection::vec(1..10i64, 3), 3..6),
    ) {
        let settings = json!({"method": METHODS[method].name, "method_options": {"normalization": scaling}});
        let model = with(matrix(&weights, &rows), settings);
        let leaders = |result: &Value| {
            let rows = result["ranking"].as_array().into_iter().flatten();
            rows.filter(|row| row["rank"] == 1).map(|row| row["option"].clone()).collect::<Vec<_>>()
        };
        let result = call("create_decision", &model);
        let (first, options) = (leaders(&result), model["options"].as_array().unwrap());
        for removed in options.iter().filter(|_| !first.is_empty()) {
            let rest: Vec<&Value> = options.iter().filter(|option| *option != removed).collect();
            let then = leaders(&call("create_decision", &with(model.clone(), json!({"options": rest}))));
            let is_upset = !then.is_empty() && !then.iter().any(|name| first.contains(name));
            let reverses = is_upset && !first.contains(removed);
            let is_warned = result["warnings"].as_array().unwrap().iter().any(|warning| warning["option"] == *removed);
            prop_assert_eq!(is_warned, reverses, "without {}", removed);
        }
    }
}

#[test]
fn each_warning_is_cured_or_kept_and_a_link_remembers_which() {
    for (model, label, before, after) in [
        (dear(), "Lower is better", "Oak", "Elm"),
        (with(dear(), json!({"method_options": {"normalization": "none"}})), "Lower is better", "Oak", "Elm"),
        (stretched(), "Use ratio scaling", "B", "A"),
        (matrix(&[2, 1], &[[70_000, 1], [70_500, 0]]), "Give it no weight", "B", "A"),
        (reversible(), "Remove C", "B", "A"),
        (with_key("directon", json!("cost")), "Rename it to \"direction\"", "A", "B"),
        (with_key("require", json!({"maximum": 4})), "Rename it to \"max\"", "A", "B"),
    ] {
        let (mut cured, mut kept) = (document(model.clone()), document(model));
        let warning = unsettled(&through_a_link(&kept)).remove(0);
        let cure = warning.cure.as_ref().unwrap();
        warnings::cure(&mut cured, cure);
        settle(&mut kept, &warning);
        assert_eq!((cure.label().as_str(), winner(&kept), winner(&cured)), (label, json!(before), json!(after)));
        for document in [cured, kept] {
            assert_eq!((types(&through_a_link(&document)), &json!(document)["weighpoint"]), (json!([]), &json!(1)));
        }
    }
}

#[test]
fn what_is_settled_follows_renames_and_moves() {
    for model in [stretched(), reversible(), with_key("directon", json!("cost"))] {
        let mut document = document(model);
        let first = unsettled(&document).remove(0);
        settle(&mut document, &first);
        TABLE.rename(&mut document, Axis::Columns, 0, "Salary");
        let last = TABLE.count(&document, Axis::Rows) - 1;
        TABLE.rename(&mut document, Axis::Rows, last, "Ash");
        TABLE.swap(&mut document, Axis::Columns, 0, 1);
        assert_eq!(types(&document), json!([]));
    }
}

#[test]
fn what_a_sheet_said_warns_until_it_agrees_or_is_settled() {
    let mut document = document(with_key("direction", json!("cost")));
    set_sheet_winners(&mut document, ["A"]);
    add_reading_doubt(&mut document, "Row 9 was left out.", "Check it.");
    TABLE.rename(&mut document, Axis::Rows, 0, "Oak");
    let mut document = through_a_link(&document);
    let warnings = unsettled(&document);
    assert_eq!(types(&document), json!(["doubtful_reading", "totals_disagree"]));
    assert_eq!(warnings[1].message, "The sheet's own totals or ranks put Oak first, but this model puts B first.");

    let (mut cured, mut unfinished) = (document.clone(), document.clone());
    warnings::cure(&mut cured, warnings[1].cure.as_ref().unwrap());
    TABLE.extend(&mut unfinished, Axis::Columns, ["Grain".into()]);
    assert_eq!([types(&cured), types(&unfinished)], [json!(["doubtful_reading"]), json!(["doubtful_reading"])]);
    warnings.iter().for_each(|warning| settle(&mut document, warning));
    assert_eq!((types(&document), winner(&document), document.beside("sheet")), (json!([]), json!("B"), &Value::Null));
}

#[test]
fn the_terminal_and_reports_lead_with_warnings_that_are_not_settled() {
    let open = document(stretched());
    let (warning, mut settled) = (unsettled(&open).remove(0), open.clone());
    settle(&mut settled, &warning);
    for (document, is_warned) in [(open, true), (settled, false)] {
        let report = |format| String::from_utf8(export(&document, format, "", &mut Notes::default()).unwrap()).unwrap();
        let command = |arguments: &[&str]| run(arguments, document.to_json());
        let result: Value = serde_json::from_str(&command(&["solve", "-", "--json"]).stdout).unwrap();
        assert_eq!(result["warnings"], json!(unsettled(&document)));
        let explanation = text(&result["explanation"]).to_owned();
        for said in [report(Format::Html), report(Format::Markdown), command(&["solve", "-"]).stdout, explanation] {
            let (warned, verdict) = (said.find(&warning.message), said.find("B leads A").unwrap());
            assert_eq!(warned.map(|at| at < verdict), Some(true).filter(|_| is_warned), "{said}");
        }
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("table.csv");
        for done in [command(&["link", "-"]), command(&["export", "-", "-o", out.to_str().unwrap()])] {
            assert_eq!((done.status, done.stderr.contains(&format!("warning: {warning}"))), (0, is_warned));
        }
    }
}

#[test]
fn no_example_has_a_warning() {
    for example in &EXAMPLES {
        assert_eq!(unsettled(&example.document().unwrap()), [], "{}", example.id);
    }
}

#[test]
fn a_typed_criterion_is_assumed_a_cost_only_while_it_looks_like_one_and_nobody_has_said() {
    let ratings = with(matrix(&[1, 1], &[[4, 2], [3, 5]]), json!({"method_options": {"normalization": "none"}}));
    let mut document = document(ratings);
    editing::add_criterion(&mut document);
    TABLE.rename(&mut document, Axis::Columns, 2, "Price");
    let enter = |document: &mut Document, scores: [&str; 2]| {
        for (option, typed) in scores.into_iter().enumerate() {
            editing::enter_score(document, [option, 2], typed, DecimalMark::Point);
            directions::reconsider(document, 2..3);
            directions::fit_scaling(document);
        }
        *document = through_a_link(document);
        (directions::is_assumed_cost(document, 2), document.text("/criteria/2/direction"), document.text(SCALING))
    };
    assert_eq!(enter(&mut document, ["900", "200"]), (true, "cost".into(), "min_max".into()));
    assert_eq!(enter(&mut document, ["4", "2"]), (false, String::new(), "none".into()));
    document.set_text("/criteria/2/direction", "benefit");
    assert_eq!(enter(&mut document, ["900", "200"]), (false, "benefit".into(), "none".into()));
    document.set_text("/criteria/2/direction", "cost");
    assert_eq!(enter(&mut document, ["4", "2"]), (false, "cost".into(), "min_max".into()));
}

fn pasted(table: &str) -> Document {
    Document::from_value(succeed("import_document", &json!({"text": table}))["document"].take()).unwrap()
}

/// As the grid does it, key by key.
fn type_scores(document: &mut Document, criterion: usize, scores: [&str; 2]) {
    for (option, typed) in scores.into_iter().enumerate() {
        for end in 1..=typed.len() {
            editing::enter_score(document, [option, criterion], &typed[..end], DecimalMark::Point);
            directions::reconsider(document, criterion..criterion + 1);
            directions::fit_scaling(document);
        }
    }
}

#[test]
fn money_that_may_be_paid_warns_until_it_has_a_direction() {
    let table = "Flat,HOA,Size\nWeight,2,1\nA,$700,50\nB,$100,60";
    assert_eq!(each(&succeed("import_document", &json!({"text": table}))["warnings"], "criterion"), json!(["HOA"]));
    let (mut cured, mut kept) = (pasted(table), pasted(table));
    let warning = unsettled(&cured).remove(0);
    warnings::cure(&mut cured, warning.cure.as_ref().unwrap());
    settle(&mut kept, &warning);
    assert_eq!([types(&cured), types(&kept), winner(&cured)], [json!([]), json!([]), json!("B")]);

    for (name, count) in [("HOA", 1), ("Salary", 0), ("Revenue", 0), ("Profit", 0), ("Savings", 0), ("Income", 0)] {
        let mut typed = document(matrix(&[2, 1], &[[0, 50], [0, 60]]));
        TABLE.rename(&mut typed, Axis::Columns, 0, name);
        type_scores(&mut typed, 0, ["$700", "$100"]);
        let sent = succeed("create_decision", &typed.model().clone().into());
        let expected = json!(vec!["doubtful_direction"; count]);
        assert_eq!([types(&typed), each(&sent["warnings"], "type")], [expected.clone(), expected], "{name}");
    }
}

const RATINGS: &str = "Option,Cost,Quality,Speed\nA,5,3,3\nB,1,4,4";

#[test]
fn money_typed_over_ratings_is_taken_as_if_it_were_new() {
    let mut document = pasted(RATINGS);
    type_scores(&mut document, 0, ["$500", "$100"]);
    assert!(directions::is_assumed_cost(&document, 0));
    assert_eq!((document.text(SCALING), winner(&document)), ("min_max".into(), json!("B")));
    document.set_text("/criteria/0/direction", "benefit");
    type_scores(&mut document, 0, ["$600", "$200"]);
    assert_eq!(document.text("/criteria/0/direction"), "benefit");
}

#[test]
fn a_quantity_that_swamps_ratings_is_warned_of() {
    let (mut dear, mut roomy) = (pasted(RATINGS), pasted(RATINGS));
    type_scores(&mut dear, 0, ["500", "100"]);
    type_scores(&mut roomy, 0, ["1", "5"]);
    editing::add_criterion(&mut roomy);
    TABLE.rename(&mut roomy, Axis::Columns, 3, "Storage");
    type_scores(&mut roomy, 3, ["512 GB", "500 GB"]);
    for (mut kept, label) in [(dear, "Lower is better"), (roomy, "Rescale each criterion")] {
        assert_eq!(types(&kept), json!(["mixed_scales"]));
        let (warning, mut cured) = (unsettled(&kept).remove(0), kept.clone());
        let cure = warning.cure.as_ref().unwrap();
        warnings::cure(&mut cured, cure);
        settle(&mut kept, &warning);
        assert_eq!((cure.label().as_str(), winner(&kept), winner(&cured)), (label, json!("A"), json!("B")));
        assert_eq!([types(&through_a_link(&kept)), types(&cured)], [json!([]), json!([])]);
    }
}

#[test]
fn an_untouched_criterion_does_not_count() {
    let solve = |document: &Document| document.solve(Work::FULL.with_budget(0), &mut Notes::default());
    let mut document = editing::blank();
    type_scores(&mut document, 0, ["3", "4"]);
    type_scores(&mut document, 2, ["2", "5"]);
    assert_eq!(solve(&document).unwrap().as_kind::<Solution>().unwrap().analysis.whole.criteria.len(), 2);
    let mut faulty = document.clone();
    faulty.set_text("/criteria/2/weight", "-1");
    assert_eq!(solve(&faulty).err().unwrap().path, "/criteria/2/weight");
    TABLE.rename(&mut document, Axis::Columns, 1, "Grain");
    assert!(solve(&document).is_err());
}

#[test]
fn a_converted_time_is_shown_rounded() {
    let document = pasted("Option,Delay,Fit\nA,2 mois,3\nB,10 jours,4");
    let delay = editing::read(&document, &mut Notes::default()).unwrap().criteria.remove(0);
    assert_eq!(delay.shown(delay.values[0]), "60.83 days");
}
