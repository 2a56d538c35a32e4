//! What is written is written whole, and opens again.

use std::fs;
use std::process::Command;

use serde_json::json;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::export::{Format, export};

use crate::support::process::{Server, run_in};
use crate::support::sheets::{exported, imported};
use crate::support::{assert_mentions, each, fixture, node, text};

fn survey(rows: usize, heading_letters: usize) -> String {
    let headings = ["a", "b"].map(|letter| letter.repeat(heading_letters)).join(",");
    (0..rows).fold(format!("Option,{headings}"), |all, row| all + &format!("\nSupplier {row},{},{}", row % 5, row % 7))
}

#[test]
fn a_table_whose_document_is_far_larger_opens_again_or_is_refused_at_once() {
    let home = tempfile::tempdir().unwrap();
    let [table, file] = ["survey.csv", "survey.json"].map(|name| home.path().join(name).to_str().unwrap().to_owned());
    fs::write(&table, survey(1_000, 9_000)).unwrap();
    assert_eq!(run_in(home.path(), &["export", &table, "-o", &file], "").status, 0);
    assert!(fs::metadata(&file).unwrap().len() > 16 << 20);
    assert!(run_in(home.path(), &["solve", &file], "").stdout.contains("Supplier 34"));
    fs::write(&table, survey(1_000, 40_000)).unwrap();
    assert!(run_in(home.path(), &["solve", &table], "").stderr.contains("64 MiB"));
}

#[test]
fn no_table_is_exported_that_is_too_large_to_import() {
    let mut document = Kind::Matrix.blank();
    document.set_notes(&"long ".repeat(4 << 20));
    let refusal = export(&document, Format::Csv, "", &mut Notes::default()).unwrap_err();
    assert!(refusal.message.contains("could not be opened again"));
    assert!(
        Document::parse(
            &String::from_utf8(export(&document, Format::Json, "", &mut Notes::default()).unwrap()).unwrap()
        )
        .is_ok()
    );
}

#[cfg(unix)]
#[test]
fn a_failed_export_leaves_the_earlier_file_and_the_next_clears_its_draft() {
    let home = tempfile::tempdir().unwrap();
    let (source, out) = (fixture("tables/01-crm-criteria-rows.csv"), home.path().join("report.html"));
    fs::write(&out, "earlier").unwrap();
    // The system kills a program that writes past this.
    let script = r#"ulimit -f 2; exec "$0" export "$1" -o "$2""#;
    let capped =
        Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_weighpoint")]).args([&source, &out]).output();
    assert!(!capped.unwrap().status.success());
    assert_eq!(fs::read_to_string(&out).unwrap(), "earlier");
    run_in(home.path(), &["export", source.to_str().unwrap(), "-o", out.to_str().unwrap()], "");
    assert!(fs::read_to_string(&out).unwrap().ends_with("</html>\n"));
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
}

#[test]
fn a_draft_that_a_killed_server_left_goes_with_the_next_save() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("kept");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join(".0badf00d.weighpoint-draft"), "{").unwrap();
    let arguments = json!({"name": "wood", "document": "Option,Fit\nOak,1\nElm,2"}).to_string();
    assert_eq!(
        run_in(home.path(), &["call", "save_document", "--documents", folder.to_str().unwrap()], arguments).status,
        0
    );
    let names: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(names, ["wood.weighpoint.json"]);
}

#[test]
fn an_edit_of_the_same_length_in_the_middle_of_the_journal_is_seen() {
    let home = tempfile::tempdir().unwrap();
    let (mut server, log) =
        (Server::start(home.path()), home.path().join(".local/share/mcp-decisions/decisions_log.json"));
    for (problem, size) in [("first", 40_000), ("middle", 1), ("last", 40_000)] {
        server.call("record-decision", &json!({"problem": problem, "chosen_solution": "c".repeat(size)})).unwrap();
    }
    // A file's time only moves with the system's tick.
    std::thread::sleep(std::time::Duration::from_millis(20));
    fs::write(&log, fs::read_to_string(&log).unwrap().replace("middle", "mended")).unwrap();
    let found = server.call("query-decisions", &json!({"keyword": "mended"})).unwrap();
    assert_eq!(each(&found["results"], "problem"), json!(["mended"]));
}

#[test]
fn a_png_says_that_it_may_lack_a_label() {
    let home = tempfile::tempdir().unwrap();
    let notes = |name: &str| {
        let arguments = json!({"document": format!("Option,Fit\n{name},1\nElm,2")});
        let reply =
            Server::start(home.path()).request("tools/call", json!({"name": "render_chart", "arguments": arguments}));
        reply.unwrap()["result"]["content"][0]["text"].take()
    };
    assert_mentions(&notes("🚀"), "A PNG shows 🚀");
    assert!(!text(&notes("Émile's Дуб")).contains("A PNG shows"));
}

#[test]
#[ignore = "needs LibreOffice"]
fn a_csv_that_a_spreadsheet_has_saved_again_means_the_same() {
    let branches = [("007", "1/3"), ("1-2", "1/3"), ("May 2025", "rest")]
        .map(|(name, chance)| json!({"name": name, "probability": chance, "payoff": 5}));
    let tree =
        json!({"weighpoint": 1, "kind": "tree", "title": "1.10", "model": {"tree": node("chance", branches.to_vec())}});
    let fields = |name: &str, kind: &str| json!({"type": "object", "properties": {name: {"type": kind}}});
    let rules = json!({"weighpoint": 1, "kind": "rules", "model": {
        "id": "r", "inputSchema": fields("a", "number"), "outputSchema": fields("b", "boolean"),
        "rules": [{"id": "01", "when": {"a": "1,200"}, "emit": {"b": "true"}}]}});
    let folder = tempfile::tempdir().unwrap();
    for document in [tree, rules] {
        let bytes = exported(&document, Format::Csv);
        fs::write(folder.path().join("a.csv"), &bytes).unwrap();
        // With dates and other special numbers detected, as Excel does.
        let filter = "Text - txt - csv (StarCalc):44,34,76,1,,1033,false,true";
        let mut office = Command::new("soffice");
        office
            .current_dir(folder.path())
            .arg(format!("-env:UserInstallation=file://{}/profile", folder.path().display()));
        office.args(["--headless", &format!("--infilter={filter}"), "--convert-to", &format!("csv:{filter}")]);
        assert!(office.args(["--outdir", "out", "a.csv"]).output().expect("this needs LibreOffice").status.success());
        let [saved, original] = [fs::read(folder.path().join("out/a.csv")).unwrap(), bytes].map(|own| imported(&own));
        assert_eq!(saved["document"], original["document"]);
        assert!(saved["document"].to_string().contains("1/3") || saved["document"].to_string().contains("1,200"));
    }
}
