//! A sheet that holds a table as it is, with no formulas.

use rust_xlsxwriter::{Format, Worksheet, XlsxError};

use super::cells::{heading, stored};
use crate::base::number::Number;
use crate::present::sheet::Cell;

/// A spreadsheet's numbers hold no more digits, so longer ones are kept as text.
const MOST_DIGITS: usize = 15;

/// `top` is the index of the headings, and `names` that of the column which stays in view.
pub fn write(sheet: &mut Worksheet, lines: &[Vec<Cell>], top: usize, names: usize) -> Result<(), XlsxError> {
    let (plain, heading) = (Format::new(), heading());
    for (row, line) in (0..).zip(lines) {
        for (column, cell) in line.iter().enumerate() {
            let (column, format) =
                (column.try_into().unwrap_or(u16::MAX), if row as usize == top { &heading } else { &plain });
            match cell {
                Cell::Text(text) if text.is_empty() => continue,
                Cell::Text(text) => sheet.write_string_with_format(row, column, stored(text), format),
                Cell::Figure(number) if fits(*number) => {
                    sheet.write_number(row, column, number.to_string().parse::<f64>().unwrap_or_default())
                }
                Cell::Figure(number) => sheet.write_string(row, column, number.to_string()),
            }?;
        }
    }
    for column in 0..lines[top].len() {
        let widest = lines[top..].iter().map(|line| line[column].shown().chars().count()).max().unwrap_or(0);
        sheet.set_column_width(column as u16, (widest + 2).clamp(if column <= names { 24 } else { 8 }, 40) as f64)?;
    }
    sheet.set_freeze_panes(0, names as u16 + 1).map(drop)
}

/// Sets the names in a column off by their levels, and those of categories in bold.
pub fn indent(sheet: &mut Worksheet, first_row: u32, column: u16, items: &[(usize, bool)]) -> Result<(), XlsxError> {
    for (row, &(depth, is_a_category)) in (first_row..).zip(items) {
        let format = Format::new().set_indent(depth as u8);
        sheet.set_cell_format(row, column, &if is_a_category { format.set_bold() } else { format })?;
    }
    Ok(())
}

fn fits(number: Number) -> bool {
    number.to_string().replace(['-', '.'], "").trim_matches('0').len() <= MOST_DIGITS
}
