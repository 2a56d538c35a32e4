//! A document as rows of cells, in a layout that is read back by its headings and so never guessed at.
//!
//! Above the table stand the title, the notes, and whatever of the model the table has no place for.

mod text;

use serde_json::Value;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::number::typed::DecimalMark;
use crate::base::words::quoted;
use crate::document::Document;
pub(crate) use text::{at, level_in};
pub use text::{inert, kept_as_text};

/// The sheet of formulas in an exported workbook, and the cell by which the importer knows to pass it over.
pub const WORKING_SHEET: &str = "Weighted sum";
pub const WORKING_CORNER: &str = "What each criterion adds";
/// The same for the sheet that has a result as fixed figures.
pub const RESULT_SHEET: &str = "Result";
pub const RESULT_CORNER: &str = "Fixed figures, as they were when this was exported";
pub const RATINGS_SHEET: &str = "Ratings";
pub(crate) const SETTING: &str = "Setting: ";
/// The column for the keys of a row that have no column of their own, as JSON.
pub(crate) const MORE: &str = "More settings";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cell {
    Text(String),
    Figure(Number),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sheet {
    pub preamble: Vec<[String; 2]>,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// A second table, with its headings, if the decision is a group's.
    pub ratings: Vec<Vec<Cell>>,
}

/// What the columns beside a layout's own hold.
pub(crate) enum Others {
    Nothing,
    /// Those with such a heading are part of the model.
    Headed(fn(&str) -> bool),
    /// Each column of figures is one of these, such as "an option".
    Figures(&'static str),
}

pub(crate) struct Layout {
    /// Its own headings, which it writes first.
    pub opening: &'static [&'static str],
    /// Those that it writes only where they are used. They are read after the others.
    pub optional: &'static [&'static str],
    /// Those that it cannot be read without.
    pub needed: &'static [&'static str],
    /// Those that other people's tables do not have.
    pub telling: &'static [&'static str],
    /// The columns of which each row we write fills one, and an added row of totals none.
    pub own_row_has: &'static [&'static str],
    pub others: Others,
    /// Why another column is left out.
    pub about_others: &'static str,
    /// The keys beside the model that it writes above the table, each with its label.
    pub beside: &'static [(&'static str, &'static str)],
    /// Takes what it writes out of the model. `None` if the model's shape has no such table.
    pub write: fn(&Document, &mut Object) -> Option<Sheet>,
    pub read: fn(&SheetBody, &mut Document, &mut Notes) -> Result<()>,
}

/// The cells under the headings of a layout.
pub(crate) struct SheetBody<'a> {
    pub headings: &'a [String],
    /// Each with its number in the sheet.
    pub rows: Vec<(usize, &'a [String])>,
    pub mark: DecimalMark,
}

pub(crate) fn could_not_be_opened(error: Error) -> Error {
    let message = format!("That file could not be opened again. {}", error.message);
    Error { message, hint: "Save it as a Weighpoint file.".into(), ..error }
}

pub(crate) fn invalid(row: usize, problem: &str, hint: &str) -> Error {
    Error::new(ErrorKind::InvalidTable, format!("Row {row} {problem}."), hint)
}

/// A value above the table: text as it is, unless that would be read as JSON.
pub(crate) fn setting_text(value: &Value) -> String {
    value.as_str().filter(|text| json::parse(text).is_err()).map_or_else(|| value.to_string(), str::to_owned)
}

impl Cell {
    pub(crate) const EMPTY: Self = Self::Text(String::new());

    pub(crate) fn text(value: &Value) -> Self {
        Self::Text(if value.is_null() { String::new() } else { json::written(value) })
    }

    pub(crate) fn figure(value: &Value) -> Self {
        let exact = json::text_of(value).and_then(|text| Number::read(text).ok()).filter(|read| !read.rounded);
        exact.map_or_else(|| Self::text(value), |read| Self::Figure(read.value))
    }

    /// What is left of an item once these keys have their own columns.
    pub(crate) fn rest(item: &Value, taken: &[&str]) -> Self {
        let rest: Object = item
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| !taken.contains(&key.as_str()))
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect();
        Self::text(&Some(rest).filter(|rest| !rest.is_empty()).into())
    }

    pub fn shown(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Figure(number) => number.grouped(),
        }
    }
}

impl Sheet {
    pub(crate) fn of(document: &Document, layout: &Layout) -> Result<Self> {
        let mut rest = document.model().clone();
        let mut sheet = (layout.write)(document, &mut rest).ok_or_else(|| {
            Error::invalid(
                "This model has a shape that a table cannot hold.",
                "Mend it first, or save it as a Weighpoint file.",
            )
        })?;
        let about =
            [("Title", document.title()), ("Notes", document.notes())].map(|(key, text)| [key.into(), text.into()]);
        let settings = rest.iter().map(|(key, value)| [format!("{SETTING}{key}"), setting_text(value)]);
        let about = about.into_iter().filter(|[_, text]: &[String; 2]| !text.is_empty());
        sheet.preamble = about.chain(std::mem::take(&mut sheet.preamble)).chain(settings).collect();
        Ok(sheet)
    }

    /// Drops the column of further settings, at `column`, if no row has any.
    pub(crate) fn with_more_at(mut self, column: usize) -> Self {
        let is_needed = self.rows.iter().any(|row| row[column] != Cell::EMPTY);
        if !is_needed && self.headings[column + 1..].iter().all(|later| later != MORE) {
            self.remove_column(column);
        }
        self
    }

    pub(crate) fn remove_column(&mut self, column: usize) {
        self.headings.remove(column);
        self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
    }

    /// Both tables as one, as they are read again. Refused if that could not be done.
    pub fn with_ratings_below(&self) -> Result<Vec<Vec<Cell>>> {
        let gap = (!self.ratings.is_empty()).then(Vec::new);
        let lines: Vec<_> = self.lines().0.into_iter().chain(gap).chain(self.ratings.iter().cloned()).collect();
        let size = lines.len().saturating_mul(lines.iter().map(Vec::len).max().unwrap_or(0));
        limits::SHEET_CELLS.check(size, "").map_err(could_not_be_opened).map(|()| lines)
    }

    /// Every row of the model from the top, and the index of the headings among them.
    pub fn lines(&self) -> (Vec<Vec<Cell>>, usize) {
        let texts = |texts: &[String]| texts.iter().cloned().map(Cell::Text).collect::<Vec<_>>();
        let mut lines: Vec<_> = self.preamble.iter().map(|pair| texts(pair)).collect();
        lines.extend((!lines.is_empty()).then(Vec::new));
        let top = lines.len();
        (lines.into_iter().chain([texts(&self.headings)]).chain(self.rows.iter().cloned()).collect(), top)
    }
}

impl SheetBody<'_> {
    /// The names that head the columns from `first` on.
    pub(crate) fn names(&self, first: usize) -> Vec<&str> {
        (first..self.headings.len()).map(|column| at(self.headings, column).trim()).collect()
    }

    /// The further settings of a row, if `column` holds those.
    pub(crate) fn more(&self, (number, row): (usize, &[String]), column: usize) -> Result<Object> {
        let text = if at(self.headings, column) == MORE { at(row, column).trim() } else { "" };
        let read = if text.is_empty() { Some(Object::new()) } else { serde_json::from_str(text).ok() };
        read.ok_or_else(|| {
            invalid(
                number,
                &format!("has {} under {MORE}", quoted(text)),
                "Put back the JSON object that was there, or empty the cell.",
            )
        })
    }
}

/// Names must differ, since cells are kept under them.
pub(crate) fn check_names<'a>(names: impl IntoIterator<Item = &'a str>, noun: &str) -> Result<()> {
    let mut seen = std::collections::BTreeSet::new();
    let problem = match names.into_iter().find(|name| name.is_empty() || !seen.insert(*name)) {
        None => return Ok(()),
        Some("") => format!("One {noun} has no name."),
        Some(name) => format!("More than one {noun} is named {}.", quoted(name)),
    };
    Err(Error::new(ErrorKind::InvalidTable, problem, "Give each a name of its own, or delete it."))
}
