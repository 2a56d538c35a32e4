//! Changes to a tree. A branch is known by the names on the way to it.

use serde_json::Value;

use super::changes::{Changes, List};
use super::place::{Pair, Place};
use crate::base::field::Field;
use crate::base::json;
use crate::base::words::{and_list, quoted};
use crate::kinds::tree::fields::{
    ABOUT, BRANCHES, CORRELATIONS, INFORMATION, NAME, OPTIONS, RANGES, STATES, THEN, TO, TRANSITIONS, TREE, VARIABLES,
};
use crate::uncertain::fields::BETWEEN;

pub fn compare(models: &Pair, changes: &mut Changes) {
    let variables = models.key(VARIABLES.key).each(Place::entries);
    for variable in changes.list(List::of("the variable"), variables, |variable| variable.pair.is_same()) {
        changes.value(|| format!("the variable {}", variable.name()), &variable.pair);
    }
    let roots = models.key(TREE.key);
    compare_settings(&roots, &[], changes);
    // An estimate that has become a tree keeps its options as branches.
    let first = models.each(|model| match model.key(OPTIONS.key) {
        options if options.value.is_null() => model.key(TREE.key).key(BRANCHES.key),
        options => options,
    });
    compare_branches(&Pair(first), &[], changes);
    let ranges = models.key(RANGES.key);
    for name in ranges.all_keys() {
        changes.settings(&format!(" of the range of {}", quoted(name)), &ranges.key(name), &[]);
    }
    compare_list(models, [CORRELATIONS, BETWEEN], "the correlation of", changes);
    compare_list(models, [INFORMATION, ABOUT], "the information about", changes);
    changes.settings(
        "",
        models,
        &[CORRELATIONS.key, INFORMATION.key, TREE.key, OPTIONS.key, VARIABLES.key, RANGES.key],
    );
}

/// Its items are known by the name or names under `naming`.
fn compare_list(models: &Pair, [list, naming]: [Field; 2], noun: &str, changes: &mut Changes) {
    let name = |item: &Value| match &item[naming.key] {
        Value::Array(names) => and_list(names.iter().map(json::written)),
        name => json::written(name),
    };
    for item in changes.list(List::of(noun), models.key(list.key).each(|list| list.items_by(name)), |_| false) {
        changes.settings(&format!(" of {noun} {}", item.name()), &item.pair, &[naming.key]);
    }
}

fn after(route: &[&str]) -> String {
    // Not `quoted`, which would cut a long route short of its last names.
    if route.is_empty() { String::new() } else { format!(" after \"{}\"", route.join(" › ")) }
}

/// All of a node but its branches.
fn compare_settings(node: &Pair, route: &[&str], changes: &mut Changes) {
    if node.is_same() {
        return;
    }
    let after = after(route);
    if node.0.iter().all(|place| place.value.is_object()) {
        let owner = if route.is_empty() { " of the first node".into() } else { format!(" of the node{after}") };
        changes.settings(&owner, node, &[BRANCHES.key, STATES.key]);
    }
    let (list, states) = (List { within: &after, ..List::of("the state") }, node.key(STATES.key).each(Place::items));
    for state in changes.list(list, states, |state| state.pair.is_same_but_for(&[NAME.key, TRANSITIONS.key])) {
        changes.settings(&format!(" of the state {}{after}", state.name()), &state.pair, &[NAME.key, TRANSITIONS.key]);
        let from = format!(" from {}{after}", state.name());
        let moves = state.pair.key(TRANSITIONS.key).each(|list| list.items_by(|item| json::written(&item[TO.key])));
        let list = List { within: &from, ..List::of("the transition to") };
        for transition in changes.list(list, moves, |transition| transition.pair.is_same_but_for(&[TO.key])) {
            changes.settings(&format!(" of going to {}{from}", transition.name()), &transition.pair, &[TO.key]);
        }
    }
}

fn compare_branches(branches: &Pair, route: &[&str], changes: &mut Changes) {
    if branches.is_same() {
        return;
    }
    let after = after(route);
    let list = List { within: &after, ..List::ordered("the branch", "the branches") };
    for branch in changes.list(list, branches.each(Place::items), |branch| branch.is_same_but_for_its_name()) {
        changes.settings(&format!(" of {}{after}", branch.name()), &branch.pair, &[NAME.key, THEN.key]);
        let (node, route) = (branch.pair.key(THEN.key), [route, &[&branch.names[1]]].concat());
        compare_settings(&node, &route, changes);
        compare_branches(&node.key(BRANCHES.key), &route, changes);
    }
}
