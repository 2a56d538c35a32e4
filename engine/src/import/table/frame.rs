//! Finds the table in a sheet: the row of headings, the column of names, and the lines that they label.

use super::grid::{Grid, column_letters};
use super::labels::{self, Role};
use crate::error::Result;
use crate::import::invalid_table;
use crate::notes::Notes;
use crate::number::typed::Typed;
use crate::words::{counted, quoted};

/// A row or a column with its heading.
#[derive(Debug, Clone)]
pub struct Line {
    pub is_row: bool,
    pub index: usize,
    pub label: String,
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

    fn crossing(&self, other: &Self) -> (usize, usize) {
        if self.is_row { (self.index, other.index) } else { (other.index, self.index) }
    }

    /// The cell where two lines cross.
    pub fn cell<'a>(&self, other: &Self, grid: &'a Grid) -> &'a str {
        let (row, column) = self.crossing(other);
        grid.cell(row, column)
    }

    /// "D3".
    pub fn address(&self, other: &Self) -> String {
        let (row, column) = self.crossing(other);
        format!("{}{}", column_letters(column), row + 1)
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

fn filled(row: &[String]) -> impl Iterator<Item = &str> {
    row.iter().map(String::as_str).filter(|cell| !cell.is_empty())
}

pub fn is_number(cell: &str) -> bool {
    Typed::read(cell).is_some()
}

impl Frame {
    pub fn find(grid: &Grid, notes: &mut Notes) -> Result<Self> {
        let (heading_row, first_above) = heading_row(grid)?;
        let (headings, end_of_title) = headings(grid, heading_row);
        let is_repeat = |row: usize| grid.rows[row] == grid.rows[heading_row];
        let body: Vec<usize> = (first_above..grid.rows.len())
            .filter(|&row| !is_repeat(row) && filled(&grid.rows[row]).count() > 0)
            .collect();
        let is_used = |&column: &usize| body.iter().any(|&row| !grid.cell(row, column).is_empty());
        let used: Vec<usize> =
            (0..headings.len()).filter(|column| !headings[*column].is_empty() || is_used(column)).collect();
        let names = name_column(grid, &headings, &used, &body)?;

        let line =
            |is_row, index, label: &str| Line { is_row, index, label: label.to_owned(), role: labels::role(label) };
        let mut columns: Vec<Line> =
            used.iter().filter(|&&it| it != names).map(|&it| line(false, it, &headings[it])).collect();
        for column in &mut columns {
            if column.index < names && is_numbering(grid, column.index, &body) {
                column.role = Role::Index;
            } else if column.index > names && column.label.eq_ignore_ascii_case("no") {
                column.role = Role::Data;
            }
        }
        // A label such as Total may stand left of the names, in a merged cell.
        let label = |row: usize| {
            (0..=names)
                .rev()
                .map(|it| (it, grid.cell(row, it)))
                .find(|(it, cell)| !cell.is_empty() && (*it == names || !is_number(cell)))
                .map_or("", |(_, cell)| cell)
        };
        let mut rows: Vec<Line> = body.iter().map(|&row| line(true, row, label(row))).collect();
        rows.iter_mut().filter(|row| row.label.eq_ignore_ascii_case("no")).for_each(|row| row.role = Role::Data);

        let mut above =
            grid.rows[..end_of_title.min(first_above)].iter().map(|row| filled(row).collect::<Vec<_>>().join(" "));
        let title = above.find(|text| !text.is_empty()).unwrap_or_else(|| grid.title.clone());
        let remarks: Vec<String> = above.filter(|text| !text.is_empty()).collect();
        if !remarks.is_empty() {
            notes.add(format!("Kept {} above the table as notes.", counted(remarks.len(), "line", "lines")));
        }
        Ok(Self { title, remarks, corner: headings[names].clone(), rows, columns })
    }
}

/// The row of headings, and the first row of the body, which may have its weights above the headings.
fn heading_row(grid: &Grid) -> Result<(usize, usize)> {
    let counts: Vec<usize> = grid.rows.iter().map(|row| filled(row).count()).collect();
    let mut wide: Vec<usize> = counts.iter().copied().filter(|count| *count > 1).collect();
    wide.sort_unstable();
    let usual = wide.get(wide.len() * 2 / 3).copied().unwrap_or(0);
    let is_setting = |row: usize| {
        let mut cells = filled(&grid.rows[row]);
        matches!(cells.next().map(labels::role), Some(Role::Weight | Role::Direction))
            && cells.all(|cell| is_number(cell) || labels::direction(cell).is_some())
    };
    let is_caption = |row: usize| {
        filled(&grid.rows[row]).next().is_some_and(|first| first.ends_with(':') || first.starts_with("# "))
    };
    let is_table =
        |&row: &usize| counts[row] > 1 && counts[row] * 3 >= usual * 2 && (is_setting(row) || !is_caption(row));
    let has_pairs = |&row: &usize| filled(&grid.rows[row]).filter(|cell| labels::is_rating(cell)).count() > 1;

    let mut candidates = (0..grid.rows.len()).filter(is_table);
    let first = candidates.clone().next();
    let heading = candidates
        .find(|&row| !is_setting(row))
        .map(|row| Some(row + 1).filter(|next| *next < grid.rows.len()).filter(has_pairs).unwrap_or(row));
    match (first, heading) {
        (Some(first), Some(heading)) if counts[heading + 1..].iter().any(|count| *count > 1) => {
            Ok((heading, if is_setting(first) { first } else { heading }))
        }
        _ => Err(invalid_table(
            "This does not look like a table: it needs a row of headings and rows of scores under it.",
            "Copy the cells from a spreadsheet, headings included, or give CSV or a Markdown table.",
        )),
    }
}

/// Each column's heading, and the row where headings begin. Columns such as Score and Weighted that
/// repeat under each option take the option's name from the row above.
fn headings(grid: &Grid, row: usize) -> (Vec<String>, usize) {
    let mut headings = grid.rows[row].clone();
    headings.resize(grid.width(), String::new());
    let ratings: Vec<usize> = (0..headings.len()).filter(|&column| labels::is_rating(&headings[column])).collect();
    let Some(above) = row.checked_sub(1).filter(|_| ratings.len() > 1) else { return (headings, row) };
    for (column, heading) in headings.iter_mut().enumerate() {
        if ratings.contains(&column) || heading.is_empty() {
            *heading = grid.cell(above, column).to_owned();
        }
    }
    (headings, above)
}

/// The first column of words. Names that are numbers, such as years, count only in the first column.
fn name_column(grid: &Grid, headings: &[String], used: &[usize], body: &[usize]) -> Result<usize> {
    let cells = |column: usize| body.iter().map(move |&row| grid.cell(row, column));
    let has_names = |&column: &usize| {
        let words =
            cells(column).filter(|cell| !cell.is_empty() && !is_number(cell) && labels::direction(cell).is_none());
        labels::role(&headings[column]) == Role::Data && words.count() * 2 > body.len()
    };
    let is_announced =
        |&column: &usize| labels::heads_criteria(&headings[column]) || labels::heads_options(&headings[column]);
    let first = used.first().copied().unwrap_or(0);
    let announced = used.iter().copied().filter(is_announced).find(|column| *column == first || has_names(column));
    if let Some(column) = announced.or_else(|| used.iter().copied().find(has_names)) {
        return Ok(column);
    }
    match cells(first).find(|cell| is_number(cell) && cell.contains(['.', ',', '%', '$', '€', '£'])) {
        Some(figure) if cells(first).filter(|cell| is_number(cell)).count() * 2 > body.len() => Err(invalid_table(
            format!("The rows have no names: column {} holds figures such as {figure}.", column_letters(first)),
            "Copy the column of names too.",
        )),
        _ => Ok(first),
    }
}

/// Whether a column counts its rows.
fn is_numbering(grid: &Grid, column: usize, body: &[usize]) -> bool {
    let cells = body.iter().map(|&row| grid.cell(row, column));
    let numbers: Vec<usize> = cells.filter_map(|cell| cell.trim_end_matches('.').parse().ok()).collect();
    numbers.len() > 1 && numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
}
