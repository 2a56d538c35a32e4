//! Text into rows of cells: CSV with any usual separator, TSV, or a Markdown table.

use serde::{Deserialize, Serialize};

use super::address::{Area, At};
use super::clean::clean;
use super::markdown::{self, Tables};
use crate::base::error::Result;
use crate::base::limits;
use crate::import::invalid_table;

const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];
const ROWS_SAMPLED: usize = 60;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Grid {
    /// Blank rows are kept, so that an index is a place that the user can find.
    pub rows: Vec<Vec<String>>,
    pub title: String,
    pub separator: Option<u8>,
}

impl Grid {
    pub fn read(text: &str) -> Result<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let grid = match markdown::read(&text)? {
            Some(Tables { rows, title }) => Self { rows, title, separator: None },
            None => delimited(&text)?,
        };
        limits::SHEET_CELLS.check(grid.rows.len().saturating_mul(grid.width()), "")?;
        Ok(grid)
    }

    pub fn cleaned(mut self) -> Self {
        // Markdown's cells are cleaned as they are read.
        let cells = self.rows.iter_mut().flatten().filter(|_| self.separator.is_some());
        cells.for_each(|cell| *cell = clean(cell));
        self
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The cells of a row that have something in them.
    pub fn filled(&self, row: usize) -> impl Iterator<Item = &str> {
        self.rows.get(row).into_iter().flatten().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.rows.get(row).and_then(|cells| cells.get(column)).map_or("", String::as_str)
    }

    pub fn text(&self, at: At) -> &str {
        self.cell(at.row, at.column)
    }

    pub fn put(&mut self, at: At, text: String) {
        let row = &mut self.rows[at.row];
        if at.column < row.len() || !text.is_empty() {
            row.resize(row.len().max(at.column + 1), String::new());
            row[at.column] = text;
        }
    }

    pub fn whole(&self) -> Area {
        Area { rows: 0..self.rows.len(), columns: 0..self.width() }
    }

    /// The same with all else emptied, so that cells keep their addresses.
    pub fn keeping(&self, area: &Area) -> Self {
        let mut rows = vec![Vec::new(); area.rows.start];
        for cells in &self.rows[area.rows.clone()] {
            let kept = cells.iter().take(area.columns.end).skip(area.columns.start).cloned();
            rows.push(std::iter::repeat_n(String::new(), area.columns.start).chain(kept).collect());
        }
        Self { rows, title: self.title.clone(), separator: self.separator }
    }
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// The bytes to skip, and the separator. Excel honours a first line such as "sep=;".
pub fn separator(text: &str) -> (usize, u8) {
    match text.split_once('\n').map(|(first, _)| (first.trim_end_matches('\r').as_bytes(), first.len() + 1)) {
        Some(([b's', b'e', b'p', b'=', separator], length)) => (length, *separator),
        _ => (0, guess_separator(text)),
    }
}

fn delimited(text: &str) -> Result<Grid> {
    let (skipped, separator) = separator(text);
    let text = &text[skipped..];
    let (mut rows, mut cells) = (Vec::new(), 0);
    for record in reader(text, separator).records() {
        let record = record
            .map_err(|fault| invalid_table(format!("The table cannot be read: {fault}."), "Save it again as CSV."))?;
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let blank_lines = text.as_bytes()[start..].iter().take_while(|byte| **byte == b'\n').count();
        cells += record.len() + blank_lines;
        limits::SHEET_CELLS.check(cells, "")?;
        rows.resize(rows.len() + blank_lines, Vec::new());
        if record.iter().next_back().is_some_and(|last| last.contains('\n') && text.ends_with(&format!("\"{last}"))) {
            let message = format!("A quotation mark in row {} is never closed.", rows.len() + 1);
            return Err(invalid_table(message, "Close it or remove it."));
        }
        rows.push(record.iter().map(String::from).collect());
    }
    Ok(Grid { rows, title: String::new(), separator: Some(separator) })
}

/// The separator that splits the most rows, and splits them most evenly.
fn guess_separator(text: &str) -> u8 {
    let sample = &text[..text.floor_char_boundary(1 << 18)];
    let fit = |separator: &u8| {
        let mut reader = reader(sample, *separator);
        let widths = reader.records().take(ROWS_SAMPLED).flatten().map(|record| record.len());
        let split: Vec<usize> = widths.filter(|width| *width > 1).collect();
        split.len() + split.iter().map(|width| split.iter().filter(|other| *other == width).count()).max().unwrap_or(0)
    };
    SEPARATORS.into_iter().rev().max_by_key(fit).filter(|best| fit(best) > 0).unwrap_or(b',')
}

/// Cells as a spreadsheet puts them on the clipboard: tabs between cells, a line for each row.
pub fn clipboard_block(text: &str) -> Vec<Vec<String>> {
    if !text.contains('"') {
        // The CSV reader drops blank lines, which here are empty cells.
        return text.lines().map(|line| line.split('\t').map(clean).collect()).collect();
    }
    reader(text, b'\t').records().flatten().map(|record| record.iter().map(clean).collect()).collect()
}
