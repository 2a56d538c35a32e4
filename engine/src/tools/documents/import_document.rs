use serde_json::{Value, json};

use super::described;
use crate::base::error::Result;
use crate::base::json;
use crate::base::keyword::Keyword;
use crate::import::{Hints, Orientation};
use crate::kinds::matrix::edit::warnings;
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, schema, subject};

const LAYOUT: &str = "Points at a matrix that was misread or refused. Each is a range such as B4:B12, or several \
    joined by commas. options and criteria are the cells of their names; directions may be the names of the costs. A \
    result has the layout that it used, and an error the grid.";

fn layout_schema() -> Value {
    let parts = ["options", "criteria", "scores", "weights", "directions"].map(|key| (key, json!({"type": "string"})));
    schema::object(parts, &["options", "criteria", "scores"])
}

pub static TOOL: Tool = Tool {
    name: "import_document",
    title: "Import a table, link or document",
    description: "Read a decision from text: a table (CSV, TSV or Markdown, with criteria in rows or columns), a \
        Weighpoint link or document, a payoff table, a table of rules, a workbook, or a SilverDecisions or DMN file. \
        Returns a document, whose model can be passed as the arguments of create_decision, analyze_tree or \
        analyze_payoffs, or as the decision of define_rules, by its kind; notes say what was understood. An ambiguous \
        table is an error whose choices list the arguments that would settle it.",
    set: None,
    schema: || {
        schema::object(
            [("text", schema::text("The table, link or document."))].into_iter().chain(hints()).chain([categories()]),
            &[],
        )
    },
    run,
    ..Tool::USUAL
};

/// The arguments that guide an import.
fn hints() -> [(&'static str, Value); 13] {
    [
        ("base64", schema::text("In place of text, the bytes of a file: xlsx, ods, or text in another encoding.")),
        ("sheet", schema::text("The sheet to take from a workbook that has several.")),
        ("table", schema::whole_number("The table to take from a sheet or text that has several, from 1.")),
        ("layout", schema::described(LAYOUT, schema::or_text([layout_schema()]))),
        ("orientation", schema::one_of("Which way a table runs, if it was guessed wrongly.", &Orientation::names())),
        ("weights", schema::text("The heading of the row or column of weights, if a table has several.")),
        ("names", schema::text("The heading of the column that names the rows, if it was guessed wrongly.")),
        ("kind", schema::one_of("What a table holds, if it was guessed wrongly.", &Hints::KINDS)),
        ("first_output", schema::text("The heading at which a rule table's outputs begin, if it was guessed wrongly.")),
        ("decision", schema::text("The one table to take from a DMN file, in place of the whole model.")),
        ("decimal_mark", schema::one_of("Settles numbers such as 1.250.", &Hints::DECIMAL_MARKS)),
        (
            "unreadable_cells",
            schema::one_of("keep: leave a cell that is no number as text, to mend later.", &Hints::UNREADABLE),
        ),
        (
            "doubtful_lines",
            schema::one_of("Settles a row or column such as Target, or one scored in words.", &Hints::DOUBTFUL),
        ),
    ]
}

/// Only this tool flattens a table's categories, since its callers may not expect them.
const CATEGORIES: [(&str, bool); 2] = [("flat", true), ("nested", false)];

fn categories() -> (&'static str, Value) {
    ("categories", schema::one_of("nested: keep a table's categories, which are otherwise flattened.", &CATEGORIES))
}

/// The same without their descriptions, for tools that every agent lists. A refusal says which one to give.
pub(super) fn terse_hints() -> impl Iterator<Item = (&'static str, Value)> {
    hints().into_iter().map(|(key, _)| match key {
        "layout" => (key, json!({"type": "object", "description": "Ranges such as B4:B12 for options, criteria, scores, weights and directions."})),
        "base64" => (key, schema::text("In place of document: an xlsx or ods file.")),
        "table" => (key, json!({"type": "integer"})),
        _ => (key, json!({"type": "string"})),
    })
}

fn run(Call { arguments, mut notes, .. }: Call) -> Result<Body> {
    let flattens = json::keyword(&arguments, "categories", &CATEGORIES)?.unwrap_or(true);
    let imported = subject::imported(&arguments, "text", &Hints { flattens, ..Hints::read(&arguments)? }, &mut notes)?;
    let explanation = format!("Read {}.", described(&imported.document));
    let body = Body::success().with("document", &imported.document).with_some("layout", imported.layout);
    Ok(body.warned(&warnings::unsettled(&imported.document), explanation, &notes))
}
