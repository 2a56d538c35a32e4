//! A document as rows of cells, in a layout that is read back by position and so never guessed at.
//!
//! Above the table stand the title, the notes, and whatever of the model the table has no place for.

mod matrix;
mod payoffs;
mod rules;
mod tree;

use serde_json::Value;

pub use matrix::OPENING as MATRIX_OPENING;

use crate::document::{Document, Kind};
use crate::error::{Error, ErrorKind, Result};
use crate::json::{self, Object};
use crate::number::Number;
use crate::number::typed::{DecimalMark, Typed};
use crate::words::quoted;

/// The sheet of formulas in an exported workbook, and the cell by which the importer knows to pass it over.
pub const WORKING_SHEET: &str = "Weighted sum";
pub const WORKING_CORNER: &str = "What each criterion adds";
const SETTING: &str = "Setting: ";
/// The column for the keys of a row that have no column of their own, as JSON.
const MORE: &str = "More settings";
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
static LAYOUTS: [Layout; 4] = [matrix::LAYOUT, tree::LAYOUT, payoffs::LAYOUT, rules::LAYOUT];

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
}

struct Layout {
    /// The first headings, by which it is known.
    opening: &'static [&'static str],
    /// Takes what it writes out of the model. `None` if the model's shape has no such table.
    write: fn(&Document, &mut Object) -> Option<Sheet>,
    read: fn(&Table, &mut Document) -> Result<()>,
}

/// The cells under the headings of a layout.
struct Table<'a> {
    headings: &'a [String],
    /// Each with its number in the sheet.
    rows: Vec<(usize, &'a [String])>,
    mark: DecimalMark,
}

/// Text that a spreadsheet will not run as a formula.
pub fn inert(text: &str) -> String {
    format!("{}{text}", if text.trim_start_matches('\'').starts_with(FORMULA_STARTS) { "'" } else { "" })
}

fn at(row: &[String], column: usize) -> &str {
    let text = row.get(column).map_or("", String::as_str);
    text.strip_prefix('\'').filter(|rest| rest.trim_start_matches('\'').starts_with(FORMULA_STARTS)).unwrap_or(text)
}

fn invalid(row: usize, problem: &str, hint: &str) -> Error {
    Error::new(ErrorKind::InvalidTable, format!("Row {row} {problem}."), hint)
}

impl Cell {
    fn text(value: &Value) -> Self {
        Self::Text(if value.is_null() { String::new() } else { json::written(value) })
    }

    fn figure(value: &Value) -> Self {
        let exact = json::text_of(value).and_then(|text| Number::read(text).ok()).filter(|read| !read.rounded);
        exact.map_or_else(|| Self::text(value), |read| Self::Figure(read.value))
    }

    /// What is left of an item once these keys have their own columns.
    fn rest(item: &Value, taken: &[&str]) -> Self {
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
    /// For a document in its written form.
    pub fn of(document: &Document) -> Result<Self> {
        let mut rest = document.model().clone();
        let mut sheet = (LAYOUTS[document.kind() as usize].write)(document, &mut rest).ok_or_else(|| {
            Error::invalid(
                "This model has a shape that a table cannot hold.",
                "Mend it first, or save it as a Weighpoint file.",
            )
        })?;
        let about =
            [("Title", document.title()), ("Notes", document.notes())].map(|(key, text)| [key.into(), text.into()]);
        let settings = rest.iter().map(|(key, value)| {
            let plain = value.as_str().filter(|text| json::parse(text).is_err());
            [format!("{SETTING}{key}"), plain.map_or_else(|| value.to_string(), str::to_owned)]
        });
        sheet.preamble = about.into_iter().filter(|[_, text]: &[String; 2]| !text.is_empty()).chain(settings).collect();
        Ok(sheet)
    }

    /// Drops the column of further settings, at `column`, if no row has any.
    fn with_more_at(mut self, column: usize) -> Self {
        let is_needed = self.rows.iter().any(|row| row[column] != Cell::Text(String::new()));
        if !is_needed && self.headings.get(column + 1).is_none_or(|next| next != MORE) {
            self.headings.remove(column);
            self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
        }
        self
    }

    /// Every row from the top, and the index of the headings among them.
    pub fn lines(&self) -> (Vec<Vec<Cell>>, usize) {
        let texts = |texts: &[String]| texts.iter().cloned().map(Cell::Text).collect::<Vec<_>>();
        let mut lines: Vec<_> = self.preamble.iter().map(|pair| texts(pair)).collect();
        lines.extend((!lines.is_empty()).then(Vec::new));
        let top = lines.len();
        (lines.into_iter().chain([texts(&self.headings)]).chain(self.rows.iter().cloned()).collect(), top)
    }
}

impl Table<'_> {
    /// The names that head the columns from `first` on.
    fn names(&self, first: usize) -> Result<Vec<&str>> {
        let filled = |row: &[String]| row.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1);
        if let Some((number, _)) = self.rows.iter().find(|(_, row)| filled(row) > filled(self.headings)) {
            return Err(invalid(
                *number,
                "has more cells than there are headings",
                "Give the column a heading, or delete it.",
            ));
        }
        Ok((first..filled(self.headings)).map(|column| at(self.headings, column).trim()).collect())
    }

    /// The further settings of a row, if `column` holds those.
    fn more(&self, (number, row): (usize, &[String]), column: usize) -> Result<Object> {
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

/// Where the headings of one of our layouts are, and its kind.
pub fn find(rows: &[Vec<String>]) -> Option<(usize, Kind)> {
    rows.iter().enumerate().find_map(|(index, row)| {
        let opens = |layout: &Layout| {
            layout
                .opening
                .iter()
                .enumerate()
                .all(|(column, heading)| at(row, column).trim().eq_ignore_ascii_case(heading))
        };
        Some((index, Kind::NAMES[LAYOUTS.iter().position(opens)?].1))
    })
}

/// `mark` is `None` if numbers such as 1.250 may have been rewritten by a spreadsheet in another language.
pub fn read(rows: &[Vec<String>], (top, kind): (usize, Kind), mark: Option<DecimalMark>) -> Result<Document> {
    let is_filled = |(_, row): &(usize, &[String])| row.iter().any(|cell| !cell.trim().is_empty());
    let body: Vec<_> = (1..).zip(rows.iter().map(Vec::as_slice)).skip(top + 1).filter(is_filled).collect();
    let mark = mark.map_or_else(|| decimal_mark(&body), Ok)?;
    let mut document = Document::new(kind, "", Object::new());
    (LAYOUTS[kind as usize].read)(&Table { headings: &rows[top], rows: body, mark }, &mut document)?;
    for row in &rows[..top] {
        let (label, text) = (at(row, 0).trim(), at(row, 1));
        match (label, label.strip_prefix(SETTING)) {
            (_, Some(key)) => {
                drop(document.model_mut().insert(key.into(), json::parse(text).unwrap_or_else(|_| text.into())))
            }
            ("Title", _) => document.set_title(text),
            _ => {
                let remark = if label == "Notes" { text.into() } else { row.join(" ") };
                document.set_notes(format!("{}\n{}", document.notes(), remark.trim_end()).trim_matches('\n'));
            }
        }
    }
    Ok(document)
}

fn decimal_mark(rows: &[(usize, &[String])]) -> Result<DecimalMark> {
    let typed = || {
        rows.iter().flat_map(|(number, row)| row.iter().filter_map(|cell| Some((*number, cell, Typed::read(cell)?))))
    };
    match (typed().find_map(|(.., it)| it.proves()), typed().find(|(.., it)| it.is_ambiguous())) {
        (None, Some((row, text, it))) => Err(it.ask_mark(&format!("{} in row {row}", quoted(text)), text)),
        (mark, _) => Ok(mark.unwrap_or(DecimalMark::Point)),
    }
}

/// Names must differ, since cells are kept under them.
fn check_names<'a>(names: impl IntoIterator<Item = &'a str>, noun: &str) -> Result<()> {
    let mut seen = std::collections::BTreeSet::new();
    let problem = match names.into_iter().find(|name| name.is_empty() || !seen.insert(*name)) {
        None => return Ok(()),
        Some("") => format!("One {noun} has no name."),
        Some(name) => format!("More than one {noun} is named {}.", quoted(name)),
    };
    Err(Error::new(ErrorKind::InvalidTable, problem, "Give each a name of its own, or delete it."))
}
