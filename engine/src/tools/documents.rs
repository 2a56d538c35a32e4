//! The tools that turn text into a document, and a document into a link.

use serde_json::{Value, json};

use super::tool::Call;
use super::{Body, Tool, schema};
use crate::base::error::{Error, Result};
use crate::base::json;
use crate::base::keyword::Keyword;
use crate::base::words::quoted;
use crate::document::{Document, link};
use crate::import::{self, Hints, Orientation, file};
use crate::kinds::matrix::edit::warnings;

const LAYOUT: &str = "Points at a matrix that was misread or refused. Each is a range such as B4:B12, or several \
    joined by commas. options and criteria are the cells of their names. A result has the layout that it used, and an \
    error the grid.";

fn layout_schema() -> Value {
    let parts = ["options", "criteria", "scores", "weights", "directions"].map(|key| (key, json!({"type": "string"})));
    schema::object(parts, &["options", "criteria", "scores"])
}

pub static IMPORT_DOCUMENT: Tool = Tool {
    name: "import_document",
    title: "Import a table, link or document",
    description: "Read a decision from text: a table (CSV, TSV or Markdown, with criteria in rows or columns), a \
        Weighpoint link or document, a payoff table, a table of rules, a workbook, or a SilverDecisions or DMN file. \
        Returns a document, whose model can be passed as the arguments of create_decision, analyze_tree or \
        analyze_payoffs, or as the decision of define_rules, by its kind; notes say what was understood. An ambiguous \
        table is an error whose choices list the arguments that would settle it.",
    set: None,
    schema: || {
        let properties = [
            ("text", schema::text("The table, link or document.")),
            ("base64", schema::text("In place of text, the bytes of a file: xlsx, ods, or text in another encoding.")),
            ("sheet", schema::text("The sheet to take from a workbook that has several.")),
            ("table", schema::whole_number("The table to take from a sheet or text that has several, from 1.")),
            ("layout", schema::described(LAYOUT, schema::or_text([layout_schema()]))),
            (
                "orientation",
                schema::one_of("Which way a table runs, if it was guessed wrongly.", &Orientation::names()),
            ),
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
        let shape = concat!(
            r#"{"weighpoint": 1, "kind": "matrix", "title": "...", "model": <the arguments of create_decision>}; "#,
            r#"or the kind "tree" or "payoffs" with the arguments of its tool; or "rules" with a decision"#,
        );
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
    let content = match (json::optional_text(&arguments, "base64")?, json::given(&arguments, "text")) {
        (Some(_), Some(_)) => {
            return Err(Error::invalid("There is both text and base64.", "Give one of them.").at("/text"));
        }
        (Some(encoded), None) => file::from_base64(encoded).and_then(|bytes| file::open(bytes, &hints, &mut notes)),
        // Some clients parse text that looks like JSON before they send it.
        (None, Some(document @ Value::Object(_))) => Ok(document.to_string().as_str().into()),
        (None, _) => Ok(json::optional_text(&arguments, "text")?.unwrap_or_default().into()),
    };
    let imported = content.and_then(|content| import::import(&content, &hints)).map_err(|mut error| {
        if error.grid.is_some() && hints.layout.is_none() {
            error.hint += " If it is a matrix, you can also point at its cells in grid with layout.";
        }
        let is_of_a_hint = ["/sheet", "/table", "/layout", "/weights", "/names", "/first_output", "/decision"];
        if is_of_a_hint.iter().any(|path| error.path.starts_with(path)) {
            return error;
        }
        error.at(if json::given(&arguments, "base64").is_some() { "/base64" } else { "/text" })
    })?;
    notes.extend(imported.notes.to_vec());
    let explanation = format!("Read {}.", described(&imported.document));
    let body = Body::success().with("document", &imported.document).with_some("layout", imported.layout);
    Ok(body.warned(&warnings::unsettled(&imported.document), explanation, &notes))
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
