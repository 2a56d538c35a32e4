//! Which way each criterion of a matrix runs, where we assume that for the person.
//!
//! An assumed setting has an empty text in `entered`: nobody typed it. That goes when the setting is next written.

use std::ops::Range;

use super::{SCALING, TABLE, criterion_path};
use crate::base::number::Number;
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::leaning::{Measured, likely_costs, says_less_is_better};
use crate::kinds::matrix::{Direction, Normalization, read, score_path};

/// `None` if the criterion has a direction that is not one.
pub fn direction(document: &Document, criterion: usize) -> Option<Direction> {
    read::direction(document.get(&TABLE.item_path(Axis::Columns, criterion))?.as_object()?)
}

/// Makes a criterion a cost, marked as assumed until somebody sets its direction.
/// Scores that are added up as typed cannot hold a cost: see `fit_scaling`.
pub fn assume_cost(document: &mut Document, criterion: usize) {
    document.set_typed(&criterion_path(criterion, "direction"), Direction::Cost.name(), "");
}

pub fn is_assumed_cost(document: &Document, criterion: usize) -> bool {
    is_assumed(document, &criterion_path(criterion, "direction"), Direction::Cost.name())
}

/// For a criterion that could run either way. While that would change the winner, the document warns of it.
pub fn assume_benefit(document: &mut Document, criterion: usize) {
    document.set_typed(&criterion_path(criterion, "direction"), Direction::Benefit.name(), "");
}

pub fn assumed_benefits(document: &Document) -> Vec<usize> {
    let is_one = |index: &usize| is_assumed(document, &criterion_path(*index, "direction"), Direction::Benefit.name());
    (0..TABLE.count(document, Axis::Columns)).filter(is_one).collect()
}

pub fn confirm_benefits(document: &mut Document) {
    for index in assumed_benefits(document) {
        document.set_text(&criterion_path(index, "direction"), Direction::Benefit.name());
    }
}

fn is_assumed(document: &Document, path: &str, value: &str) -> bool {
    document.entered(path) == Some("") && document.text(path) == value
}

/// After the names, units or scores of some criteria were typed: makes those a cost that look like one and have no
/// direction, and drops any assumption that no longer holds.
pub fn reconsider(document: &mut Document, typed: Range<usize>) {
    let names = TABLE.names(document, Axis::Columns);
    let setting = |key| (0..names.len()).map(|index| document.text(&criterion_path(index, key))).collect::<Vec<_>>();
    let (units, directions) = (setting("unit"), setting("direction"));
    let may_become_one = |index: usize| {
        typed.contains(&index) && directions[index].is_empty() && says_less_is_better(&names[index], &units[index])
    };
    let open: Vec<usize> =
        (0..names.len()).filter(|&index| is_assumed_cost(document, index) || may_become_one(index)).collect();
    if open.is_empty() {
        return;
    }
    let options = TABLE.names(document, Axis::Rows);
    let scores =
        |name: &String| options.iter().filter_map(|option| document.number(&score_path(option, name))).collect();
    let values: Vec<Vec<Number>> = names.iter().map(scores).collect();
    let measured = |index: usize| Measured { name: &names[index], unit: &units[index], values: &values[index] };
    let costs = likely_costs(&(0..names.len()).map(measured).collect::<Vec<_>>());
    for index in open {
        if costs[index] {
            assume_cost(document, index);
        } else {
            document.set(&criterion_path(index, "direction"), None);
        }
    }
}

/// Rescales scores that were added up as typed while some criterion is a cost, and no longer.
/// Gives what to tell the person, if that changed anything.
pub fn fit_scaling(document: &mut Document) -> Option<&'static str> {
    let (as_typed, rescaled) = (Normalization::None.name(), Normalization::MinMax.name());
    let is_cost = |criterion| direction(document, criterion) == Some(Direction::Cost);
    let has_cost = (0..TABLE.count(document, Axis::Columns)).any(is_cost);
    if has_cost && document.text(SCALING).trim().eq_ignore_ascii_case(as_typed) {
        document.set_typed(SCALING, rescaled, "");
        Some(
            "Scores where lower is better cannot be added up as typed, so each criterion is now rescaled from worst \
             to best.",
        )
    } else if !has_cost && is_assumed(document, SCALING, rescaled) {
        document.set_text(SCALING, as_typed);
        Some("Scores are added up as typed again.")
    } else {
        None
    }
}
