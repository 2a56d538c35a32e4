//! Whether a model is shaped so that its editor can show all of it.

use serde_json::Value;

use crate::document::Document;
use crate::kinds::tree::fields::{BRANCHES, CORRELATIONS, INFORMATION, LABELS, RANGES, STATES, TRANSITIONS, VARIABLES};
use crate::kinds::tree::read::{is_a_cohort, items};
use crate::kinds::tree::{OPTIONS_PATH, ROOT_PATH};

/// Whether it is missing, or a list of objects.
fn are_records(list: &Value) -> bool {
    list.is_null() || list.as_array().is_some_and(|items| items.iter().all(Value::is_object))
}

/// How many nodes the longest path from this one has; `None` if it is not shaped like a node.
pub(super) fn depth(node: &Value) -> Option<usize> {
    let states = &node[STATES.key];
    match is_a_cohort(node) {
        true => (are_records(states) && items(states).all(|state| are_records(&state[TRANSITIONS.key]))).then_some(1),
        false => depth_of_branches(&node[BRANCHES.key]),
    }
}

fn depth_of_branches(branches: &Value) -> Option<usize> {
    let below = |branch: &Value| {
        branch.as_object().and_then(|_| if branch["then"].is_null() { Some(0) } else { depth(&branch["then"]) })
    };
    branches.as_array()?.iter().map(below).try_fold(0, |most, depth| Some(depth?.max(most))).map(|most| most + 1)
}

pub fn fits_an_outline(document: &Document) -> bool {
    let depth = match (document.get(ROOT_PATH), document.get(OPTIONS_PATH)) {
        (Some(root), None) => depth(root),
        (None, Some(options)) => depth_of_branches(options),
        _ => None,
    };
    depth.is_some()
        && [VARIABLES, RANGES, LABELS].iter().all(|field| document.get(&field.path()).is_none_or(Value::is_object))
        && [CORRELATIONS, INFORMATION].iter().all(|field| document.get(&field.path()).is_none_or(are_records))
}
