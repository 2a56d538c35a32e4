//! A document inside an app file's HTML, as data that no browser runs.

use super::Document;

pub const ELEMENT_ID: &str = "weighpoint-decision";

fn opening_tag() -> String {
    format!(r#"<script type="application/json" id="{ELEMENT_ID}">"#)
}

pub fn element(document: &Document) -> String {
    // Only a < can end a script element or change how it is read, and JSON has that only within strings.
    format!("{}{}</script>", opening_tag(), document.to_json().replace('<', r"\u003c"))
}

/// The document's JSON, if this is an app file.
pub fn find(text: &str) -> Option<&str> {
    let (_, rest) = text.trim_start().strip_prefix('<')?.split_once(&opening_tag())?;
    rest.split('<').next()
}
