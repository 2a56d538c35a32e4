//! Marks of the author's own, such as ticks or letters, and the numbers that a legend gives them.

use std::collections::{BTreeMap, BTreeSet};

use super::grid::Grid;
use crate::base::number::Number;

pub const LONGEST_LINE: usize = 300;

/// Each mark with its number, if there are several and none has two. `text` has the sentences that the grid lacks.
pub fn of_marks(grid: &Grid, text: &str) -> Option<Vec<(String, Number)>> {
    let lines = text.lines().filter(|line| line.len() <= LONGEST_LINE);
    let written = lines.flat_map(|line| line.split([',', ';', '|', '\t', '/', '·'])).filter_map(written_entry);
    let listed = grid.rows.iter().flat_map(|row| row.split(String::is_empty)).filter_map(listed_entry);
    let entries: Vec<(String, Number)> = written.chain(listed).filter(|(mark, _)| !mark.is_empty()).collect();
    let known: BTreeSet<&String> = entries.iter().map(|(mark, _)| mark).collect();
    if known.len() < 2 {
        return None;
    }
    // `Price = 40` looks like an entry too, but names never fill a square of cells.
    let squares = grid.whole().cells().map(|at| {
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, across)| mark(grid.cell(at.row + down, at.column + across)))
    });
    let scoring: BTreeSet<String> =
        squares.filter(|square| square.iter().all(|own| known.contains(own))).flatten().collect();
    let mut values = BTreeMap::new();
    for (mark, value) in entries.into_iter().filter(|(mark, _)| is_a_sign(mark) || scoring.contains(mark)) {
        if *values.entry(mark).or_insert(value) != value {
            return None;
        }
    }
    (values.len() > 1).then(|| values.into_iter().collect())
}

/// The sheet with its legend emptied, since that would pass for more criteria. In Markdown it stands apart already.
pub fn left_out(grid: &Grid, marks: &[(String, Number)]) -> Grid {
    let is_ours = |entry: Option<(String, Number)>| entry.is_some_and(|entry| marks.contains(&entry));
    let mut rest = grid.clone();
    for row in (0..grid.rows.len()).filter(|_| grid.separator.is_some()) {
        let is_listed = |row: usize| {
            grid.rows.get(row).is_some_and(|cells| cells.split(String::is_empty).any(|run| is_ours(listed_entry(run))))
        };
        let heads_it = is_listed(row + 1) && row > 0 && grid.filled(row - 1).next().is_none();
        for run in rest.rows[row].split_mut(String::is_empty) {
            let is_all_legend = is_ours(listed_entry(run)) || (heads_it && run.len() <= 3);
            run.iter_mut().filter(|cell| is_all_legend || is_ours(written_entry(cell))).for_each(String::clear);
        }
    }
    rest
}

/// The sign that a cell begins with, or else its words before any remark. Empty if it has a figure there.
pub fn mark(cell: &str) -> String {
    let head = cell.split('(').next().unwrap_or_default().replace('\u{fe0f}', "").trim().to_lowercase();
    match head.split(' ').next() {
        _ if head.contains(char::is_numeric) => String::new(),
        Some(first) if is_a_sign(first) => first.to_owned(),
        _ => head,
    }
}

fn is_a_sign(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
}

fn figure(text: &str) -> Option<Number> {
    Some(Number::read(text.split([' ', '(', ')']).next()?.trim_end_matches('.')).ok()?.value)
}

/// `✅ = 3 (good)`, `3 = ✅` or `✅: 3`, perhaps in a list or after a label such as "Scale:".
fn written_entry(piece: &str) -> Option<(String, Number)> {
    let piece = piece.replace("**", "").replace('`', "");
    let (left, right) = piece.split_once(['=', '→']).or_else(|| piece.rsplit_once(':'))?;
    let left = left.rsplit(':').next()?.trim();
    let left = left.strip_prefix("- ").or(left.strip_prefix("* ")).unwrap_or(left);
    let left = left.rsplit_once('(').filter(|_| !left.ends_with(')')).map_or(left, |(_, inside)| inside);
    // In `✅ Oak: 4.2` the figure is Oak's.
    if !piece.contains('=') && left.contains(' ') {
        return None;
    }
    let of = |sign: &str, value: &str| Some((mark(sign.trim_end_matches([')', '.'])), figure(value.trim())?));
    of(left, right).or_else(|| of(right, left))
}

/// A mark and a number in cells of their own, perhaps with their meaning in a third.
fn listed_entry(cells: &[String]) -> Option<(String, Number)> {
    let (figures, others): (Vec<&String>, Vec<&String>) =
        cells.iter().take(4).partition(|cell| Number::read(cell).is_ok());
    let ([value], [sign] | [sign, _]) = (&figures[..], &others[..]) else { return None };
    Some((mark(sign), figure(value)?)).filter(|_| !sign.contains(' '))
}
