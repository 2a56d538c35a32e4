//! Markdown for a repository: decision records, and reports that diff line by line.

use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::examples::EXAMPLES;
use weighpoint::unstable::export::{Format, export};
use weighpoint::unstable::expression::Moment;
use weighpoint::unstable::journal::markdown;
use weighpoint::{Host, Session};

use crate::support::{matrix, with};

const SITE: &str = "https://example.org/";

fn example(id: &str) -> Document {
    EXAMPLES.iter().find(|example| example.id == id).unwrap().document().unwrap()
}

fn of_model(title: &str, model: Value) -> Document {
    Document::from_value(json!({"weighpoint": 1, "kind": "matrix", "title": title, "model": model})).unwrap()
}

fn exported(document: &Document, format: Format, address: &str) -> String {
    String::from_utf8(export(document, format, address, &mut Notes::default()).unwrap()).unwrap()
}

fn journal_of(decisions: &[Value]) -> Session {
    let mut session = Session::new(Host::default().with_clock(|| "2026-03-01T09:30:00Z".into()));
    for (decision, number) in decisions.iter().zip(1..) {
        let ts = format!("2026-02-{number:02}T12:00:00Z");
        let usual = json!({"type": "decision", "decision_id": format!("DEC-2026-{number:04}"), "ts": ts});
        session.stores.journal.extend(format!("{}\n", with(usual, decision.clone())).into());
    }
    session
}

#[track_caller]
fn assert_in_order(page: &str, parts: &[&str]) {
    let mut rest = page;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("{part:?} is missing or out of order in\n{page}")).1;
    }
}

#[test]
fn a_model_alone_is_a_proposal() {
    let laptop = example("laptop");
    assert_in_order(
        &exported(&laptop, Format::Adr, SITE),
        &[
            "---\nstatus: proposed\ndecision-makers: []\n---\n\n# ",
            "\n## Context and Problem Statement\n",
            "\n## Decision Drivers\n",
            "lower is better",
            "\n## Considered Options\n",
            "(ruled out: ",
            "\n## Decision Outcome\n\nChosen option: \"",
            "The model's verdict: **",
            "\n### Consequences\n",
            "\n### Confirmation\n",
            "\n## Pros and Cons of the Options\n",
            "| Weight | Better when |",
            "\n## More Information\n\n### What would change it\n",
            "| Flips if it falls to |",
            "[decision]: <https://example.org/#d=1.",
        ],
    );
    let dated = markdown::record(Some(&laptop), None, Moment::read("2026-03-01T23:30:00-08:00"), SITE).unwrap();
    assert!(dated.starts_with("---\nstatus: proposed\ndate: 2026-03-01\n") && !dated.contains(markdown::SIGNATURE));
    for document in EXAMPLES.iter().map(|example| example.document().unwrap()) {
        assert_in_order(&exported(&document, Format::Adr, SITE), &["## Decision Drivers", "verdict: **", "| --- |"]);
    }
    let tie = exported(&of_model("", matrix(&[1], &[[2], [2], [1]])), Format::Adr, SITE);
    assert_in_order(&tie, &["# Untitled decision", "No option is chosen yet: A and B tie."]);
    assert!(markdown::record(Some(&of_model("", json!({}))), None, None, SITE).is_err());
}

#[test]
fn a_record_has_what_people_said_and_what_the_model_shows() {
    let (mut session, mut crm) = (journal_of(&[]), example("crm"));
    let decision = json!({
        "problem": "Which CRM?", "chosen_solution": "Northdesk", "rejected_alternatives": ["Pipewise", "Paper"],
        "rationale": "Sales know it.", "deciders": ["Ana", "Ben"], "consequences": ["Dearer"], "document": crm,
        "predictions": [{"prediction_type": "rollout", "predicted_value": "Live by 2026-06-09", "confidence": 0.7}],
    });
    session.call("record-decision", &decision.to_string());
    let found = session.stores.journal.latest_about(&crm, false).unwrap();
    let record = markdown::record(None, Some(&found), None, SITE).unwrap();
    assert_in_order(
        &record,
        &[
            "---\nstatus: accepted\ndate: 2026-03-01\ndecision-makers: [\"Ana\", \"Ben\"]\n---\n",
            "\n# DEC-2026-0001: Which CRM?\n",
            "## Considered Options\n\n- Pipewise\n- Northdesk\n- Clientry\n- Paper\n\n",
            "Chosen option: \"Northdesk\".\n\nSales know it.\n\nThe model chooses \"Pipewise\", not \"Northdesk\".",
            "**Pipewise leads Northdesk, 3.85 to 3.80",
            "### Consequences\n\n- Dearer\n",
            "| PRD-2026-0001 | Rollout: Live by 2026-06-09 | 70% | 2026-06-09 |  | Open |",
            "| Score |  |  | 3.85 | 3.80 | 3.55 |",
            "### What would change it",
            markdown::SIGNATURE,
        ],
    );
    assert_eq!(markdown::record(Some(&crm), Some(&found), None, SITE).unwrap(), record);
    crm.set("/criteria/0/weight", Some(json!("90")));
    let later = markdown::record(Some(&crm), Some(&found), None, SITE).unwrap();
    assert!(later.contains("The model has changed since this was recorded") && !later.contains("3.85 to 3.80"));
}

#[test]
fn a_record_keeps_text_as_text_and_outlives_a_broken_model() {
    let session = journal_of(&[json!({
        "problem": "# One\n---\n<script>", "chosen_solution": "[a](b)", "status": "x: y\n---", "ts": "soon: yes",
        "deciders": ["A \"B\" \\ <i>\n---"], "consequences": ["a\n## b"], "document": of_model("", json!({})),
    })]);
    let record = markdown::record(None, Some(&session.stores.journal.decision_with_history(0)), None, SITE).unwrap();
    let head = [r#"status: "x: y\u000a---""#, r#"decision-makers: ["A \"B\" \\ \u003ci>\u000a---"]"#];
    assert_eq!(record.lines().take(4).collect::<Vec<_>>(), ["---", head[0], head[1], "---"]);
    assert_in_order(&record, &["\n\\# One\n\n\\---\n\n&lt;script\\>", r"\[a\](b)", "model is left out", r"- a \#\# b"]);
}

#[test]
fn the_latest_record_of_a_decision_is_found_by_kind_and_title() {
    let [one, other] = [[[1], [2]], [[2], [1]]].map(|rows| matrix(&[1], &rows));
    let mut tree = example("lawsuit");
    tree.set_title("Which?");
    let attached = [of_model("Which?", one.clone()), of_model(" which?", one.clone()), tree, of_model("", one.clone())];
    let session = journal_of(&attached.map(|document| json!({"document": document})));
    let latest = |title, model: &Value| {
        session
            .stores
            .journal
            .latest_about(&of_model(title, model.clone()), false)
            .map(|found| found["decision_id"].clone())
    };
    assert_eq!(latest("Which?", &other), Some(json!("DEC-2026-0002")));
    assert_eq!(latest("", &one), Some(json!("DEC-2026-0004")));
    assert_eq!([latest("", &other), latest("Another", &one)], [None, None]);
}

#[test]
fn one_changed_weight_is_a_small_diff() {
    for format in [Format::Markdown, Format::Adr] {
        let mut crm = example("crm");
        let before = exported(&crm, format, SITE);
        crm.set("/criteria/0/weight", Some(json!("31")));
        let after = exported(&crm, format, SITE);
        let only_in = |one: &str, other: &str| -> usize {
            one.lines().filter(|line| other.lines().all(|same| same != *line)).map(str::len).sum()
        };
        let changed = only_in(&before, &after) + only_in(&after, &before);
        assert!((1..5_000).contains(&changed), "{changed}");
    }
}

#[test]
fn markdown_has_no_picture_and_no_long_line_but_a_short_link() {
    let rows: Vec<Vec<usize>> =
        (1..=60).map(|row| (3..15).map(|column| row * row * column * 7_919 % 9_973).collect()).collect();
    let large = of_model("Large", matrix(&[1; 12], &rows));
    assert!(exported(&large, Format::Markdown, SITE).contains("too large for a link"));
    for document in EXAMPLES.iter().map(|example| example.document().unwrap()).chain([large]) {
        let page = exported(&document, Format::Markdown, SITE);
        assert!(["base64", "![", "Darker", "A ring", "a bar"].iter().all(|word| !page.contains(word)), "{page}");
        let fits = |line: &str| line.len() < if line.starts_with("[decision]: ") { 2_100 } else { 500 };
        assert!(page.lines().all(fits), "{page}");
    }
    assert!(exported(&example("lawsuit"), Format::Markdown, SITE).contains(&format!("| {}Win |", "\u{a0}".repeat(6))));
    assert!(exported(&example("laptop"), Format::Markdown, SITE).contains(" is ruled out: "));
}

#[test]
fn a_link_to_this_computer_says_how_to_open_it() {
    let crm = example("crm");
    for (format, [open, close]) in
        [(Format::Markdown, ["`", "`"]), (Format::Adr, ["`", "`"]), (Format::Html, ["<code>", "</code>"])]
    {
        for (address, command) in
            [("http://127.0.0.1:8417/", "weighpoint open"), ("http://localhost:9000/", "weighpoint open --port 9000")]
        {
            assert!(exported(&crm, format, address).contains(&format!("run {open}{command}{close} first")));
        }
        assert!(!exported(&crm, format, SITE).contains("weighpoint open"));
    }
}
