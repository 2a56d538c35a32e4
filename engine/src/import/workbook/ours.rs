//! The sheets that stand beside the model in a workbook that Weighpoint wrote.

use super::sheet::{SEPARATOR_LINE, Sheet};
use crate::base::error::Result;
use crate::import::own_sheet;
use crate::kinds::matrix::sheet::columns::{BETTER, RATER};
use crate::present::sheet::{RESULT_CORNER, RESULT_SHEET, WORKING_CORNER, WORKING_SHEET};

fn has(sheet: &Sheet, text: &str) -> bool {
    sheet.cells.values().any(|cell| cell.trim().eq_ignore_ascii_case(text))
}

/// The first row that has this heading, without its gaps.
fn row_with(sheet: &Sheet, heading: &str) -> Vec<String> {
    let found = sheet.cells.iter().find(|(_, cell)| cell.trim().eq_ignore_ascii_case(heading));
    let cells = found.into_iter().flat_map(|(&(row, _), _)| sheet.cells.range((row, 0)..=(row, u32::MAX)));
    cells.map(|(_, cell)| cell.clone()).collect()
}

/// Whether it holds only results.
pub fn is_worked_out(sheet: &Sheet) -> bool {
    let marks = [(WORKING_SHEET, WORKING_CORNER), (RESULT_SHEET, RESULT_CORNER)];
    marks.into_iter().any(|(name, corner)| sheet.name == name && has(sheet, corner))
}

pub fn is_a_matrix(sheet: &Sheet) -> bool {
    own_sheet::is_a_matrix(&[row_with(sheet, BETTER)])
}

pub fn are_ratings(sheet: &Sheet) -> bool {
    own_sheet::are_ratings(&[row_with(sheet, RATER)]) && !is_a_matrix(sheet)
}

/// For our matrix, which of the other sheets has its ratings, and its text with those under it, as in a CSV file.
pub fn with_ratings(model: &Sheet, others: &[&Sheet]) -> Result<Option<(usize, String)>> {
    let found = others.iter().position(|other| are_ratings(other)).filter(|_| is_a_matrix(model));
    let Some(index) = found else { return Ok(None) };
    let ratings = others[index].text()?;
    Ok(Some((index, format!("{}\n{}", model.text()?, ratings.trim_start_matches(SEPARATOR_LINE)))))
}
