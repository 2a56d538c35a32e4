//! Anything a person or agent may hand us, read into a document.

mod content;
pub mod dmn;
mod errors;
pub mod file;
mod hints;
mod imported;
mod orientation;
mod own_sheet;
mod silver_decisions;
mod table;
pub mod text;
mod workbook;

use serde_json::Value;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json;
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::number::typed::Typed;
use crate::document::backup::Backup;
use crate::document::{Document, Kind, link};
use errors::{ambiguous_table, invalid_table};

pub use content::Content;
pub use hints::Hints;
pub use imported::{Imported, Source};
pub use orientation::Orientation;
pub use table::address::{Area, At, column_letters};
pub use table::grid::{Grid, clipboard_block, separator};
pub use table::labels::direction;
pub use table::matrix::layout::Ranges;
pub use table::matrix::pointing::Part;

pub fn import(content: &Content, hints: &Hints) -> Result<Imported> {
    let text = content.bare_text()?;
    let mut notes = Notes::default();
    let (document, source) = if text.trim().is_empty() {
        return Err(Error::missing("There is nothing to read.", "Give a table, a link or a document."));
    } else if Backup::is_one(text) {
        return Err(Error::invalid("This is a back-up of a whole library.", "Restore it from the page's home screen."));
    } else if text.trim_start().starts_with('{') {
        (from_json(json::parse(text)?, &mut notes)?, Source::Json)
    } else if link::is_link(text) {
        (link::decode(text)?, Source::Link)
    } else if dmn::is_xml(text) && (text.contains("definitions>") || !table::markdown::has_a_table(text)) {
        let read = dmn::read(text, &hints.imports, &mut notes);
        (read.map_err(|error| error.at(""))?.into_one(hints.decision.as_deref())?, Source::Dmn)
    } else {
        let imported = table::read(text, &content.sums, hints).imported?;
        return imported.document.check_size().map(|()| imported);
    };
    Ok(Imported { document, notes, source, layout: None })
}

/// The cells of a table, and the best reading of them as a matrix, for a person to correct.
pub fn survey(content: &Content, hints: &Hints) -> Result<(Grid, Option<Ranges>)> {
    table::survey(content.bare_text()?, &content.sums, hints)
}

/// The documents in the text of a rules file: one, or for DMN one for each decision table and then the model.
pub fn rule_sets(text: &str, imports: &[String], notes: &mut Notes) -> Result<Vec<Document>> {
    if dmn::is_xml(text) {
        return dmn::read(text, imports, notes).map(dmn::Converted::into_all).map_err(|error| error.at(""));
    }
    let mut document = import(&text.into(), &Hints::default())?.document;
    if document.kind() != Kind::Rules {
        let message = format!("This is a {} document, not a rule set.", document.kind().name());
        return Err(Error::new(ErrorKind::InvalidDocument, message, "Keep it in another folder."));
    }
    document.tidy();
    Ok(vec![document])
}

/// Whether pasted text has headings above and names beside its numbers, unlike a block of cells.
pub fn is_whole_table(text: &str) -> bool {
    let is_number = |cell: &str| Typed::read(cell).is_some();
    let mut rows = text.lines().filter(|line| !line.trim().is_empty()).map(|line| line.split(['\t', ',', ';', '|']));
    rows.next().is_some_and(|mut headings| !headings.any(is_number))
        && rows.any(|mut cells| cells.next().is_some_and(|name| !is_number(name)) && cells.any(is_number))
}

/// A tool's `document` argument, which may also be JSON text or a link.
pub fn from_argument(given: &Value, notes: &mut Notes) -> Result<Document> {
    let mut given = given.clone();
    json::unpack(&mut given);
    let read = match given {
        Value::Null => Err(Error::missing("There is no document.", "Give the document that import_document returns.")),
        Value::String(text) if link::is_link(&text) => link::decode(&text),
        other => from_json(other, notes),
    };
    read.map_err(|error| error.under("/document"))
}

/// A document, a SilverDecisions file, or the bare arguments of a tool, which are a document's model.
fn from_json(value: Value, notes: &mut Notes) -> Result<Document> {
    dmn::check_is_not_gorules(&value)?;
    let is_bare =
        |kind: Kind| value.as_object().is_some_and(|model| kind.is_model(model) && !model.contains_key("weighpoint"));
    let bare = Kind::all().find(|kind| is_bare(*kind));
    match (value, bare) {
        (file, _) if file.as_object().is_some_and(silver_decisions::is_one) => silver_decisions::read(&file, notes),
        (Value::Object(model), Some(kind)) => {
            notes.add(format!("Read as a {} model, and wrapped in a document.", kind.name()));
            let mut document = Document::new(kind, "", model);
            document.tidy_noting(notes);
            Ok(document)
        }
        (other, _) => Document::from_value(other),
    }
}
