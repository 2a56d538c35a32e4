//! Finds the names of lines of figures, and the lines that hold their settings.

use std::collections::BTreeSet;
use std::ops::Range;

use super::layout::{Layout, Lines};
use crate::import::table::address::{Area, At};
use crate::import::table::cells::{Cells, View};
use crate::import::table::labels::{self, Role};

/// How far a heading or a merged name may stand from its figures.
const REACH: usize = 6;
const LONGEST_CODE: usize = 4;
const LONGEST_NAME: usize = 70;

/// The nearest words above a cell.
pub fn heading<'a>(view: View<'a>, row: usize, column: usize) -> Option<(usize, &'a str)> {
    let above = (row.saturating_sub(REACH)..row).rfind(|&above| view.is_words(above, column))?;
    Some((above, view.text(above, column)))
}

/// A different name for each of these rows, all from one of the columns. Rows in `taken` name nothing.
pub fn names(view: View, rows: &[usize], columns: impl Iterator<Item = usize>, taken: &[usize]) -> Option<Vec<At>> {
    let from = |column: usize| {
        let name = |index: usize| {
            let row = rows[index];
            let is_free = |other: &usize| rows.binary_search(other).is_err() && !taken.contains(other);
            // The first of several lines under one merged name has it, or else the middle one.
            let before = (row.saturating_sub(2)..row).rev().take_while(is_free);
            let after = (row + 1..row + 3).take_while(is_free);
            let is_name = |other: &usize| {
                view.is_words(*other, column) && view.cells.role(view.text(*other, column)) == Role::Data
            };
            let own = Some(row).filter(|&row| !view.text(row, column).is_empty());
            own.or_else(|| before.chain(after).find(is_name)).map(|row| view.at(row, column))
        };
        let names: Vec<At> = (0..rows.len()).map(name).collect::<Option<_>>()?;
        let texts: BTreeSet<&str> = names.iter().map(|at| view.cells.text(*at)).collect();
        (texts.len() == rows.len()).then(|| Some((fitness(view, rows, column, &names)?, names)))?
    };
    columns.filter_map(from).max_by_key(|(fitness, _)| *fitness).map(|(_, names)| names)
}

/// Higher is likelier, and `None` is ruled out.
fn fitness(view: View, rows: &[usize], column: usize, names: &[At]) -> Option<([bool; 6], isize)> {
    let texts = || names.iter().map(|at| view.cells.text(*at));
    let are_words = names.iter().filter(|at| view.cells.is_words(**at)).count() * 2 > names.len();
    let are_counts = texts().all(|text| text.parse::<u32>().is_ok());
    let above = heading(view, view.place_of(names[0]).row, column).map_or("", |(_, text)| text);
    if !are_words && (!are_counts || view.cells.role(above) == Role::Weight) {
        return None;
    }
    let signs = [
        are_words,
        !matches!(view.cells.role(above), Role::Note | Role::Unit | Role::Group | Role::Index | Role::Direction),
        texts().any(|text| text.chars().count() > LONGEST_CODE) || !texts().all(|text| text.contains(char::is_numeric)),
        labels::heads_criteria(above) || labels::heads_options(above),
        texts().map(str::len).sum::<usize>() <= LONGEST_NAME * rows.len(),
        names.iter().zip(rows).all(|(at, row)| view.place_of(*at).row == *row) || view.is_turned,
    ];
    // Of rows of headings the lowest names things, and of columns the first.
    Some((signs, if view.is_turned { column as isize } else { -(column as isize) }))
}

/// The layout of scores that stand on these lines, whose weights are known, with names and settings found round them.
pub fn around(cells: &Cells, area: &Area, lines: &Lines, weights: Vec<At>) -> Option<Layout> {
    let view = lines.view(cells);
    let area = view.area(area);
    // Weights that formulas take from elsewhere say nothing of where the names are.
    let beside = weights
        .first()
        .map(|at| view.place_of(*at))
        .filter(|at| at.row.abs_diff(lines.criteria[0]) < 4 && area.contains(*at));
    let weight_lines: Vec<usize> = beside.iter().map(|at| at.column).collect();
    let is_free = |column: &usize| lines.options.binary_search(column).is_err() && !weight_lines.contains(column);
    let before = near(area.columns.start..lines.options[0], view.is_turned).filter(is_free);
    let criteria = names(view, &lines.criteria, before, &[]).or_else(|| {
        names(
            view,
            &lines.criteria,
            (lines.options[0]..area.columns.end)
                .filter(is_free)
                .filter(|&column| view.is_words(lines.criteria[0], column)),
            &[],
        )
    })?;

    let top = beside.map_or(lines.criteria[0], |at| at.row.min(lines.criteria[0]));
    let taken = [weight_lines.clone(), vec![view.place_of(criteria[0]).column]].concat();
    let options = names(view.turned(), &lines.options, near(area.rows.start..top, !view.is_turned), &taken)?;

    let setting = |role: Role| {
        let is_it = |&column: &usize| heading(view, top, column).is_some_and(|(_, text)| view.cells.role(text) == role);
        let found: Vec<usize> = area.columns.clone().filter(is_free).filter(is_it).take(2).collect();
        // One for each option says nothing of the criterion.
        let [column] = found[..] else { return Vec::new() };
        criteria.iter().map(|at| view.at(view.place_of(*at).row, column)).collect()
    };
    Some(Layout {
        scores: lines.scores(),
        directions: setting(Role::Direction),
        units: setting(Role::Unit),
        notes: setting(Role::Note),
        weights,
        options,
        criteria,
        ..Layout::default()
    })
}

/// A line of directions that has no heading, next to the criteria's names.
pub fn unheaded_directions(cells: &Cells, layout: &Layout) -> Option<Vec<At>> {
    let lines = layout.lines()?;
    let view = lines.view(cells);
    let names = view.place_of(layout.criteria[0]).column;
    let says_which = |&column: &usize| labels::are_directions(lines.criteria.iter().map(|&row| view.text(row, column)));
    let column = (names.saturating_sub(3)..lines.options[0]).find(says_which)?;
    Some(lines.criteria.iter().map(|&row| view.at(row, column)).collect())
}

/// Rows of headings stand close above their figures, whereas names may be many columns away.
fn near(lines: Range<usize>, are_rows: bool) -> Range<usize> {
    if are_rows { lines.start.max(lines.end.saturating_sub(REACH + 2))..lines.end } else { lines }
}
