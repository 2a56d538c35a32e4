//! A model as it is written, before any of it is checked.

use serde_json::Value;

use crate::base::field::{self, Field};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::stray_keys::StrayKeys;
use crate::base::warning::Warning;
use crate::kinds::tree::fields::{
    self, BRANCHES, Counted, INFORMATION, OPTIONS, SIGNALS, STATES, THEN, TRANSITIONS, TREE, TYPE, WILLINGNESS_TO_PAY,
};
use crate::kinds::tree::{NodeKind, OPTIONS_PATH, ROOT_PATH};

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

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn is_a_cohort(node: &Value) -> bool {
    node[TYPE.key].as_str().is_some_and(|kind| kind.trim().eq_ignore_ascii_case(NodeKind::Markov.name()))
}

pub(super) fn has_a_cohort(model: &Object) -> bool {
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

/// For a model that has been unpacked.
pub fn stray_keys(model: &Object) -> Vec<Warning> {
    let mut search = Search { found: StrayKeys::default(), counted: Counted::of(has_price(model)) };
    search.found.check(model, "", &fields::MODEL);
    search.found.check_list(model, INFORMATION.key, &fields::NEWS);
    model.get(TREE.key).into_iter().for_each(|root| search.node(root, ROOT_PATH));
    model.get(OPTIONS.key).into_iter().for_each(|options| search.branches(options, OPTIONS_PATH));
    search.found.warnings
}

struct Search {
    found: StrayKeys,
    counted: Counted,
}

impl Search {
    fn check(&mut self, record: &Value, path: &str, fields: &[Field]) {
        record.as_object().into_iter().for_each(|object| self.found.check(object, path, fields));
    }

    fn node(&mut self, node: &Value, path: &str) {
        if !is_a_cohort(node) {
            self.check(node, path, &fields::BRANCHING_NODE);
            return self.branches(&node[BRANCHES.key], &BRANCHES.within(path));
        }
        self.check(node, path, &fields::MARKOV_NODE);
        for (index, state) in items(&node[STATES.key]).enumerate() {
            let path = format!("{}/{index}", STATES.within(path));
            self.check(state, &path, self.counted.state);
            for (index, transition) in items(&state[TRANSITIONS.key]).enumerate() {
                self.check(transition, &format!("{}/{index}", TRANSITIONS.within(&path)), self.counted.transition);
            }
        }
    }

    fn branches(&mut self, branches: &Value, list: &str) {
        for (index, branch) in items(branches).enumerate() {
            let is_plain = |key: &String| key != THEN.key && self.counted.branch.iter().any(|field| field.key == key);
            // Most are leaves with no other keys, which need no path.
            if branch.as_object().is_some_and(|object| !object.keys().all(is_plain)) {
                let path = format!("{list}/{index}");
                self.check(branch, &path, self.counted.branch);
                branch.get(THEN.key).into_iter().for_each(|then| self.node(then, &THEN.within(&path)));
            }
        }
    }
}
