//! The cells of the sheets that people edit, as a formula names them.

use super::page::At;
use crate::export::workbook::cells::{MODEL_SHEET, stored};
use crate::kinds::matrix::sheet::columns::{NOTE, RATINGS};
use crate::present::sheet::{Cell, RATINGS_SHEET, Sheet};

/// A cell's address, and what it holds now.
#[derive(Clone)]
pub struct Input {
    pub address: String,
    pub text: String,
}

pub struct Source<'a> {
    pub sheet: &'a Sheet,
    /// The number of the model's row of headings.
    pub top: usize,
    first_score: usize,
}

impl Input {
    pub fn new(sheet: &str, at: At, cell: &Cell) -> Self {
        Self { address: format!("{sheet}!{at}"), text: stored(&cell.shown()) }
    }
}

impl<'a> Source<'a> {
    pub fn new(sheet: &'a Sheet, options: usize) -> Self {
        Self { sheet, top: sheet.lines().1 + 1, first_score: sheet.headings.len() - options }
    }

    /// Of one of the model's own columns, if it has that one.
    pub fn column(&self, heading: &str) -> Option<usize> {
        let find = |heading: &str| self.sheet.headings.iter().position(|own| own == heading);
        find(heading).filter(|column| Some(*column) <= find(NOTE))
    }

    fn cell(&self, line: usize, column: usize) -> Input {
        Input::new(MODEL_SHEET, At::new(self.top + 1 + line, column), &self.sheet.rows[line][column])
    }

    pub fn setting(&self, line: usize, heading: &str) -> Option<Input> {
        self.column(heading).map(|column| self.cell(line, column))
    }

    pub fn score(&self, line: usize, option: usize) -> Input {
        self.cell(line, self.first_score + option)
    }

    pub fn option(&self, option: usize) -> String {
        format!("{MODEL_SHEET}!{}", At::new(self.top, self.first_score + option))
    }

    /// `line` counts the headings too.
    pub fn rating(&self, line: usize, heading: &str) -> Input {
        let column = RATINGS.iter().position(|own| *own == heading).unwrap_or_default();
        Input::new(RATINGS_SHEET, At::new(line + 1, column), &self.sheet.ratings[line][column])
    }
}
