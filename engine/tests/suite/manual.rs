//! The manual: its examples run, its links lead somewhere, and its reference is the tool table.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use weighpoint::unstable::document::Kind;
use weighpoint::unstable::expression::{Expression, Names};
use weighpoint::unstable::import::{Hints, import};
use weighpoint::{Host, Session};

use crate::support::process::run;
use crate::support::subset::difference;
use crate::support::{fixture, text};

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path];
    }
    fs::read_dir(path).unwrap().flat_map(|entry| files_under(entry.unwrap().path())).collect()
}

fn pages() -> BTreeMap<PathBuf, String> {
    let files = ["../../docs", "../../README.md"].into_iter().flat_map(|name| files_under(fixture(name)));
    let paths = files.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    paths.map(|path| (path.canonicalize().unwrap(), fs::read_to_string(path).unwrap())).collect()
}

/// The words after the opening fence, and the content.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

fn run_examples(path: &Path, page: &str) -> usize {
    let host = Host::default().with_clock(|| "2026-06-01T12:00:00Z".into());
    let (mut session, mut latest) = (Session::new(host), Value::Null);
    let blocks: Vec<_> = blocks(page).filter(|(words, _)| !["sh", ""].contains(words)).collect();
    for (index, (words, content)) in blocks.iter().enumerate() {
        let place = format!("{}, {words}", path.display());
        match words.split_once(' ').map_or("", |(_language, role)| role) {
            role if role.starts_with("call=") => {
                let reply = session.call(&role["call=".len()..], content);
                let shows_error = blocks.get(index + 1).is_some_and(|next| next.1.starts_with(r#"{"status": "error""#));
                assert_eq!(reply.is_error, shows_error, "{place}: {}", reply.text);
                latest = serde_json::from_str(&reply.text).unwrap();
            }
            "result" => {
                assert_eq!(difference(&serde_json::from_str(content).unwrap(), &latest, None, ""), None, "{place}")
            }
            "document" => {
                assert_eq!(run(&["solve", "-"], *content).status, 0, "{place}");
                let document = import(&(*content).into(), &Hints::default()).unwrap().document;
                if document.kind() == Kind::Rules {
                    session.call("define_rules", &json!({"decision": document}).to_string());
                }
            }
            "expressions" => content.lines().for_each(|line| {
                let value =
                    Expression::parse(line, &Names::new([])).and_then(|expression| expression.evaluate(&[])?.number());
                assert_eq!(value.unwrap().to_string(), line.rsplit("// ").next().unwrap());
            }),
            "client" => {
                let settings: Value = serde_json::from_str(content).unwrap();
                let arguments = settings["mcpServers"]["weighpoint"]["args"].as_array().unwrap();
                let ping = json!({"jsonrpc": "2.0", "id": 1, "method": "ping"}).to_string();
                assert!(
                    run(&arguments.iter().map(text).collect::<Vec<_>>(), ping).stdout.contains("result"),
                    "{place}"
                );
            }
            _ => panic!("{place}: no test runs this example"),
        }
    }
    blocks.len()
}

#[test]
fn the_examples_run_as_shown() {
    assert!(pages().iter().map(|(path, page)| run_examples(path, page)).sum::<usize>() > 20);
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let pages = pages();
    let anchor = |heading: &str| {
        let kept =
            heading.trim_start_matches(['#', ' ']).replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
        kept.to_lowercase().replace(' ', "-")
    };
    for (path, page) in &pages {
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { Ok(path.clone()) } else { path.with_file_name(file).canonicalize() };
            let has_part = |target| pages[&target].lines().any(|line| line.starts_with('#') && anchor(line) == part);
            assert!(target.is_ok_and(|page| part.is_empty() || has_part(page)), "{}: {link}", path.display());
        }
    }
}

fn kind_of(schema: &Value) -> String {
    match (schema["enum"].as_array(), schema["anyOf"].as_array()) {
        (Some(words), _) => words.iter().map(|word| format!("`{}`", text(word))).collect::<Vec<_>>().join(", "),
        // The last is the text that any value may be sent as.
        (_, Some(shapes)) => shapes[..shapes.len() - 1].iter().map(kind_of).collect::<Vec<_>>().join(" or "),
        _ => schema["type"].as_str().unwrap_or("any").into(),
    }
}

fn reference() -> String {
    let mut host = Host::default();
    host.offers = |_| true;
    let mut page = String::from(
        "# Tool reference\n\n`make reference` writes this page from the tool table. Required arguments are in bold. A \
         number, list or object may\nalso be sent as text. [Tools and command line](tools.md) describes the results.\n",
    );
    let mut first_with = BTreeMap::new();
    for tool in Session::new(host).tools() {
        let listing: Value = serde_json::from_str(&tool.listing()).unwrap();
        page += &format!("\n## {}\n\n{}\n", tool.name(), listing["description"].as_str().unwrap());
        let schema = &listing["inputSchema"];
        let (mut rows, mut shared) = (String::new(), Vec::new());
        for (name, argument) in schema["properties"].as_object().unwrap() {
            let is_required = schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
            let shown = if is_required { format!("**`{name}`**") } else { format!("`{name}`") };
            let about = argument["description"].as_str().or(argument["anyOf"][0]["description"].as_str());
            let about = about.unwrap_or_default().replace('|', "\\|").replace('<', "\\<");
            match *first_with.entry(format!("{name} {argument}")).or_insert(tool.name()) {
                "create_decision" if tool.name() != "create_decision" => shared.push(shown),
                _ => rows += &format!("| {shown} | {} | {about} |\n", kind_of(argument)),
            }
        }
        if !shared.is_empty() {
            page += &format!("\nAs for [create_decision](#create_decision): {}.\n", shared.join(", "));
        }
        if !rows.is_empty() {
            page += &format!("\n| Argument | Type | Meaning |\n|---|---|---|\n{rows}");
        }
    }
    page
}

#[test]
fn the_reference_is_the_tool_table() {
    let path = fixture("../../docs/reference.md");
    if std::env::var_os("WRITE_REFERENCE").is_some() {
        fs::write(&path, reference()).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == reference(), "run `make reference`");
}
