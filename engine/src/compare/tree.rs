//! Changes to a tree. A branch is known by the names on the way to it.

use super::changes::{Changes, List};
use super::place::{Pair, Place};
use crate::base::words::quoted;
use crate::kinds::tree::fields::{BRANCHES, NAME, RANGES, THEN, TREE, VARIABLES};

pub fn compare(models: &Pair, changes: &mut Changes) {
    let variables = models.key(VARIABLES.key).each(Place::entries);
    for variable in changes.list(List::of("the variable"), variables, |variable| variable.pair.is_same()) {
        changes.value(|| format!("the variable {}", variable.name()), &variable.pair);
    }
    compare_node(&models.key(TREE.key), &[], changes);
    let ranges = models.key(RANGES.key);
    for name in ranges.all_keys() {
        changes.settings(&format!(" of the range of {}", quoted(name)), &ranges.key(name), &[]);
    }
    changes.settings("", models, &[TREE.key, VARIABLES.key, RANGES.key]);
}

fn compare_node(node: &Pair, route: &[&str], changes: &mut Changes) {
    if node.is_same() {
        return;
    }
    // Not `quoted`, which would cut a long route short of its last names.
    let after = if route.is_empty() { String::new() } else { format!(" after \"{}\"", route.join(" › ")) };
    if node.0.iter().all(|place| place.value.is_object()) {
        let owner = if route.is_empty() { " of the first node".into() } else { format!(" of the node{after}") };
        changes.settings(&owner, node, &[BRANCHES.key]);
    }
    let list = List { within: &after, ..List::ordered("the branch", "the branches") };
    let branches = node.key(BRANCHES.key).each(Place::items);
    for branch in changes.list(list, branches, |branch| branch.is_same_but_for_its_name()) {
        changes.settings(&format!(" of {}{after}", branch.name()), &branch.pair, &[NAME.key, THEN.key]);
        compare_node(&branch.pair.key(THEN.key), &[route, &[&branch.names[1]]].concat(), changes);
    }
}
