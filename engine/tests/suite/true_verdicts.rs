//! Every sentence of a matrix's verdict is true, and its figures read as they were typed.

use proptest::prelude::*;
use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::number::Number;
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::base::words::and_list;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::export::{Format, export};
use weighpoint::unstable::kinds::matrix::edit::TABLE;
use weighpoint::unstable::kinds::matrix::fields;
use weighpoint::unstable::kinds::matrix::methods::METHODS;
use weighpoint::unstable::kinds::matrix::{Analysis, charts, edit as editing};

use crate::support::{matrix, succeed, text, with};

/// Weights and scores as a person would type them into the grid.
fn typed(weights: &[impl AsRef<str>], rows: &[Vec<impl AsRef<str>>], settings: Value) -> Document {
    let zeros = vec![0; weights.len()];
    let model = with(matrix(&zeros, &vec![&zeros; rows.len()]), settings);
    let mut document = Document::new(Kind::Matrix, "", model.as_object().unwrap().clone());
    for (criterion, weight) in weights.iter().enumerate() {
        type_weight(&mut document, criterion, weight.as_ref());
        for (option, row) in rows.iter().enumerate() {
            editing::enter_score(&mut document, [option, criterion], row[criterion].as_ref(), DecimalMark::Point);
        }
    }
    document
}

fn type_weight(document: &mut Document, criterion: usize, weight: &str) {
    document.enter_number(&document.criterion(criterion).path(fields::WEIGHT), weight, "", DecimalMark::Point);
}

fn analysis(document: &Document) -> Analysis {
    editing::analyze(document, Work::FULL, &mut Notes::default()).unwrap()
}

fn leaders(document: &Document) -> Vec<String> {
    let analysis = Analysis::of_places(editing::read(document, &mut Notes::default()).unwrap(), Work::FULL).unwrap();
    analysis.leaders().map(|option| analysis.name(option).into()).collect()
}

fn with_weight(document: &Document, criterion: usize, weight: &str) -> Document {
    let mut changed = document.clone();
    type_weight(&mut changed, criterion, weight);
    changed
}

fn with_share(document: &Document, criterion: usize, percent: &str) -> Document {
    let share = Number::read(percent.trim_end_matches('%')).unwrap().value;
    let weight = |index| document.number(&document.criterion(index).path(fields::WEIGHT)).unwrap();
    let others = (0..TABLE.count(document, Axis::Columns)).filter(|other| *other != criterion);
    let total = Number::sum(others.clone().map(weight)).unwrap();
    let mut changed = with_weight(document, criterion, &total.times(share).unwrap().to_string());
    for other in others {
        let scaled = weight(other).times(Number::HUNDRED.minus(share).unwrap()).unwrap();
        type_weight(&mut changed, other, &scaled.to_string());
    }
    changed
}

/// That what `claim` says, such as "B wins" or just "B", is how `changed` differs from `document`.
#[track_caller]
fn assert_upset(claim: &str, document: &Document, changed: &Document) {
    let (before, after) = (leaders(document), leaders(changed));
    assert_ne!(before, after, "{claim}");
    let all = and_list(after.iter().map(String::as_str));
    let new = and_list(after.iter().filter(|name| !before.contains(name)).map(String::as_str));
    let truths = match after.len() {
        1 => [all.clone(), format!("{all} wins")],
        _ if after.contains(&before[0]) => [format!("{new} draws level"), format!("{new} draw level")],
        _ => [format!("{all} tie for first"), String::new()],
    };
    assert!(truths.iter().any(|truth| truth == claim), "{claim}, but {truths:?}");
}

/// Does what a sentence about a switch says, going only by its words.
fn follow(sentence: &str, document: &Document) {
    let Some((claim, condition)) = sentence.trim_start_matches("It is close: ").split_once(" if c") else { return };
    let claim = claim.rsplit(", and ").next().unwrap().trim_end_matches(" only");
    let criterion = condition[..1].parse::<usize>().unwrap() - 1;
    let figure_after = |words| Some(condition.split_once(words)?.1.split_inclusive('%').next().unwrap());
    let changed = match figure_after(" to ") {
        None => with_weight(document, criterion, "0"),
        Some(share) if condition.contains("of the total weight") => with_share(document, criterion, share),
        Some(weight) => with_weight(document, criterion, weight),
    };
    assert_upset(claim, document, &changed);
    if let Some(weight) = figure_after("(type ") {
        assert_upset(claim, document, &with_weight(document, criterion, weight));
    }
}

fn follow_every_switch(document: &Document) {
    let Ok(analysis) = editing::analyze(document, Work::FULL, &mut Notes::default()) else { return };
    follow(&analysis.verdict().unwrap().caveat, document);
    for switch in analysis.switches() {
        follow(&analysis.describe(&switch), document);
        follow(&analysis.describe_as_share(&switch), document);
    }
    for (criterion, row) in charts::switching_points(&analysis).rows.iter().enumerate() {
        for (figures, claim) in row[2..].iter().filter_map(|cell| cell.split_once(": ")) {
            let (weight, share) = figures.split_once(" (").unwrap_or((figures, ""));
            assert_upset(claim, document, &with_weight(document, criterion, weight));
            if let Some(share) = share.strip_suffix(')') {
                assert_upset(claim, document, &with_share(document, criterion, share));
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, cases: 24, ..ProptestConfig::default() })]

    #[test]
    fn a_stated_switching_value_switches_the_winner_under_every_method(
        weights in prop::collection::vec(prop_oneof![0..5u32, 1..60u32], 3),
        sign in prop::sample::select(vec!["", "%"]),
        rows in prop::collection::vec(prop::collection::vec(prop_oneof![1..4u32, 1..30u32], 3), 2..5),
        has_a_cost in any::<bool>(),
    ) {
        let weights: Vec<String> = weights.iter().map(|weight| format!("{weight}{sign}")).collect();
        let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(u32::to_string).collect()).collect();
        for method in METHODS {
            let mut document = typed(&weights, &rows, json!({"method": method.name}));
            document.set_text("/criteria/0/direction", if has_a_cost { "cost" } else { "benefit" });
            follow_every_switch(&document);
        }
    }
}

#[test]
fn switching_values_are_rounded_past_the_switch_and_percentages_are_those_to_type() {
    let rows = [vec!["8", "7", "9", "$12,000"], vec!["9", "6", "8", "$18,500"], vec!["6", "9", "7", "$9,000"]];
    for (weights, caveat, cell) in [
        (["30%", "20%", "15%", "35%"], "C wins if c3 falls from 15% to 4%, the other weights unchanged.", "4%: C"),
        (["30", "20", "15", "35"], "C wins if c3 falls from 15% to 4% of the total weight.", "4.38 (4%): C"),
    ] {
        let mut document = typed(&weights, &rows, json!({}));
        document.set_text("/criteria/3/direction", "cost");
        let analysis = analysis(&document);
        assert_eq!(analysis.describe(&analysis.break_evens[2].below.unwrap()) + ".", caveat);
        assert_eq!(charts::switching_points(&analysis).rows[2][2], cell);
        follow_every_switch(&document);
    }
}

#[test]
fn a_searched_break_even_is_never_beyond_a_flip_of_the_sweep() {
    let rows = [[10, 9, 20, 7, 20], [2, 19, 6, 14, 13], [17, 12, 18, 15, 17], [9, 2, 1, 12, 15], [11, 13, 14, 17, 6]];
    let mut model = with(matrix(&[1, 2, 2, 6, 3], &rows), json!({"method": "codas", "variation": 1}));
    model["criteria"][2]["direction"] = json!("cost");
    // The shorter sweep has no trial in the stretch where the lead is lost, so the search must find it alone.
    for steps in [100, 2] {
        let result = succeed("sensitivity_analysis", &with(model.clone(), json!({"steps": steps})));
        let below = &result["per_criterion"][3]["break_even"]["below"];
        assert!(below["winner"] == "D" && below["weight"].as_f64().unwrap() >= 2.667, "{below}");
        for swept in result["per_criterion"].as_array().unwrap() {
            let [below, above] = ["below", "above"].map(|side| swept["break_even"][side]["weight"].as_f64());
            let trials = swept["scenario_winners"].as_array().unwrap().iter();
            for flip in trials.filter(|trial| trial["winner"] != result["baseline_winner"]) {
                let weight = flip["weight"].as_f64().unwrap();
                assert!(below.is_some_and(|below| weight <= below) || above.is_some_and(|above| weight >= above));
            }
        }
    }
}

fn report(document: &Document) -> String {
    let report = export(document, Format::Markdown, "", &mut Notes::default()).unwrap();
    String::from_utf8(report).unwrap().replace('\\', "")
}

#[test]
fn figures_that_differ_never_print_alike() {
    let rows = ["0.95", "0.9", "0.813", "0.8125"].map(|score| vec![score; 2]);
    let document = typed(&["50.2", "49.8"], &rows, json!({"method_options": {"normalization": "none"}}));
    let (analysis, report) = (analysis(&document), report(&document));
    assert!(analysis.verdict().unwrap().choice.starts_with("A leads B, 0.95 to 0.90"));
    let ranking = charts::ranking(&analysis, 600).unwrap();
    assert_eq!([&ranking.table.rows[2][2], &ranking.table.rows[3][2]], ["0.8130", "0.8125"]);
    assert!(ranking.svg.contains(">0.8130<") && ranking.svg.contains(">0.8125<"));
    assert!(report.contains("| 0.8130 | 0.8125 |") && report.contains("50.2%") && report.contains("49.8%"), "{report}");
    assert_eq!(charts::head_to_head(&analysis, 2, 3, 600).unwrap().finding, "C leads D, 0.8130 to 0.8125");

    let members = json!([{"name": "Ann", "weights": {"c1": 502, "c2": 498}}, {"name": "Bo"}]);
    let group = succeed("group_decision", &with(matrix(&[1, 1], &[[2, 2], [1, 1]]), json!({"members": members})));
    assert!(text(&group["explanation"]).contains("Bo says 50.0%, and Ann says 50.2%"), "{}", group["explanation"]);
}

#[test]
fn currencies_units_percentages_and_yes_or_no_are_shown_as_typed() {
    let rows = [vec!["1200", "Yes", "8%", "14 h"], vec!["$900", "Yes", "5%", "9 h"], vec!["$700", "No", "6%", "8 h"]];
    let mut document = typed(&["1", "1", "1", "1"], &rows, json!({}));
    let open = analysis(&document);
    for chart in [charts::heat_map(&open, 700).unwrap(), charts::head_to_head(&open, 0, 2, 700).unwrap()] {
        for figure in ["$1,200", "Yes", "No", "8%", "14 h"] {
            assert!(chart.svg.contains(&format!(">{figure}<")), "{figure} in {}", chart.finding);
            assert!(chart.table.rows.iter().flatten().any(|cell| cell == figure), "{figure}");
        }
    }
    document.enter_number("/criteria/0/require/max", "$1,000", "", DecimalMark::Point);
    document.enter_number("/criteria/1/require/min", "Yes", "", DecimalMark::Point);
    let said = report(&document);
    for words in ["c1 is $1,200, over the maximum of $1,000", "c2 is No, and must be Yes", "| Yes | Yes | No |"] {
        assert!(said.contains(words), "{words} in {said}");
    }
    let as_typed = json!({"method_options": {"normalization": "none"}});
    let money = typed(&["1", "1"], &[vec!["€900", "€300"], vec!["€200", "€500"]], as_typed);
    assert!(report(&money).contains("A leads B, €600.00 to €350.00"));
}

#[test]
fn an_unfinished_row_or_column_never_counts() {
    let finished = typed(&["1", "2"], &[vec!["4", "2"], vec!["3", "5"]], json!({}));
    let (mut row, mut column) = (finished.clone(), finished);
    TABLE.extend(&mut row, Axis::Rows, ["C".into()]);
    editing::enter_score(&mut row, [2, 0], "9", DecimalMark::Point);
    editing::add_criterion(&mut column);
    editing::enter_score(&mut column, [0, 2], "9", DecimalMark::Point);
    for unfinished in [row, column] {
        let error = editing::analyze(&unfinished, Work::FULL, &mut Notes::default()).err().unwrap();
        assert_eq!(error.message, "1 score is missing.");
    }
}
