//! A panel's report, its fingerprints, and the bidders' debriefs.

use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::export::{Edition, Format, export};
use weighpoint::unstable::kinds::matrix::edit::{TABLE, fingerprint, members};

use crate::support::process::run_in;
use crate::support::{assert_mentions, matrix, refuse, succeed, tender, text, with};

const RATERS: [&str; 5] = ["Operations", "Finance", "Compliance", "Procurement", "Staff representative"];

fn written(document: &Document, format: Format, edition: Edition) -> String {
    String::from_utf8(export(document, format, edition, &mut Notes::default()).unwrap()).unwrap()
}

fn dated() -> Edition {
    Edition { now: Some("2026-03-01T23:30:00-08:00".into()), .."https://example.org/".into() }
}

/// As Markdown, and as HTML.
fn debriefs(document: &Document, bidder: &str) -> [String; 2] {
    [Format::Markdown, Format::Html]
        .map(|format| written(document, format, Edition { debrief: Some(bidder.into()), ..dated() }))
}

/// With the value at a path of the whole document set.
fn changed(document: &Document, path: &str, value: Value) -> Document {
    let (mut root, (parent, key)) = (json!(document), path.rsplit_once('/').unwrap());
    root.pointer_mut(parent).unwrap()[key] = value;
    let mut document = Document::from_value(root).unwrap();
    document.tidy();
    document
}

#[test]
fn the_report_has_what_an_auditor_asks_for() {
    let tender = tender();
    let prints = [fingerprint::of_model(&tender), fingerprint::of_weights_and_scales(&tender)];
    let facts = ["2026-03-01", &prints[0], &prints[1], "Passwords would be handed over by mail.", "will be vetted"];
    for format in [Format::Markdown, Format::Html] {
        let report = written(&tender, format, dated());
        facts.iter().chain(&RATERS).for_each(|fact| assert!(report.contains(fact), "{fact}"));
    }
    let report = written(&tender, Format::Markdown, dated());
    for row in [
        "| Corvane | Quality is 0.51, under the minimum of 0.6 |",
        "| Team | 8 | 8 | 5 | 9 | 9 |  | 7.8 | 8 |",
        "| Transition | 8 |  | 3 | 7 | 8 |  | 6.5 | 6.5 |",
        "| Finance | 1 | 8 scores |",
    ] {
        assert!(report.contains(row), "{row} in {report}");
    }
}

#[test]
fn no_row_of_a_groups_report_is_cut_off() {
    let rows: Vec<[usize; 1]> = (0..120).map(|score| [score]).collect();
    let rater = |at: usize| json!({"name": format!("Rater {at}."), "scores": {"o119": {"c1": {"value": 200 + at, "note": format!("Note {at}.")}}}});
    let beside = json!({"aggregation": "pooled", "members": (0..110).map(rater).collect::<Value>()});
    let group =
        Document::from_value(with(json!({"weighpoint": 2, "kind": "matrix", "model": matrix(&[1], &rows)}), beside));
    let report = written(&group.unwrap(), Format::Markdown, dated());
    assert!((0..110).all(|at| report.contains(&format!("| Rater {at}. | {} | Note {at}. |", 200 + at))));
    assert!(!report.contains("rows are left out") && report.contains("Every score of A\n"));
}

#[test]
fn the_fingerprint_of_the_weights_follows_the_rules_alone() {
    let tender = tender();
    let prints = |document: &Document| [fingerprint::of_weights_and_scales(document), fingerprint::of_model(document)];
    let differs = |other: &Document| [0, 1].map(|at| prints(other)[at] != prints(&tender)[at]);
    let approach = "/model/criteria/0/criteria/0";
    for (path, value, expected) in [
        (format!("{approach}/weight"), json!("3.0"), [false, false]),
        (format!("{approach}/scale"), json!({"best": 10, "worst": "0.00"}), [false, false]),
        ("/model/criteria/1/direction".into(), json!("min"), [false, false]),
        ("/model/method".into(), json!("weighted_sum"), [false, false]),
        ("/title".into(), json!("Lot 2"), [false, false]),
        ("/members/1/scores/Dunmere/Team".into(), json!({"value": 8.0}), [false, false]),
        ("/model/scores/Dunmere/Price".into(), json!(1), [false, true]),
        ("/members/1/scores/Dunmere/Team".into(), json!(7), [false, true]),
        ("/members/1/influence".into(), json!(2), [false, true]),
        ("/agreed/Alderway/Team/note".into(), json!("Another reason."), [false, true]),
        ("/members".into(), Value::Null, [false, true]),
        (format!("{approach}/weight"), json!("3.1"), [true, true]),
        (format!("{approach}/scale/best"), json!(9), [true, true]),
        (format!("{approach}/formula"), json!("Team + 1"), [true, true]),
        ("/model/criteria/0/weight".into(), json!(61), [true, true]),
        ("/model/criteria/0/require/min".into(), json!(0.5), [true, true]),
        ("/model/criteria/1/direction".into(), json!("benefit"), [true, true]),
        ("/model/method".into(), json!("topsis"), [true, true]),
        ("/model/method_options".into(), json!({"normalization": "ratio"}), [true, true]),
        ("/members/1/weights".into(), json!({"Price": 50}), [true, true]),
        ("/aggregation".into(), json!("borda"), [true, true]),
    ] {
        assert_eq!(differs(&changed(&tender, &path, value.clone())), expected, "{path} = {value}");
    }
    let mut fewer = tender.clone();
    TABLE.remove(&mut fewer, Axis::Rows, 3);
    assert_eq!(differs(&fewer), [false, true]);
}

/// Auditors keep them, so the text that is hashed may never change.
#[test]
fn a_fingerprint_is_the_hash_of_the_text_that_the_manual_gives() {
    let model = json!({"criteria": [{"name": "Price", "weight": 2.0, "direction": "min"}]});
    let document = Document::from_value(json!({"weighpoint": 1, "kind": "matrix", "model": model})).unwrap();
    assert_eq!(
        fingerprint::of_weights_and_scales(&document),
        "acf802f9e3554ff395f5139688862fbf05d7b09d7187379112b553b3ec981783"
    );
}

#[test]
fn any_report_can_leave_out_the_link() {
    let home = tempfile::tempdir().unwrap();
    for (format, ending) in [("md", "md"), ("html", "html"), ("adr", "adr.md")] {
        for has_link in [true, false] {
            let arguments = json!({"document": tender(), "format": format, "no_link": !has_link});
            let out = home.path().join(format!("report.{ending}"));
            let flags = ["export", "-", "-o", out.to_str().unwrap(), "--no-link"];
            run_in(home.path(), &flags[..5 - usize::from(has_link)], tender().to_json());
            for report in
                [text(&succeed("export_document", &arguments)["text"]), &std::fs::read_to_string(out).unwrap()]
            {
                assert_eq!([report.contains("#d="), report.contains("too large")], [has_link, false], "{format}");
            }
        }
    }
}

#[test]
fn a_debrief_leaks_nothing() {
    let bids = [("Alderway", "452,000"), ("Brightmoor", "412,000"), ("Corvane", "319,000"), ("Dunmere", "497,500")];
    let mut tender = tender();
    tender.set_title("Alderway, Brightmoor, Corvane or Dunmere?");
    tender.set_notes("Finance thinks little of Corvane.");
    for aggregation in ["pooled", "mean", "borda"] {
        let mut group = changed(&tender, "/aggregation", aggregation.into());
        if aggregation != "pooled" {
            let whole = members::all(&group).iter().filter(|member| member["name"] != "Finance").cloned().collect();
            members::set_all(&mut group, whole);
        }
        let winner = succeed("decide", &json!({"document": group}))["choice"][0].clone();
        for (bidder, _) in bids {
            for debrief in debriefs(&group, bidder) {
                for (name, price) in bids {
                    let is_shown = name == bidder || name == winner;
                    assert_eq!([debrief.contains(name), debrief.contains(price)], [is_shown; 2], "{name} in {debrief}");
                    assert!(!debrief.contains(&price.replace(',', "")));
                }
                assert!(
                    !RATERS.iter().chain(&["#d=", "<svg", "href"]).any(|secret| debrief.contains(secret)),
                    "{debrief}"
                );
                assert_eq!(debrief.contains("Monday peak"), bidder == "Alderway");
            }
        }
    }
}

#[test]
fn a_debrief_gives_reasons_and_the_points_that_tell_nothing_of_others() {
    let [excluded, _] = debriefs(&tender(), "Corvane");
    assert!(excluded.contains("Corvane was ruled out: Quality is 0.51") && excluded.contains("No cover after six"));
    let [own, _] = debriefs(&tender(), "Alderway");
    assert!(own.contains("Agreed: The bidder showed") && !own.contains("not yet vetted"), "{own}");

    // With a third bid the lowest, 0.4 × 400,000 / 452,000 would give its price away, and so would a total.
    let third = changed(
        &changed(&tender(), "/model/scores/Dunmere/Price", 400_000.into()),
        "/model/criteria/1/weight",
        4.into(),
    );
    let [closed, _] = debriefs(&third, "Brightmoor");
    assert!(closed.contains("| \\$412,000 |  | \\$452,000 |  |") && !closed.contains("| Total"), "{closed}");
    assert!(closed.contains("Points for Price are not shown"));
    assert!(debriefs(&third, "Dunmere")[0].contains("| Total"));
}

#[test]
fn a_debrief_does_not_give_the_score_with_which_one_member_ruled_a_bid_out() {
    let mut model = matrix(&[1], &[[9], [5]]);
    model["criteria"][0]["require"] = json!({"min": 3});
    let members = json!([{"name": "Legal", "scores": {"A": {"c1": 1.5}}}, {"name": "Sales"}]);
    let group = Document::from_value(json!({"weighpoint": 1, "kind": "matrix", "model": model, "members": members}));
    let [debrief, _] = debriefs(&group.unwrap(), "A");
    assert!(debrief.contains("the requirement on c1") && debrief.contains("| 5.25 |") && !debrief.contains("1.5"));
}

#[test]
fn a_debrief_leaves_out_notes_that_give_others_away() {
    let mut tender = tender();
    TABLE.rename(&mut tender, Axis::Rows, 2, "Corvane Systems Ltd");
    for (note, is_shown) in [
        ("Weaker than CORVANE's plan", false),
        ("Far above the $319k bid", false),
        ("Another asked 319 000.", false),
        ("Another asked $319,000, or less", false),
        ("As the staff  representative said", false),
        ("Their systems are dated, with 12 staff", true),
    ] {
        let noted = changed(&tender, "/members/0/scores/Dunmere/Team", json!({"value": 7, "note": note}));
        let (edition, mut notes) = (Edition { debrief: Some("Dunmere".into()), ..dated() }, Notes::default());
        let debrief = String::from_utf8(export(&noted, Format::Html, edition, &mut notes).unwrap()).unwrap();
        assert_eq!(debrief.contains(&note[..9]), is_shown, "{note}");
        if !is_shown {
            assert_mentions(&json!(notes), "\"Team\", for naming another bidder");
        }
    }
}

#[test]
fn a_debrief_is_only_ever_a_report() {
    let asked = |more| with(json!({"document": tender(), "debrief": "Dunmere"}), more);
    for format in ["json", "csv", "xlsx", "adr", "app"] {
        assert_eq!(refuse("export_document", &asked(json!({"format": format})))["type"], "unsupported");
    }
    assert_eq!(refuse("export_document", &asked(json!({"debrief": "Dunmer"})))["type"], "unknown_option");
    let home = tempfile::tempdir().unwrap();
    let reply: Value =
        serde_json::from_str(&run_in(home.path(), &["call", "export_document"], asked(json!({})).to_string()).stdout)
            .unwrap();
    assert!(text(&reply["path"]).ends_with("debrief-dunmere.md"));
    for (name, status) in [("out.html", 0), ("out.app.html", 1), ("out.svg", 1), ("out.json", 1)] {
        let out = home.path().join(name);
        let done = run_in(
            home.path(),
            &["export", "-", "--debrief", "Dunmere", "-o", out.to_str().unwrap()],
            tender().to_json(),
        );
        assert_eq!((done.status, out.exists()), (status, status == 0), "{name}");
    }
}
