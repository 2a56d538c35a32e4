//! A sheet's own ranks or closeness figures, where they stand apart from its scores, after steps of working.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::Layout;
use super::totals::Stated;
use crate::base::number::Number;
use crate::import::table::address::At;
use crate::import::table::cells::{Cells, View};
use crate::import::table::labels;

const MOST_CELLS: usize = 20_000;
const MOST_HEADINGS: usize = 20;
/// How far the options' names may stand before their results, and after them.
const REACH: (usize, usize) = (30, 3);

/// Ranks go before closeness.
pub fn find(cells: &Cells, layout: &Layout) -> Option<Stated> {
    let whole = Some(cells.grid.whole()).filter(|whole| whole.size() <= MOST_CELLS)?;
    let name = |at: &At| labels::squeezed(cells.text(*at));
    let options: BTreeMap<String, usize> = layout.options.iter().map(name).zip(0..).collect();
    if options.len() < layout.options.len() {
        return None;
    }
    let own: BTreeSet<String> = layout.options.iter().chain(&layout.criteria).map(name).collect();
    // Under a corner that says Model, the Model ranking is the result.
    let corner = cells.grid.cell(layout.criteria[0].row, layout.options[0].column);
    let heads_ranks = |label: &str| labels::heads_ranks(label.strip_prefix(corner).unwrap_or(label));
    let is_heading = |at: &At| {
        let label = cells.text(*at);
        cells.is_words(*at) && (heads_ranks(label) || labels::heads_closeness(label)) && !own.contains(&name(at))
    };
    let line = |heading: At| {
        let views = [false, true].map(|is_turned| View { cells, is_turned });
        let places = views.into_iter().find_map(|view| under(view, view.place_of(heading), &options))?;
        let values: Vec<Number> = places.iter().map(|at| cells.value(*at)).collect::<Option<_>>()?;
        let is_rank = heads_ranks(cells.text(heading));
        let is_plausible = if is_rank {
            values.iter().all(|value| value.to_count().is_some_and(|place| (1..=values.len()).contains(&place)))
        } else {
            values.iter().all(|value| (Number::ZERO..=Number::ONE).contains(value))
                && values.iter().any(|value| value.places() > 1)
        };
        is_plausible.then(|| Stated::apart(cells.text(heading), places, values, is_rank))
    };
    whole.cells().filter(is_heading).take(MOST_HEADINGS).filter_map(line).min_by_key(|line| line.is_total)
}

/// Each option's cell under a heading, going by the nearest column that names them all, in any order.
fn under(view: View, heading: At, options: &BTreeMap<String, usize>) -> Option<Vec<At>> {
    let before = (heading.column.saturating_sub(REACH.0)..heading.column).rev();
    let columns = before.chain(heading.column + 1..heading.column + REACH.1);
    // Other ranks would pass for names that are numbers.
    columns.filter(|&column| !labels::mentions_ranks(view.text(heading.row, column))).find_map(|column| {
        let place =
            |row| Some((*options.get(&labels::squeezed(view.text(row, column)))?, view.at(row, heading.column)));
        let places: BTreeMap<usize, At> = (heading.row + 1..).take(options.len()).map(place).collect::<Option<_>>()?;
        places.keys().copied().eq(0..options.len()).then(|| places.into_values().collect())
    })
}
