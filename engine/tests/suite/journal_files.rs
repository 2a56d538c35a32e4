//! The journal on disk, under real processes.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::process::{Server, run, run_in};
use crate::support::{each, fixture, text};

fn log_in(home: &Path) -> PathBuf {
    home.join(".local/share/mcp-decisions/decisions_log.json")
}

fn decision(size: usize) -> Value {
    let prediction = json!({"prediction_type": "COST", "predicted_value": "$1"});
    json!({"problem": "p".repeat(size), "chosen_solution": "c", "predictions": [prediction, prediction]})
}

/// Records up to `count` decisions, and returns the ids that were acknowledged.
fn record(server: &mut Server, count: usize, size: usize) -> Vec<String> {
    let replies = (0..count).map_while(|_| server.call("record-decision", &decision(size)));
    replies
        .flat_map(|reply| {
            [&reply["decision_id"], &reply["prediction_ids"][0], &reply["prediction_ids"][1]]
                .map(|id| text(id).to_owned())
        })
        .collect()
}

/// Read without the product, as any other program would.
#[track_caller]
fn assert_kept_once(home: &Path, acknowledged: &[String]) {
    let log = fs::read_to_string(log_in(home)).unwrap();
    let records = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let ids: Vec<String> =
        records.map(|record| text(&record[format!("{}_id", text(&record["type"]))]).to_owned()).collect();
    let [stored, promised] = [&ids[..], acknowledged].map(|ids| ids.iter().collect::<BTreeSet<_>>());
    assert_eq!([stored.len(), promised.len()], [ids.len(), acknowledged.len()], "an id was repeated");
    assert!(promised.is_subset(&stored), "a record was lost");
}

#[test]
fn four_writers_never_share_an_id() {
    let home = tempfile::tempdir().unwrap();
    let write = || record(&mut Server::start(home.path()), 100, 10);
    let acknowledged =
        std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(write)).map(|thread| thread.join().unwrap())).concat();
    assert_eq!(acknowledged.len(), 1_200);
    assert_kept_once(home.path(), &acknowledged);
}

#[test]
fn a_kill_at_any_moment_loses_nothing_that_was_acknowledged() {
    let (home, mut acknowledged) = (tempfile::tempdir().unwrap(), Vec::new());
    for _ in 0..20 {
        let mut server = Server::start(home.path());
        acknowledged.extend(record(&mut server, 1, 10));
        let mut process = server.process.take().unwrap();
        let delay = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) % 30_000;
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(Duration::from_micros(delay));
                process.kill().and_then(|()| process.wait()).unwrap();
            });
            acknowledged.extend(record(&mut server, usize::MAX, 20_000));
        });
    }
    assert_kept_once(home.path(), &acknowledged);
}

#[test]
fn a_torn_or_unended_last_line_costs_no_record() {
    let home = tempfile::tempdir().unwrap();
    let mut server = Server::start(home.path());
    let mut acknowledged = record(&mut server, 1, 10);
    let log = fs::OpenOptions::new().append(true).open(log_in(home.path())).unwrap();
    log.set_len(log.metadata().unwrap().len() - 1).unwrap();
    acknowledged.extend(record(&mut server, 1, 10));
    (&log).write_all(br#"{"type": "decision", "decision_id": "DEC-"#).unwrap();
    let before = fs::read(log_in(home.path())).unwrap();
    acknowledged.extend(record(&mut server, 1, 10));
    acknowledged.extend(record(&mut Server::start(home.path()), 1, 10));
    assert_kept_once(home.path(), &acknowledged);
    assert!(fs::read(log_in(home.path())).unwrap().starts_with(&before));
    assert_eq!(server.call("journal-report", &json!({})).unwrap()["damaged_lines"], json!([7]));
}

#[test]
fn a_running_server_follows_whatever_happens_to_the_file() {
    let home = tempfile::tempdir().unwrap();
    let (mut server, log) = (Server::start(home.path()), log_in(home.path()));
    let mut problems = || each(&server.call("query-decisions", &json!({})).unwrap()["results"], "problem");
    let lines = |problems: &[&str]| -> String {
        problems
            .iter()
            .map(|problem| format!("{}\n", json!({"type": "decision", "decision_id": problem, "problem": problem})))
            .collect()
    };
    assert!(problems() == json!([]) && !log.parent().unwrap().exists());
    fs::create_dir_all(log.parent().unwrap()).unwrap();
    for content in [&["a"][..], &["a", "b"], &["c", "b"], &["d", "e", "f"], &["d"]] {
        // A file's time only moves with the system's tick.
        std::thread::sleep(Duration::from_millis(20));
        fs::write(&log, lines(content)).unwrap();
        assert_eq!(problems(), json!(content));
    }
    fs::write(log.with_extension("new"), lines(&["g"])).unwrap();
    fs::rename(log.with_extension("new"), &log).unwrap();
    assert_eq!(problems(), json!(["g"]));
    fs::remove_file(&log).unwrap();
    assert_eq!(problems(), json!([]));
}

#[test]
fn a_write_that_fails_is_an_error_and_other_tools_never_touch_the_journal() {
    let home = tempfile::tempdir().unwrap();
    let read_only = home.path().join("log");
    fs::write(&read_only, "").unwrap();
    let mut permissions = fs::metadata(&read_only).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&read_only, permissions).unwrap();
    let full = Some("/dev/full").filter(|device| Path::new(device).exists());
    for path in ["~/log", "~", "~/log/under"].into_iter().chain(full) {
        let done = run_in(home.path(), &["call", "record-decision", "--journal", path], decision(1).to_string());
        assert!(
            done.status == 1 && done.stdout.contains("storage_failed") && !done.stdout.contains("DEC-"),
            "{path}: {}",
            done.stdout
        );
        assert_eq!(run_in(home.path(), &["call", "health_check", "--journal", path], "").status, 0);
    }
    let mut bare = crate::support::process::command(home.path(), &["call", "record-decision", "arguments"]);
    fs::write(home.path().join("arguments"), decision(1).to_string()).unwrap();
    assert!(bare.current_dir(&home).env("MCP_DECISIONS_LOG_PATH", "bare.jsonl").output().unwrap().status.success());
    assert!(home.path().join("bare.jsonl").exists());
}

#[test]
fn the_journal_is_listed_reported_and_exported() {
    let journal =
        |arguments: &[&str]| run(&[&["journal"], arguments, &["--journal", "journal/log.jsonl"]].concat(), "").stdout;
    assert_eq!(journal(&["list", "--technology", "REDIS", "--status", "active"]).lines().count(), 2);
    assert!(journal(&["report"]).contains("handles 50M rows"));
    let folder = tempfile::tempdir().unwrap();
    let theirs = folder.path().join("dec-2026-0010-builds-take-25-minutes.md");
    fs::write(&theirs, "Written by hand").unwrap();
    for _ in 0..2 {
        assert!(journal(&["export", "-o", folder.path().to_str().unwrap()]).contains("15 decision records"));
    }
    assert_eq!(
        (fs::read_dir(&folder).unwrap().count(), fs::read_to_string(theirs).unwrap().as_str()),
        (16, "Written by hand")
    );
    assert_eq!(run(&["journal", "report", "--journal", fixture("absent").to_str().unwrap()], "").status, 1);
}
