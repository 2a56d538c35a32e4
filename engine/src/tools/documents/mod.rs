//! The tools for whole documents: reading, deciding, keeping and handing over.

mod brief;
pub mod decide;
mod earlier;
mod editing;
pub mod export_document;
pub mod import_document;
pub mod list_documents;
pub mod save_document;
pub mod share_link;

use crate::base::keyword::Keyword;
use crate::base::words::quoted;
use crate::document::Document;

fn described(document: &Document) -> String {
    match document.title() {
        "" => format!("an untitled {} document", document.kind().name()),
        title => format!("the {} document {}", document.kind().name(), quoted(title)),
    }
}
