//! A decision from a table as people keep one: the grid, the tables in it, and then the kind that the best one holds.

pub mod address;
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
mod remarks;
mod roles;
mod rules;
mod score;
mod vocabulary;

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::content::WeightedSum;
use super::{Hints, Imported, Source, invalid_table};
use crate::base::error::{Error, ErrorKind, Result, Rows};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::typed::DecimalMark;
use crate::document::{Document, Kind};
use crate::import::own_sheet;
use address::{Area, At};
use cells::Cells;
use grades::Scale;
use grid::Grid;
use listed::Turned;
use matrix::choice::{Attempt, Chooser};
use matrix::layout::Ranges;
use matrix::reading::Standing;

/// How much of a grid comes with an error, for the caller to point at.
const ROWS_SHOWN: usize = 40;
const COLUMNS_SHOWN: usize = 20;
const LONGEST_SHOWN: usize = 200;
/// A sheet with grades is read once for each scale, which only a small one affords.
const MOST_CELLS_GRADED: usize = 5_000;
/// In a table with no weights, fewer grades than this may as well be remarks.
const FEWEST_GRADES: usize = 3;
/// Enough to be over the limit of options, whatever stands above the table.
const LINES_PROBED: usize = limits::OPTIONS.most + 100;

/// What a sheet came to, and how surely it holds a decision at all.
pub struct Found {
    pub imported: Result<Imported>,
    pub standing: Standing,
}

pub fn read(text: &str, sums: &[WeightedSum], hints: &Hints) -> Found {
    let grid = match check_the_top(text, hints).and_then(|()| Grid::read(text)) {
        Ok(grid) => grid,
        Err(error) => return Found { imported: Err(error), standing: Standing::Plain },
    };
    let mut notes = Notes::default();
    let mark = hints.decimal_mark.or((grid.separator != Some(b';')).then_some(DecimalMark::Point));
    let own = if hints.layout.is_none() { own_sheet::read(&grid.rows, mark, &mut notes).transpose() } else { None };
    let grid = grid.cleaned();
    let Found { imported, standing } = match own {
        Some(own) => Found::sure(own, Source::Sheet, notes),
        None => {
            let plain = Sheet::new(&grid, sums, hints, None).read();
            let plain = plain.unwrap_or_else(|error| Found { imported: Err(error), standing: Standing::Plain });
            with_grades(&grid, text, sums, hints, &plain).unwrap_or(plain)
        }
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

/// The matrix that a sheet holds once its grades in words have numbers, if that is more than its `plain` figures give.
fn with_grades(grid: &Grid, text: &str, sums: &[WeightedSum], hints: &Hints, plain: &Found) -> Option<Found> {
    if hints.keep_doubtful == Some(false) || grid.whole().size() > MOST_CELLS_GRADED {
        return None;
    }
    let on_scale = |scale: Scale| {
        let least = match &plain.imported {
            _ if hints.layout.is_some() => Standing::Unlikely,
            Err(_) => plain.standing.clamp(Standing::Plain, Standing::Weighted),
            Ok(_) if plain.standing == Standing::Unlikely => Standing::Plain,
            // Ticks have numbers without a legend too, but not the author's.
            Ok(_) if matches!(scale, Scale::Marks(_)) => plain.standing,
            Ok(_) if plain.standing < Standing::Weighted => Standing::Weighted,
            Ok(_) => return None,
        };
        let rest = if let Scale::Marks(marks) = &scale { Some(legend::left_out(grid, marks)) } else { None };
        let sheet = Sheet::new(rest.as_ref().unwrap_or(grid), sums, hints, Some(scale));
        let found = sheet.read().ok().filter(|found| found.standing >= least)?;
        let reading =
            matrix::pointed(&sheet.cells, &sheet.tables, found.imported.as_ref().ok()?.layout.as_ref()?).ok()?;
        let fewest = if reading.is_weighted() || hints.layout.is_some() { 1 } else { FEWEST_GRADES };
        let has_grades = matrix::worded::graded_cells(&sheet.cells, &reading.layout).count() >= fewest;
        has_grades.then(|| (reading.confirmed(), found))
    };
    let readings = Scale::all_for(grid, text).into_iter().filter_map(on_scale);
    readings.rev().max_by_key(|(confirmed, _)| *confirmed).map(|(_, found)| found)
}

/// A sheet's cells, and the best reading of them as a matrix even if that cannot be imported.
pub fn survey(text: &str, sums: &[WeightedSum], hints: &Hints) -> Result<(Grid, Option<Ranges>)> {
    let grid = Grid::read(text)?.cleaned();
    let best = |hints: &Hints| {
        let sheet = Sheet::new(&grid, sums, hints, None);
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

impl Found {
    fn sure(document: Result<Document>, source: Source, notes: Notes) -> Self {
        let standing = match source {
            _ if document.is_err() => Standing::Plain,
            // Many a list of facts can be read as rules.
            Source::RuleTable => Standing::Announced,
            _ => Standing::Weighted,
        };
        Self { imported: document.map(|document| Imported { document, notes, source, layout: None }), standing }
    }
}

struct Sheet<'a> {
    cells: Cells<'a>,
    tables: Vec<Area>,
    sums: &'a [WeightedSum],
    hints: &'a Hints,
}

impl<'a> Sheet<'a> {
    fn new(grid: &'a Grid, sums: &'a [WeightedSum], hints: &'a Hints, scale: Option<Scale>) -> Self {
        let cells = Cells::read(grid, hints.decimal_mark, scale);
        Self { tables: blocks::find(&cells), cells, sums, hints }
    }

    /// The one table that the hints name.
    fn named(&self) -> Result<Option<&Area>> {
        let Some(number) = self.hints.table else { return Ok(None) };
        let missing = || {
            let hint = format!("Tables count from 1, and the last one here is {}.", self.tables.len());
            invalid_table(format!("There is no table {number}."), hint).at("/table")
        };
        self.tables.get(number - 1).map(Some).ok_or_else(missing)
    }

    /// Each table as a matrix, the best first. Never empty.
    fn attempts(&self) -> Result<Vec<Attempt>> {
        let mut chooser = Chooser::new(&self.cells, &self.tables, self.sums, self.hints);
        Ok(self.named()?.map(|table| vec![chooser.attempt(table)]).unwrap_or_else(|| chooser.among(&self.tables)))
    }

    fn read(&self) -> Result<Found> {
        let (cells, hints) = (&self.cells, self.hints);
        if let Some(ranges) = &hints.layout {
            let reading = matrix::pointed(cells, &self.tables, ranges)?;
            let imported = matrix::import(cells, &reading, &[], hints, Notes::default());
            return Ok(Found { imported, standing: reading.standing(cells) });
        }
        let may_be_a_matrix = hints.kind.is_none_or(|kind| kind == Kind::Matrix);
        let attempts = if may_be_a_matrix { self.attempts()? } else { Vec::new() };
        let likely = attempts.first().filter(|best| best.standing >= Standing::Announced);
        // Rules and payoffs have blank lines of their own, so only Markdown's tables are surely apart.
        let whole = cells.grid.whole();
        let otherwise = if cells.grid.separator.is_none() { &self.tables[0] } else { &whole };
        let table = self.named()?.or(likely.map(|best| &best.table)).unwrap_or(otherwise);
        let is_confirmed = likely.is_some_and(|best| best.standing == Standing::Confirmed);
        if let Some(found) = self.as_another_kind(table, is_confirmed)? {
            return Ok(found);
        }

        let (best, others) = attempts.split_first().ok_or_else(|| Error::internal("a table is of no kind"))?;
        let imported = best
            .reading
            .as_ref()
            .map_err(Error::clone)
            .and_then(|reading| matrix::import(cells, reading, others, hints, self.notes_on(&best.table)));
        Ok(Found { imported: imported.map_err(|error| self.placed(error, &best.table)), standing: best.standing })
    }

    /// As rules, payoffs or a list of scores, if it is one of those.
    fn as_another_kind(&self, table: &Area, is_a_matrix: bool) -> Result<Option<Found>> {
        let (hints, mut notes, whole) = (self.hints, self.notes_on(table), self.cells.grid);
        let grid = if *table == whole.whole() { Cow::Borrowed(whole) } else { Cow::Owned(whole.keeping(table)) };
        let mut rule_notes = notes.clone();
        let list = listed::as_table(&grid, &mut notes);
        let is_listed = hints.kind.is_none() && matches!(&list, Ok(Some(list)) if list.is_a_weighted_matrix);
        if !is_a_matrix
            && !is_listed
            && let Some(grid) = rules::find(&grid, hints, &mut rule_notes)
        {
            return Ok(Some(Found::sure(rules::read(&grid, hints, &mut rule_notes), Source::RuleTable, rule_notes)));
        }
        let list = list?;
        let grid = list.as_ref().map_or(&*grid, |list| &list.grid);
        if hints.kind.map_or_else(|| payoffs::is_one(grid, hints), |kind| Ok(kind == Kind::Payoffs))? {
            let (document, orientation) = payoffs::read(grid, hints, &mut notes)?;
            return Ok(Some(Found::sure(Ok(document), Source::PayoffTable(orientation), notes)));
        }
        list.map(|list| self.as_a_list(&list, notes)).transpose()
    }

    fn as_a_list(&self, Turned { grid, sources, .. }: &Turned, notes: Notes) -> Result<Found> {
        let cells = Cells::read(grid, self.hints.decimal_mark, None);
        let Attempt { reading, standing, .. } = Chooser::new(&cells, &[], &[], self.hints).attempt(&grid.whole());
        let reading = reading?;
        let imported = matrix::import(&cells, &reading, &[], self.hints, notes)?;
        // A score that the list lacks is the empty cell under it.
        let empty = At::new(self.cells.grid.rows.len(), 0);
        let layout = reading.layout.traced(|at| sources.get(&at).copied().unwrap_or(empty)).ranges();
        Ok(Found { imported: Ok(Imported { layout: Some(layout), ..imported }), standing })
    }

    /// The numbers of the tables that make up an area.
    fn numbers_of(&self, area: &Area) -> String {
        let is_in = |table: &Area| area.contains(At::new(table.rows.start, table.columns.start));
        let mut numbers = (1..).zip(&self.tables).filter(|(_, table)| is_in(table)).map(|(number, _)| number);
        match (numbers.next().unwrap_or(1), numbers.last()) {
            (only, None) => format!("table {only}"),
            (first, Some(last)) => format!("tables {first} to {last}"),
        }
    }

    fn notes_on(&self, table: &Area) -> Notes {
        let mut notes = Notes::default();
        if self.tables.len() > 1 && *table != self.cells.grid.whole() {
            notes.add(format!("Read {} of {}, at {table}.", self.numbers_of(table), self.tables.len()));
        }
        notes
    }

    fn placed(&self, mut error: Error, table: &Area) -> Error {
        if self.tables.len() > 1 {
            error.hint += &format!(" This is {} of {}, at {table}.", self.numbers_of(table), self.tables.len());
        }
        error
    }
}
