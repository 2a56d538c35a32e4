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
        (json!({"document": {"weighpoint": 2}}), "/document/weighpoint"),
        (inline(json!({"prediction_type": "SPEED"})), "/predictions/1/prediction_type"),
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
    let record = markdown::record(found.as_object().unwrap(), "https://example.org/");
    for line in [
        r"# DEC-2026-0001: &lt;b\>a\|b&lt;/b\>",
        r"- \# Warm it first (2026-03-01)",
        "| Success, 90 |",
        "(<https://example.org/#d=1.",
    ] {
        assert!(record.contains(line), "{record}");
    }
    diary.call("update-decision", json!({"decision_id": id, "status": "ACTIVE"}));
    let found = diary.call("query-decisions", json!({"decision_id": id}))["results"][0].take();
    assert_eq!((text(&found["status"]), found.get("superseded_by"), found.get("lessons")), ("ACTIVE", None, None));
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
        ("done by 2026-03-01", "2026-03-02", None),
    ] {
        let computed = accuracy::compute(predicted, actual);
        assert_eq!(computed.as_ref().ok().map(|accuracy| accuracy.score), score, "{predicted}, {actual}: {computed:?}");
    }
}

proptest::proptest! {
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
