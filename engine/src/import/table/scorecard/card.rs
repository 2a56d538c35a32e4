//! Takes off a grid all that a plain table does not have, and keeps it.

use std::collections::{BTreeMap, BTreeSet};

use super::lines::{self, Extra, Subject};
use crate::import::table::address::{Area, At};
use crate::import::table::cells::Cells;
use crate::import::table::grid::Grid;
use crate::import::table::labels::{self, Role};
use crate::import::table::score::Score;
use crate::kinds::matrix::notation;

/// Stands where a cell has no figure to give.
pub const ANY_FIGURE: &str = "1";

#[derive(Debug, Clone, Default)]
pub struct Card {
    pub lines: Vec<Extra>,
    /// What was typed in each cell that now has a stand-in.
    typed: BTreeMap<At, String>,
    /// Whether each line of scores is one rater's, for whom `?` is no rating.
    pub is_of_raters: bool,
}

impl Card {
    /// For a grid that nothing has been taken off yet.
    pub fn of_raters() -> Self {
        Self { is_of_raters: true, ..Self::default() }
    }

    /// With the grid that is left, in which every cell keeps its address.
    pub fn peel(cells: &Cells, tables: &[Area], lines: Vec<Extra>, is_of_raters: bool) -> (Self, Grid) {
        let mut stand_ins = BTreeMap::new();
        for line in &lines {
            match line.subject {
                Subject::Scale => stand_ins.extend(for_levels(cells, line)),
                Subject::Formula => stand_ins.extend(for_formulas(cells, line)),
                _ => {}
            }
        }
        for table in tables {
            let more = for_figures(cells, table, &stand_ins, is_of_raters);
            stand_ins.extend(more);
        }
        let mut grid = cells.grid.clone();
        let typed = stand_ins.keys().map(|at| (*at, cells.text(*at).to_owned())).collect();
        stand_ins.into_iter().for_each(|(at, text)| grid.put(at, text));
        for line in &lines {
            let (view, own) = (line.view(cells), line.view(cells).place_of(line.heading));
            // A column with no heading either would cut the table in two.
            let rows = own.row + usize::from(!line.is_row)..view.area(&line.table).rows.end;
            let is_taken = |row: &usize| *row == own.row || view.text(*row, own.column) != cells.text(line.heading);
            rows.filter(is_taken).for_each(|row| grid.put(view.at(row, own.column), String::new()));
        }
        (Self { lines, typed, is_of_raters }, grid)
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.typed.is_empty()
    }

    /// `None` unless the cell has a stand-in.
    pub fn typed(&self, at: At) -> Option<&str> {
        self.typed.get(&at).map(String::as_str)
    }

    /// What a line says of the criterion or the option that has this score, and where.
    pub fn said(&self, subject: Subject, score: At) -> Option<(At, &str)> {
        self.lines.iter().filter(|line| line.subject == subject).find_map(|line| line.beside(score))
    }
}

/// Whether any cell may be more than a figure. Most sheets have none, and are spared a copy.
pub fn may_have_cells(grid: &Grid) -> bool {
    grid.rows.iter().flatten().any(|cell| cell == "?" || notation::cell_from_text(cell, &[]).is_some())
}

/// A figure of a range, or the one before a note.
pub fn figure_in(text: &str) -> Option<String> {
    let cell = notation::cell_from_text(text, &[])?;
    let figure = cell["high"].as_str().or(cell["value"].as_str())?;
    (labels::is_number(figure) || Score::read(figure).is_some()).then(|| figure.to_owned())
}

/// `known` are the stand-ins that were found so far.
fn for_figures(cells: &Cells, table: &Area, known: &BTreeMap<At, String>, is_of_raters: bool) -> Vec<(At, String)> {
    let (mut found, mut unknown) = (Vec::new(), Vec::new());
    let (mut rows, mut columns) = (BTreeSet::new(), BTreeSet::new());
    let (mut scored_rows, mut scored_columns) = (BTreeSet::new(), BTreeSet::new());
    let figured: BTreeSet<usize> = table.cells().filter(|at| cells.is_figure(*at)).map(|at| at.column).collect();
    for at in table.cells().filter(|at| !cells.text(*at).is_empty()) {
        // The first cell of a line is its name, which may be 9 to 5.
        let is_a_name = (rows.insert(at.row) && !figured.contains(&at.column)) | columns.insert(at.column);
        let figure = figure_in(cells.text(at)).filter(|_| !is_a_name);
        if figure.is_some() || cells.is_figure(at) || known.contains_key(&at) {
            scored_rows.insert(at.row);
            scored_columns.insert(at.column);
        }
        found.extend(figure.map(|figure| (at, figure)));
        unknown.extend(Some(at).filter(|_| !is_a_name && lines::is_unknown(cells.text(at))));
    }
    // Among owners or remarks, a question mark is no score.
    unknown.retain(|at| is_of_raters || (scored_rows.contains(&at.row) && scored_columns.contains(&at.column)));
    found.extend(unknown.into_iter().map(|at| (at, ANY_FIGURE.into())));
    found
}

fn for_levels(cells: &Cells, line: &Extra) -> Vec<(At, String)> {
    let (view, neighbours) = (line.view(cells), line.neighbours(cells));
    let mut found = Vec::new();
    for (&row, text) in &line.cells {
        let Some(scale) = notation::scale_from_text(text) else { continue };
        let levels = notation::levels_of(&scale);
        let is_a_score = |at: &At| lines::is_unknown(cells.text(*at)) || lines::is_in_levels(cells.text(*at), &levels);
        let places = neighbours.iter().map(|&column| view.at(row, column));
        found.extend(places.filter(is_a_score).map(|at| (at, ANY_FIGURE.into())));
    }
    found
}

/// A criterion with a formula may have no scores, or a name such as Total, and must pass for a plain one.
fn for_formulas(cells: &Cells, line: &Extra) -> Vec<(At, String)> {
    let view = line.view(cells);
    let (area, top) = (view.area(&line.table), view.place_of(line.heading).row);
    let mut scored = line.neighbours(cells);
    scored.retain(|&column| (top + 1..area.rows.end).any(|row| view.cells.is_figure(view.at(row, column))));
    let mut found = Vec::new();
    for &row in line.cells.keys() {
        let blanks = scored.iter().map(|&column| view.at(row, column)).filter(|at| cells.value(*at).is_none());
        found.extend(blanks.map(|at| (at, ANY_FIGURE.into())));
        let is_a_total =
            |at: &At| labels::role(cells.text(*at)) == Role::Derived || labels::is_backlog_score(cells.text(*at));
        let name = area.columns.clone().map(|column| view.at(row, column)).find(is_a_total);
        found.extend(name.map(|at| (at, format!("Worked out in {at}"))));
    }
    found
}
