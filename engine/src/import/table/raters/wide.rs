//! A row for each rater and option, with a column for each criterion.

use std::collections::BTreeMap;

use super::columns::{Carried, Columns, is_a_stamp};
use super::panel::Panel;
use crate::base::error::Result;
use crate::base::words::and_list;
use crate::import::table::address::At;
use crate::import::table::grid::Grid;
use crate::import::table::labels::{self, Role};

/// What a panel judges.
const ENTRANTS: &str =
    "bid|bidder|tender|tenderer|offer|offeror|proposal|contractor|applicant|application|entry|entrant";

/// `None` unless some option has several rows. Otherwise the column says who looks after each.
pub fn panel(columns: &Columns) -> Result<Option<Panel>> {
    let Some(option) = columns.option() else { return Ok(None) };
    let (grid, rater) = (columns.cells.grid, columns.rater);
    let is_filled = |row: usize, column: usize| {
        let text = columns.text(row, column);
        !text.is_empty() && !labels::is_not_applicable(text) && text != "?"
    };
    let is_rated = |&column: &usize| {
        let is_a_score = |row: usize| columns.cells.value(At::new(row, column)).is_some();
        column != option && columns.is_a_name(columns.heading(column)) && columns.rows().any(is_a_score)
    };
    let rated: Vec<usize> = columns.all().filter(is_rated).collect();
    let mut panel = Panel::default();
    panel.grid = grid.keeping(columns.table);
    let heading = columns.heading(option);
    let names_options = labels::heads_options(heading) || labels::is_among(&labels::words(heading), ENTRANTS);
    panel.is_sure = (names_options || columns.headed(is_a_stamp).is_some()) && rated.len() > 1;
    // Labels such as Weight are looked for up to the column of names.
    let [other, names] = [rater.min(option), rater.max(option)];
    let name = |row: usize, text: &str, grid: &mut Grid| {
        grid.put(At::new(row, other), String::new());
        grid.put(At::new(row, names), text.into());
    };
    name(columns.top, "Option", &mut panel.grid);

    let (mut raters, mut options) = (Carried::default(), Carried::default());
    let (mut rows, mut repeats, mut summaries) = (BTreeMap::new(), Vec::new(), Vec::new());
    for row in columns.rows() {
        let [who, what] = [rater, option].map(|column| columns.text(row, column));
        let is_a_summary = [who, what].iter().any(|text| columns.cells.role(text) == Role::Derived);
        if !is_a_summary && ![who, what].iter().all(|text| columns.is_a_name(text)) {
            continue;
        }
        let has_scores = columns.all().any(|column| column != option && is_filled(row, column));
        let is_named = !is_a_summary && [who, what] != ["", ""];
        let [who, what] = if is_named { [raters.next(who), options.next(what)] } else { ["", ""] };
        if who.is_empty() || what.is_empty() || !has_scores {
            summaries.extend(has_scores.then(|| format!("row {}", row + 1)));
            panel.grid.rows[row].clear();
            continue;
        }
        let line = panel.line(who, what);
        repeats.extend(rows.insert(line, row).map(|first| (line, None, [first, row])));
        name(row, &panel.lines[line].name, &mut panel.grid);
        for &column in rated.iter().filter(|&&column| !is_filled(row, column)) {
            panel.grid.put(At::new(row, column), "?".into());
        }
    }
    if panel.options.names.len() == panel.lines.len() + repeats.len() {
        return Ok(None);
    }
    if !summaries.is_empty() {
        panel.notes.add(format!("Ignored {}, with no rater's own scores.", and_list(summaries)));
    }
    panel.check(repeats).map(|()| Some(panel))
}
