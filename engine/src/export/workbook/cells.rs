//! What the sheets of a workbook write alike.

use rust_xlsxwriter::{Format, FormatBorder, Formula, Worksheet, XlsxError};

use crate::kinds::matrix::Direction;
use crate::present::sheet::kept_as_text;

pub const MODEL_SHEET: &str = "Model";

pub fn heading() -> Format {
    Format::new().set_bold().set_border_bottom(FormatBorder::Thin)
}

/// A formula with the value that it has now, for programs that do not calculate.
pub fn put(
    sheet: &mut Worksheet,
    (row, column): (u32, u16),
    formula: String,
    value: impl ToString,
    format: &Format,
) -> Result<(), XlsxError> {
    // An empty result would be saved as 0.
    let value = Some(value.to_string()).filter(|value| !value.is_empty()).unwrap_or(" ".into());
    sheet.write_formula_with_format(row, column, Formula::new(formula).set_result(value), format).map(drop)
}

/// A string is never run, so only a leading apostrophe needs what the reader will take off.
pub fn stored(text: &str) -> String {
    if text.starts_with('\'') { kept_as_text(text) } else { text.into() }
}

/// A formula for whether a cell says that lower is better.
pub fn is_cost(cell: &str) -> String {
    format!(r#"OR(TRIM({cell})={{"{}"}})"#, Direction::COST.join(r#"",""#))
}
