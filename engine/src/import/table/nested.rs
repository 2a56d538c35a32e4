//! Weights on two levels: one for each category, shared out among its criteria by their own.

use std::collections::BTreeMap;

use super::frame::{Frame, Line};
use super::grid::Grid;
use super::labels::{self, Role};
use super::roles::{figure, with_role};
use crate::notes::Notes;
use crate::number::Number;

/// Where that cannot be worked out, the categories' weights stay as a second set, which is asked about.
pub fn multiply_weights(grid: &mut Grid, frame: &mut Frame, notes: &mut Notes) {
    let Some(at) = frame.columns.iter().position(|it| labels::weighs_categories(&it.label)) else { return };
    let found = with_role(&frame.columns, Role::Weight)
        .next()
        .and_then(|own| Some((own.clone(), products(grid, frame, [&frame.columns[at], own])?)));
    let Some((own, products)) = found else {
        frame.columns[at].role = Role::Weight;
        return;
    };
    products.into_iter().for_each(|(row, weight)| grid.rows[row][own.index] = weight.to_string());
    let whole = frame.columns.remove(at);
    notes.add(format!("Each weight in {} was shared out by those in {}.", whole.place(), own.place()));
}

/// Each criterion's row, and its part of its category's weight.
fn products(grid: &Grid, frame: &Frame, [whole, own]: [&Line; 2]) -> Option<Vec<(usize, Number)>> {
    let category = with_role(&frame.columns, Role::Group).next()?;
    let (mut categories, mut name) = (BTreeMap::<_, Vec<&Line>>::new(), "");
    for row in with_role(&frame.rows, Role::Data) {
        name = Some(row.cell(category, grid)).filter(|own| !own.is_empty()).unwrap_or(name);
        categories.entry(name.to_lowercase()).or_default().push(row);
    }
    let mut products = Vec::new();
    for rows in categories.values() {
        let parts = || rows.iter().filter_map(|row| Some((row.index, figure(row, own, grid)?)));
        let total = Number::sum(parts().map(|(_, part)| part)).ok()?;
        for (row, part) in parts() {
            products.push((row, figure(rows[0], whole, grid)?.times(part).ok()?.over(total).ok()?));
        }
    }
    Some(products)
}
