//! A table as a database gives it: a row for each pair of an option and a criterion, or a state.

use std::collections::BTreeMap;

use super::grid::{Grid, column_letters};
use super::headings::Headings;
use super::labels::{self, Role};
use crate::error::Result;
use crate::import::invalid_table;
use crate::limits;
use crate::notes::Notes;
use crate::words::{and_list, quoted};

const FOR_SCORES: &str = "Give each criterion one weight, and each option one score on it.";
const FOR_PAYOFFS: &str =
    "Give each state one probability, and each option one payoff in it. Chances that depend on the option need a tree.";

/// Each name in a column, numbered in the order of its first row.
fn numbered<'a>(grid: &'a Grid, rows: &[usize], column: usize) -> BTreeMap<&'a str, usize> {
    let mut names = BTreeMap::new();
    for &row in rows {
        let next = names.len();
        names.entry(grid.cell(row, column)).or_insert(next);
    }
    names
}

/// The same table with options in columns, if it is such a list.
pub fn as_table(grid: &Grid, notes: &mut Notes) -> Result<Option<Grid>> {
    let Ok(Headings { labels: headings, rows: top, .. }) = Headings::find(grid) else { return Ok(None) };
    let column = |is_it: fn(&str) -> bool| headings.iter().position(|heading| is_it(heading));
    let of_payoffs = column(labels::heads_outcomes).zip(column(|it| it.eq_ignore_ascii_case("payoff")));
    let pairs = of_payoffs.or(column(labels::heads_criteria).zip(column(labels::is_rating)));
    let Some((option, (criterion, score))) = column(labels::heads_options).zip(pairs) else { return Ok(None) };
    let (rows, rest): (Vec<usize>, Vec<usize>) = (top.end() + 1..grid.rows.len())
        .filter(|&row| grid.filled(row).next().is_some())
        .partition(|&row| [option, criterion].iter().all(|&it| !grid.cell(row, it).is_empty()));
    let [options, criteria] = [option, criterion].map(|column| numbered(grid, &rows, column));
    if options.len() == rows.len() || criteria.len() == rows.len() {
        return Ok(None);
    }
    limits::CELLS.check(options.len() * criteria.len(), "")?;

    let is_setting = |&it: &usize| {
        matches!(labels::role(&headings[it]), Role::Weight | Role::Direction | Role::Unit)
            || (of_payoffs.is_some() && labels::heads_probabilities(&headings[it]))
    };
    let leading: Vec<usize> =
        std::iter::once(criterion).chain((0..headings.len()).filter(is_setting).take(8)).collect();
    let mut table = vec![vec![String::new(); leading.len() + options.len()]; criteria.len() + 1];
    leading.iter().enumerate().for_each(|(at, column)| table[0][at].clone_from(&headings[*column]));
    if of_payoffs.is_some() {
        table[0][0] = "States of nature".into();
    }
    for &row in &rows {
        let at = leading.len() + options[grid.cell(row, option)];
        table[0][at] = grid.cell(row, option).into();
        let cells = &mut table[1 + criteria[grid.cell(row, criterion)]];
        for (at, column) in leading.iter().copied().enumerate().chain([(at, score)]) {
            match (cells[at].as_str(), grid.cell(row, column)) {
                ("", cell) => cells[at] = cell.into(),
                (earlier, cell) if cell.is_empty() || cell == earlier => {}
                (earlier, cell) => {
                    let [cell, earlier, name] = [cell, earlier, grid.cell(row, criterion)].map(quoted);
                    let place = format!("{}{}", column_letters(column), row + 1);
                    let message = format!("Cell {place} holds {cell}, where an earlier row of {name} has {earlier}.");
                    return Err(invalid_table(message, if of_payoffs.is_some() { FOR_PAYOFFS } else { FOR_SCORES }));
                }
            }
        }
    }
    let is_unused = |it: &usize| !headings[*it].is_empty() && !leading.contains(it) && ![option, score].contains(it);
    let unused = (0..headings.len()).filter(is_unused).map(|it| format!("column {}", column_letters(it)));
    let ignored = and_list(unused.chain(rest.iter().map(|row| format!("row {}", row + 1))));
    notes.extend((!ignored.is_empty()).then(|| format!("Ignored {ignored} of the list.")));
    notes.add("The list was made into a table with a column for each option. Other notes speak of that table.");
    let title = (0..*top.start()).find_map(|row| grid.filled(row).next()).unwrap_or(&grid.title).to_owned();
    Ok(Some(Grid { rows: table, title, separator: grid.separator }))
}
