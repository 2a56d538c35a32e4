//! The journal in a repository: what is due, and branches that both record.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::process::{Run, run_in};
use crate::support::{fixture, text};

/// A folder that is both the user's home and the repository.
struct Project(TempDir);

impl Project {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn log(&self) -> PathBuf {
        self.0.path().join("decisions.jsonl")
    }

    fn run(&self, arguments: &[&str], input: &str) -> Run {
        run_in(self.0.path(), &[&["--journal", self.log().to_str().unwrap()], arguments].concat(), input)
    }

    fn call(&self, tool: &str, arguments: Value) -> Value {
        let done = self.run(&["call", tool], &arguments.to_string());
        assert_eq!(done.status, 0, "{}", done.stdout);
        serde_json::from_str(&done.stdout).unwrap()
    }

    fn decide(&self, name: &str, due: Option<&str>) {
        let prediction = json!({"prediction_type": "OTHER", "predicted_value": format!("{name} works"), "due": due});
        self.call("record-decision", json!({"problem": name, "chosen_solution": "c", "predictions": [prediction]}));
    }

    fn find(&self, name: &str) -> Value {
        self.call("query-decisions", json!({"keyword": name, "include_history": true}))["results"][0].take()
    }

    fn settle(&self, name: &str) {
        let decision = self.find(name);
        let (id, actual) = (&decision["predictions"][0]["prediction_id"], format!("yes, {name} did"));
        self.call("record-outcome", json!({"prediction_id": id, "actual_value": actual, "measurement_source": "LOGS"}));
        self.call("update-decision", json!({"decision_id": decision["decision_id"], "lesson": name}));
    }

    #[track_caller]
    fn shell(&self, script: &str) {
        let binaries = Path::new(env!("CARGO_BIN_EXE_weighpoint")).parent().unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(&self.0).env_clear().env("HOME", self.0.path());
        shell.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
        let done = shell.env("GIT_CONFIG_NOSYSTEM", "1").output().unwrap();
        assert!(done.status.success(), "{script}: {done:?}");
    }
}

#[test]
fn branches_that_mint_the_same_ids_merge_by_the_manuals_recipe() {
    let manual = fs::read_to_string(fixture("../../docs/details/journal.md")).unwrap();
    let recipe = manual.split("```sh\n").find(|block| block.contains(".gitattributes")).unwrap();
    let project = Project::new();
    project.shell("git init -qb main; git config user.name Test; git config user.email test@example.org");
    project.shell(recipe.split("```").next().unwrap());
    project.shell("git add .; git commit -qm start; git checkout -qb side");
    project.decide("queue", None);
    project.shell("git add .; git commit -qm queue; git checkout -q main");
    project.decide("cache", None);
    project.settle("cache");
    project.shell("git add .; git commit -qm cache; git merge --no-edit side; git checkout -q side");

    // The branch goes on under its own ids, and then merges go both ways.
    project.settle("queue");
    project.decide("index", None);
    project.shell("git commit -qam index; git checkout -q main");
    project.decide("shard", None);
    project.settle("shard");
    project.shell("git commit -qam shard; git checkout -q side; git merge --no-edit main");
    project.settle("index");
    project.shell("git commit -qam settled; git checkout -q main");
    project.decide("proxy", None);
    project.settle("proxy");
    project.shell("git commit -qam proxy; git merge --no-edit side");

    for name in ["queue", "cache", "index", "shard", "proxy"] {
        let decision = project.find(name);
        let prediction = &decision["predictions"][0];
        assert_eq!(text(&prediction["predicted_value"]), format!("{name} works"));
        assert_eq!(text(&prediction["outcomes"][0]["actual_value"]), format!("yes, {name} did"));
        assert_eq!(decision["lessons"][0]["lesson"], name);
    }
    assert_eq!(fs::read_to_string(project.log()).unwrap().lines().count(), 5 * 4);
    assert_eq!(project.call("journal-report", json!({}))["repeated_ids"], json!([]));
}

#[test]
fn a_merge_starts_a_journal_repeats_nothing_and_refuses_other_files() {
    let project = Project::new();
    for (file, cause) in [("cases/README.md", "is not a journal"), ("absent", "Cannot read")] {
        let done = project.run(&["journal", "merge", file], "");
        assert!(done.status == 1 && done.stderr.contains(cause) && !project.log().exists(), "{}", done.stderr);
    }
    for said in ["Added 61 records.\n", "Added 0 records. 61 were here already.\n"] {
        assert_eq!(project.run(&["journal", "merge", "journal/log.jsonl"], "").stdout, said);
    }
    assert_eq!(fs::read(project.log()).unwrap(), fs::read(fixture("journal/log.jsonl")).unwrap());
    let listed = project.run(&["journal", "list", "--search", "minutes DEC-2026-0010 builds"], "").stdout;
    assert!(listed.lines().count() == 2 && listed.contains("Builds take 25 minutes"), "{listed}");
}

#[test]
fn an_overdue_prediction_fails_the_check_until_it_has_an_outcome() {
    let project = Project::new();
    project.decide("later", Some("2999-01-01"));
    project.decide("overdue", Some("2020-01-01"));
    let done = project.run(&["journal", "due"], "");
    assert!(done.status == 1 && done.stdout.contains("2020-01-01  overdue works") && !done.stdout.contains("later"));
    project.settle("overdue");
    let done = project.run(&["journal", "due"], "");
    assert_eq!((done.status, &*done.stdout), (0, "No prediction is due.\n"));
}

#[test]
fn the_calendar_has_every_open_prediction() {
    let (project, long) = (Project::new(), "é".repeat(90));
    project.decide("settled", Some("2020-01-01"));
    project.settle("settled");
    project.decide(&format!("a,b;c\\\r\nEND:VEVENT\u{1b}{long}"), Some("2020-02-03"));
    project.decide("undated", None);
    let Run { status, stdout: calendar, .. } = project.run(&["journal", "due", "--ics"], "");
    assert_eq!((status, &project.run(&["journal", "due", "--ics"], "").stdout), (0, &calendar));
    assert!(calendar.split("\r\n").all(|line| line.len() <= 75 && !line.contains(char::is_control)));
    let unfolded = calendar.replace("\r\n ", "");
    let names: Vec<&str> = unfolded.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(
        names.join(" "),
        "BEGIN VERSION PRODID BEGIN UID DTSTAMP DTSTART;VALUE=DATE SUMMARY DESCRIPTION END \
         BEGIN UID DTSTAMP SUMMARY DESCRIPTION END END"
    );
    let summary = format!(r"SUMMARY:Did it come true? a\,b\;c\\\nEND:VEVENT {long} works");
    for line in ["DTSTART;VALUE=DATE:20200203", &summary, "BEGIN:VTODO", "END:VCALENDAR"] {
        assert!(unfolded.contains(&format!("\r\n{line}\r\n")), "{line} in {unfolded}");
    }
}
