//! The tools that turn text into a document, and a document into a link.

use serde_json::{Value, json};

use super::{Body, Call, Tool, schema};
use crate::document::{Document, link};
use crate::error::{Error, Result};
use crate::import::{self, Hints, Orientation, file};
use crate::json;
use crate::words::quoted;

pub static IMPORT_DOCUMENT: Tool = Tool {
    name: "import_document",
    title: "Import a table, link or document",
    description: "Read a decision from text: a table (CSV, TSV or Markdown, with criteria in rows or columns), a \
        Weighpoint link or document, a payoff table, a table of rules, a workbook, or a SilverDecisions or DMN file. Returns a document, whose model can be passed as the arguments of \
        create_decision, analyze_tree or analyze_payoffs, or as the decision of define_rules, by its kind; notes say what was understood. An ambiguous table is an error whose choices list the \
        arguments that would settle it.",
    set: None,
    schema: || {
        let properties = [
            ("text", schema::text("The table, link or document.")),
            ("base64", schema::text("In place of text, the bytes of a file: xlsx, ods, or text in another encoding.")),
            ("sheet", schema::text("The sheet to take from a workbook that has several.")),
            ("orientation", schema::one_of("Which way a table runs, if it was guessed wrongly.", &Orientation::NAMES)),
            ("weights", schema::text("The heading of the row or column of weights, if a table has several.")),
            ("names", schema::text("The heading of the column that names the rows, if it was guessed wrongly.")),
            ("kind", schema::one_of("What a table holds, if it was guessed wrongly.", &Hints::KINDS)),
            (
                "first_output",
                schema::text("The heading at which a rule table's outputs begin, if it was guessed wrongly."),
            ),
            ("decision", schema::text("The decision to take from a DMN file that has several.")),
            ("decimal_mark", schema::one_of("Settles numbers such as 1.250.", &Hints::DECIMAL_MARKS)),
            (
                "unreadable_cells",
                schema::one_of("keep: leave a cell that is no number as text, to mend later.", &Hints::UNREADABLE),
            ),
            (
                "doubtful_lines",
                schema::one_of("Settles a row or column such as Target, or one scored in words.", &Hints::DOUBTFUL),
            ),
        ];
        schema::object(properties, &[])
    },
    run: import_document,
    ..Tool::USUAL
};

pub static SHARE_LINK: Tool = Tool {
    name: "share_link",
    title: "Make a link",
    description: "Make a link that opens a decision in the Weighpoint page, where a person can see its charts and \
        change it. The link holds the whole document; nothing is uploaded or stored.",
    set: None,
    schema: || {
        let shape = r#"{"weighpoint": 1, "kind": "matrix", "title": "...", "model": <the arguments of create_decision>}; or the kind "tree" or "payoffs" with the arguments of its tool; or "rules" with a decision"#;
        schema::object(
            [("document", schema::described(shape, schema::or_text([json!({"type": "object"})])))],
            &["document"],
        )
    },
    run: share_link,
    ..Tool::USUAL
};

fn import_document(Call { arguments, mut notes, .. }: Call) -> Result<Body> {
    let hints = Hints::read(&arguments)?;
    let file = json::optional_text(&arguments, "base64")?
        .map(|encoded| file::text_to_import(file::from_base64(encoded)?, &hints, &mut notes));
    let file = file.transpose().map_err(|error| if error.path == "/sheet" { error } else { error.at("/base64") })?;
    if file.is_some() && json::given(&arguments, "text").is_some() {
        return Err(Error::invalid("There is both text and base64.", "Give one of them.").at("/text"));
    }
    let text = match json::given(&arguments, "text") {
        // Some clients parse text that looks like JSON before they send it.
        Some(document @ Value::Object(_)) => &document.to_string(),
        _ => json::optional_text(&arguments, "text")?.or(file.as_deref()).unwrap_or_default(),
    };
    let imported = import::import(text, &hints).map_err(|error| match error.path.as_str() {
        "/weights" | "/names" | "/first_output" | "/decision" => error,
        _ => error.at(if file.is_some() { "/base64" } else { "/text" }),
    })?;
    notes.extend(imported.notes.to_vec());
    let explanation = format!("Read {}.", described(&imported.document));
    Ok(Body::success().with("document", &imported.document).warned(&imported.document.warnings(), explanation, &notes))
}

fn share_link(Call { arguments, mut notes, session }: Call) -> Result<Body> {
    let document = import::from_argument(arguments.get("document").unwrap_or_default(), &mut notes)?;
    let url = link::encode(&session.host.app_url, &document)?;
    if link::is_long(&url) {
        notes.add("The link is long, and some mail and chat programs may cut it. The document as a file is safer.");
    }
    let explanation = format!("The link opens a copy of {}. Anyone who has it can read it.", described(&document));
    Ok(Body::success().with("url", url).explained(explanation, &notes))
}

fn described(document: &Document) -> String {
    match document.title() {
        "" => format!("an untitled {} document", document.kind().name()),
        title => format!("the {} document {}", document.kind().name(), quoted(title)),
    }
}
