//! Which way each criterion of a matrix runs, where we assume that for the person.
//!
//! An assumed setting has an empty text in `entered`: nobody typed it. That goes when the setting is next written.

use std::ops::Range;

use super::{CriterionView, SCALING, TABLE};
use crate::base::keyword::Keyword;
use crate::base::number::Number;
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::fields;
use crate::kinds::matrix::leaning::{Measured, likely_costs, says_less_is_better};
use crate::kinds::matrix::{Direction, Normalization, score_path};

/// Makes a criterion a cost, marked as assumed until somebody sets its direction.
/// Scores that are added up as typed cannot hold a cost: see `fit_scaling`.
pub fn assume_cost(document: &mut Document, criterion: usize) {
    document.set_typed(&document.criterion(criterion).path(fields::DIRECTION), Direction::Cost.name(), "");
}

pub fn is_assumed_cost(document: &Document, criterion: usize) -> bool {
    is_assumed(document, &document.criterion(criterion).path(fields::DIRECTION), Direction::Cost.name())
}

/// For a criterion that could run either way. While that would change the winner, the document warns of it.
pub fn assume_benefit(document: &mut Document, criterion: usize) {
    document.set_typed(&document.criterion(criterion).path(fields::DIRECTION), Direction::Benefit.name(), "");
}

pub fn assumed_benefits(document: &Document) -> Vec<usize> {
    let is_one = |index: &usize| {
        is_assumed(document, &document.criterion(*index).path(fields::DIRECTION), Direction::Benefit.name())
    };
    let is_open = |index: &usize| !document.criterion(*index).has_fixed_scale();
    (0..TABLE.count(document, Axis::Columns)).filter(is_one).filter(is_open).collect()
}

pub fn confirm_benefits(document: &mut Document) {
    for index in assumed_benefits(document) {
        document.set_text(&document.criterion(index).path(fields::DIRECTION), Direction::Benefit.name());
    }
}

fn is_assumed(document: &Document, path: &str, value: &str) -> bool {
    document.entered(path) == Some("") && document.text(path) == value
}

/// After the names, units or scores of some criteria were typed: makes those a cost that look like one and have no
/// direction, and drops any assumption that no longer holds.
pub fn reconsider(document: &mut Document, typed: Range<usize>) {
    let names = TABLE.names(document, Axis::Columns);
    let units: Vec<String> = document.criteria().map(|criterion| criterion.unit()).collect();
    let may_become_one = |index: usize| {
        typed.contains(&index)
            && document.criterion(index).text(fields::DIRECTION).is_empty()
            && !document.criterion(index).has_fixed_scale()
            && says_less_is_better(&names[index], &units[index])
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
        if costs[index] && !document.criterion(index).has_fixed_scale() {
            assume_cost(document, index);
        } else {
            document.set(&document.criterion(index).path(fields::DIRECTION), None);
        }
    }
}

/// Rescales scores that were added up as typed while some criterion is a cost, and no longer.
/// Gives what to tell the person, if that changed anything.
pub fn fit_scaling(document: &mut Document) -> Option<&'static str> {
    let (as_typed, rescaled) = (Normalization::None.name(), Normalization::MinMax.name());
    let is_added =
        |criterion: &CriterionView| !criterion.has(fields::SCALE) && criterion.weight() != Some(Number::ZERO);
    let has_cost = document.criteria().filter(is_added).any(|criterion| criterion.direction() == Some(Direction::Cost));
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
