//! The journal tools, in memory.

use serde_json::{Value, json};
use weighpoint::unstable::journal::{Journal, Query, accuracy, markdown};
use weighpoint::{Host, Session};

use crate::support::{assert_mentions, each, example, fixture, text, with};

struct Diary(Session);

impl Diary {
    fn holding(log: impl Into<Vec<u8>>) -> Self {
        let host = Host::default().with_clock(|| "2026-03-01T09:30:00-08:00".into());
        let mut session = Session::new(host);
        session.stores.journal.extend(log.into());
        Self(session)
    }

    fn call(&mut self, tool: &str, arguments: Value) -> Value {
        serde_json::from_str(&self.0.call(tool, &arguments.to_string()).text).unwrap()
    }

    fn decide(&mut self, more: Value) -> Value {
        self.call("record-decision", with(json!({"problem": "Slow", "chosen_solution": "Cache"}), more))
    }

    fn measure(&mut self, id: &Value, actual: &str) -> Value {
        self.call("record-outcome", json!({"prediction_id": id, "actual_value": actual, "measurement_source": "LOGS"}))
    }

    fn log(&self) -> &str {
        str::from_utf8(self.0.stores.journal.bytes()).unwrap()
    }
}

fn prediction(value: &str, more: Value) -> Value {
    with(json!({"prediction_type": "LATENCY", "predicted_value": value}), more)
}

fn old_decision(id: &str, time: &str) -> String {
    format!(
        "{}\n",
        json!({"type": "decision", "decision_id": id, "ts": time, "problem": "Cafe\u{301}", "chosen_solution": null})
    )
}

#[test]
fn lines_are_written_as_the_original_writes_them() {
    let mut diary =
        Diary::holding(old_decision("DEC-2026-9999", "") + r#"{"type": "outcome", "prediction_id": "PRD-2026-0041"}"#);
    assert_mentions(&diary.call("journal-report", json!({}))["notes"], "refer to \"PRD-2026-0041\"");
    diary.decide(
        json!({"problem": "Café 📚", "technologies": ["a", "b"], "predictions": [prediction("< 2 s", json!({}))]}),
    );
    assert_eq!(
        diary.log().lines().skip(2).collect::<Vec<_>>(),
        [
            concat!(
                r#"{"type": "decision", "decision_id": "DEC-2026-10000", "ts": "2026-03-01T09:30:00.000000-08:00", "#,
                r#""problem": "Caf\u00e9 \ud83d\udcda", "chosen_solution": "Cache", "rejected_alternatives": [], "#,
                r#""technologies": ["a", "b"], "status": "ACTIVE", "adr_ref": null, "domain": null}"#,
            ),
            concat!(
                r#"{"type": "prediction", "prediction_id": "PRD-2026-0042", "decision_id": "DEC-2026-10000", "#,
                r#""ts": "2026-03-01T09:30:00.000000-08:00", "prediction_type": "LATENCY", "#,
                r#""predicted_value": "< 2 s"}"#,
            ),
        ]
    );
}

#[test]
fn nothing_is_written_unless_all_is_valid() {
    let mut diary = Diary::holding("");
    let inline = |more| json!({"predictions": [prediction("1 s", json!({})), prediction("2 s", more)]});
    for (arguments, path) in [
        (json!({"problem": " "}), "/problem"),
        (json!({"status": "DONE"}), "/status"),
        (json!({"technologies": "redis"}), "/technologies"),
        (json!({"rejected_alternatives": ["a", null]}), "/rejected_alternatives/1"),
        (json!({"supersedes": "DEC-2026-0001"}), "/supersedes"),
        (json!({"document": {"weighpoint": 3}}), "/document/weighpoint"),
        (inline(json!({"prediction_type": ["SPEED"]})), "/predictions/1/prediction_type"),
        (inline(json!({"confidence": 80})), "/predictions/1/confidence"),
        (inline(json!({"due": "2026-02-30"})), "/predictions/1/due"),
    ] {
        let reply = diary.decide(arguments);
        assert!(reply["path"] == path && reply["error"].is_string(), "{reply}");
    }
    assert_mentions(&diary.measure(&json!("PRD-1"), "1 s")["error"], "PRD-1");
    assert_eq!(diary.call("query-decisions", json!({"max_results": -1}))["path"], "/max_results");
    assert_eq!(diary.log(), "");
}

#[test]
fn damage_is_reported_and_the_rest_is_read() {
    let [first, second, glued] =
        ["DEC-2026-0001", "DEC-2026-0002", "DEC-2026-0007"].map(|id| old_decision(id, "2026-01-01T00:00:00"));
    let half_an_emoji = second.replace("null", r#""\ud83d \\ud83d""#).replace('\n', "\r\n");
    let log =
        format!("\u{feff}{first}{{}}\n42\n\n{{\"type\": \"new\"}}\n{half_an_emoji}{{\"type\": \"deci{glued}{first}");
    let log = [log.as_bytes(), b"\xff\n{\"type\": \"decision\", \"decision_id\": \"DEC-2026-0008\", \"ts"].concat();
    let mut diary = Diary::holding(log.clone());
    assert_eq!(diary.decide(json!({}))["decision_id"], "DEC-2026-0008");
    let report = diary.call("journal-report", json!({}));
    assert_eq!(
        (&report["damaged_lines"], &report["repeated_ids"]),
        (&json!([2, 3, 7, 9, 10]), &json!(["DEC-2026-0001"]))
    );
    let found = diary.call("query-decisions", json!({"keyword": "CAFÉ", "max_results": null}));
    assert_eq!(each(&found["results"], "chosen_solution"), json!([null, "\u{fffd} \\ud83d", null]));
    assert_mentions(&found["notes"], "5 damaged lines");

    // However the bytes arrive, the result is the same.
    for cut in 0..log.len() {
        let mut journal = Journal::default();
        [&log[..cut], &log[cut..]].into_iter().for_each(|part| journal.extend(part.to_vec()));
        assert_eq!((journal.decision_count(), &journal.damaged_lines[..]), (3, &[2, 3, 7, 9, 10][..]), "{cut}");
    }
}

#[test]
fn any_line_ending_will_do() {
    let [first, second] = ["DEC-2026-0001", "DEC-2026-0002"].map(|id| old_decision(id, "2026-01-01T00:00:00"));
    for ending in ["\n", "\r\n", "\r"] {
        let log = format!("{first}\n42\n{second}").replace('\n', ending).into_bytes();
        let merged = Journal::default().merge(&log).unwrap();
        assert_eq!((merged.lines, merged.damaged_lines), (format!("{first}{second}").into_bytes(), vec![3]));
        for cut in 0..log.len() {
            let mut diary = Diary::holding(log[..cut].to_vec());
            diary.0.stores.journal.extend(log[cut..].to_vec());
            assert_eq!(diary.decide(json!({}))["decision_id"], "DEC-2026-0003");
            assert_eq!(diary.0.stores.journal.decision_count(), 3, "{ending:?} cut at {cut}");
            assert_eq!(diary.call("journal-report", json!({}))["damaged_lines"], json!([3]));
        }
    }
}

#[test]
fn the_newest_comes_first_across_time_zones() {
    let times =
        ["2026-03-01T18:00:00+09:00", "2026-03-01T09:30:00-08:00", "2026-03-01T12:00:00", "2026-03-01T12:00:00", "?"];
    let log: String = times.iter().zip(1..).map(|(time, id)| old_decision(&id.to_string(), time)).collect();
    assert_eq!(
        each(&Diary::holding(log).call("query-decisions", json!({}))["results"], "decision_id"),
        json!(["2", "3", "4", "1", "5"])
    );
}

#[test]
fn the_gate_has_this_sessions_predictions_and_those_that_are_due() {
    let mut earlier = Diary::holding("");
    let predictions = ["2026-03-01", "2026-03-02"].map(|due| prediction("1 s", json!({"due": due})));
    earlier.decide(json!({"predictions": predictions}));
    assert_mentions(
        &earlier.call("query-decisions", json!({}))["OUTCOME_GATE"],
        "2 predictions have no outcome yet: PRD-2026-0001, PRD-2026-0002.",
    );
    let mut diary = Diary::holding(earlier.log());
    let recorded = diary.decide(json!({"predictions": [prediction("1 s", json!({}))]}));
    assert_mentions(
        &recorded["OUTCOME_GATE"],
        "3 predictions have no outcome yet. Recorded in this session, or due: PRD-2026-0001, PRD-2026-0003. \
        journal-report lists the other 1.",
    );
    diary.measure(&json!("PRD-2026-0001"), "1 s");
    assert_mentions(
        &diary.call("query-decisions", json!({}))["OUTCOME_GATE"],
        "2 predictions have no outcome yet. Recorded in this session, or due: PRD-2026-0003.",
    );
    diary.measure(&json!("PRD-2026-0003"), "1 s");
    assert_eq!(diary.call("query-decisions", json!({})).get("OUTCOME_GATE"), None);
    let report = earlier.call("journal-report", json!({}));
    assert_eq!(
        (each(&report["open_predictions"], "overdue"), &report["overdue_predictions"]),
        (json!([true, false]), &json!(["PRD-2026-0001"]))
    );
}

#[test]
fn a_decision_keeps_its_document_status_outcomes_and_lessons() {
    let mut diary = Diary::holding("");
    let first = diary.decide(
        json!({"problem": "<b>a|b</b>", "document": example("crm"), "predictions": [prediction("100 ms", json!({}))]}),
    );
    let (id, predicted) = (&first["decision_id"], &first["prediction_ids"][0]);
    assert_eq!(diary.measure(predicted, "0.2 s")["lesson_recommended"], true);
    let again = diary.measure(predicted, "110 ms");
    assert_eq!(
        (&again["outcome_id"], each(&again["earlier_outcomes"], "accuracy_score")),
        (&json!("OUT-2026-0002"), json!([0]))
    );
    diary.decide(json!({"supersedes": id}));
    assert_eq!(
        diary.call("update-decision", json!({"decision_id": id, "lesson": "# Warm it first"}))["decision_status"],
        "SUPERSEDED"
    );
    let found =
        diary.call("query-decisions", json!({"status": "SUPERSEDED", "include_history": true}))["results"][0].take();
    assert_eq!((&found["superseded_by"], &found["document"]["model"]), (&json!("DEC-2026-0002"), &example("crm")));
    assert_eq!(each(&found["predictions"][0]["outcomes"], "validation_status"), json!(["FAILED", "SUCCESS"]));
    let record = markdown::record(None, found.as_object(), None, "https://example.org/").unwrap();
    for line in [
        r"# DEC-2026-0001: &lt;b\>a\|b&lt;/b\>",
        r"- \# Warm it first (2026-03-01)",
        "| Success, 90 |",
        "]: <https://example.org/#d=1.",
    ] {
        assert!(record.contains(line), "{record}");
    }
    diary.call("update-decision", json!({"decision_id": id, "status": "ACTIVE"}));
    let found = diary.call("query-decisions", json!({"decision_id": id}))["results"][0].take();
    assert_eq!((text(&found["status"]), found.get("superseded_by"), found.get("lessons")), ("ACTIVE", None, None));
}

#[test]
fn any_word_will_do_as_a_type() {
    let mut diary = Diary::holding("");
    let typed = ["adoption", "data quality", "other"].map(|kind| prediction("1 s", json!({"prediction_type": kind})));
    assert_eq!(
        diary.decide(json!({"predictions": typed}))["notes"],
        json!([r#"Kept "adoption" as the topic of a prediction of type OTHER."#])
    );
    let stored = diary.call("journal-report", json!({}))["open_predictions"].take();
    assert_eq!(each(&stored, "prediction_type"), json!(["OTHER", "DATA_QUALITY", "OTHER"]));
    assert_eq!(each(&stored, "topic"), json!(["adoption", null, null]));
}

#[test]
fn a_yes_or_a_no_is_scored_unless_it_could_mean_either() {
    for (predicted, actual, score) in [
        ("Acme renews", "Yes", Some(100)),
        ("Acme renews", "no, they left in May", Some(0)),
        ("Will Acme renew?", "yes - for 2 years", Some(100)),
        ("Will Acme renew? No", "No.", Some(100)),
        ("no", "yes", Some(0)),
        ("false", "false", Some(100)),
        ("no", "It came true", Some(100)),
        ("Acme renews by 2027-03-01", "no", Some(0)),
        ("p99 < 200 ms", "yes", Some(100)),
        ("We won’t need to shard", "true", Some(100)),
        ("No outage this year", "did not come true", Some(0)),
        ("No outage this year", "no", None),
        ("We won't need to shard", "yes", None),
        ("0 errors", "no", None),
        ("Acme renews", "no news yet", None),
        ("We rank first", "No. 1", None),
        ("200 ms", "yes, 180", None),
    ] {
        let computed = accuracy::compute(predicted, actual);
        assert_eq!(computed.as_ref().ok().map(|accuracy| accuracy.score), score, "{predicted}, {actual}: {computed:?}");
    }
}

#[test]
fn confidence_in_a_yes_or_a_no_is_in_what_was_predicted() {
    let mut diary = Diary::holding("");
    let cases = [(json!("Acme renews"), 0.9, true), (json!(false), 0.8, false), (json!("Initech signs"), 0.2, false)];
    for (predicted, confidence, actual) in cases {
        let made = prediction("", json!({"predicted_value": predicted, "confidence": confidence}));
        let id = diary.decide(json!({"predictions": [made]}))["prediction_ids"][0].take();
        let outcome = json!({"prediction_id": id, "actual_value": actual, "measurement_source": "LOGS"});
        assert_eq!(diary.call("record-outcome", outcome)["accuracy_source"], "computed");
    }
    let report = diary.call("journal-report", json!({}));
    // (0.01 + 0.04 + 0.04) / 3
    assert_eq!(report["brier_score_exact"], "0.03");
    assert_eq!(each(&report["calibration"], "came_true"), json!([0, 1, 1]));
}

#[test]
fn a_slip_counts_against_how_far_ahead_the_date_was() {
    // 9 June is 100 days after the diary's day.
    for (predicted, due, actual, score) in [
        ("Ship by 2026-06-09", Some("2026-06-09"), "Shipped on 9 June 2026", Some(100)),
        ("Ship by 2026-06-09", Some("2026-06-09"), "2026-06-10", Some(89)),
        ("Go live no later than June 9th", Some("2026-06-09"), "No, went live on July 9", Some(70)),
        ("Ship by 2026-06-09", Some("2026-06-09"), "2027-06-09", Some(0)),
        ("2026-06-09", Some("2026-06-09"), "2026-06-04", Some(95)),
        ("before 10 June 2026", Some("2026-06-10"), "2026-06-10", Some(89)),
        ("by June 9, 2026", Some("2026-06-09"), "July 9, 2026", Some(70)),
        ("by 2100-01-01", Some("2100-01-01"), "2099-12-31", Some(100)),
        ("Done in June 2026", Some("2026-06-30"), "2026-06-17", Some(100)),
        ("Done by the end of June 2026", Some("2026-06-30"), "2026-04-01", Some(100)),
        ("Signed by 1 February", Some("2027-02-01"), "signed 20 December", Some(100)),
        ("after 2026-06-08", None, "2026-05-20", Some(80)),
        ("by 2026-01-01", Some("2026-01-01"), "2026-01-16", Some(50)),
        ("1,000 users by 2026-06-09", None, "2026-06-01", Some(100)),
        ("1,000 users by 2026-06-09", None, "900 users on 2026-06-01", Some(90)),
        ("Ship by 2026-06-09", Some("2026-06-09"), "Cancelled on 2026-05-01", None),
        ("Ship by 2026-06-09", Some("2026-06-09"), "Not shipped by 2026-06-09", None),
        ("Ship by 2026-06-09", Some("2026-06-09"), "Yes, on 2026-07-01", None),
        ("Ship by 2026-06-09", Some("2026-06-09"), "June 2026", None),
        ("Ship by 2026-06-09", Some("2026-06-09"), "6/7/2026", None),
        ("No outage before 2026-06-09", None, "2026-05-01", None),
        ("Lasts until 2026-06-09", None, "2026-05-01", None),
        ("by 30 February 2027", None, "2027-02-01", None),
    ] {
        let mut diary = Diary::holding("");
        let id = diary.decide(json!({"predictions": [prediction(predicted, json!({}))]}))["prediction_ids"][0].take();
        assert_eq!(diary.call("journal-report", json!({}))["open_predictions"][0]["due"], json!(due), "{predicted}");
        let reply = diary.measure(&id, actual);
        assert_eq!(reply["accuracy_score"], json!(score), "{predicted}, {actual}: {reply}");
    }
}

#[test]
fn a_proposal_supersedes_nothing_until_it_is_accepted() {
    let mut diary = Diary::holding("");
    let first = diary.decide(json!({}))["decision_id"].take();
    let said =
        json!({"status": "proposed", "supersedes": first, "deciders": ["Ana", "Ben"], "consequences": "Stale reads"});
    let second = diary.decide(said)["decision_id"].take();
    let proposed = diary.call("query-decisions", json!({"status": "PROPOSED"}))["results"].take();
    assert_eq!(each(&proposed, "deciders"), json!([["Ana", "Ben"]]));
    assert_eq!(each(&proposed, "consequences"), json!([["Stale reads"]]));
    let statuses = |diary: &mut Diary| each(&diary.call("query-decisions", json!({}))["results"], "status");
    assert_eq!(statuses(&mut diary), json!(["ACTIVE", "PROPOSED"]));
    diary.call("update-decision", json!({"decision_id": second, "status": "ACTIVE"}));
    assert_eq!(statuses(&mut diary), json!(["SUPERSEDED", "ACTIVE"]));
    assert_eq!(diary.decide(json!({"deciders": ["Ana", 7]}))["path"], "/deciders/1");
}

#[test]
fn a_choice_that_is_not_the_models_draws_a_remark() {
    let model = json!({
        "options": ["Postgres", "Postgres on RDS", "Mongo", "A", "SQLite"],
        "criteria": [{"name": "Fit", "weight": 1, "require": {"min": 3}}],
        "scores": {
            "Postgres": {"Fit": 9}, "Postgres on RDS": {"Fit": 5}, "Mongo": {"Fit": 2}, "A": {"Fit": 4},
            "SQLite": {"Fit": 9},
        },
    });
    let remark = |document: &Value, chosen: &str| {
        let reply = Diary::holding("").decide(json!({"document": document, "chosen_solution": chosen}));
        assert_eq!(reply["status"], "OK");
        Some(text(&reply["notes"][0]).to_owned()).filter(|note| !note.starts_with("Read as")).unwrap_or_default()
    };
    let best = r#"chooses "Postgres" or "SQLite""#;
    for agreeing in ["postgres", "SQLite", "Use Postgres, with a replica"] {
        assert_eq!(remark(&model, agreeing), "");
    }
    assert_eq!(remark(&model, "Use Postgres on RDS"), format!(r#"The model {best}, not "Postgres on RDS"."#));
    assert_eq!(
        remark(&model, "Mongo"),
        format!(r#"The model rules out "Mongo": Fit is 2, under the minimum of 3. It {best}."#)
    );
    assert!(remark(&model, "Oracle").starts_with(r#""Oracle" is not among the model's options"#));
    assert!(remark(&model, "Mongo, not Postgres").contains(r#"The model rules out "Mongo""#));
    assert_eq!(remark(&example("lawsuit"), "Settle"), r#"The model chooses "Go to trial", not "Settle"."#);
    assert!(remark(&json!({"weighpoint": 1, "kind": "matrix", "model": {}}), "x").contains("has no result"));
}

#[test]
fn search_finds_words_in_any_order_in_all_that_is_shown() {
    let mut diary = Diary::holding("");
    let made = prediction("Hit rate over 90%", json!({"prediction_type": "DATA_QUALITY", "due": "2027-05-05"}));
    let first = diary.decide(json!({
        "problem": "Café search is slow", "rationale": "Cheapest", "technologies": ["Redis"], "domain": "backend",
        "deciders": ["Ana"], "consequences": ["Stale reads"], "adr_ref": "docs/7.md", "predictions": [made],
    }));
    diary.measure(&first["prediction_ids"][0], "Hit rate 95% overnight");
    diary.call("update-decision", json!({"decision_id": first["decision_id"], "lesson": "Warm it first"}));
    diary.decide(json!({"supersedes": first["decision_id"]}));
    let found = |diary: &mut Diary, query: Value| -> String {
        let ids = each(&diary.call("query-decisions", query)["results"], "decision_id");
        ids.as_array().unwrap().iter().map(|id| &text(id)[12..]).collect()
    };
    for (words, ids) in [
        ("slow CAFE\u{301}", "1"),
        ("warm, \"redis\" cheapest?", "1"),
        ("ana stale backend docs/7.md", "1"),
        ("overnight success logs out-2026-0001", "1"),
        ("data quality PRD-2026-0001 2027-05", "1"),
        ("superseded", "1"),
        ("DEC-2026-0002", "12"),
        ("cache slow", "12"),
        ("slow mongo", ""),
        ("active", ""),
        (" ", "12"),
    ] {
        assert_eq!(found(&mut diary, json!({"search": words})), ids, "{words}");
    }
    for (phrase, ids) in [("is slow cache", "1"), ("cache slow", ""), ("cheapest", ""), ("dec-", "")] {
        assert_eq!(found(&mut diary, json!({"keyword": phrase})), ids, "{phrase}");
    }

    // A prediction whose id is used again takes its words, and those of its outcomes, to its new decision.
    let moved = json!({"type": "prediction", "prediction_id": "PRD-2026-0001", "decision_id": "DEC-2026-0002"});
    let mut diary = Diary::holding(format!("{}{moved}\n", diary.log()));
    assert_eq!(["overnight", "warm", "90%"].map(|word| found(&mut diary, json!({"search": word}))), ["2", "1", ""]);
}

#[test]
fn the_four_usual_tools_are_short_to_list() {
    let usual = ["record-decision", "record-prediction", "record-outcome", "query-decisions"];
    let tools = Session::default().tools().into_iter().filter(|tool| usual.contains(&tool.name()));
    let bytes: usize = tools.map(|tool| tool.listing().len()).sum();
    assert!(bytes <= 4_800, "{bytes}");
}

#[test]
fn calibration_counts_each_band() {
    let mut diary = Diary::holding("");
    let cases = [(0.8, "1 s"), (0.85, "2.1 s"), (1.0, "1 s"), (0.3, "9 s")];
    let predictions = cases.map(|(confidence, _)| prediction("< 2 s", json!({"confidence": confidence})));
    let ids =
        diary.decide(json!({"technologies": ["Redis", "redis"], "predictions": predictions}))["prediction_ids"].take();
    cases.iter().enumerate().for_each(|(at, (_, actual))| drop(diary.measure(&ids[at], actual)));
    let report = diary.call("journal-report", json!({}));
    // (0.04 + 0.7225 + 0 + 0.09) / 4
    assert_eq!(report["brier_score_exact"], "0.213125");
    let bands = ["from", "count", "came_true"].map(|key| each(&report["calibration"], key));
    assert_eq!(bands, [json!([0.3, 0.8, 0.9]), json!([1, 2, 1]), json!([0, 1, 1])]);
    assert_eq!(
        (each(&report["technologies"], "failed_projects"), each(&report["technologies"], "average_accuracy")),
        (json!([1]), json!([72.25]))
    );
    assert_mentions(&report["explanation"], "too few outcomes to judge");
}

#[test]
fn accuracy_is_computed_only_where_the_quantities_are_clear() {
    for (predicted, actual, score) in [
        ("p99 under 200 ms", "180ms", Some(100)),
        ("p99.9 < 200ms by 1 March", "p99.9: 200 ms on 2026-03-01", Some(89)),
        ("p99 < 200 ms", "p99 180ms", Some(100)),
        ("<= 200ms", "0.2 seconds", Some(100)),
        ("99th percentile below 1.5 min", "100 s", Some(89)),
        ("sub-100ms", "250 ms", Some(0)),
        ("at 1,000 users, latency < 200 ms", "150 ms at 1,200 users", Some(100)),
        ("99.9% over 30 days", "99.85% over 30 days", Some(100)),
        ("99.9% over 30 days", "99.4% over 30 days", None),
        ("uptime >= 99.9%", "99.8 percent", Some(89)),
        ("no more than 3 incidents", "3 incidents", Some(100)),
        ("0 duplicates a month", "1 duplicate", Some(0)),
        ("0 errors", "0", Some(100)),
        ("$50/month", "600 USD per year", Some(100)),
        ("< $5/month", "$5.40", Some(89)),
        ("€1.2M", "1 500 000 EUR", Some(75)),
        ("handles 50M rows", "40,000k rows", Some(80)),
        ("10k+ users", "12000 users", Some(100)),
        ("2000 req/s", "150,000 requests per minute", Some(75)),
        ("1 GiB", "1074 MB", Some(100)),
        ("2 GB", "1500mb", Some(75)),
        ("-10% churn", "-8%", Some(80)),
        ("+5% loans", "+1% (re-measured)", Some(20)),
        ("200 ms", "201 ms", Some(100)),
        (".5 s", "400 ms", Some(80)),
        ("S3 costs $20", "EC2 and S3: $22", Some(90)),
        ("$50", "€50", None),
        ("200 ms", "180", None),
        ("200 ms", "2 GB", None),
        ("5 kg", "5000 g", None),
        ("$5 a day", "$150/month", None),
        ("p99", "p99", None),
        ("100-200 ms", "150 ms", None),
        ("from 400 ms down to 200 ms", "200 ms", None),
        ("cannot exceed 200ms", "900ms", Some(0)),
        ("should not drop below 99.9%", "95%", Some(89)),
        ("under 200ms with >1000 users", "900ms with 1200 users", Some(0)),
        ("zero incidents in 6 months", "5 incidents in 6 months", Some(0)),
        ("< 2h", "2h 45m", Some(63)),
        ("<200ms", "1e3 ms", Some(0)),
        ("$1.5MM", "$1.5M", Some(100)),
        ("< $1 per 1k requests", "$0.01 per request", Some(0)),
        ("$10/user/month", "$120/user/year", Some(100)),
        ("< $500/month", "$3000 annual", Some(100)),
        ("under about 200ms", "100ms", Some(100)),
        ("200ms or better", "100ms", Some(100)),
        ("no longer than 200ms", "< 100ms", Some(100)),
        ("Redis 7 keeps p99 under 200ms", "p50 80ms, p99:250ms", Some(75)),
        ("> 100 Mbps", "1 Gbps", Some(100)),
        ("> 10k qps", "12_000 queries/s", Some(100)),
        ("1B rows", "900M rows", Some(90)),
        ("loads in 2 s", "3 s", Some(50)),
        ("no incidents in 6 months", "5 incidents in 6 months", None),
        ("99% of requests <= 200ms", "40% of requests <= 200ms", None),
        ("> 1000 req/s", "50000 requests in 10 minutes", None),
        ("> 1000 active users/day", "2000 active users/month", None),
        ("< 5 person-days", "3 person-months", None),
        ("30% faster", "30% slower", None),
        ("p99 < 200ms", "p50 = 80ms", None),
        ("< 5s", ">3s (timed out)", None),
        ("< 200 ms", "p50 90 ms, p99 300 ms", None),
        ("< 200 ms and < 1% errors", "100 ms, 5% errors", None),
        ("done by 2026-03-01", "2026-03-02", Some(89)),
    ] {
        let computed = accuracy::compute(predicted, actual);
        assert_eq!(computed.as_ref().ok().map(|accuracy| accuracy.score), score, "{predicted}, {actual}: {computed:?}");
    }
}

proptest::proptest! {
    #[test]
    fn no_text_breaks_the_date_reader(
        predicted in "((0000-01-01|9999-12-31|31|29th|2028|feb|May|of|end|by|before|after|no|é|[,.<?]) ?){0,6}",
        actual in "((0000-01-01|9999-12-31|31|29th|2028|feb|May|of|yes|—|é|[,.]) ?){0,5}",
    ) {
        let mut diary = Diary::holding("");
        let recorded = diary.decide(json!({"predictions": [prediction(&predicted, json!({}))]}));
        let score = diary.measure(&recorded["prediction_ids"][0], &actual)["accuracy_score"].as_u64();
        proptest::prop_assert!(score.is_none_or(|score| score <= 100));
    }

    #[test]
    fn no_text_breaks_the_quantity_reader(words in "([0-9]{1,4}|[-−+<>=$€%/., é]|ms|k|M|p|to|per|May|US|over){0,12}") {
        let itself = accuracy::compute(&words, &words);
        proptest::prop_assert!(itself.is_err() || itself.is_ok_and(|accuracy| accuracy.score >= 89));
    }
}

#[test]
fn merging_loses_nothing_and_repeats_nothing() {
    let theirs = std::fs::read(fixture("journal/log.jsonl")).unwrap();
    let mut diary = Diary::holding("");
    diary.decide(json!({"predictions": [prediction("1 s", json!({}))]}));
    let journal = &mut diary.0.stores.journal;
    let merged = journal.merge(&[&theirs[..], b"torn"].concat()).unwrap();
    assert_eq!((merged.added, &merged.damaged_lines[..]), (61, &[62][..]));
    assert_eq!(merged.renumbered.iter().map(|ids| &ids[1]).collect::<Vec<_>>(), ["DEC-2026-0016", "PRD-2026-0025"]);
    journal.extend(merged.lines);
    assert!(journal.merge(&theirs).unwrap().lines.is_empty() && journal.repeated_ids.is_empty());
    let moved = Value::from(journal.decision_with_history(journal.place_of("DEC-2026-0016").unwrap()));
    assert_eq!(each(&moved["predictions"][0]["outcomes"], "actual_value"), json!(["p95 = 240 ms"]));
    assert_eq!((journal.find(&Query::default()).count(), journal.open_count), (16, journal.open().len()));

    // An outcome that was measured before ours does not correct it.
    let stale =
        br#"{"type": "outcome", "prediction_id": "PRD-2026-0002", "ts": "2020-01-01T00:00:00", "actual_value": "old"}"#;
    let mut copy = Journal::default();
    copy.extend(theirs.clone());
    let merged = copy.merge(stale).unwrap();
    assert!(merged.in_words().contains("PRD-2026-0002"));
    copy.extend(merged.lines);
    assert_eq!(each(&copy.prediction("PRD-2026-0002").unwrap()["outcomes"], "actual_value"), json!(["old", "0 extra"]));
    assert_eq!(copy.merge(stale).unwrap().added, 0);

    // Their copy takes back only what is new to it, under whatever ids.
    let mut other = Journal::default();
    other.extend(theirs.clone());
    assert_eq!(other.merge(journal.bytes()).unwrap().added, 2);
    assert_eq!(Journal::default().merge(&theirs).unwrap().lines, theirs);
}
