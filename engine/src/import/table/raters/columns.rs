//! The headings of a table that has a Rater column.

use crate::import::table::address::{Area, At};
use crate::import::table::cells::Cells;
use crate::import::table::labels::{self, Role};
use crate::import::table::scorecard::lines::Subject;

/// Titles may stand above the headings.
const ROWS_SEARCHED: usize = 12;

pub struct Columns<'a> {
    pub cells: &'a Cells<'a>,
    pub table: &'a Area,
    /// The row of the headings.
    pub top: usize,
    pub rater: usize,
    pub criterion: Option<usize>,
}

impl<'a> Columns<'a> {
    pub fn find(cells: &'a Cells, table: &'a Area) -> Option<Self> {
        let top =
            Area { rows: table.rows.start..table.rows.end.min(table.rows.start + ROWS_SEARCHED), ..table.clone() };
        let is_heading = |at: &At| {
            cells.is_words(*at) && labels::heads_raters(cells.text(*at)) && cells.grid.filled(at.row).nth(2).is_some()
        };
        let At { row, column } = top.cells().find(is_heading)?;
        let columns = Self { cells, table, top: row, rater: column, criterion: None };
        Some(Self {
            criterion: columns.headed(labels::heads_criteria).filter(|_| columns.is_by_criterion()),
            ..columns
        })
    }

    /// A column of features that are rated for their effort names options.
    fn is_by_criterion(&self) -> bool {
        let corner = self.headed(labels::heads_criteria).map_or("", |column| self.heading(column));
        !labels::is_backlog(corner, self.all().map(|column| self.heading(column)))
    }

    pub fn all(&self) -> impl Iterator<Item = usize> + Clone {
        self.table.columns.clone().filter(|column| *column != self.rater)
    }

    pub fn heading(&self, column: usize) -> &'a str {
        self.text(self.top, column)
    }

    pub fn text(&self, row: usize, column: usize) -> &'a str {
        self.cells.grid.cell(row, column)
    }

    pub fn headed(&self, is_it: impl Fn(&str) -> bool) -> Option<usize> {
        self.all().find(|&column| is_it(self.heading(column)))
    }

    /// Without repeats of the headings.
    pub fn rows(&self) -> impl Iterator<Item = usize> + Clone {
        (self.top + 1..self.table.rows.end).filter(|&row| self.text(row, self.rater) != self.heading(self.rater))
    }

    /// Whether a heading names a thing, and no setting or result.
    pub fn is_a_name(&self, label: &str) -> bool {
        let is_a_setting =
            labels::weighs_categories(label) || Subject::headed(label).is_some_and(Subject::is_a_setting);
        self.cells.role(label) == Role::Data && !is_a_setting
    }

    /// The column headed Option, or else the first other one of words.
    pub fn option(&self) -> Option<usize> {
        let has_words = |&column: &usize| {
            let mut places = self.rows().map(|row| At::new(row, column));
            let first = places.find(|at| !self.cells.text(*at).is_empty());
            Some(column) != self.criterion
                && !is_a_stamp(self.heading(column))
                && self.is_a_name(self.heading(column))
                && first.is_some_and(|at| self.cells.is_words(at))
        };
        self.headed(labels::heads_options).or_else(|| self.all().find(has_words))
    }
}

/// What a form adds to each answer.
pub fn is_a_stamp(heading: &str) -> bool {
    labels::is_among(&labels::words(heading), "timestamp|date|time|submitted at|email|email address")
}

/// The names in a column, where a blank repeats the one above as a merged cell does.
#[derive(Default)]
pub struct Carried<'a>(&'a str);

impl<'a> Carried<'a> {
    pub fn next(&mut self, cell: &'a str) -> &'a str {
        if !cell.is_empty() {
            self.0 = cell;
        }
        self.0
    }
}
