//! Telling a scorecard's columns and cells from options that have their names, and from remarks.

use super::find::column_of;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::number::typed::Typed;
use crate::kinds::matrix::notation::{cell_from_text, levels_of, scale_from_text};
use crate::kinds::matrix::sheet::columns::{BETTER, BUDGET, CRITERION, FORMULA, LEVEL, NOTE, SCALE, WEIGHT};
use crate::kinds::matrix::sheet::rules::Rule;
use crate::kinds::matrix::value_scale::find_level;
use crate::present::sheet::{at, level_in};

/// A longer sheet is refused later, and must not take long before that.
const MOST_NAMES: usize = limits::CRITERIA.most;

/// Where a sheet has one of the optional columns.
///
/// Before Note it is ours. After it, where options stand, it is one unless its cells show that somebody added ours.
pub fn optional_column(headings: &[String], rows: &[Vec<String>], heading: &str, notes: &mut Notes) -> Option<usize> {
    let [name, weight, better] = [CRITERION, WEIGHT, BETTER].map(|heading| column_of(headings, heading).unwrap_or(0));
    // Where the columns have been turned round, so have the sides.
    let (own_side, other_side) = match column_of(headings, NOTE) {
        Some(note) if better < note => (0..note, note + 1..headings.len()),
        Some(note) => (note + 1..headings.len(), 0..note),
        None => (0..0, better.max(weight).max(name) + 1..headings.len()),
    };
    if let Some(place) = column_of(&headings[own_side.clone()], heading) {
        return Some(own_side.start + place);
    }
    let column = column_of(headings, heading)?;
    let rows: Vec<&Vec<String>> = rows.iter().filter(|row| !is_apart(at(row, name), at(row, weight))).collect();
    let filled: Vec<&Vec<String>> = rows.iter().copied().filter(|row| !at(row, column).trim().is_empty()).collect();
    let number = |row: &[String], column| Number::read(at(row, column).trim()).ok().map(|read| read.value);
    let has_no_figure = filled.iter().all(|row| Typed::read(at(row, column)).is_none());
    let is_ours = match heading {
        LEVEL => rows.windows(2).any(|pair| {
            let levels = number(pair[0], column).zip(number(pair[1], column));
            at(pair[0], better).trim().is_empty()
                && levels.is_some_and(|(own, next)| own < next)
                && other_side.clone().all(|other| other == column || Typed::read(at(pair[0], other)).is_none())
        }),
        BUDGET => {
            let is_partly_filled = (1..rows.len()).contains(&filled.len());
            let has_no_weight = filled.iter().all(|row| number(row, weight).is_some_and(Number::is_zero));
            if is_partly_filled && !has_no_weight {
                notes.add(format!("\"{BUDGET}\" was read as an option. If it holds budgets, move it before {NOTE}."));
            }
            is_partly_filled && has_no_weight
        }
        FORMULA => {
            let uses_a_name = |own: &&Vec<String>| {
                rows.iter().take(MOST_NAMES).any(|other| at(own, column).contains(at(other, name).trim()))
            };
            has_no_figure && filled.iter().take(MOST_NAMES).any(uses_a_name)
        }
        _ => has_no_figure && filled.iter().any(|row| scale_from_text(at(row, column)).is_some()),
    };
    is_ours.then_some(column)
}

/// Whether a row with this name and weight is blank, or holds a portfolio's rule.
fn is_apart(name: &str, weight: &str) -> bool {
    name.trim().is_empty() || (Rule::named(name).is_some() && weight.trim().is_empty())
}

/// For each row, the levels of its scale. `None` for a category, a formula or a rule, which has no scores.
pub fn levels_by_row(rows: &[(usize, &[String])], place: &dyn Fn(&str) -> Option<usize>) -> Vec<Option<Vec<String>>> {
    let under =
        |row: usize, heading| place(heading).zip(rows.get(row)).map_or("", |(column, row)| at(row.1, column).trim());
    let level = |row| level_in(under(row, LEVEL));
    let has_scores = |row| {
        let is_a_rule = !under(row, CRITERION).is_empty() && is_apart(under(row, CRITERION), under(row, WEIGHT));
        let is_a_category = level(row).zip(level(row + 1)).is_some_and(|(own, next)| own < next);
        !is_a_rule && !is_a_category && under(row, FORMULA).is_empty()
    };
    (0..rows.len()).map(|row| has_scores(row).then(|| levels_in(under(row, SCALE)))).collect()
}

fn levels_in(scale: &str) -> Vec<String> {
    scale_from_text(scale).map(|scale| levels_of(&scale).into_iter().map(String::from).collect()).unwrap_or_default()
}

/// Whether a cell holds a level, a range, `?`, or a score with its note.
pub fn is_a_typed_score(cell: &str, levels: &[String]) -> bool {
    let levels: Vec<&str> = levels.iter().map(String::as_str).collect();
    let is_a_word = |text: &str| text == "?" || find_level(levels.iter().copied(), text).is_some();
    let is_a_score = |text: &str| is_a_word(text) || Typed::read(text).is_some();
    is_a_word(cell) || cell_from_text(cell, &levels).is_some_and(|cell| cell["value"].as_str().is_none_or(is_a_score))
}
