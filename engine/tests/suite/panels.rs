//! Members' views, and the one winner of a group.

use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::document::{Document, link};
use weighpoint::unstable::export::{Format, export};
use weighpoint::unstable::import::file::to_base64;
use weighpoint::unstable::kinds::matrix::edit::{TABLE, marks, members};
use weighpoint::unstable::kinds::matrix::outline::TABS;
use weighpoint::unstable::present::outline::{Medium, Wish};
use weighpoint::{Host, Session};

use crate::support::process::{run, run_in};
use crate::support::{assert_mentions, each, matrix, refuse, succeed, tender, text, with};

fn document(model: Value, beside: Value) -> Document {
    let root = json!({"weighpoint": 1, "kind": "matrix", "title": "Desks", "model": model});
    let mut document = Document::from_value(with(root, beside)).unwrap();
    document.tidy();
    document
}

fn shared() -> Document {
    document(matrix(&[3, 2], &[[5, 4], [3, 3], [2, 5]]), json!({}))
}

/// With these values set, and back by link.
fn view(document: &Document, name: &str, changes: &[(&str, Value)]) -> Document {
    let mut view = members::as_view_of(document, name);
    changes.iter().for_each(|(path, value)| view.set(path, Some(value.clone())));
    link::decode(&link::encode("", &view).unwrap()).unwrap()
}

fn add(document: &mut Document, view: &Document) -> Value {
    let mut notes = Notes::default();
    members::add(document, view.clone(), &mut notes).unwrap();
    json!(notes)
}

fn decided(document: &Document) -> Value {
    succeed("decide", &json!({"document": document}))
}

fn report(document: &Document, format: Format) -> String {
    String::from_utf8(export(document, format, "", &mut Notes::default()).unwrap()).unwrap()
}

#[test]
fn a_view_holds_nobody_elses_scores() {
    let mut tender = tender();
    tender.set_beside("elicitation", Some(json!({"weights": {"method": "roc", "criteria": ["Price"]}})));
    let sent = members::as_view_of(&tender, "Legal").to_json();
    for secret in ["Operations", "vetted", "agreed", "members", "elicitation"] {
        assert!(tender.to_json().contains(secret) && !sent.contains(secret), "{secret}");
    }
    assert!(sent.contains("452000") && !members::as_blank_view_of(&tender, "Legal").to_json().contains("452"));
}

#[test]
fn a_score_corrected_later_reaches_the_group() {
    for aggregation in ["pooled", "mean", "borda"] {
        let mut group = shared();
        group.set_beside("aggregation", Some(aggregation.into()));
        group.set("/criteria/1/require", Some(json!({"min": "3"})));
        let changes =
            [("/scores/B/c1", json!("4")), ("/scores/C/c1", json!("2.0")), ("/criteria/0/weight", json!("3.00"))];
        let returned = view(&group, "Finance", &changes);
        group.set_text("/scores/A/c2", "1");
        group.set_text("/criteria/0/weight", "4");
        add(&mut group, &returned);
        assert_eq!(members::all(&group), [json!({"name": "Finance", "scores": {"B": {"c1": "4"}}})]);
        let result = decided(&group);
        assert_eq!([&result["choice"], &result["ruled_out"]], [&json!(["B"]), &json!(["A"])], "{aggregation}");
    }
}

#[test]
fn a_view_remembers_its_start_through_its_sheet() {
    for format in [Format::Csv, Format::Xlsx] {
        let answered = view(&tender(), "Legal", &[("/scores/Dunmere/Team", json!({"value": "6", "note": "Thin."}))]);
        let sheet = to_base64(&export(&answered, format, "", &mut Notes::default()).unwrap());
        let returned = succeed("import_document", &json!({"base64": sheet}))["document"].take();
        let mut group = tender();
        group.set_text("/scores/Dunmere/Price", "1");
        assert_eq!(add(&mut group, &Document::from_value(returned).unwrap()), json!(["Added the view from Legal."]));
        let expected = json!({"name": "Legal", "scores": {"Dunmere": {"Team": {"note": "Thin.", "value": "6"}}}});
        assert_eq!(members::all(&group)[5], expected);
    }
}

#[test]
fn a_view_of_the_first_release_is_taken() {
    let mut group = shared();
    let mut old = document(matrix(&[3, 7], &[[5, 4], [1, 3], [2, 5]]), json!({"view_of": "Sales"}));
    assert_mentions(&add(&mut group, &old), "It is not known what Sales started from");
    let member = &members::all(&group)[0];
    assert_eq!([&member["weights"], &member["scores"]], [&json!({"c2": "7"}), &json!({"B": {"c1": "1"}})]);
    old.set("/options", Some(json!(["X", "Y", "C"])));
    assert!(members::add(&mut group, old, &mut Notes::default()).unwrap_err().message.contains("another decision"));
}

#[test]
fn a_new_group_is_pooled_and_a_stored_one_stays_as_it_is() {
    let (mut new, mut stored) = (shared(), shared());
    members::set_all(&mut stored, vec![json!({"name": "Sales"})]);
    for group in [&mut new, &mut stored] {
        add(group, &view(&shared(), "Finance", &[("/scores/B/c1", json!("4"))]));
    }
    assert_eq!([new.beside("aggregation"), stored.beside("aggregation")], [&json!("pooled"), &Value::Null]);
}

#[test]
fn what_a_member_cannot_change_is_reported() {
    let mut group = shared();
    let changes = [
        ("/criteria/0/direction", json!("cost")),
        ("/criteria/0/require", json!({"max": "4"})),
        ("/criteria/1/scale", json!({"worst": "0", "best": "10"})),
        ("/method", json!("topsis")),
        ("/scores/A/c2", json!("9")),
    ];
    let returned = view(&group, "Finance", &changes);
    let (notes, written) = (add(&mut group, &returned), report(&group, Format::Markdown));
    for said in [
        r#"Finance changed the direction of "c1" to lower is better"#,
        r#"Finance changed the must-have of "c1" to at most 4"#,
        r#"Finance changed the scale of "c2" to 0..10"#,
        "Finance changed the method",
    ] {
        assert_mentions(&notes, said);
        assert!(written.contains(said), "{said}");
    }
    assert_eq!(group.model(), shared().model());

    let late = view(&group, "Sales", &[("/scores/A/c1", json!("1")), ("/scores/C/c2", json!("1"))]);
    group.set("/criteria/0/scale", Some(json!({"worst": "0", "best": "100"})));
    TABLE.remove(&mut group, Axis::Rows, 2);
    let notes = add(&mut group, &late);
    assert_mentions(&notes, r#"Sales scored "c1" under another scale"#);
    assert_mentions(&notes, r#"Sales gave 1 score for "C", which the group does not have"#);
}

#[test]
fn a_criterion_added_later_keeps_its_shared_share() {
    let mut group = shared();
    let weighing = |name, [a, b]: [&str; 2]| {
        view(&shared(), name, &[("/criteria/0/weight", json!(a)), ("/criteria/1/weight", json!(b))])
    };
    add(&mut group, &weighing("Finance", ["75", "25"]));
    group.insert_item("/criteria", 2, json!({"name": "c3", "weight": "5"}));
    ["A", "B", "C"].iter().for_each(|option| group.set_text(&format!("/scores/{option}/c3"), "1"));
    add(&mut group, &weighing("Sales", ["0.25", "0.75"]));
    TABLE.rename(&mut group, Axis::Columns, 0, "Fit");
    assert!(members::all(&group).iter().all(|member| member["weights"]["c3"].is_null()));
    let result = succeed("group_decision", &json!({"document": group}));
    assert_eq!(each(&result["disagreements"]["weights"], "criterion"), json!(["Fit", "c2"]));
    let pooled = succeed("create_decision", &json!({"document": group}));
    assert_eq!(each(&pooled["ranking"][0]["breakdown"], "weight"), json!([0.25, 0.25, 0.5]));
}

#[test]
fn the_same_view_counts_once() {
    let named = view(&shared(), "Finance", &[("/scores/B/c1", json!("4"))]);
    let mut nameless = named.clone();
    ["view_of", "view_from"].iter().for_each(|key| nameless.set_beside(key, None));
    for pair in [[&named, &named], [&nameless, &nameless], [&named, &nameless], [&nameless, &named]] {
        let mut group = shared();
        pair.iter().for_each(|view| drop(add(&mut group, view)));
        assert_eq!(members::all(&group).len(), 1);
    }
    for again in [&named, &nameless] {
        let mut group = shared();
        add(&mut group, again);
        let mut all = members::all(&group).to_vec();
        members::rename(&mut all[0], "Treasury");
        members::set_all(&mut group, all);
        group.set_text("/scores/A/c1", "1");
        add(&mut group, again);
        assert_eq!(each(&json!(members::all(&group)), "name"), json!(["Treasury"]));
    }
    let mut group = shared();
    add(&mut group, &named);
    add(&mut group, &view(&shared(), "Sales", &[("/scores/B/c1", json!("4"))]));
    assert_eq!(members::all(&group).len(), 2, "two who score alike");
    let unanswered = members::add(&mut group, view(&shared(), "Sales", &[]), &mut Notes::default());
    assert!(unanswered.unwrap_err().message.contains("their earlier one stays"));
}

#[test]
fn a_view_that_cannot_be_pooled_is_refused_whole() {
    for (cell, words) in [(json!("good"), "Approach"), (json!({"low": 3, "high": 5}), "range")] {
        let (mut group, returned) = (tender(), view(&tender(), "Legal", &[("/scores/Dunmere/Approach", cell)]));
        let error = members::add(&mut group, returned, &mut Notes::default()).unwrap_err();
        assert!(error.message.contains("Legal") && error.message.contains(words), "{error}");
        assert_eq!(group, tender());
    }
}

/// The shared model has A first, and the group B.
fn overruled(aggregation: &str) -> Document {
    let members = json!([{"name": "Finance", "weights": {"c2": 9}}, {"name": "Sales", "weights": {"c2": 8}}]);
    document(matrix(&[3, 1], &[[9, 1], [1, 9]]), json!({"members": members, "aggregation": aggregation}))
}

#[test]
fn a_group_has_one_winner_everywhere() {
    for aggregation in ["pooled", "mean", "borda"] {
        let group = overruled(aggregation);
        let (given, solved) = (json!({"document": group}), group.solve(Work::FULL, &mut Notes::default()).unwrap());
        let mut said = vec![decided(&group).to_string(), run(&["solve", "-"], group.to_json()).stdout];
        said.extend([Format::Html, Format::Markdown, Format::Adr].map(|format| report(&group, format)));
        said.push(succeed("render_chart", &with(given.clone(), json!({"format": "svg"}))).to_string());
        let mut host = Host::default();
        host.offers = |_| true;
        let mut session = Session::new(host);
        session.stores.page =
            Some(weighpoint::unstable::stores::OpenPage { document: Some(group.clone()), revision: 1 });
        said.push(session.call("read_page", "").text);
        let tabs = TABS.iter().flat_map(|(_, topics)| *topics);
        let blocks =
            tabs.map(|topic| solved.blocks(&group, *topic, &Wish::new(Medium::Page, 600), Work::FULL).unwrap());
        said.push(json!(blocks.collect::<Vec<_>>()).to_string());
        for text in said {
            assert!(["B leads A", "puts B ", "B comes first"].iter().any(|words| text.contains(words)), "{text}");
            assert!(
                !["A leads", "puts A ", "A comes first", "A is first"].iter().any(|words| text.contains(words)),
                "{text}"
            );
        }
        let printed: Value = serde_json::from_str(&run(&["solve", "-", "--json"], group.to_json()).stdout).unwrap();
        let plain = succeed("create_decision", &matrix(&[3, 1], &[[9, 1], [1, 9]]));
        for result in [printed, succeed("create_decision", &given)] {
            assert_eq!([&result["winner"]["option"], &result["ranking"][0]["option"]], ["B", "B"], "{aggregation}");
            for path in ["", "/winner", "/ranking/0", "/ranking/0/breakdown/1"] {
                let keys = |result: &Value| result.pointer(path).unwrap().as_object().unwrap().clone();
                assert!(keys(&plain).keys().all(|key| keys(&result).contains_key(key)), "{path}");
            }
        }
        let choices = solved.choices();
        assert_eq!(choices.options[choices.best.unwrap()], "B");
    }
    assert_eq!(
        refuse("render_chart", &json!({"document": overruled("mean"), "chart": "weights"}))["type"],
        "unsupported"
    );
}

#[test]
fn members_may_give_what_the_shared_model_lacks_under_any_aggregation() {
    let mut group = tender();
    let whole = members::all(&group).iter().filter(|member| member["name"] != "Finance").cloned().collect();
    group.set_beside("aggregation", Some("mean".into()));
    assert_mentions(&refuse("decide", &json!({"document": group}))["message"], "Finance");
    members::set_all(&mut group, whole);
    assert_mentions(&decided(&group)["verdict"], "The group puts");
}

#[test]
fn one_members_low_score_is_told_in_the_headline() {
    let mut model = matrix(&[1, 1], &[[5, 9], [4, 5], [3, 1]]);
    model["criteria"][0]["require"] = json!({"min": 3});
    let rater = |(score, number)| json!({"name": format!("Evaluator {number}"), "scores": {"A": {"c1": score}}});
    let members: Value = [5, 5, 2, 4, 5].into_iter().zip(1..).map(rater).collect();
    let group = |aggregation| document(model.clone(), json!({"members": members, "aggregation": aggregation}));
    for aggregation in ["mean", "borda"] {
        let solved = group(aggregation).solve(Work::FULL, &mut Notes::default()).unwrap();
        let headline = solved.conclusion().unwrap().verdict.choice;
        assert!(headline.contains("A is ruled out by the score of Evaluator 3 alone: c1 is 2"), "{headline}");
    }
    let pooled = decided(&group("pooled"));
    assert_eq!(pooled["choice"], json!(["A"]));
    assert_mentions(&pooled["verdict"], "could change the winner: if A had 2 for c1, as Evaluator 3 says, B would win");
}

#[test]
fn an_agreed_score_settles_a_dispute_until_it_is_withdrawn() {
    let (mut group, at) = (tender(), ["Brightmoor", "Transition"]);
    assert_mentions(&decided(&group)["verdict"], "Agreement among the 5 raters is");
    assert_mentions(&decided(&group)["verdict"], "1 score is disputed");
    for (score, reason) in [("7", " "), ("", "Why"), ("seven", "Why")] {
        assert!(marks::agree(&mut group, at, score, reason, DecimalMark::Point).is_err(), "{score}");
    }
    marks::agree(&mut group, at, "6,5", "A vault will be used.", DecimalMark::Comma).unwrap();
    assert_eq!(
        group.beside("agreed")["Brightmoor"],
        json!({"Transition": {"value": "6.5", "note": "A vault will be used."}})
    );
    assert_mentions(&decided(&group)["verdict"], "No score is disputed");
    marks::withdraw(&mut group, at);
    assert_eq!(group, tender());
}

#[test]
fn agents_and_the_terminal_send_views_and_take_them_back() {
    let home = tempfile::tempdir().unwrap();
    let call = |tool, arguments: Value| -> Value {
        serde_json::from_str(&run_in(home.path(), &["call", tool], arguments.to_string()).stdout).unwrap()
    };
    call("save_document", json!({"name": "Desks", "document": shared()}));
    let answered = |url: &str, score: &str| {
        let mut view = link::decode(url.trim()).unwrap();
        view.set_text("/scores/B/c1", score);
        link::encode("", &view).unwrap()
    };
    let first = answered(text(&call("share_link", json!({"name": "Desks", "view_of": "Finance"}))["url"]), "20");
    let second = answered(&run(&["link", "-", "--view-of", "Sales"], shared().to_json()).stdout, "30");
    assert_eq!(call("save_document", json!({"name": "Desks", "views": [first, second]}))["choice"], json!(["B"]));
    assert_eq!(call("save_document", json!({"name": "Desks", "views": ["prose"]}))["error"]["path"], "/views/0");
    let joined = run(&["link", "-", "--add-views", &first, &second], shared().to_json()).stdout;
    assert_eq!(each(&json!(members::all(&link::decode(joined.trim()).unwrap())), "name"), json!(["Finance", "Sales"]));
}

#[test]
fn scores_for_a_name_that_has_changed_since_come_with_a_cure_that_works() {
    let mut group = shared();
    let returned = view(&group, "Sales", &[("/scores/C/c2", json!("1"))]);
    TABLE.rename(&mut group, Axis::Rows, 2, "Cedar");
    assert_mentions(&add(&mut group, &returned), "change it back, add the view again");
    TABLE.rename(&mut group, Axis::Rows, 2, "C");
    assert!(!add(&mut group, &returned).to_string().contains("change it back"));
    TABLE.rename(&mut group, Axis::Rows, 2, "Cedar");
    assert_eq!(members::all(&group)[0]["scores"], json!({"Cedar": {"c2": "1"}}));
}

#[test]
fn a_pooled_winner_that_nobody_puts_first_is_called_a_compromise() {
    let rater = |name: &str, [a, b, c]: [i32; 3]| json!({"name": name, "scores": {"A": {"c1": a}, "B": {"c1": b}, "C": {"c1": c}}});
    let verdict = |marks: [i32; 3]| {
        let beside = json!({"aggregation": "pooled", "members": [rater("Sales", [9, 7, 1]), rater("Legal", marks)]});
        decided(&document(matrix(&[1], &[[5], [5], [5]]), beside))["verdict"].take()
    };
    assert_mentions(&verdict([1, 7, 9]), "B is a compromise: no rater's own scores put it first.");
    assert!(!verdict([1, 9, 7]).to_string().contains("compromise"));
}
