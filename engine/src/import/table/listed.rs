//! A table as a database gives it: a row for each pair of an option and a criterion, or a state.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use super::address::{At, column_letters};
use super::grid::Grid;
use super::headings::Headings;
use super::labels::{self, Role, is_number};
use super::scorecard::lines::Subject;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::{and_list, quoted};
use crate::import::invalid_table;

const FOR_SCORES: &str = "Give each criterion one weight, and each option one score on it.";
const FOR_PAYOFFS: &str =
    "Give each state one probability, and each option one payoff in it. Chances that depend on the option need a tree.";

/// For each of the rows, the number of its name in a column, counting from the first. Also how many names there are.
fn numbered(grid: &Grid, rows: &[usize], column: usize) -> (Vec<usize>, usize) {
    let mut names = BTreeMap::new();
    let number = |&row: &usize| {
        let next = names.len();
        *names.entry(grid.cell(row, column).to_lowercase().nfc().collect::<String>()).or_insert(next)
    };
    (rows.iter().map(number).collect(), names.len())
}

/// A list as a table with options in columns.
pub struct Turned {
    pub grid: Grid,
    /// Where each of its cells stands in the list.
    pub sources: BTreeMap<At, At>,
    /// Whether it has weights, and a row for every pair, as no rule table has.
    pub is_a_weighted_matrix: bool,
}

/// A column of words, whatever its heading, in which each name has one row for each criterion.
fn crossing(grid: &Grid, headings: &[String], first_row: usize, criterion: usize) -> Option<usize> {
    let rows: Vec<usize> = (first_row..grid.rows.len()).filter(|&row| !grid.cell(row, criterion).is_empty()).collect();
    let (criterion_of, criteria) = numbered(grid, &rows, criterion);
    let crosses = |&column: &usize| {
        let (option_of, options) = numbered(grid, &rows, column);
        let pairs: BTreeSet<_> = option_of.iter().zip(&criterion_of).collect();
        options > 1 && options * criteria == rows.len() && pairs.len() == rows.len()
    };
    let has_names = |&column: &usize| {
        let is_a_name = |cell: &str| !cell.is_empty() && !is_number(cell);
        labels::role(&headings[column]) == Role::Data && rows.iter().all(|&row| is_a_name(grid.cell(row, column)))
    };
    (0..headings.len()).filter(has_names).find(crosses)
}

/// A Value is the score only if nothing else is, and so is a Note, which is French for one.
pub fn score_column(headings: &[impl AsRef<str>]) -> Option<usize> {
    let is_last_resort = |heading: &str| ["value", "note"].iter().any(|word| heading.eq_ignore_ascii_case(word));
    let scores = headings.iter().map(AsRef::as_ref).enumerate().filter(|(_, heading)| labels::is_rating(heading));
    scores.min_by_key(|(_, heading)| is_last_resort(heading)).map(|(column, _)| column)
}

/// Whether a column of a list says more of the criterion.
pub fn is_a_setting(heading: &str) -> bool {
    matches!(labels::role(heading), Role::Weight | Role::Direction | Role::Unit)
        || labels::heads_categories(heading)
        || labels::weighs_categories(heading)
        || Subject::headed(heading).is_some_and(|subject| subject.is_of_criteria() && subject.is_a_setting())
}

/// `None` if it is no such list. Only a scorecard has a use for columns such as Scale.
pub fn as_table(grid: &Grid, is_a_scorecard: bool, notes: &mut Notes) -> Result<Option<Turned>> {
    let Ok(Headings { labels: headings, rows: top, .. }) = Headings::find(grid) else { return Ok(None) };
    let column = |is_it: fn(&str) -> bool| headings.iter().position(|heading| is_it(heading));
    let of_payoffs = column(labels::heads_outcomes).zip(column(|heading| heading.eq_ignore_ascii_case("payoff")));
    let pairs = of_payoffs.or(column(labels::heads_criteria).zip(score_column(&headings)));
    let Some((criterion, score)) = pairs else { return Ok(None) };
    let option = column(labels::heads_options).or_else(|| crossing(grid, &headings, top.end() + 1, criterion));
    let Some(option) = option else { return Ok(None) };
    let (rows, rest): (Vec<usize>, Vec<usize>) = (top.end() + 1..grid.rows.len())
        .filter(|&row| grid.filled(row).next().is_some())
        .partition(|&row| [option, criterion].iter().all(|&column| !grid.cell(row, column).is_empty()));
    let [(option_of, options), (criterion_of, criteria)] =
        [option, criterion].map(|column| numbered(grid, &rows, column));
    if options == rows.len() || criteria == rows.len() {
        return Ok(None);
    }
    limits::CELLS.check(options * criteria, "")?;
    let hint = if of_payoffs.is_some() { FOR_PAYOFFS } else { FOR_SCORES };
    let is_stray = |&&row: &&usize| is_number(grid.cell(row, score)) && !grid.filled(row).any(labels::mentions_a_total);
    if let Some(row) = rest.iter().find(is_stray) {
        let [option, criterion] = [option, criterion].map(|column| quoted(&headings[column]));
        return Err(invalid_table(
            format!("Row {} has a figure, but not both {option} and {criterion}.", row + 1),
            hint,
        ));
    }

    // A Category that differs within a criterion is the option's.
    let is_of_criteria = |column: usize| {
        let cells = criterion_of.iter().zip(&rows).map(|(criterion, &row)| (criterion, grid.cell(row, column)));
        let pairs: BTreeSet<_> = cells.filter(|(_, cell)| !cell.is_empty()).collect();
        pairs.iter().map(|(criterion, _)| criterion).collect::<BTreeSet<_>>().len() == pairs.len()
    };
    let is_setting = |&column: &usize| {
        matches!(labels::role(&headings[column]), Role::Weight | Role::Direction | Role::Unit)
            || (of_payoffs.is_none()
                && is_a_setting(&headings[column])
                && (is_a_scorecard || Subject::headed(&headings[column]).is_none())
                && is_of_criteria(column))
            || (of_payoffs.is_some() && labels::heads_probabilities(&headings[column]))
    };
    let leading: Vec<usize> =
        std::iter::once(criterion).chain((0..headings.len()).filter(is_setting).take(8)).collect();
    let mut table = vec![vec![String::new(); leading.len() + options]; criteria + 1];
    leading.iter().enumerate().for_each(|(at, column)| table[0][at].clone_from(&headings[*column]));
    if of_payoffs.is_some() {
        table[0][0] = "States of nature".into();
    }
    let mut sources = BTreeMap::new();
    for (index, &row) in rows.iter().enumerate() {
        let at = leading.len() + option_of[index];
        if table[0][at].is_empty() {
            table[0][at] = grid.cell(row, option).into();
            sources.insert(At::new(0, at), At::new(row, option));
        }
        let cells = &mut table[1 + criterion_of[index]];
        for (at, column) in leading.iter().copied().enumerate().chain([(at, score)]) {
            match (cells[at].as_str(), grid.cell(row, column)) {
                ("", cell) => {
                    cells[at] = cell.into();
                    sources.insert(At::new(1 + criterion_of[index], at), At::new(row, column));
                }
                (earlier, cell) if column == criterion || cell.is_empty() || cell == earlier => {}
                (earlier, cell) => {
                    let [cell, earlier, name] = [cell, earlier, grid.cell(row, criterion)].map(quoted);
                    let place = format!("{}{}", column_letters(column), row + 1);
                    let message = format!("Cell {place} holds {cell}, where an earlier row of {name} has {earlier}.");
                    return Err(invalid_table(message, hint));
                }
            }
        }
    }
    let is_unused = |column: &usize| {
        !headings[*column].is_empty() && !leading.contains(column) && ![option, score].contains(column)
    };
    let unused = (0..headings.len())
        .filter(is_unused)
        .map(|column| format!("column {} ({})", column_letters(column), quoted(&headings[column])));
    let ignored = and_list(unused.chain(rest.iter().map(|row| format!("row {}", row + 1))));
    if !ignored.is_empty() {
        notes.add(format!("Ignored {ignored} of the list."));
    }
    notes.add("The list was made into a table with a column for each option. Other notes speak of that table.");
    let title = (0..*top.start()).find_map(|row| grid.filled(row).next()).unwrap_or(&grid.title).to_owned();
    let has_weights = column(|heading| labels::role(heading) == Role::Weight).is_some();
    let is_a_weighted_matrix = has_weights && options * criteria == rows.len();
    Ok(Some(Turned { grid: Grid { rows: table, title, separator: grid.separator }, sources, is_a_weighted_matrix }))
}
