//! The decision tables of a DMN 1.1 to 1.5 file, each as a rule set.

mod errors;
mod inputs;
mod table;
mod types;
mod xml;

use serde_json::json;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::notes::Notes;
use crate::base::words::{and_list, quoted, quoted_list};
use crate::document::Document;
use errors::{invalid, unsupported};
use xml::Element;

/// The other ways in which a decision can be made.
const OTHER_LOGIC: &str =
    "literalExpression invocation context relation list functionDefinition conditional for every some filter";

pub fn is_xml(text: &str) -> bool {
    let tag = text.trim_start_matches('\u{feff}').trim_start().strip_prefix('<');
    tag.is_some_and(|tag| tag.starts_with(|c: char| c.is_alphabetic() || c == '?' || c == '!'))
}

fn described(element: Element) -> String {
    let name = quoted(xml::name(element).or(element.attribute("id")).unwrap_or_default());
    let is_logic = |part: &Element| OTHER_LOGIC.split(' ').any(|logic| logic == part.tag_name().name());
    match (element.tag_name().name(), element.children().find(is_logic)) {
        ("decision", Some(logic)) => format!("the {} in the decision {name}", logic.tag_name().name()),
        ("decision", None) => format!("the decision {name} with no logic"),
        (other, _) => format!("the {other} {name}"),
    }
}

pub fn read(text: &str, notes: &mut Notes) -> Result<Vec<Document>> {
    let parsed = xml::parse(text)?;
    let definitions = parsed.root_element();
    if definitions.tag_name().name() != "definitions" {
        let message = format!("This XML is not DMN: it starts with {}.", quoted(definitions.tag_name().name()));
        return Err(invalid(message, "Give a DMN file, a table, a link or a document."));
    }
    let table_of = |decision| Some((decision, xml::child(decision, "decisionTable")?));
    let undecided = xml::children(definitions, "decision").filter(|decision| table_of(*decision).is_none());
    let others = ["businessKnowledgeModel", "decisionService", "import"]
        .into_iter()
        .flat_map(|tag| xml::children(definitions, tag));
    let left_out = and_list(undecided.chain(others).map(described));
    let mut documents: Vec<Document> = Vec::new();
    for (decision, table) in xml::children(definitions, "decision").filter_map(table_of) {
        let document = table::read(definitions, decision, table, notes)?;
        if documents.iter().any(|earlier| earlier.title() == document.title()) {
            return Err(invalid(format!("Two decisions are called {}.", quoted(document.title())), "Rename one."));
        }
        documents.push(document);
    }
    match (documents.is_empty(), left_out.is_empty()) {
        (true, true) => Err(invalid("The DMN file has no decisions.".into(), "Add one with a decision table.")),
        (true, false) => Err(unsupported(&left_out, "Only decision tables are imported. Write the decision as one.")),
        (false, is_whole) => {
            if !is_whole {
                notes.add(format!("Only decision tables are supported. Left out {left_out}."));
            }
            Ok(documents)
        }
    }
}

/// The file's only table, or the one that is `wanted`.
pub fn read_one(text: &str, wanted: Option<&str>, notes: &mut Notes) -> Result<Document> {
    let mut documents = read(text, notes)?;
    let names: Vec<String> = documents.iter().map(|document| document.title().to_owned()).collect();
    documents.retain(|document| wanted.is_none_or(|wanted| wanted == document.title()));
    match <[Document; 1]>::try_from(documents) {
        Ok([only]) => Ok(only),
        Err(_) => {
            let message = format!("The file has the decision tables {}.", quoted_list(&names));
            let error = Error::new(ErrorKind::AmbiguousTable, message, "Choose one.").at("/decision");
            Err(names.iter().fold(error, |error, name| error.or_choose(name, json!({"decision": name}))))
        }
    }
}
