//! Finds a table's headings among titles, banners and settings, on one row or two.

use std::collections::BTreeSet;

use super::grid::Grid;
use super::labels::{self, Role, is_number};
use crate::base::error::Result;
use crate::import::invalid_table;

pub struct Headings {
    /// One for each column of the grid.
    pub labels: Vec<String>,
    /// The rows that they stand on.
    pub rows: std::ops::RangeInclusive<usize>,
    /// Where the table begins, which may be with its weights above the headings.
    pub start: usize,
}

impl Headings {
    pub fn find(grid: &Grid) -> Result<Self> {
        let counts: Vec<usize> = (0..grid.rows.len()).map(|row| grid.filled(row).count()).collect();
        let mut wide: Vec<usize> = counts.iter().copied().filter(|count| *count > 1).collect();
        wide.sort_unstable();
        let usual = wide.get(wide.len() * 2 / 3).copied().unwrap_or(0);
        let is_caption = |row: usize| {
            grid.filled(row).next().is_some_and(|first| {
                (first.ends_with(':') && !labels::heads_criteria(first)) || first.starts_with("# ")
            })
        };
        let is_table = |&row: &usize| {
            counts[row] > 1
                && (counts[row] * 3 >= usual * 2 || goes_on_below(grid, row) || is_of_categories(grid, row))
                && (is_setting(grid, row) || !(is_caption(row) || is_preamble(grid, row, &counts)))
        };
        let mut candidates = (0..grid.rows.len()).filter(is_table);
        let start = candidates.clone().next();
        let top = candidates.find(|&row| !is_setting(grid, row));
        let rows = top.map(|top| match top.checked_sub(1) {
            _ if goes_on_below(grid, top) => top..=top + 1,
            Some(above) if has_pairs(grid, top) => above..=top,
            _ => top..=top,
        });
        match start.zip(rows).filter(|(_, rows)| counts[rows.end() + 1..].iter().any(|count| *count > 1)) {
            Some((start, rows)) => {
                Ok(Self { labels: joined(grid, *rows.start(), *rows.end()), start: start.min(*rows.start()), rows })
            }
            None => Err(invalid_table(
                "This does not look like a table: it needs a row of headings and rows of scores under it.",
                "Copy the cells from a spreadsheet, headings included, or give CSV or a Markdown table.",
            )),
        }
    }
}

fn is_setting(grid: &Grid, row: usize) -> bool {
    let Some(first) = grid.filled(row).next() else { return false };
    let is_named = matches!(labels::role(first), Role::Weight | Role::Direction) || labels::heads_probabilities(first);
    (is_named && grid.filled(row).skip(1).all(|cell| is_number(cell) || labels::direction(cell).is_some()))
        || (grid.filled(row).all(is_number) && is_all_words(grid, row + 1))
        || (is_all_words(grid, row) && labels::are_directions(grid.filled(row)))
        || (is_all_words(grid, row + 1) && has_a_run_of_directions(grid, row))
        || is_of_categories(grid, row)
}

/// Above criteria in columns, the row of their categories or of their weights.
fn is_of_categories(grid: &Grid, row: usize) -> bool {
    let first = |row: usize| grid.filled(row).next().unwrap_or_default();
    let is_a_heading = |cell: &str| labels::heads_criteria(cell) || labels::role(cell) == Role::Weight;
    let leads_on = |next: &str| {
        labels::weighs_categories(next)
            || ((is_a_heading(next) || labels::heads_options(next)) && is_all_words(grid, row + 1))
    };
    match labels::heads_categories(first(row)) {
        true => !grid.filled(row).any(is_a_heading) && leads_on(first(row + 1)),
        false => labels::weighs_categories(first(row)) && grid.filled(row).skip(1).all(is_number),
    }
}

/// Such as Cost, Benefit and Benefit, whatever else is in the row. Headings would not repeat.
fn has_a_run_of_directions(grid: &Grid, row: usize) -> bool {
    let mut runs = grid.rows[row].split(|cell| labels::direction(cell).is_none());
    runs.any(|run| {
        let repeats = || run.iter().collect::<BTreeSet<_>>().len() < run.len();
        run.len() > 2 && repeats() && labels::are_directions(run.iter().map(String::as_str))
    })
}

fn is_all_words(grid: &Grid, row: usize) -> bool {
    grid.filled(row).count() > 1 && !grid.filled(row).any(is_number)
}

/// Lines such as "Owner, Sam", which a gap parts from headings of their own.
fn is_preamble(grid: &Grid, row: usize, counts: &[usize]) -> bool {
    const MOST_LINES: usize = 12;
    let near = || (row..counts.len()).take(MOST_LINES);
    let Some(gap) = near().find(|&below| counts[below] == 0) else { return false };
    near().find(|&below| below > gap && counts[below] > 1).is_some_and(|next| {
        let is_apart =
            (row..gap).all(|above| counts[above] < counts[next]) || !is_all_words(grid, row) && gap == row + 1;
        let first = grid.filled(next).next().unwrap_or_default();
        is_apart && is_all_words(grid, next) && labels::role(first) == Role::Data
    })
}

/// Columns such as Score and Weighted, which repeat under each option.
fn has_pairs(grid: &Grid, row: usize) -> bool {
    grid.filled(row).filter(|cell| labels::is_rating(cell)).count() > 1
}

/// Whether the next row heads the columns under a banner such as Vendors.
fn goes_on_below(grid: &Grid, row: usize) -> bool {
    let pairs = || {
        (0..grid.rows.get(row + 1).map_or(0, Vec::len))
            .map(|column| (grid.cell(row, column), grid.cell(row + 1, column)))
    };
    let shares_corner =
        pairs().find(|(upper, _)| !upper.is_empty()).is_some_and(|(upper, lower)| lower.is_empty() || lower == upper);
    let has_banner = || pairs().any(|(upper, lower)| upper.is_empty() && !lower.is_empty());
    has_pairs(grid, row + 1)
        || (shares_corner && has_banner() && is_all_words(grid, row) && is_all_words(grid, row + 1))
}

/// The lower heading counts, except that the score of a pair takes its option's name.
fn joined(grid: &Grid, upper: usize, lower: usize) -> Vec<String> {
    let has_pairs = upper < lower && has_pairs(grid, lower);
    let label = |column: usize| match (grid.cell(upper, column), grid.cell(lower, column)) {
        (above, "") => above.to_owned(),
        (_, own) if !has_pairs || !labels::is_rating(own) => own.to_owned(),
        ("", _) if column > 0 && !grid.cell(upper, column - 1).is_empty() => {
            let has_figures = (lower + 1..grid.rows.len()).any(|row| is_number(grid.cell(row, column - 1)));
            // After a Rating the Score is weighted, and after a remark it is the option's own.
            if has_figures { "Weighted".into() } else { grid.cell(upper, column - 1).to_owned() }
        }
        (above, _) => above.to_owned(),
    };
    (0..grid.width()).map(label).collect()
}
