//! A payoff table as a document, with the signals of its test.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::{fields, read};
use crate::base::error::pointer;
use crate::base::json::{self, Object};
use crate::base::words::UniqueNames;
use crate::document::table::{Axis, NamedGrid};
use crate::document::{Document, Kind};
use crate::uncertain::Probability;

pub const SIGNALS: &str = "/signals";
pub const TABLE: NamedGrid = NamedGrid {
    lists: ["/options", "/states"],
    nouns: ["Option", "State"],
    grouped_under: None,
    cells: "/payoffs",
    follow_renaming: rename_in_signals,
};

fn rename_in_signals(document: &mut Document, axis: Axis, old: &str, new: Option<&str>) {
    if axis == Axis::Columns {
        document.rename_column(SIGNALS, old, new);
    }
}

pub fn blank() -> Document {
    let mut document = Document::new(Kind::Payoffs, "", Object::new());
    TABLE.extend(&mut document, Axis::Rows, [String::new(), String::new()]);
    (0..3).for_each(|_| add_state(&mut document));
    document
}

pub(crate) fn tidy(document: &mut Document) {
    read::unpack(document.model_mut());
    for state in json::items_mut(document.model_mut(), fields::STATES.key).filter(|state| state.is_string()) {
        *state = json!({"name": state.take()});
    }
}

pub fn fits_a_grid(document: &Document) -> bool {
    let are_rows = |signals: &Value| signals.as_object().is_some_and(|rows| rows.values().all(Value::is_object));
    TABLE.fits_a_grid(document) && document.get(SIGNALS).is_none_or(are_rows)
}

pub fn probability_path(state: usize) -> String {
    fields::PROBABILITY.within(&format!("{}/{state}", TABLE.lists[Axis::Columns as usize]))
}

/// The new state takes the rest, unless the table goes without probabilities.
pub fn add_state(document: &mut Document) {
    let count = TABLE.count(document, Axis::Columns);
    let has_probabilities = count == 0 || (0..count).any(|state| document.get(&probability_path(state)).is_some());
    TABLE.extend(document, Axis::Columns, [String::new()]);
    document.set_text(&probability_path(count), if has_probabilities { Probability::REST } else { "" });
    for signal in signals(document) {
        document.set_text(&likelihood_path(document, &signal, count), Probability::REST);
    }
}

pub fn signals(document: &Document) -> Vec<String> {
    document.get(SIGNALS).and_then(Value::as_object).into_iter().flat_map(Object::keys).cloned().collect()
}

pub fn likelihood_path(document: &Document, signal: &str, state: usize) -> String {
    pointer(&pointer(SIGNALS, signal), &TABLE.name(document, Axis::Columns, state))
}

fn free_signal_name(document: &Document, index: usize, typed: &str) -> String {
    let signals = signals(document);
    let mut names: UniqueNames =
        signals.iter().enumerate().filter(|(at, _)| *at != index).map(|(_, name)| name.as_str()).collect();
    names.claim(&if typed.trim().is_empty() { format!("Result {}", index + 1) } else { typed.into() })
}

/// A signal's name is its key, so `entered` holds what was typed under the pointer of its whole row.
pub fn typed_signal_name(document: &Document, signal: &str) -> String {
    document.entered(&pointer(SIGNALS, signal)).unwrap_or(signal).to_owned()
}

pub fn add_signal(document: &mut Document) {
    let name = free_signal_name(document, signals(document).len(), "");
    let chances = TABLE.names(document, Axis::Columns).into_iter().map(|state| (state, Probability::REST));
    document.set(&pointer(SIGNALS, &name), Some(chances.collect()));
    document.remember(&pointer(SIGNALS, &name), Some(""));
}

pub fn rename_signal(document: &mut Document, index: usize, typed: &str) {
    let Some(old) = signals(document).get(index).cloned() else { return };
    let name = free_signal_name(document, index, typed);
    document.rename_key(SIGNALS, &old, Some(&name));
    document.remember(&pointer(SIGNALS, &name), Some(typed).filter(|typed| *typed != name));
}

/// Removing the last signal removes the test.
pub fn remove_signal(document: &mut Document, index: usize) {
    if let Some(name) = signals(document).get(index) {
        document.rename_key(SIGNALS, name, None);
    }
    if signals(document).is_empty() {
        remove_test(document);
    }
}

pub fn remove_test(document: &mut Document) {
    document.set(SIGNALS, None);
    document.set(&fields::TEST_COST.path(), None);
    document.move_entered(|path| (!path.starts_with(SIGNALS)).then(|| path.into()));
}

pub fn swap_signals(document: &mut Document, a: usize, b: usize) {
    if let Some(Value::Object(rows)) = document.get_mut(SIGNALS) {
        let mut listed: Vec<_> = std::mem::take(rows).into_iter().collect();
        listed.swap(a, b);
        rows.extend(listed);
    }
}

/// Removes the signals, options and states that have no name and nothing typed in them. A table that would be left with
/// no choice or no state keeps them, and is told what is missing.
pub(crate) fn drop_untouched(document: &mut Cow<Document>) {
    for (index, signal) in signals(document).iter().enumerate().rev() {
        let is_nameless = typed_signal_name(document, signal).trim().is_empty();
        let chances = document.get(&pointer(SIGNALS, signal)).and_then(Value::as_object);
        if is_nameless && chances.is_some_and(|chances| chances.values().all(Probability::is_usual)) {
            remove_signal(document.to_mut(), index);
        }
    }
    for (axis, fewest) in [(Axis::Rows, 2), (Axis::Columns, 1)] {
        let count = TABLE.count(document, axis);
        let untouched: Vec<usize> = (0..count).filter(|&index| is_untouched(document, axis, index)).collect();
        for &index in untouched.iter().rev().filter(|_| count - untouched.len() >= fewest) {
            let name = TABLE.name(document, axis, index);
            let document = document.to_mut();
            document.remove_item(TABLE.lists[axis as usize], index);
            if axis == Axis::Columns {
                document.rename_column(SIGNALS, &name, None);
            }
        }
    }
}

fn is_untouched(document: &Document, axis: Axis, index: usize) -> bool {
    let name = TABLE.name(document, axis, index);
    if name.is_empty() || !document.typed_name(&TABLE.name_path(document, axis, index)).trim().is_empty() {
        return false;
    }
    if axis == Axis::Rows {
        return document.get(&pointer(TABLE.cells, &name)).is_none_or(|row| *row == json!({}));
    }
    let column = |rows: &str| {
        document.get(rows).and_then(Value::as_object).into_iter().flat_map(Object::values).map(|row| &row[&name])
    };
    column(TABLE.cells).all(Value::is_null)
        && column(SIGNALS).chain(document.get(&probability_path(index))).all(Probability::is_usual)
}
