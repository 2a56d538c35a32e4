//! Finds the tables in a sheet or a text.

use std::ops::Range;

use super::address::{Area, At};
use super::cells::Cells;
use super::labels::{self, Role};

/// Tables beside tables under tables, and no deeper.
const MOST_CUTS: usize = 3;
/// From a table's first heading to its first figure.
const MOST_HEADING_ROWS: usize = 5;

/// In reading order, each with the caption above it. Never empty.
pub fn find(cells: &Cells) -> Vec<Area> {
    let whole = cells.grid.whole();
    if cells.grid.separator.is_none() {
        let mut next = 0;
        let tables = cells.grid.rows.split_inclusive(Vec::is_empty).map(|rows| {
            next += rows.len();
            Area { rows: next - rows.len()..next, columns: 0..rows.iter().map(Vec::len).max().unwrap_or(0) }
        });
        return tables.collect();
    }
    let mut tables = vec![whole];
    for _ in 0..MOST_CUTS {
        let count = tables.len();
        tables =
            tables.iter().flat_map(|area| side_by_side(cells, area)).flat_map(|area| stacked(cells, &area)).collect();
        if tables.len() == count {
            break;
        }
    }
    tables.sort_by_key(|area| (area.rows.start, area.columns.start));
    tables
}

/// How many cells of a line hold words, and how many figures.
#[derive(Clone, Copy, Default)]
struct Tally {
    words: usize,
    figures: usize,
}

impl Tally {
    fn of(cells: &Cells, line: impl Iterator<Item = At>) -> Self {
        let mut tally = Self::default();
        for at in line.filter(|at| !cells.text(*at).is_empty()) {
            *(if cells.is_figure(at) { &mut tally.figures } else { &mut tally.words }) += 1;
        }
        tally
    }

    fn filled(self) -> usize {
        self.words + self.figures
    }
}

fn cut(lines: &Range<usize>, starts: Vec<usize>) -> Vec<Range<usize>> {
    let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([lines.len()]).collect();
    bounds.windows(2).map(|pair| lines.start + pair[0]..lines.start + pair[1]).collect()
}

/// After a blank column, a column of names with figures beside it begins another table.
fn side_by_side(cells: &Cells, area: &Area) -> Vec<Area> {
    let tally = |column| Tally::of(cells, area.rows.clone().map(|row| At::new(row, column)));
    let tallies: Vec<Tally> = area.columns.clone().map(tally).collect();
    // Names that are numbers show by having the same heading as the first ones.
    let heading = |at: usize| {
        let column = area.rows.clone().map(|row| At::new(row, area.columns.start + at));
        column.into_iter().find(|cell| cells.is_words(*cell)).map(|cell| cells.text(cell))
    };
    let first_heading = (0..tallies.len()).find_map(heading);
    let (mut starts, mut figures) = (Vec::new(), 0);
    for (at, column) in tallies.iter().enumerate() {
        let has_figures_beside = tallies[at..].iter().take(4).map(|next| next.figures).sum::<usize>() > 1;
        let has_names = || column.words > column.figures.max(1) || (column.words > 0 && heading(at) == first_heading);
        let opens_a_table = || has_names() || opens_weights(cells, area, area.columns.start + at);
        if figures > 1 && tallies[at - 1].filled() == 0 && has_figures_beside && opens_a_table() {
            starts.push(at);
            figures = 0;
        }
        figures += column.figures;
    }
    cut(&area.columns, starts).into_iter().map(|columns| Area { rows: area.rows.clone(), columns }).collect()
}

/// Whether a column begins with a word such as Weights, in a small table that names the criteria again.
fn opens_weights(cells: &Cells, area: &Area, column: usize) -> bool {
    let Some(row) = area.rows.clone().find(|&row| !cells.grid.cell(row, column).is_empty()) else { return false };
    let repeats_a_heading = |at: At| {
        cells.is_words(at) && (area.columns.start..column).any(|left| cells.grid.cell(at.row, left) == cells.text(at))
    };
    let has_names_under = || (column..column + 2).all(|across| repeats_a_heading(At::new(row + 1, across)));
    let has_names_above =
        || row > 0 && (column + 1..column + 3).all(|across| repeats_a_heading(At::new(row - 1, across)));
    cells.role(cells.grid.cell(row, column)) == Role::Weight && (has_names_under() || has_names_above())
}

/// After a blank row or a caption, a row of headings with figures under it begins another table.
fn stacked(cells: &Cells, area: &Area) -> Vec<Area> {
    let row = |at: usize| area.columns.clone().map(move |column| At::new(area.rows.start + at, column));
    let tallies: Vec<Tally> = (0..area.rows.len()).map(|at| Tally::of(cells, row(at))).collect();
    let texts = |at: usize| row(at).map(|cell| cells.text(cell)).filter(|text| !text.is_empty());
    let first_role = |at: usize| texts(at).next().map_or(Role::Data, labels::role);
    let is_heading = |at: usize| {
        let is_rated = texts(at).skip(1).all(|text| labels::is_grade(text) || labels::is_placeholder(text));
        !is_rated && !matches!(first_role(at), Role::Direction | Role::Unit)
    };
    let (mut starts, mut rows_of_figures) = (Vec::new(), 0);
    for (at, Tally { words, figures }) in tallies.iter().enumerate() {
        let has_figures_under = tallies[at..].iter().take(MOST_HEADING_ROWS + 1).any(|next| next.figures > 0);
        if rows_of_figures < 2 || *words < 2 || *figures > 0 || !has_figures_under {
            rows_of_figures += usize::from(*figures > 0);
            continue;
        }
        // Its weights may stand above its headings.
        let top = if first_role(at - 1) == Role::Weight { at - 1 } else { at };
        if tallies[top - 1].filled() < 2 && is_heading(at) {
            let is_caption = |&above: &usize| tallies[above].words == 1 && tallies[above].figures == 0;
            let above = (top.saturating_sub(2)..top).rfind(|&above| tallies[above].filled() > 0);
            starts.push(above.filter(is_caption).unwrap_or(top));
            rows_of_figures = 0;
        }
    }
    cut(&area.rows, starts).into_iter().map(|rows| Area { rows, columns: area.columns.clone() }).collect()
}

/// A table's first row of several cells, which holds its headings.
pub fn heading_row(cells: &Cells, area: &Area) -> Option<usize> {
    area.rows.clone().find(|&row| texts(cells, area, row).filter(|text| !text.is_empty()).count() > 1)
}

pub fn texts<'a>(cells: &Cells<'a>, area: &Area, row: usize) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
    let grid = cells.grid;
    area.columns.clone().map(move |column| grid.cell(row, column))
}

/// Whether two tables have the same headings, apart from the one over their names.
pub fn are_headed_alike(cells: &Cells, a: &Area, b: &Area) -> bool {
    let headings = |area: &Area| {
        let row = heading_row(cells, area)?;
        Some(texts(cells, area, row).skip(1).filter(|text| !text.is_empty()).collect::<Vec<_>>())
    };
    a.columns == b.columns && headings(a).is_some_and(|own| Some(own) == headings(b))
}

/// The first words of each row under the headings.
pub fn row_names<'a>(cells: &Cells<'a>, area: &Area) -> Vec<&'a str> {
    let body = heading_row(cells, area).map_or(area.rows.end, |row| row + 1)..area.rows.end;
    let name = |row| area.columns.clone().map(|column| At::new(row, column)).find(|at| cells.is_words(*at));
    body.filter_map(name).map(|at| cells.text(at)).collect()
}

/// The same with sections of one table put together: alike in their headings, with other rows, and no total between.
pub fn joined(cells: &Cells, tables: &[Area]) -> Vec<Area> {
    let continues = |upper: &Area, lower: &Area| {
        let (above, below) = (row_names(cells, upper), row_names(cells, lower));
        let is_new = |name: &&str| labels::role(name) != Role::Data || !above.contains(name);
        are_headed_alike(cells, upper, lower)
            && !above.iter().any(|name| labels::is_total(name))
            && below.iter().take(3).all(is_new)
            && (below.is_empty() || !below.iter().all(|name| labels::is_yardstick(name)))
    };
    let span = |sections: &[Area]| Area {
        rows: sections[0].rows.start..sections[sections.len() - 1].rows.end,
        columns: sections[0].columns.clone(),
    };
    tables.chunk_by(continues).map(span).collect()
}
