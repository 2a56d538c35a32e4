//! A model as it is written, before any of it is checked.

use serde_json::Value;

use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::{field, limits};
use crate::kinds::tree::NodeKind;
use crate::kinds::tree::fields::{
    self, BRANCHES, INFORMATION, OPTIONS, SIGNALS, STATES, THEN, TRANSITIONS, TREE, TYPE, WILLINGNESS_TO_PAY,
};

/// Matrices and payoff tables have options too, and these beside them.
const KEYS_OF_TABLES: [&str; 4] = ["criteria", "scores", "states", "payoffs"];

/// Whether some arguments are a tree's, and not another kind's.
pub fn is_a_model(model: &Object) -> bool {
    let has = |key: &str| json::given(model, key).is_some();
    has(TREE.key) || (has(OPTIONS.key) && !KEYS_OF_TABLES.into_iter().any(has))
}

pub fn has_price(model: &Object) -> bool {
    json::given(model, WILLINGNESS_TO_PAY.key).is_some_and(|price| price != "")
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn is_a_cohort(node: &Value) -> bool {
    node[TYPE.key].as_str().is_some_and(|kind| kind.trim().eq_ignore_ascii_case(NodeKind::Markov.name()))
}

pub fn has_a_cohort(model: &Object) -> bool {
    fn is_in(node: &Value) -> bool {
        node.is_object() && (is_a_cohort(node) || is_after(&node[BRANCHES.key]))
    }
    fn is_after(branches: &Value) -> bool {
        items(branches).any(|branch| is_in(&branch[THEN.key]))
    }
    model.get(TREE.key).is_some_and(is_in) || model.get(OPTIONS.key).is_some_and(is_after)
}

/// Reads the parts of a model that a client sent as JSON text.
pub fn unpack(model: &mut Object) {
    field::unpack_parts(model, &fields::MODEL);
    json::items_mut(model, INFORMATION.key).filter_map(|news| news.get_mut(SIGNALS.key)).for_each(json::unpack);
    model.get_mut(TREE.key).into_iter().for_each(|root| unpack_node(root, 0));
    model.get_mut(OPTIONS.key).into_iter().for_each(|options| unpack_branches(options, 0));
}

fn unpack_node(node: &mut Value, depth: usize) {
    json::unpack(node);
    if let Some(states) = node.get_mut(STATES.key) {
        json::unpack(states);
        states
            .as_array_mut()
            .into_iter()
            .flatten()
            .filter_map(|state| state.get_mut(TRANSITIONS.key))
            .for_each(json::unpack);
    }
    if let Some(branches) = node.get_mut(BRANCHES.key).filter(|_| depth < limits::TREE_DEPTH.most) {
        unpack_branches(branches, depth);
    }
}

fn unpack_branches(branches: &mut Value, depth: usize) {
    json::unpack(branches);
    for then in branches.as_array_mut().into_iter().flatten().filter_map(|branch| branch.get_mut(THEN.key)) {
        unpack_node(then, depth + 1);
    }
}
