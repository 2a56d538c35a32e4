//! Templates, and the guide that makes a matrix from answers.

use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::templates::guide::{Guide, Step};
use weighpoint::unstable::templates::{TEMPLATES, Template, is_a_question, suggested_predictions};

use crate::support::{each, succeed};

const MARK: DecimalMark = DecimalMark::Point;

/// With every suggestion picked, in order, and the second option the better on each.
fn answered(id: &str) -> Guide {
    let mut guide = Guide::new("", &Template::named(id).unwrap());
    guide.options = vec!["Worse".into(), String::new(), "Better".into()];
    for point in &mut guide.points {
        let answers = match point.is_less_better {
            None => ["Poor", "Good"],
            Some(true) => ["30", "20"],
            Some(false) => ["20", "30"],
        };
        point.is_picked = true;
        [0, 2].into_iter().zip(answers).for_each(|(option, answer)| point.set_answer(option, answer));
    }
    (1..guide.points.len()).for_each(|next| guide.place(next - 1));
    guide.go_to(usize::MAX, MARK);
    guide
}

#[test]
fn every_template_leads_to_the_right_verdict_with_fixed_scales_and_no_warning() {
    for (id, _) in TEMPLATES {
        let guide = answered(id);
        assert_eq!(guide.shown(), Step::Verdict, "{id}");
        let document = Document::parse(&guide.document(MARK).to_json()).unwrap();
        let conclusion = document.solve(Work::FULL, &mut Notes::default()).unwrap().conclusion().unwrap();
        assert!(conclusion.verdict.choice.starts_with("Better leads Worse"), "{id}: {}", conclusion.verdict);
        assert_eq!(conclusion.warnings, [], "{id}");
        for criterion in document.items("/criteria") {
            assert!(criterion["scale"].is_object() && criterion["note"].is_string(), "{id}: {criterion}");
        }
        assert_eq!(document.beside("guide"), &Value::Null);
    }
}

#[test]
fn an_agent_can_use_a_templates_criteria_as_they_are() {
    for (id, _) in TEMPLATES {
        let criteria = serde_json::from_str::<Value>(Template::text(id).unwrap()).unwrap()["criteria"].take();
        let scores = |is_better: bool| -> Value {
            let score =
                |own: &Value| match (own["scale"]["levels"].is_array(), is_better == (own["direction"] == "cost")) {
                    (true, _) => json!(if is_better { "Good" } else { "Poor" }),
                    (false, is_less) => json!(if is_less { 20 } else { 30 }),
                };
            criteria.as_array().unwrap().iter().map(|own| (own["name"].as_str().unwrap(), score(own))).collect()
        };
        let model =
            json!({"options": ["A", "B"], "criteria": criteria, "scores": {"A": scores(false), "B": scores(true)}});
        assert_eq!(succeed("create_decision", &model)["winner"]["option"], "B", "{id}");
    }
}

#[test]
fn a_question_finds_its_template() {
    for (question, id) in [
        ("Which job offer should I take?", "job"),
        ("which flat shall we rent", "home"),
        ("What CAR do I buy?", "car"),
        ("Who should we hire for the support role?", "hire"),
        ("Postgres or MongoDB?", "database"),
        ("Should we build or buy billing?", "build-or-buy"),
        ("Which CRM?", "vendor"),
        ("Which bid wins the tender?", "tender"),
        ("Which carpet?", "general"),
        ("猫か犬か", "general"),
    ] {
        assert!(is_a_question(question));
        assert_eq!(Template::for_question(question).id, id, "{question}");
    }
    for other in ["a\tb", "a,b\n1,2", "{\"a\": 1}", "https://example.org/#d=1", "12, 13", ""] {
        assert!(!is_a_question(other), "{other}");
    }
}

#[test]
fn a_document_keeps_the_answers_until_something_else_changes_it() {
    let mut guide = answered("job");
    guide.go_to(3, MARK);
    let mut document = Document::parse(&guide.document(MARK).to_json()).unwrap();
    document.tidy();
    assert_eq!(Guide::of(&document, MARK), Some(guide));
    document.set_text("/criteria/0/weight", "7");
    assert_eq!(Guide::of(&document, MARK), None);
}

#[test]
fn no_step_is_passed_that_lacks_an_answer() {
    let mut guide = answered("job");
    guide.options[1] = "New".into();
    guide.go_to(usize::MAX, MARK);
    assert_eq!(guide.lack(guide.shown(), &guide.matrix(MARK)).unwrap(), "Give a figure for New.");
}

/// Salary is put before People, on which Acme is great and Beta poor.
fn two_jobs(salaries: [&str; 2]) -> Guide {
    let mut guide = Guide::new("", &Template::named("job").unwrap());
    guide.options = vec!["Acme".into(), "Beta".into()];
    for (point, answers) in [(0, salaries), (3, ["Great", "Poor"])] {
        guide.points[point].is_picked = true;
        answers.into_iter().enumerate().for_each(|(option, answer)| guide.points[point].set_answer(option, answer));
    }
    guide.place(0);
    guide
}

#[test]
fn the_difference_that_is_put_first_decides_whatever_the_size_of_its_figures() {
    for salaries in [["$84,000", "$99,000"], ["$84,000", "$101,000"], ["9000-10000", "£10,500"], ["-5", "0"]] {
        let solved = two_jobs(salaries).document(MARK).solve(Work::FULL, &mut Notes::default()).unwrap();
        assert!(solved.conclusion().unwrap().verdict.choice.starts_with("Beta leads"), "{salaries:?}");
    }
    let guide = two_jobs(["$84,000", "90k to 99k"]);
    let matrix = guide.matrix(MARK);
    assert_eq!([0, 3].map(|point| guide.span(point, &matrix)), ["from $84,000 to $99,000", "from Poor to Great"]);
    // 3 to 1, with People's three steps of four stretched to the whole of its place.
    assert_eq!(each(&json!(matrix.items("/criteria")), "weight"), json!(["69.2", "30.8"]));
    let mut people_first = guide;
    [0, 3].into_iter().for_each(|point| people_first.place(point));
    assert_eq!(each(&json!(people_first.matrix(MARK).items("/criteria")), "weight"), json!(["20", "80"]));
}

#[test]
fn figures_that_may_have_been_misread_are_asked_about() {
    for (salaries, is_asked) in [
        (["1.2m", "950k"], true),
        (["55 to 60k", "50k"], false),
        (["1.250 €", "980,50 €"], true),
        (["0", "72k"], false),
        (["55k to 60k", "50k"], false),
    ] {
        let guide = two_jobs(salaries);
        assert_eq!(guide.doubt(0, &guide.matrix(MARK)).is_some(), is_asked, "{salaries:?}");
    }
    let mut twins = two_jobs(["1", "2"]);
    twins.options[1] = "acme ".into();
    assert!(twins.lack(Step::Options, &twins.matrix(MARK)).unwrap().starts_with("Two are called"));
}

#[test]
fn technical_templates_suggest_predictions() {
    for (id, has_some) in [("database", true), ("framework", true), ("build-or-buy", true), ("trip", false)] {
        assert_eq!(!suggested_predictions(&answered(id).document(MARK)).is_empty(), has_some, "{id}");
    }
}
