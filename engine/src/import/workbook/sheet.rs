//! One sheet of a workbook, and the text that copying it would give.

use std::collections::BTreeMap;

use super::formula;
use crate::base::error::Result;
use crate::base::limits;
use crate::import::{At, Content};

/// About what a cell takes in a file, which a merge does not spend on it.
const MERGED_CELL_BYTES: usize = 16;

pub const SEPARATOR_LINE: &str = "sep=\t\n";

/// The cells that have something in them, by row and column.
pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    pub cells: BTreeMap<(u32, u32), String>,
    pub formulas: BTreeMap<At, String>,
}

/// Counts the text of a workbook's cells, since one string can stand in any number of them.
#[derive(Default)]
pub struct Meter(usize);

impl Meter {
    pub fn add(&mut self, bytes: usize) -> Result<()> {
        self.0 = self.0.saturating_add(bytes);
        limits::INPUT_BYTES.check(self.0, "")
    }
}

impl Sheet {
    pub fn content(&self) -> Result<Content> {
        Ok(Content { text: self.text()?, sums: formula::weighted_sums(&self.formulas) })
    }

    /// A cell that is merged down its column stands in each of those rows, as in the conditions of rules.
    pub fn fill_down(&mut self, (top, column): (u32, u32), bottom: u32, meter: &mut Meter) -> Result<()> {
        let Some(text) = self.cells.get(&(top, column)).cloned() else { return Ok(()) };
        let bottom = bottom.min(self.cells.last_key_value().map_or(top, |last| last.0.0));
        meter.add((bottom.saturating_sub(top) as usize).saturating_mul(text.len() + MERGED_CELL_BYTES))?;
        self.cells.extend((top..=bottom).map(|row| ((row, column), text.clone())));
        Ok(())
    }

    pub fn text(&self) -> Result<String> {
        let mut text = String::from(SEPARATOR_LINE);
        let mut reached = (0, 0);
        for (&(row, column), cell) in &self.cells {
            let tabs = if row == reached.0 { column - reached.1 } else { column };
            limits::INPUT_BYTES
                .check(text.len().saturating_add((row - reached.0) as usize).saturating_add(tabs as usize), "")?;
            text.extend(
                std::iter::repeat_n('\n', (row - reached.0) as usize).chain(std::iter::repeat_n('\t', tabs as usize)),
            );
            text.push_str(&if cell.contains(['"', '\t', '\n', '\r']) {
                format!("\"{}\"", cell.replace('"', "\"\""))
            } else {
                cell.clone()
            });
            reached = (row, column);
        }
        Ok(text + "\n")
    }
}
