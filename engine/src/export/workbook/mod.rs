//! A decision as xlsx: its table on one sheet, a group's ratings on another, and a matrix's result on a third.

mod cells;
mod plain;
mod result;
mod scorecard;
mod table;

use std::io::Cursor;

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, XlsxError};

use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::work::Work;
use crate::document::{Document, Kind};
use crate::kinds::matrix::edit::{self, TABLE, members, panel};
use crate::kinds::matrix::group::Group;
use crate::kinds::matrix::methods::DEFAULT;
use crate::kinds::matrix::sheet::columns::{LEVEL, OPENING};
use crate::kinds::matrix::{Analysis, Model};
use crate::present::sheet::{RATINGS_SHEET, RESULT_SHEET, Sheet, WORKING_SHEET, could_not_be_opened};
use cells::MODEL_SHEET;

/// The formulas for one score take at least this much, in a flat matrix and in a scorecard.
const BYTES_A_SCORE: [usize; 2] = [200, 700];
const TOO_LARGE: &str = "The workbook has no formulas, since with them it would be too large to import again.";

/// What a workbook has beside its tables.
enum Outcome {
    Nothing,
    /// The matrix under the weighted sum, and a line that says what that is worth.
    Plain(Box<Analysis>, String),
    Scorecard(scorecard::Page),
    Fixed(Box<Group>),
}

pub fn write(document: &Document, notes: &mut Notes) -> Result<Vec<u8>> {
    let (sheet, counted) = (document.to_sheet()?, document.counted());
    if !sheet.ratings.is_empty() {
        sheet.with_ratings_below()?;
    }
    let is_a_matrix = document.kind() == Kind::Matrix;
    let outcome = if is_a_matrix { outcome(&counted, &sheet, notes) } else { Ok(Outcome::Nothing) };
    let outcome = outcome.unwrap_or_else(|error| {
        notes.add(format!("The workbook has no formulas, since there is no result. {}", error.message));
        Outcome::Nothing
    });
    let written = |outcome: &Outcome| {
        assemble(&counted, &sheet, outcome).map_err(|fault| {
            let is_too_wide = is_a_matrix && matches!(fault, XlsxError::RowColumnLimitError);
            let layout = if is_too_wide { ", where each option has a column" } else { "" };
            Error::invalid(format!("This decision does not fit in a workbook{layout}: {fault}"), "Export it as CSV.")
        })
    };
    let bytes = written(&outcome)?;
    if can_be_unpacked(&bytes) {
        return Ok(bytes);
    }
    let has_formulas = !matches!(outcome, Outcome::Nothing | Outcome::Fixed(_));
    let plain = has_formulas.then(|| written(&without_formulas(&counted)?)).transpose()?;
    let plain = plain.filter(|bytes| can_be_unpacked(bytes));
    plain.inspect(|_| notes.add(TOO_LARGE)).ok_or_else(|| could_not_be_opened(limits::INPUT_BYTES.exceeded()))
}

fn can_be_unpacked(bytes: &[u8]) -> bool {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return false };
    let sizes = (0..archive.len()).filter_map(|index| Some(archive.by_index_raw(index).ok()?.size()));
    sizes.sum::<u64>() <= limits::INPUT_BYTES.most as u64
}

fn without_formulas(document: &Document) -> Result<Outcome> {
    if members::all(document).is_empty() {
        return Ok(Outcome::Nothing);
    }
    Ok(Outcome::Fixed(Box::new(members::kept_group(document, Work::FULL, &mut Notes::default())?)))
}

fn outcome(document: &Document, sheet: &Sheet, notes: &mut Notes) -> Result<Outcome> {
    let is_a_group = !members::all(document).is_empty();
    if is_a_group && !edit::is_pooled(document.whole()) {
        return without_formulas(document);
    }
    let own = edit::analyze(document, Work::FULL, &mut Notes::default())?;
    let method = own.ranked.method;
    let has_formulas = method.name == DEFAULT.name || method.takes_a_price;
    if is_a_group && !has_formulas {
        return without_formulas(document);
    }
    let (is_a_scorecard, scores) = (document.is_a_scorecard(), own.whole.options.len() * own.whole.criteria.len());
    if scores + sheet.ratings.len() > limits::INPUT_BYTES.most / BYTES_A_SCORE[usize::from(is_a_scorecard)] {
        notes.add(TOO_LARGE);
        return without_formulas(document);
    }
    let (summed, other) = match has_formulas {
        true => (own, String::new()),
        false => (
            Analysis::of_places(Model { method: DEFAULT, ..Model::clone(&own.whole) }, Work::FULL)?,
            format!(" The decision itself uses {}: {}", method.title, own.verdict()?.choice),
        ),
    };
    if !is_a_scorecard {
        let follow = format!("These formulas follow changes to the {MODEL_SHEET} sheet, but not new rows or columns.");
        let remark = format!("{follow} {}{other}", summed.ranked.scaling());
        return Ok(Outcome::Plain(Box::new(summed), remark));
    }
    let pool = is_a_group.then(|| panel::pool(document, document.whole(), Work::FULL, &mut Notes::default()));
    match scorecard::page(sheet, &summed, pool.transpose()?.as_ref(), &other) {
        Ok(page) => Ok(Outcome::Scorecard(page)),
        Err(error) => {
            notes.add(format!("The workbook has no formulas. {}", error.message));
            without_formulas(document)
        }
    }
}

fn assemble(document: &Document, sheet: &Sheet, outcome: &Outcome) -> Result<Vec<u8>, XlsxError> {
    let (mut workbook, (lines, top)) = (Workbook::new(), sheet.lines());
    // A fixed time, so that the same decision gives the same file.
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    if let Outcome::Fixed(group) = outcome {
        result::write(workbook.add_worksheet().set_name(RESULT_SHEET)?, group)?;
    }
    let is_nested = document.kind() == Kind::Matrix && sheet.headings[0] == LEVEL;
    let model = workbook.add_worksheet().set_name(MODEL_SHEET)?;
    table::write(model, &lines, top, is_nested.into())?;
    if is_nested {
        let items: Vec<_> = TABLE.outline(document).iter().map(|item| (item.depth, item.is_group)).collect();
        table::indent(model, top as u32 + 1, 1, &items)?;
    }
    if !sheet.ratings.is_empty() {
        table::write(workbook.add_worksheet().set_name(RATINGS_SHEET)?, &sheet.ratings, 0, 0)?;
    }
    match outcome {
        Outcome::Plain(analysis, remark) => {
            let first_score = (sheet.headings.len() - analysis.whole.options.len()).max(OPENING.len()) as u16;
            plain::Working { analysis, headings: top as u32 + 1, first_score }
                .write(workbook.add_worksheet().set_name(WORKING_SHEET)?, remark)?;
        }
        Outcome::Scorecard(page) => page.write(workbook.add_worksheet().set_name(WORKING_SHEET)?)?,
        Outcome::Nothing | Outcome::Fixed(_) => {}
    }
    workbook.save_to_buffer()
}
