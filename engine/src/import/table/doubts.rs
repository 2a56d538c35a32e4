//! Lines that could as well be part of the decision as remarks on it.

use serde_json::json;

use super::frame::Line;
use super::grid::Grid;
use super::labels::{self, Role, is_number};
use super::roles::with_role;
use super::score::{self, Score};
use crate::base::error::Result;
use crate::base::words::{and_list, capitalized, quoted};
use crate::import::{Hints, ambiguous_table};

/// Asks about an option named like a yardstick, and about lines that were scored with something other than numbers.
pub fn settle([criteria, options]: [&mut Vec<Line>; 2], all: [&[Line]; 2], grid: &Grid, hints: &Hints) -> Result<()> {
    let is_rating = |cell: &str| {
        labels::is_grade(cell)
            || labels::is_placeholder(cell)
            || score::looks_like_one(cell)
            || (!is_number(cell) && Score::read(cell).is_some())
    };
    let mut rated = holding_only(is_rating, all[0], criteria, options, grid);
    rated.retain(|line| !labels::heads_a_legend(&line.label) && !line.label.ends_with(':'));
    let is_unscored = |cell: &str| is_unscored(cell) || score::looks_like_one(cell);
    let unscored = holding_only(is_unscored, all[1], options, criteria, grid);
    let example = |line: &Line, crossing: &[Line]| example(line, crossing, grid);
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

/// Asks about the options of a payoff table that have only dashes or placeholders, as Do nothing often has.
pub fn settle_payoffs(
    options: &mut Vec<Line>,
    all: &[Line],
    states: &[Line],
    grid: &Grid,
    hints: &Hints,
) -> Result<()> {
    let mut unscored = holding_only(is_unscored, all, options, states, grid);
    unscored.retain(|line| !labels::is_decision_rule(&line.label) && !labels::heads_probabilities(&line.label));
    let doubtful: Vec<_> = unscored.iter().map(|line| (line, example(line, states, grid))).collect();
    if keeps_doubtful(&doubtful, hints)? {
        options.extend(unscored);
        options.sort_by_key(|line| line.index);
    }
    Ok(())
}

fn is_unscored(cell: &str) -> bool {
    labels::is_placeholder(cell) || ["-", "–", "—"].contains(&cell)
}

/// The named lines outside `used` whose filled cells are all of one sort.
fn holding_only(is_it: fn(&str) -> bool, all: &[Line], used: &[Line], crossing: &[Line], grid: &Grid) -> Vec<Line> {
    let holds_only = |line: &&Line| {
        let mut cells = crossing.iter().map(|other| line.cell(other, grid)).filter(|cell| !cell.is_empty()).peekable();
        line.label.contains(char::is_alphanumeric) && cells.peek().is_some() && cells.all(is_it)
    };
    with_role(all, Role::Data).filter(|line| !line.is_among(used)).filter(holds_only).cloned().collect()
}

fn example<'a>(line: &Line, crossing: &[Line], grid: &'a Grid) -> &'a str {
    crossing.iter().map(|other| line.cell(other, grid)).find(|cell| !cell.is_empty()).unwrap_or_default()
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
