//! Finds the table in a sheet: the row of headings, the column of names, and the lines that they label.

use std::collections::BTreeMap;

use super::address::{At, column_letters};
use super::grid::Grid;
use super::headings::Headings;
use super::labels::{self, Role, is_number};
use super::names::{self, Column};
use crate::base::error::{Error, Result};
use crate::base::notes::Notes;
use crate::base::words::{capitalized, quoted};
use crate::import::{Hints, invalid_table};

/// A row or a column with its heading.
#[derive(Debug, Clone)]
pub struct Line {
    pub is_row: bool,
    pub index: usize,
    pub label: String,
    pub label_at: At,
    pub role: Role,
}

impl Line {
    /// "row 3" or "column B".
    pub fn place(&self) -> String {
        if self.is_row { format!("row {}", self.index + 1) } else { format!("column {}", column_letters(self.index)) }
    }

    /// `row 3 ("Total")`.
    pub fn described(&self) -> String {
        if self.label.is_empty() { self.place() } else { format!("{} ({})", self.place(), quoted(&self.label)) }
    }

    /// `lines` are in the table's order.
    pub fn is_among(&self, lines: &[Self]) -> bool {
        lines.binary_search_by_key(&self.index, |line| line.index).is_ok()
    }

    pub fn crossing(&self, other: &Self) -> At {
        if self.is_row { At::new(self.index, other.index) } else { At::new(other.index, self.index) }
    }

    /// The cell where two lines cross.
    pub fn cell<'a>(&self, other: &Self, grid: &'a Grid) -> &'a str {
        grid.text(self.crossing(other))
    }
}

pub struct Frame {
    pub title: String,
    /// Other text above the table.
    pub remarks: Vec<String>,
    /// The heading of the column of names.
    pub corner: String,
    pub rows: Vec<Line>,
    pub columns: Vec<Line>,
}

pub fn unnamed(line: &Line) -> Error {
    invalid_table(
        format!("{} has numbers but no heading.", capitalized(&line.place())),
        "Give it a heading or delete it. In CSV, a number with a comma in it, such as 1,200, needs quotes.",
    )
}

pub fn check_names(lines: &[Line]) -> Result<()> {
    let mut seen = BTreeMap::new();
    for line in lines {
        if line.label.is_empty() {
            return Err(unnamed(line));
        }
        if let Some(first) = seen.insert(&line.label, line) {
            let message = format!("{} heads both {} and {}.", quoted(&line.label), first.place(), line.place());
            let hint = "Rename or delete one of them. To average the lines of one option, point at them all.";
            return Err(invalid_table(message, hint));
        }
    }
    Ok(())
}

impl Frame {
    pub fn find(grid: &Grid, hints: &Hints, notes: &mut Notes) -> Result<Self> {
        let found = Headings::find(grid)?;
        let (body, mut headings) = (body(grid, &found, notes), found.labels);
        let legend = (1..headings.len())
            .find(|&column| headings[column - 1].is_empty() && labels::heads_a_legend(&headings[column]));
        if let Some(legend) =
            legend.filter(|&column| headings[..column].iter().filter(|heading| !heading.is_empty()).count() > 2)
        {
            notes.add(format!("Ignored the legend from column {} on.", column_letters(legend)));
            headings.truncate(legend);
        }
        let used = Column::all(grid, &headings, &body);
        let names = names::find(&used, hints)?;

        let line = |is_row, index, label: &str, label_at| Line {
            is_row,
            index,
            label: label.to_owned(),
            label_at,
            role: labels::role(label),
        };
        let column = |column: &Column| {
            let label = &headings[column.index];
            let own = found.rows.clone().rev().map(|row| At::new(row, column.index));
            let merged = At::new(*found.rows.start(), column.index.saturating_sub(1));
            let place = own.chain([merged]).find(|at| grid.text(*at) == label);
            let line = line(false, column.index, label, place.unwrap_or(At::new(found.start, column.index)));
            if line.index < names && (column.is_numbering() || labels::heads_numbering(&line.label)) {
                Line { role: Role::Index, ..line }
            } else if line.index > names && line.label.eq_ignore_ascii_case("no") {
                Line { role: Role::Data, ..line }
            } else {
                line
            }
        };
        let columns: Vec<Line> = used.iter().filter(|column| column.index != names).map(column).collect();
        // A label such as Total may stand left of the names, in a merged cell.
        let row = |&row: &usize| {
            let is_label = |&column: &usize| {
                !grid.cell(row, column).is_empty() && (column == names || !is_number(grid.cell(row, column)))
            };
            let label_at = At::new(row, (0..=names).rfind(is_label).unwrap_or(names));
            line(true, row, grid.text(label_at), label_at)
        };
        let mut rows: Vec<Line> = body.iter().map(row).collect();
        rows.iter_mut().filter(|row| row.label.eq_ignore_ascii_case("no")).for_each(|row| row.role = Role::Data);

        let mut above = (0..found.start).map(|row| grid.filled(row).collect::<Vec<_>>().join(" "));
        let title = above.find(|text| !text.is_empty()).unwrap_or_else(|| grid.title.clone());
        let remarks: Vec<String> = above.filter(|text| !text.is_empty()).collect();
        Ok(Self { title, remarks, corner: headings[names].clone(), rows, columns })
    }
}

/// Without repeats of the headings, and up to a second table such as "Weighted scores".
fn body(grid: &Grid, headings: &Headings, notes: &mut Notes) -> Vec<usize> {
    let is_repeat =
        |row: usize| headings.rows.clone().any(|heading_row| grid.rows.get(row) == grid.rows.get(heading_row));
    let after_corner =
        |row: usize| grid.rows.get(row)?.get(1..).filter(|cells| cells.iter().any(|cell| !cell.is_empty()));
    let repeats_after_corner = |row: usize| {
        after_corner(row).is_some()
            && headings.rows.clone().any(|heading_row| after_corner(heading_row) == after_corner(row))
    };
    let opens_working = |row: usize| {
        let is_titled = grid.filled(row).count() == 1 && repeats_after_corner(row + 1);
        row > *headings.rows.end()
            && grid.filled(row).next().is_some_and(labels::heads_working)
            && (is_titled || repeats_after_corner(row))
    };
    let second = (headings.start..grid.rows.len()).find(|&row| opens_working(row));
    notes.extend(second.map(|row| format!("Ignored the second table, from row {} on.", row + 1)));
    (headings.start..second.unwrap_or(grid.rows.len()))
        .filter(|&row| !is_repeat(row) && grid.filled(row).next().is_some())
        .collect()
}
