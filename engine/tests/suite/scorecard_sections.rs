//! What the result of a scorecard shows, in the terminal, in reports and on the page.

use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::matrix::{edit, score_path};
use weighpoint::unstable::present::outline::{Block, Medium, Wish};

use crate::scorecard_editing::{database, document};
use crate::support::{example, succeed};

const MEDIA: [Medium; 3] = [Medium::Brief, Medium::Report, Medium::Page];

/// Every text and every row of the outline, a line each.
fn shown(document: &Document, medium: Medium) -> String {
    let solved = document.solve(Work::FULL, &mut Notes::default()).unwrap();
    let outline = solved.outline(document, &Wish::new(medium, 640), Work::FULL).unwrap();
    let lines = |block| match block {
        Block::Heading(text) | Block::Finding(text) | Block::Text(text) | Block::Aside(text) | Block::Absence(text) => {
            vec![text]
        }
        Block::List(items) => items,
        Block::Table(table) => [table.headings].iter().chain(&table.rows).map(|row| row.join("|")).collect(),
        Block::Chart(chart) => vec![chart.caption, chart.svg],
        Block::Pickers(_) => Vec::new(),
    };
    outline.sections.into_iter().flat_map(|section| section.blocks).flat_map(lines).collect::<Vec<_>>().join("\n")
}

fn assert_shows(document: &Document, medium: Medium, wanted: &[&str]) {
    let text = shown(document, medium);
    let prose: Vec<&str> = text.lines().filter(|line| !line.starts_with('<')).collect();
    wanted.iter().for_each(|words| assert!(text.contains(words), "{medium:?} lacks {words}:\n{}", prose.join("\n")));
}

fn worked(id: &str) -> Document {
    document(example(id), json!({}))
}

#[test]
fn every_medium_has_subtotals_weights_unknowns_and_notes() {
    let wanted = [
        "Subtotals|Fit|Operations\nQuillstone|0.55|0.81\nTidewell|0.50|0.79\nMarrowby|0.80|0.50",
        "Queries|Fit|60%|27%",
        "Quillstone, Tidewell or Marrowby comes first",
        "Marrowby|0.53|0.63|0.73|Yes|",
        "Score|Now|Swing|Gain\nFailover for Marrowby|?|0.20|0.02",
        "Writes: Thousands a second. Our peak is 5.",
        "Marrowby, Failover, ?: The trial licence allows only one node. (Source: Trial terms)",
    ];
    MEDIA.into_iter().for_each(|medium| assert_shows(&database(), medium, &wanted));
    let drawn = ["Marrowby: from 0.53 to 0.73", "draws every uncertain score"];
    assert_shows(&database(), Medium::Page, &drawn);
    assert_shows(&database(), Medium::Report, &["Poor < Fair < Good < Excellent", "$3,000 (worst) to $500 (best)"]);
}

#[test]
fn a_plain_matrix_has_none_of_those_but_its_criteria_notes() {
    let mut crm = worked("crm");
    for medium in MEDIA {
        let text = shown(&crm, medium);
        ["unknowns", "category", "Notes on", "worst case", "Scale|"]
            .iter()
            .for_each(|words| assert!(!text.contains(words), "{words}"));
    }
    crm.set_text("/criteria/1/note", "Counted from the maker's list");
    assert_shows(&crm, Medium::Report, &["Integrations: Counted from the maker's list"]);
}

#[test]
fn decide_says_what_to_find_out() {
    let reply = succeed("decide", &json!({"document": database().to_json()}));
    assert!(reply.to_string().contains("Find out Failover for Marrowby, which is now unknown."), "{reply}");
}

#[test]
fn a_must_have_at_risk_is_named() {
    let mut document = database();
    document.set_text("/criteria/1/criteria/0/require/min", "Fair");
    assert_shows(&document, Medium::Brief, &["Marrowby may yet fail the must-have on Failover."]);
}

#[test]
fn a_backlog_lists_all_its_items_and_its_inputs_contribute_nothing() {
    let model = |count: usize| {
        let row = |at: usize| (format!("Item {at}"), json!({"Value": at, "Size": 2}));
        let criteria = json!([{"name": "Value", "weight": 0}, {"name": "Size", "weight": 0}, {"name": "WSJF", "weight": 1, "formula": "Value / Size"}]);
        let options: Vec<String> = (1..=count).map(|at| row(at).0).collect();
        document(
            json!({"options": options, "criteria": criteria, "scores": (1..=count).map(row).collect::<Value>()}),
            json!({}),
        )
    };
    let wanted = ["Item|WSJF|Value|Size\n1. Item 140|70|140|2", "140. Item 1|0.5|1|2"];
    MEDIA.into_iter().for_each(|medium| assert_shows(&model(140), medium, &wanted));
    assert_shows(&model(3), Medium::Brief, &["Option|Rank|Score|WSJF\n"]);
    assert!(!shown(&model(3), Medium::Report).contains("|0%"));
}

#[test]
fn a_price_per_point_comes_with_its_quality() {
    let mut document = database();
    document.set_text("/method", "price_per_point");
    document.set_text("/method_options/price", "Monthly cost");
    assert_shows(
        &document,
        Medium::Brief,
        &["Price per point|Monthly cost|Quality of 100|Queries", "Tidewell|1|$19.20|$1,200|62.50|11.25"],
    );
    assert_shows(&document, Medium::Report, &["$19.20 at quality 62.5", "Quality of 100"]);
}

#[test]
fn an_offered_change_is_round_and_does_what_it_says() {
    let mut offered = Vec::new();
    for id in ["crm", "job", "laptop", "flat", "database"] {
        let start = worked(id);
        let analysis = edit::analyze(&start, Work::FULL, &mut Notes::default()).unwrap();
        for place in &analysis.places[1..] {
            let name = analysis.name(place.index);
            for offer in analysis.offers(place.index, Work::FULL).unwrap() {
                let mut tried = start.clone();
                edit::set_score(&mut tried, &score_path(name, &offer.criterion), &offer.score, &offer.to);
                let after = edit::analyze(&tried, Work::FULL, &mut Notes::default()).unwrap();
                assert!(after.leaders().any(|leader| after.name(leader) == name), "{name}: {offer:?}");
                assert_eq!(after.is_tie(), offer.only_draws_level, "{name}: {offer:?}");
                offered.push(format!("{name} {} {}", offer.criterion, offer.to));
            }
        }
    }
    for wanted in ["Northdesk Ease of use 3.2", "Tidewell Monthly cost $1,000", "Tidewell Queries Good"] {
        assert!(offered.iter().any(|offer| offer == wanted), "{wanted}: {offered:?}");
    }
    assert_shows(
        &database(),
        Medium::Report,
        &["What it would take for Tidewell to win", "Monthly cost|$1,200|$1,000|Wins"],
    );
}
