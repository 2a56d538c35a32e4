//! A decision from a table as people keep one: the grid, the tables in it, and then the kind that the best one holds.

pub mod address;
mod backlog;
mod blocks;
mod cells;
mod clean;
mod doubts;
mod frame;
mod fuzzy;
mod grades;
pub mod grid;
mod headings;
mod html;
pub mod labels;
mod legend;
mod listed;
pub mod markdown;
pub mod matrix;
mod names;
mod numbers;
mod payoffs;
mod prose;
mod raters;
mod readers;
mod remarks;
mod roles;
mod rules;
mod score;
mod scorecard;
mod sheet;
mod vocabulary;

use std::collections::BTreeSet;

use super::content::WeightedSum;
use super::{Hints, Source};
use crate::base::error::{Error, ErrorKind, Result, Rows};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::typed::DecimalMark;
use crate::import::own_sheet;
use grid::Grid;
use matrix::choice::{Attempt, Chooser};
use matrix::layout::Ranges;
use scorecard::card::Card;
use sheet::{Found, Given, Sheet};

/// How much of a grid comes with an error, for the caller to point at.
const ROWS_SHOWN: usize = 40;
const COLUMNS_SHOWN: usize = 20;
const LONGEST_SHOWN: usize = 200;
/// Enough to be over the limit of options, whatever stands above the table.
const LINES_PROBED: usize = limits::OPTIONS.most + 100;

pub fn read(text: &str, sums: &[WeightedSum], hints: &Hints) -> Found {
    let grid = match check_the_top(text, hints).and_then(|()| Grid::read(text)) {
        Ok(grid) => grid,
        Err(error) => return Found::refused(error),
    };
    let mut notes = Notes::default();
    let mark = hints.decimal_mark.or((grid.separator != Some(b';')).then_some(DecimalMark::Point));
    let own = if hints.layout.is_none() { own_sheet::read(&grid.rows, mark, &mut notes).transpose() } else { None };
    let grid = grid.cleaned();
    let Found { imported, standing } = match own {
        Some(own) => Found::sure(own, Source::Sheet, notes),
        None => readers::read(&grid, Given { text, sums, hints, card: &Card::default() }),
    };
    Found { imported: imported.map_err(|error| with_grid(error, &grid)), standing }
}

/// Refuses a very long table by its first lines, which spares trying each reading on all of it.
fn check_the_top(text: &str, hints: &Hints) -> Result<()> {
    let mut ends = text.match_indices('\n').map(|(at, _)| at);
    let (Some(end), Some(_)) = (ends.nth(LINES_PROBED), ends.nth(LINES_PROBED)) else { return Ok(()) };
    // A list of scores names each option several times, and may be much longer.
    let is_no_list = |top: Grid| {
        let mut names = BTreeSet::new();
        (0..top.rows.len()).filter_map(|row| top.filled(row).next()).all(|name| names.insert(name))
    };
    if hints.layout.is_some() || !Grid::read(&text[..end]).is_ok_and(is_no_list) {
        return Ok(());
    }
    read(&text[..end], &[], hints).imported.err().filter(|error| error.kind == ErrorKind::TooLarge).map_or(Ok(()), Err)
}

/// A sheet's cells, and the best reading of them as a matrix even if that cannot be imported.
pub fn survey(text: &str, sums: &[WeightedSum], hints: &Hints) -> Result<(Grid, Option<Ranges>)> {
    let grid = Grid::read(text)?.cleaned();
    let card = Card::default();
    let best = |hints: &Hints| {
        let sheet = Sheet::new(&grid, Given { text, sums, hints, card: &card });
        let Attempt { reading, table, .. } = sheet.attempts().ok()?.swap_remove(0);
        let guess = || Chooser::new(&sheet.cells, &[], sums, hints).best_guess(&table);
        reading.ok().map(|reading| reading.layout).or_else(|| hints.keep_doubtful.and_then(|_| guess()))
    };
    let found = || best(hints).or_else(|| best(&Hints { keep_doubtful: Some(true), ..hints.clone() }));
    let imported = || read(text, sums, hints).imported.ok()?.layout;
    let ranges = hints.layout.clone().or_else(imported).or_else(|| Some(found()?.ranges()));
    Ok((grid, ranges))
}

fn with_grid(error: Error, grid: &Grid) -> Error {
    if error.kind == ErrorKind::TooLarge {
        return error;
    }
    let width = grid.rows.iter().take(ROWS_SHOWN).map(Vec::len).max().unwrap_or(0).min(COLUMNS_SHOWN);
    let row = |row| (0..width).map(|column| grid.cell(row, column).chars().take(LONGEST_SHOWN).collect()).collect();
    Error { grid: Some(Box::new(Rows((0..grid.rows.len().min(ROWS_SHOWN)).map(row).collect()))), ..error }
}
