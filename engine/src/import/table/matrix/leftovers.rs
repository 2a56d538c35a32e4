//! What a reading leaves out of its table, and whether that could change the verdict.

use super::doubt::Doubt;
use super::layout::Layout;
use super::totals::Agreement;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{and_list, capitalized, quoted};
use crate::import::table::address::{Area, At};
use crate::import::table::cells::{Cells, View};
use crate::import::table::labels::{self, Role};
use crate::import::table::score;

/// A line with figures that is not part of the reading.
#[derive(Debug, Clone)]
pub struct Unused {
    described: String,
    pub looks_scored: bool,
    /// Whether it runs as the options do.
    pub is_like_an_option: bool,
}

pub fn in_the_table(cells: &Cells, table: &Area, layout: &Layout, agreement: Option<&Agreement>) -> Vec<Unused> {
    let Some(lines) = layout.lines() else { return Vec::new() };
    let view = lines.view(cells);
    let place = |cells: &[At]| cells.first().map(|at| view.place_of(*at));
    let (names, headings) = (view.place_of(layout.criteria[0]).column, view.place_of(layout.options[0]).row);
    let weights = place(&layout.weights).map(|at| at.column);
    let totals = agreement.map_or(&[][..], |found| &found.totals.cells);

    let goes_on = weights.is_some() || agreement.is_some_and(|found| !found.totals.is_total);

    let mut unused = Vec::new();
    let area = view.area(table);
    let is_a_criterion =
        |row: &usize| lines.criteria.binary_search(row).is_ok() || layout.criteria.contains(&view.at(*row, names));
    for row in (headings + 1..area.rows.end).filter(|row| !is_a_criterion(row)) {
        let Some(mut line) = unused_line(view, At::new(row, names), &lines.options) else { continue };
        let has_weight = weights.is_none_or(|column| view.value(row, column).is_some_and(Number::is_positive));
        // The totals show that a line with no weight does not count, and end the criteria.
        let may_count =
            place(totals).is_none_or(|totals| has_weight && (row < totals.row || (row > totals.row && goes_on)));
        line.looks_scored &= may_count && !(agreement.is_some() && is_a_section(view, row, layout));
        unused.push(line);
    }
    let settings = [&layout.weights, &layout.directions, &layout.units, &layout.notes, &layout.category_weights];
    let is_used = |column: &usize| {
        let is_setting = settings.iter().any(|cells| place(cells).is_some_and(|at| at.column == *column));
        is_setting || lines.options.binary_search(column).is_ok() || (*column <= names && names < lines.options[0])
    };
    for column in area.columns.clone().filter(|column| !is_used(column)) {
        let Some(mut line) = unused_line(view.turned(), At::new(column, headings), &lines.criteria) else { continue };
        let is_of_an_option = layout.options.iter().any(|at| view.text(headings, column).contains(cells.text(*at)));
        line.looks_scored &= !is_of_an_option && totals.iter().all(|at| view.place_of(*at).column != column);
        unused.push(Unused { is_like_an_option: true, ..line });
    }
    unused
}

pub fn note(unused: &[Unused], notes: &mut Notes) -> Option<Doubt> {
    if !unused.is_empty() {
        notes.add(format!("Ignored {}.", and_list(unused.iter().map(|line| line.described.as_str()))));
    }
    let scored = and_list(unused.iter().filter(|line| line.looks_scored).map(|line| line.described.as_str()));
    (!scored.is_empty()).then(|| format!("{} may hold scores, but did not count.", capitalized(&scored)))
}

/// The row of `name`, if it has figures where these columns cross it.
fn unused_line(view: View, name: At, columns: &[usize]) -> Option<Unused> {
    let is_scored = |column: &&usize| {
        let text = view.text(name.row, **column);
        view.value(name.row, **column).is_some()
            || score::looks_like_one(text)
            || (!text.is_empty() && labels::is_grade(text))
    };
    let (scored, label) = (columns.iter().filter(is_scored).count(), view.text(name.row, name.column));
    let is_working = labels::mentions_a_total(label) || labels::mentions_weights(label) || labels::is_weighted(label);
    let is_data =
        !label.is_empty() && view.cells.role(label) == Role::Data && !is_working && !labels::is_yardstick(label);
    let place = view.row_name(name.row);
    let described = if label.is_empty() { place } else { format!("{place} ({})", quoted(label)) };
    (scored > 0).then_some(Unused {
        described,
        looks_scored: is_data && scored * 2 > columns.len(),
        is_like_an_option: false,
    })
}

/// Whether a row weighs as much as the criteria that come straight after it, or before it.
fn is_a_section(view: View, row: usize, layout: &Layout) -> bool {
    let Some(own) = layout.weights.first().and_then(|at| view.value(row, view.place_of(*at).column)) else {
        return false;
    };
    let weight_in = |row: usize| {
        let at = layout.weights.iter().find(|at| view.place_of(**at).row == row)?;
        view.cells.value(*at)
    };
    let sums = [Number::sum((row + 1..).map_while(weight_in)), Number::sum((0..row).rev().map_while(weight_in))];
    sums.iter().flatten().any(|sum| sum.rounded(6) == own.rounded(6))
}
