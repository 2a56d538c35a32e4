//! What each release saved still opens, whole. The browser suite does the same for its storage.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use weighpoint::Session;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::document::backup::Backup;
use weighpoint::unstable::export::{Format, export};
use weighpoint::unstable::import::file::to_base64;
use weighpoint::unstable::templates::guide::{Guide, Step};

use crate::support::subset::difference;
use crate::support::{fixture, succeed, text};

fn releases() -> Vec<PathBuf> {
    let folders: Vec<_> = fs::read_dir(fixture("releases")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!folders.is_empty());
    folders
}

fn read(release: &Path, name: &str) -> String {
    fs::read_to_string(release.join(name)).unwrap()
}

fn lines(text: &str) -> impl Iterator<Item = Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn documents_tables_links_and_back_ups_open_whole() {
    for release in releases() {
        let open = |name: &Value| {
            let bytes = fs::read(release.join(text(name))).unwrap();
            succeed("import_document", &json!({"base64": to_base64(&bytes)}))["document"].take()
        };
        let backup = Backup::parse(&read(&release, "backup.json")).unwrap();
        let kept: Vec<Value> =
            backup.documents.iter().map(|saved| json!(Document::parse(saved.document.get()).unwrap())).collect();
        assert_eq!(backup.journal, read(&release, "journal.jsonl"));
        for expected in lines(&read(&release, "expected.jsonl")) {
            let document = open(&expected["file"]);
            let saved = serde_json::from_str(&read(&release, text(&expected["file"]))).unwrap();
            assert_eq!(difference(&saved, &document, None, ""), None);
            assert!(kept.contains(&document));
            assert!(expected.get("link").is_none_or(|link| open(link) == document));
            let report = |document: Value| {
                let report =
                    export(&Document::from_value(document).unwrap(), Format::Markdown, "", &mut Notes::default());
                String::from_utf8(report.unwrap()).unwrap().replace('\\', "")
            };
            let (whole, says) = (report(document), expected["says"].as_array().unwrap());
            assert!(says.iter().all(|words| whole.contains(text(words))), "{expected}");
            for table in expected["same_model"].as_array().unwrap() {
                assert!(report(open(table)).contains(text(&says[0])), "{table}");
            }
        }
    }
}

#[test]
fn a_journal_keeps_every_field_of_every_record() {
    for release in releases() {
        let (log, mut session) = (read(&release, "journal.jsonl"), Session::default());
        session.stores.journal.extend(log.clone().into());
        let found = session.call("query-decisions", r#"{"include_history": true, "max_results": null}"#).text;
        for record in lines(&log) {
            for (key, value) in record.as_object().unwrap().iter().filter(|(key, _)| *key != "type") {
                assert!(found.contains(&value.to_string()), "{key} of {record}");
            }
        }
        assert!(session.call("journal-report", "").text.contains(r#""damaged_lines":[]"#));
    }
}

#[test]
fn a_guide_that_was_left_unfinished_goes_on() {
    let document = Document::parse(&read(&fixture("releases/0.2.0"), "guide.weighpoint.json")).unwrap();
    let guide = Guide::of(&document, DecimalMark::Point).unwrap();
    assert_eq!((guide.shown(), guide.points[0].answer(1)), (Step::Order, "64,000"));
}
