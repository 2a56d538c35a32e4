//! Anything a person or agent may hand us, read into a document.

pub mod dmn;
pub mod file;
mod own_sheet;
mod silver_decisions;
mod table;
pub mod text;
mod workbook;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::{IntoStaticStr, VariantArray};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::document::backup::Backup;
use crate::document::{Document, Kind, link};

pub use file::Content;
pub use table::address::{Area, At, column_letters};
pub use table::grid::{Grid, clipboard_block, separator};
pub use table::labels::{Role, direction, role};
pub use table::matrix::layout::Ranges;
pub use table::matrix::pointing::Part;

#[derive(Debug, Clone, PartialEq)]
pub struct Imported {
    pub document: Document,
    /// What was understood, and what was left out.
    pub notes: Notes,
    pub source: Source,
    /// The cells of a table that a matrix was read from.
    pub layout: Option<Ranges>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    Link,
    Json,
    Dmn,
    Table(Orientation),
    RuleTable,
    PayoffTable(Orientation),
    /// A table that Weighpoint wrote.
    Sheet,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Orientation {
    CriteriaInRows,
    CriteriaInColumns,
}

impl Orientation {
    pub fn swapped(self) -> Self {
        if self == Self::CriteriaInRows { Self::CriteriaInColumns } else { Self::CriteriaInRows }
    }
}

/// Answers to what a table leaves open. An `ambiguous_table` error offers them as its `choices`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Hints {
    pub orientation: Option<Orientation>,
    /// The heading of the row or column that holds the weights.
    pub weights: Option<String>,
    /// The heading of the column that names the rows.
    pub names: Option<String>,
    pub decimal_mark: Option<DecimalMark>,
    /// Keep a cell that is no number as text, to be mended in the document.
    pub keep_unreadable: bool,
    /// Whether a line such as Target, or one scored in words, is part of the decision.
    pub keep_doubtful: Option<bool>,
    /// What a table is, if it is guessed wrongly.
    pub kind: Option<Kind>,
    /// The heading of a rule table's first output.
    pub first_output: Option<String>,
    /// The decision to take from a DMN file that has several.
    pub decision: Option<String>,
    /// The sheet to take from a workbook that has several.
    pub sheet: Option<String>,
    /// The table to take from a sheet or text that has several, from 1.
    pub table: Option<usize>,
    /// The cells of a matrix. With these, none is looked for.
    pub layout: Option<Ranges>,
}

impl Hints {
    pub const DECIMAL_MARKS: [(&str, DecimalMark); 2] = [(".", DecimalMark::Point), (",", DecimalMark::Comma)];
    pub const KINDS: [(&str, Kind); 3] = [("matrix", Kind::Matrix), ("payoffs", Kind::Payoffs), ("rules", Kind::Rules)];
    pub const UNREADABLE: [(&str, bool); 2] = [("refuse", false), ("keep", true)];
    pub const DOUBTFUL: [(&str, bool); 2] = [("ignore", false), ("keep", true)];

    pub fn read(arguments: &Object) -> Result<Self> {
        Ok(Self {
            orientation: json::keyword(arguments, "orientation", &Orientation::names())?,
            weights: json::optional_text(arguments, "weights")?.map(str::to_owned),
            names: json::optional_text(arguments, "names")?.map(str::to_owned),
            decimal_mark: json::keyword(arguments, "decimal_mark", &Self::DECIMAL_MARKS)?,
            keep_unreadable: json::keyword(arguments, "unreadable_cells", &Self::UNREADABLE)?.unwrap_or(false),
            keep_doubtful: json::keyword(arguments, "doubtful_lines", &Self::DOUBTFUL)?,
            kind: json::keyword(arguments, "kind", &Self::KINDS)?,
            first_output: json::optional_text(arguments, "first_output")?.map(str::to_owned),
            sheet: json::optional_text(arguments, "sheet")?.map(str::to_owned),
            decision: json::optional_text(arguments, "decision")?.map(str::to_owned),
            table: json::whole_number(arguments, "table", 1..=limits::SHEET_CELLS.most)?,
            layout: json::given(arguments, "layout").map(Ranges::read).transpose()?,
        })
    }
}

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
        (dmn::read_one(text, hints.decision.as_deref(), &mut notes)?, Source::Dmn)
    } else {
        return table::read(text, &content.sums, hints).imported;
    };
    Ok(Imported { document, notes, source, layout: None })
}

/// The cells of a table, and the best reading of them as a matrix, for a person to correct.
pub fn survey(content: &Content, hints: &Hints) -> Result<(Grid, Option<Ranges>)> {
    table::survey(content.bare_text()?, &content.sums, hints)
}

/// The documents in the text of a rules file: one, or for DMN one for each decision table.
pub fn rule_sets(text: &str, notes: &mut Notes) -> Result<Vec<Document>> {
    if dmn::is_xml(text) {
        return dmn::read(text, notes);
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
    let is_bare = |kind: Kind| value.get(kind.telling_key()).is_some() && value.get("weighpoint").is_none();
    let bare = Kind::all().find(|kind| is_bare(*kind));
    match (value, bare) {
        (file, _) if file.as_object().is_some_and(silver_decisions::is_one) => silver_decisions::read(&file, notes),
        (Value::Object(model), Some(kind)) => {
            notes.add(format!("Read as a {} model, and wrapped in a document.", kind.name()));
            let mut document = Document::new(kind, "", model);
            document.tidy();
            Ok(document)
        }
        (other, _) => Document::from_value(other),
    }
}

fn invalid_table(message: impl Into<String>, hint: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidTable, message, hint)
}

fn ambiguous_table(message: impl Into<String>, hint: impl Into<String>) -> Error {
    Error::new(ErrorKind::AmbiguousTable, message, hint)
}
