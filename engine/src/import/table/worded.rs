//! Ratings that are more than digits: `★★★☆☆`, `4 - Good` from a drop-down list, and a weight of `x2`.

use super::frame::{Frame, Line};
use super::grid::Grid;
use super::labels::{self, Role};
use super::roles::with_role;
use crate::notes::Notes;
use crate::words::quoted;

const FULL_STARS: [char; 2] = ['★', '⭐'];

/// The number in `4 - Good`, `4 (Good)` or `Good (4)`.
pub fn beside_words(cell: &str) -> Option<u8> {
    // A 2-year warranty is no rating.
    let is_apart =
        |(first, second): &(&str, &str)| first.ends_with(' ') || second.starts_with(' ') || labels::is_grade(second);
    let parted = || cell.split_once(['=', ':']).or(cell.split_once(['-', '–', '—']).filter(is_apart));
    let (first, second) = Some(labels::split_remark(cell)).filter(|it| !it.1.is_empty()).or_else(parted)?;
    let are_words = |text: &str| text.contains(char::is_alphabetic) && !text.contains(char::is_numeric);
    let rating = |(number, words): (&str, &str)| number.trim().parse().ok().filter(|it| *it <= 10 && are_words(words));
    rating((first, second)).or(rating((second, first)))
}

fn stars(cell: &str) -> Option<usize> {
    let are_stars = !cell.is_empty() && cell.chars().all(|c| FULL_STARS.contains(&c) || "☆ \u{fe0f}".contains(c));
    are_stars.then(|| cell.matches(FULL_STARS).count())
}

pub fn is_legend(line: &Line) -> bool {
    labels::heads_a_legend(&line.label) || line.label.ends_with(':') || stars(&line.label).is_some()
}

pub fn to_numbers(grid: &mut Grid, frame: &Frame, notes: &mut Notes) {
    let rows = || frame.rows.iter().filter(|row| !is_legend(row));
    let scores = || {
        let cells = with_role(&frame.columns, Role::Data).flat_map(|column| rows().map(move |row| (row, column)));
        cells.map(|(row, column)| row.cell(column, grid)).filter(|cell| !cell.is_empty())
    };
    // A lone star marks a favourite, and a few cells such as "1 - Design" are labels.
    let has_stars = scores().any(|cell| stars(cell).is_some_and(|count| count > 1));
    let cells = || rows().flat_map(|row| frame.columns.iter().map(move |column| (row, column)));
    let is_weight = |row: &Line, column: &Line| [row.role, column.role].contains(&Role::Weight);
    let has_places = cells().any(|(row, column)| {
        let cell = row.cell(column, grid);
        beside_words(cell) == Some(1) && labels::means_the_top(cell, is_weight(row, column))
    });
    let is_worded = !has_places && scores().filter_map(beside_words).count() * 2 > scores().count();
    let mut example = None;
    for (row, column) in cells() {
        let Some(cell) = grid.rows[row.index].get_mut(column.index) else { continue };
        let number = match cell.strip_prefix(['x', '×']).filter(|times| is_weight(row, column) && !times.is_empty()) {
            Some(times) => Some(times.trim().to_owned()),
            None if has_stars && stars(cell).is_some() => stars(cell).map(|count| count.to_string()),
            None => is_worded.then(|| beside_words(cell)).flatten().map(|rating| rating.to_string()),
        };
        if let Some(number) = number {
            example
                .get_or_insert_with(|| format!("Read {} as {number}, and others like it the same way.", quoted(cell)));
            *cell = number;
        }
    }
    notes.extend(example);
}
