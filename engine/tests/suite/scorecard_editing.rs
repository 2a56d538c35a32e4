//! The edits behind a scorecard's controls: categories, weights in a tree, notes, and fixing the scales.

use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::number::Number;
use weighpoint::unstable::base::number::typed::DecimalMark::Point;
use weighpoint::unstable::base::warning::Doubt;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::kinds::matrix::edit::elicitation::{self, Subject};
use weighpoint::unstable::kinds::matrix::edit::{self, TABLE, categories, remarks, scales, warnings};
use weighpoint::unstable::kinds::matrix::{Analysis, fields};

use crate::support::{example, with};

pub fn document(model: Value, beside: Value) -> Document {
    let mut document =
        Document::from_value(with(json!({"weighpoint": 2, "kind": "matrix", "model": model}), beside)).unwrap();
    document.tidy();
    document
}

pub fn database() -> Document {
    document(example("database"), json!({}))
}

/// Criteria of weight 1 with these settings, and scores typed into the grid, a column at a time.
fn typed(criteria: &[(Value, &[&str])]) -> Document {
    let records: Vec<Value> = criteria.iter().map(|(own, _)| with(json!({"weight": "1"}), own.clone())).collect();
    let options = &["Oak", "Elm", "Ash"][..criteria[0].1.len()];
    let mut document = document(json!({"options": options, "criteria": records}), json!({}));
    for (criterion, (_, scores)) in criteria.iter().enumerate() {
        (0..)
            .zip(*scores)
            .for_each(|(option, score)| edit::enter_score(&mut document, [option, criterion], score, Point));
    }
    document
}

fn solved(document: &Document) -> Analysis {
    edit::analyze(document, Work::FULL, &mut Notes::default()).unwrap()
}

fn scores(document: &Document) -> Vec<String> {
    solved(document).scores.iter().map(|score| score.fixed(6)).collect()
}

fn globals(document: &Document) -> Vec<String> {
    edit::shares(document).iter().map(|row| format!("{} {}", row.name, row.global.percent(0))).collect()
}

fn proposed(document: &Document) -> Vec<String> {
    scales::proposals(document, None).into_iter().map(|proposal| proposal.scale).collect()
}

fn fix(document: &mut Document) {
    let proposals = scales::proposals(document, None);
    scales::apply(document, &proposals, Point).unwrap();
}

#[test]
fn a_slider_shows_and_sets_the_share_that_its_ticks_are_of() {
    let mut start = database();
    start.set("/criteria/1/weight", None);
    categories::enclose(&mut start, "Writes").unwrap();
    for (row, share) in edit::shares(&start).iter().enumerate() {
        let dial = |document: &Document| {
            let analysis = solved(document);
            let node = (0..analysis.dials.len()).find(|&node| analysis.ranked.name_of(node) == share.name).unwrap();
            [analysis.dials[node].local, analysis.dials[node].global, analysis.dials[node].present]
                .map(|share| share.percent(0))
        };
        assert_eq!(dial(&start), [share.local, share.global, share.of_pool].map(|share| share.percent(0)));
        let mut moved = start.clone();
        edit::set_share(&mut moved, row, Number::new(7, 1)).unwrap();
        assert_eq!(dial(&moved)[2], "70%", "{}", share.name);
    }
}

#[test]
fn percentages_are_rebalanced_among_those_that_share_a_pool() {
    let mut document = database();
    let paths = ["/criteria/0/criteria/0/weight", "/criteria/0/criteria/1/weight", "/criteria/0/weight"];
    paths.iter().zip(["90%", "30%", "45%"]).for_each(|(path, typed)| document.enter_number(path, typed, "", Point));
    edit::rebalance_percentages(&mut document, 1).unwrap();
    assert_eq!(paths.map(|path| document.typed_number(path)), ["75%", "25%", "45%"]);
    edit::add_criterion(&mut document);
    assert_eq!(document.text("/criteria/3/weight"), "20", "the lightest beside it, not the lightest of all");
}

#[test]
fn enclosing_and_ungrouping_change_no_score_nor_any_members_weights() {
    let members = json!([{"name": "Finance", "weights": {"Fit": "90", "Writes": "1"}}, {"name": "Support"}]);
    let mut document =
        document(database().model().clone().into(), json!({"members": members, "aggregation": "pooled"}));
    let mut alone = database();
    let before = scores(&alone);
    assert_eq!(categories::enclose(&mut alone, "Fit").unwrap(), "Category");
    assert_eq!(scores(&alone), before);
    for name in ["Fit", "Operations", "Category"] {
        categories::ungroup(&mut alone, name).unwrap();
        assert_eq!(scores(&alone), before, "{name}");
    }
    assert_eq!(globals(&alone), ["Queries 27%", "Writes 18%", "Failover 20%", "Experience 15%", "Monthly cost 20%"]);

    categories::rename(&mut document, "Fit", "Match").unwrap();
    assert_eq!(document.beside("members")[0]["weights"], json!({"Match": "90", "Writes": "1"}));
    categories::ungroup(&mut document, "Match").unwrap();
    assert_eq!(document.beside("members")[0]["weights"], json!({"Queries": "67.5", "Writes": "22.5"}));
}

#[test]
fn criteria_move_in_and_out_with_what_was_typed() {
    let mut document = database();
    scales::change(&mut document, 4, "$3k..$500", Point);
    categories::move_into(&mut document, "Monthly cost", Some("Fit")).unwrap();
    assert_eq!(edit::typed_scale(&document, 2), "$3k..$500");
    categories::move_into(&mut document, "Operations", Some("Fit")).unwrap();
    assert_eq!(categories::around(&document, &document.criterion(3).record), ["Fit", "Operations"]);
    assert!(categories::move_into(&mut document.clone(), "Fit", Some("Operations")).is_err());
    assert!(categories::rename(&mut document.clone(), "Fit", "Writes").is_err());
    assert!(categories::rename(&mut document.clone(), "Fit", " ").is_err());
    for name in ["Experience", "Failover"] {
        categories::move_into(&mut document, name, None).unwrap();
    }
    let names: Vec<String> = edit::shares(&document).into_iter().map(|row| row.name).collect();
    assert_eq!(names, ["Fit", "Queries", "Writes", "Monthly cost", "Failover", "Experience"]);
    let nested = (0..8).try_for_each(|_| categories::enclose(&mut document, "Queries").map(drop));
    assert!(nested.unwrap_err().message.contains('8'));
}

#[test]
fn a_threshold_is_a_percentage_or_a_fraction() {
    for typed in ["70%", "0.7", "70 %"] {
        let mut document = database();
        categories::enter_threshold(&mut document, "/criteria/0/require/min", typed, Point);
        assert_eq!(solved(&document).ranked.options, ["Marrowby"], "{typed}");
    }
}

#[test]
fn weights_are_asked_among_siblings_and_leave_the_rest_as_they_were() {
    let mut document = database();
    document.set("/criteria/1/weight", None);
    let within = |name: &str| Subject::WeightsIn(name.into());
    assert_eq!(elicitation::rounds(&document), [Subject::Weights, within("Fit"), within("Operations")]);
    assert_eq!(elicitation::interview(&document, &Subject::Weights).names, ["Fit", "Operations", "Monthly cost"]);
    let mut interview = elicitation::interview(&document, &within("Operations"));
    interview.set_ratio(0, [1, 0], Number::new(3, 0));
    elicitation::keep_answers(&mut document, &within("Operations"), &interview);
    elicitation::adopt(&mut document, &within("Operations"), &interview.weights().unwrap()).unwrap();
    assert_eq!(globals(&document)[3..], ["Operations 10%", "Failover 2%", "Experience 7%", "Monthly cost 28%"]);
    categories::rename(&mut document, "Operations", "Running").unwrap();
    TABLE.rename(&mut document, Axis::Columns, 2, "Recovery");
    assert_eq!(elicitation::interview(&document, &within("Running")).first_unanswered(), 1);
}

#[test]
fn scoring_by_comparison_drops_what_was_on_the_old_scale_and_says_so() {
    let looks = json!({"name": "Looks", "require": {"max": "5"}, "scale": "1..5", "note": "By eye"});
    let mut document = typed(&[(looks, &["4 // oiled", "2"])]);
    let subject = Subject::Scores("Looks".into());
    let mut interview = elicitation::interview(&document, &subject);
    interview.set_ratio(0, [0, 1], Number::new(3, 0));
    assert!(elicitation::what_would_go(&document, &subject).unwrap().contains("the must-have and scale of Looks"));

    let mut with_members = document.clone();
    with_members.set_beside("members", Some(json!([{"name": "Finance", "scores": {"Oak": {"Looks": "3"}}}])));
    assert!(elicitation::adopt(&mut with_members, &subject, &interview.weights().unwrap()).is_err());

    elicitation::adopt(&mut document, &subject, &interview.weights().unwrap()).unwrap();
    assert_eq!(
        document.model()["criteria"][0],
        json!({"weight": "1", "name": "Looks", "note": "By eye", "direction": "benefit"})
    );
    assert_eq!(document.model()["scores"]["Oak"]["Looks"], json!({"value": "75", "note": "oiled"}));
    assert_eq!(solved(&document).ranked.options, ["Oak", "Elm"]);
}

#[test]
fn a_note_and_a_source_outlast_every_key_of_a_new_score() {
    let mut document = typed(&[(json!({"name": "Price"}), &["$1.2k // with tax // https://example.org/a", "$900"])]);
    let path = "/scores/Oak/Price";
    let before = edit::full_cell(&document, path, 0);
    for line in ["$2k to $3k", "?", "", "$1,500"] {
        (0..=line.len()).for_each(|end| edit::enter_score(&mut document, [0, 0], &line[..end], Point));
        assert_eq!(remarks::of(&document, path), ["with tax", "https://example.org/a"], "{line}");
        assert_eq!(edit::typed_score(&document, path, 0), line.replace(" to ", ".."));
    }
    edit::enter_score(&mut document, [0, 0], "$5 // cheap", Point);
    assert_eq!(remarks::of(&document, path), ["cheap", "https://example.org/a"]);
    edit::enter_score(&mut document, [0, 0], &before, Point);
    TABLE.rename(&mut document, Axis::Columns, 0, "Cost");
    let path = "/scores/Oak/Cost";
    assert_eq!(edit::typed_cell(&document, path, 0), "$1.2k // with tax // https://example.org/a");
    remarks::FIELDS.into_iter().for_each(|field| remarks::enter(&mut document, path, field, ""));
    assert_eq!((document.get(path).unwrap(), &*document.typed_number(path)), (&json!("1200"), "$1.2k"));
}

#[test]
fn proposed_scales_are_round_share_their_ratings_and_keep_their_direction() {
    let mut document = typed(&[
        (json!({"name": "Price", "direction": "cost"}), &["$949", "$1,850", "$1,200"]),
        (json!({"name": "Looks"}), &["3", "4", "4"]),
        (json!({"name": "Noise", "direction": "cost"}), &["2", "5", "1..2"]),
        (json!({"name": "Uptime"}), &["99.5%", "99.9%", "99%"]),
        (json!({"name": "Margin"}), &["-30", "45", "12"]),
        (json!({"name": "Audited"}), &["Yes", "No // due in May", "Yes"]),
        (json!({"name": "Locked in", "direction": "cost"}), &["No", "No", "Yes"]),
        (json!({"name": "Serial", "weight": "0"}), &["1", "2", "3"]),
    ]);
    document.enter_number("/criteria/6/require/max", "No", "", Point);
    assert_eq!(proposed(&document), ["2000..500", "1..5", "5..1", "50..100", "-40..50", "No < Yes", "Yes < No"]);
    fix(&mut document);
    assert_eq!(proposed(&document), [""; 0]);
    assert_eq!(solved(&document).ranked.options, ["Oak", "Elm"], "the must-have still rules out Ash");
    assert_eq!(edit::typed_cell(&document, "/scores/Elm/Audited", 5), "No // due in May");

    for criterion in [0, 6] {
        scales::change(&mut document, criterion, "", Point);
        assert_eq!(document.criterion(criterion).text(fields::DIRECTION), "cost");
    }
    assert_eq!(solved(&document).ranked.options, ["Oak", "Elm"]);
}

#[test]
fn fixing_the_scales_keeps_a_small_difference_small() {
    for sizes in [["1000", "1010"], ["71", "74"], ["0.0291", "0.0299"], ["-505", "-500"], ["99.5%", "99.9%"]] {
        let mut document =
            typed(&[(json!({"name": "Size", "weight": "2"}), &sizes), (json!({"name": "Looks"}), &["5", "2"])]);
        let found = warnings::unsettled(&document);
        assert!(
            matches!(found[0].doubt, Doubt::StretchedDifference { .. }) && scales::would_cure(&document, &found[0])
        );
        fix(&mut document);
        let analysis = solved(&document);
        let [low, high] = [0, 1].map(|option| analysis.cell(option, 0).unwrap().normalized);
        assert!(low < high && high.minus(low).unwrap() <= Number::new(1, 1), "{sizes:?}");
        assert_eq!((analysis.winner(), &analysis.warnings[..]), (0, &[][..]), "{sizes:?}");
    }
}

#[test]
fn errors_that_ask_for_fixed_scales_are_mended_by_the_proposals() {
    let start = |looks: &str| {
        typed(&[
            (json!({"name": "Price", "direction": "cost", "scale": "ratio"}), &["900", "700"]),
            (json!({"name": "Looks"}), &["4", looks]),
        ])
    };
    let (mut threshold, mut per_point) = (start("3"), start("3"));
    categories::enclose(&mut threshold, "Looks").unwrap();
    categories::enter_threshold(&mut threshold, "/criteria/1/require/min", "40%", Point);
    per_point.set_text("/method", "price_per_point");
    per_point.set_text("/method_options/price", "Price");
    for mut document in [start("?"), start("? // ask"), threshold, per_point] {
        let error = edit::analyze(&document, Work::FULL, &mut Notes::default()).err().unwrap();
        assert!(scales::would_mend(&document, &error), "{error}");
        let proposals = scales::proposals(&document, Some(&error));
        scales::apply(&mut document, &proposals, Point).unwrap();
        assert_eq!([0, 1].map(|criterion| edit::typed_scale(&document, criterion)), ["ratio", "1..5"]);
        assert_eq!(solved(&document).places.len(), 2);
    }
    let mut proposals = scales::proposals(&start("3"), None);
    proposals[1].scale = "5..5".into();
    assert!(scales::apply(&mut start("3"), &proposals, Point).unwrap_err().message.contains("Looks"));
}

#[test]
fn every_ready_made_scale_is_one() {
    let document = typed(&[(json!({"name": "Price", "direction": "cost"}), &["$949", "$1,850"])]);
    let offered = scales::ready_made(&document, 0);
    assert!(offered.len() > 8);
    for (scale, _) in offered {
        let mut changed = document.clone();
        scales::change(&mut changed, 0, &scale, Point);
        assert_eq!((scales::fault(&changed.criterion(0)), edit::typed_scale(&changed, 0)), (None, scale));
    }
}

#[test]
fn the_blank_matrix_is_what_adding_its_rows_and_columns_makes() {
    use weighpoint::unstable::document::{Kind, table::Axis};
    use weighpoint::unstable::kinds::matrix::edit::{TABLE, add_criterion};

    let mut built = Document::new(Kind::Matrix, "", Default::default());
    TABLE.extend(&mut built, Axis::Rows, [String::new(), String::new()]);
    (0..3).for_each(|_| add_criterion(&mut built));
    assert_eq!(Kind::Matrix.blank().to_json(), built.to_json());
}

#[test]
fn moving_a_column_past_another_category_changes_no_score() {
    let mut moved = database();
    TABLE.swap(&mut moved, Axis::Columns, 1, 2);
    assert_eq!(TABLE.names(&moved, Axis::Columns)[..4], ["Failover", "Experience", "Queries", "Writes"]);
    assert_eq!(scores(&moved), scores(&database()));
}
