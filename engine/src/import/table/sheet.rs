//! A sheet of plain figures or grades: the tables in it, and the kind that the best one holds.

use std::borrow::Cow;

use super::address::{Area, At};
use super::cells::Cells;
use super::grades::Scale;
use super::grid::Grid;
use super::listed::{self, Turned};
use super::matrix::choice::{Attempt, Chooser};
use super::matrix::reading::Standing;
use super::scorecard::card::Card;
use super::{blocks, legend, matrix, payoffs, rules};
use crate::base::error::{Error, Result};
use crate::base::notes::Notes;
use crate::document::{Document, Kind};
use crate::import::content::WeightedSum;
use crate::import::{Hints, Imported, Source, invalid_table};

/// A sheet with grades is read once for each scale, which only a small one affords.
const MOST_CELLS_GRADED: usize = 5_000;
/// In a table with no weights, fewer grades than this may as well be remarks.
const FEWEST_GRADES: usize = 3;

/// What a sheet came to, and how surely it holds a decision at all.
pub struct Found {
    pub imported: Result<Imported>,
    pub standing: Standing,
}

impl Found {
    pub fn refused(error: Error) -> Self {
        Self { imported: Err(error), standing: Standing::Plain }
    }

    pub fn sure(document: Result<Document>, source: Source, notes: Notes) -> Self {
        let standing = match source {
            _ if document.is_err() => Standing::Plain,
            // Many a list of facts can be read as rules.
            Source::RuleTable => Standing::Announced,
            _ => Standing::Weighted,
        };
        Self { imported: document.map(|document| Imported { document, notes, source, layout: None }), standing }
    }
}

/// What comes with a grid.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    /// It has the sentences that the grid lacks.
    pub text: &'a str,
    pub sums: &'a [WeightedSum],
    pub hints: &'a Hints,
    /// What was taken off the grid.
    pub card: &'a Card,
}

pub struct Sheet<'a> {
    pub cells: Cells<'a>,
    pub tables: Vec<Area>,
    pub given: Given<'a>,
}

impl<'a> Sheet<'a> {
    pub fn new(grid: &'a Grid, given: Given<'a>) -> Self {
        Self::graded(grid, given, None)
    }

    fn graded(grid: &'a Grid, given: Given<'a>, scale: Option<Scale>) -> Self {
        let cells = Cells::read(grid, given.hints.decimal_mark, scale);
        Self { tables: blocks::find(&cells), cells, given }
    }

    pub fn read(&self) -> Found {
        let plain = self.as_it_stands().unwrap_or_else(Found::refused);
        self.with_grades(&plain).unwrap_or(plain)
    }

    /// The matrix that a sheet holds once its grades in words have numbers, if that is more than its `plain` figures give.
    fn with_grades(&self, plain: &Found) -> Option<Found> {
        let (grid, Given { text, hints, .. }) = (self.cells.grid, self.given);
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
            let sheet = Sheet::graded(rest.as_ref().unwrap_or(grid), self.given, Some(scale));
            let found = sheet.as_it_stands().ok().filter(|found| found.standing >= least)?;
            let reading =
                matrix::pointed(&sheet.cells, &sheet.tables, found.imported.as_ref().ok()?.layout.as_ref()?).ok()?;
            let fewest = if reading.is_weighted() || hints.layout.is_some() { 1 } else { FEWEST_GRADES };
            let has_grades = matrix::worded::graded_cells(&sheet.cells, &reading.layout).count() >= fewest;
            has_grades.then(|| (reading.confirmed(), found))
        };
        let readings = Scale::all_for(grid, text).into_iter().filter_map(on_scale);
        readings.rev().max_by_key(|(confirmed, _)| *confirmed).map(|(_, found)| found)
    }

    /// The one table that the hints name.
    pub fn named(&self) -> Result<Option<&Area>> {
        let Some(number) = self.given.hints.table else { return Ok(None) };
        let missing = || {
            let hint = format!("Tables count from 1, and the last one here is {}.", self.tables.len());
            invalid_table(format!("There is no table {number}."), hint).at("/table")
        };
        self.tables.get(number - 1).map(Some).ok_or_else(missing)
    }

    /// Each table as a matrix, the best first. Never empty.
    pub fn attempts(&self) -> Result<Vec<Attempt>> {
        let mut chooser = Chooser::new(&self.cells, &self.tables, self.given.sums, self.given.hints);
        Ok(self.named()?.map(|table| vec![chooser.attempt(table)]).unwrap_or_else(|| chooser.among(&self.tables)))
    }

    fn as_it_stands(&self) -> Result<Found> {
        let (cells, hints) = (&self.cells, self.given.hints);
        if let Some(ranges) = &hints.layout {
            let reading = matrix::pointed(cells, &self.tables, ranges)?;
            let imported = matrix::import(cells, &reading, self.given.card, &[], hints, Notes::default());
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
        // Stand-ins are for a matrix alone.
        if self.given.card.is_empty()
            && let Some(found) = self.as_another_kind(table, is_confirmed)?
        {
            return Ok(found);
        }

        let (best, others) = attempts.split_first().ok_or_else(|| Error::internal("a table is of no kind"))?;
        let imported = best.reading.as_ref().map_err(Error::clone).and_then(|reading| {
            matrix::import(cells, reading, self.given.card, others, hints, self.notes_on(&best.table))
        });
        Ok(Found { imported: imported.map_err(|error| self.placed(error, &best.table)), standing: best.standing })
    }

    /// As rules, payoffs or a list of scores, if it is one of those.
    fn as_another_kind(&self, table: &Area, is_a_matrix: bool) -> Result<Option<Found>> {
        let (hints, mut notes, whole) = (self.given.hints, self.notes_on(table), self.cells.grid);
        let grid = if *table == whole.whole() { Cow::Borrowed(whole) } else { Cow::Owned(whole.keeping(table)) };
        let mut rule_notes = notes.clone();
        let list = listed::as_table(&grid, false, &mut notes);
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
        let cells = Cells::read(grid, self.given.hints.decimal_mark, None);
        let Attempt { reading, standing, .. } = Chooser::new(&cells, &[], &[], self.given.hints).attempt(&grid.whole());
        let reading = reading?;
        let imported = matrix::import(&cells, &reading, self.given.card, &[], self.given.hints, notes)?;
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

    pub fn notes_on(&self, table: &Area) -> Notes {
        let mut notes = Notes::default();
        if self.tables.len() > 1 && *table != self.cells.grid.whole() {
            notes.add(format!("Read {} of {}, at {table}.", self.numbers_of(table), self.tables.len()));
        }
        notes
    }

    pub fn placed(&self, mut error: Error, table: &Area) -> Error {
        if self.tables.len() > 1 {
            error.hint += &format!(" This is {} of {}, at {table}.", self.numbers_of(table), self.tables.len());
        }
        error
    }
}
