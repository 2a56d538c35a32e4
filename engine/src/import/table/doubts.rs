//! Lines that could as well be part of the decision as remarks on it.

use serde_json::json;

use super::frame::Line;
use super::grid::Grid;
use super::labels::{self, Role};
use super::roles::with_role;
use crate::error::Result;
use crate::import::{Hints, ambiguous_table};
use crate::words::{and_list, capitalized, quoted};

/// Asks about an option named like a yardstick, and about lines that were scored with something other than numbers.
pub fn settle([criteria, options]: [&mut Vec<Line>; 2], all: [&[Line]; 2], grid: &Grid, hints: &Hints) -> Result<()> {
    let wordy = |all: &[Line], used: &[Line], crossing: &[Line], is_a_try: fn(&str) -> bool| {
        let is_wordy = |line: &&Line| {
            let mut cells =
                crossing.iter().map(|other| line.cell(other, grid)).filter(|cell| !cell.is_empty()).peekable();
            !line.label.is_empty() && cells.peek().is_some() && cells.all(is_a_try)
        };
        with_role(all, Role::Data).filter(|line| !line.is_among(used)).filter(is_wordy).cloned().collect::<Vec<_>>()
    };
    let rated = wordy(all[0], criteria, options, |cell| labels::is_grade(cell) || labels::is_placeholder(cell));
    let unscored = wordy(all[1], options, criteria, labels::is_placeholder);
    let example = |line: &Line, crossing: &[Line]| {
        crossing.iter().map(|other| line.cell(other, grid)).find(|cell| !cell.is_empty()).unwrap_or_default()
    };
    // Among the others, Target is a shop and Max a candidate.
    let is_plain = |line: &&Line| !labels::is_yardstick(&line.label);
    let plain = options.iter().find(is_plain).zip(options.iter().rfind(is_plain));
    let plain = plain.map_or(0..=usize::MAX, |(first, last)| first.index..=last.index);
    let yardsticks = options.iter().filter(|line| !plain.contains(&line.index));
    let of_options = yardsticks.chain(&unscored).map(|line| (line, example(line, criteria)));
    let doubtful: Vec<_> = of_options.chain(rated.iter().map(|line| (line, example(line, options)))).collect();
    if keeps_doubtful(&doubtful, hints)? {
        for (lines, more) in [(criteria, rated), (options, unscored)] {
            lines.extend(more);
            lines.sort_by_key(|line| line.index);
        }
    } else {
        options.retain(|line| plain.contains(&line.index));
    }
    Ok(())
}

/// Each line comes with one of its cells.
fn keeps_doubtful(doubtful: &[(&Line, &str)], hints: &Hints) -> Result<bool> {
    let Some((_, example)) = doubtful.first().filter(|_| hints.keep_doubtful.is_none()) else {
        return Ok(hints.keep_doubtful == Some(true));
    };
    let lines = capitalized(&and_list(doubtful.iter().map(|(line, _)| line.described())));
    let message = format!("{lines}, with cells such as {}, may be part of the decision or not.", quoted(example));
    Err(ambiguous_table(message, "Set doubtful_lines to \"ignore\" or \"keep\". Scores must be numbers.")
        .or_choose("Leave that out", json!({"doubtful_lines": "ignore"}))
        .or_choose("Keep it in", json!({"doubtful_lines": "keep", "unreadable_cells": "keep"})))
}
