//! Changes to a model that is a table: options, columns, and cells keyed by their names.

use std::collections::BTreeSet;

use serde_json::Value;

use super::changes::{Changes, Kept, List, NAMING};
use super::place::{Named, Pair, Place, are_the_same};
use crate::base::words::{and_list, quoted};

pub struct Table<'a> {
    pub options: Pair<'a>,
    pub columns: [Named<'a>; 2],
    pub cells: Pair<'a>,
}

fn parts<'a>(place: &Place<'a>) -> impl Iterator<Item = &'a Value> + use<'a> {
    place.value.as_object().into_iter().flat_map(|object| object.values())
}

/// In their order and not by their keys, which may have been renamed too.
fn are_all_the_same([old, new]: [Vec<&Value>; 2]) -> bool {
    old.len() == new.len() && old.iter().zip(new).all(|(old, new)| are_the_same(old, new, false))
}

impl<'a> Table<'a> {
    /// Each with its row of cells.
    pub fn kept_options(&self, changes: &mut Changes) -> Vec<Kept<'a>> {
        let rows = [0, 1].map(|side| {
            let with_row = |(name, _): (String, _)| (name.clone(), self.cells.0[side].key(&name));
            self.options.0[side].items().into_iter().map(with_row).collect()
        });
        let is_alike = |option: &Kept| are_all_the_same(option.pair.each(|row| parts(row).collect()));
        changes.list(List::ordered("the option", "the options"), rows, is_alike)
    }

    pub fn kept_columns(&self, list: List, options: &[Kept], changes: &mut Changes) -> Vec<Kept<'a>> {
        let is_alike = |column: &Kept| {
            let has_same_settings =
                column.pair.0.iter().all(|place| !place.value.is_object()) || column.pair.is_same_but_for(&NAMING);
            has_same_settings && options.iter().all(|option| option.pair.keys(column.keys()).is_same())
        };
        let kept = changes.list(list, self.columns.clone(), is_alike);
        let kept_names: BTreeSet<&String> = kept.iter().map(|column| &column.names[1]).collect();
        for (name, _) in self.columns[1].iter().filter(|(name, _)| !kept_names.contains(name)) {
            let cells = options.iter().map(|option| (option, option.pair.0[1].key(name)));
            let filled = cells.filter(|(_, cell)| !cell.is_empty());
            let told = and_list(filled.map(|(option, cell)| format!("{} has {}", option.name(), cell.shown())));
            changes.lines.extend((!told.is_empty()).then(|| format!("Under the new {}, {told}.", quoted(name))));
        }
        kept
    }
}

/// `what` names a cell, given the quoted names of its row and its column.
pub fn compare_cells(rows: &[Kept], columns: &[Kept], what: fn(&str, &str) -> String, changes: &mut Changes) {
    let is_any_renamed = columns.iter().any(|column| column.names[0] != column.names[1]);
    for row in rows.iter().filter(|row| is_any_renamed || !row.pair.is_same()) {
        for column in columns {
            changes.value(|| what(&row.name(), &column.name()), &row.pair.keys(column.keys()));
        }
    }
}
