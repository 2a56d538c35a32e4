//! A Markov node, edited as a grid: a row for each state, and a column for each state that it may move to.

use serde_json::{Value, json};

use super::guesses;
use crate::base::json;
use crate::base::keyword::Keyword;
use crate::base::words::UniqueNames;
use crate::document::Document;
use crate::kinds::tree::fields::{BRANCHES, COST, EFFECT, NAME, PAYOFF, START, STATES, THEN, TO, TRANSITIONS};
use crate::kinds::tree::read::{has_a_cohort, is_a_cohort, items};
use crate::kinds::tree::{NodeKind, OPTIONS_PATH, ROOT_PATH};
use crate::uncertain::Probability;

/// A list to pick from need not have more.
const MOST_LISTED: usize = 500;

/// Ends a branch with a cohort of two states, all of which starts in the first. Gives the node's path.
pub fn add(document: &mut Document, branch: &str) -> String {
    let node = THEN.within(branch);
    document.set(&node, Some(json!({"type": NodeKind::Markov.name(), "cycles": "10"})));
    (0..2).for_each(|_| add_state(document, &node));
    document.set_text(&START.within(&state_path(&node, 0)), "1");
    node
}

/// Each Markov node, depth first: its path, and the names on the way to it.
pub fn all(document: &Document) -> Vec<(String, String)> {
    fn gather(branches: &Value, list: &str, route: &str, found: &mut Vec<(String, String)>) {
        for (index, branch) in items(branches).enumerate().filter(|(_, branch)| branch[THEN.key].is_object()) {
            let (node, path) = (&branch[THEN.key], THEN.within(&format!("{list}/{index}")));
            let route = format!("{route}{}", json::written(&branch[NAME.key]));
            match is_a_cohort(node) {
                _ if found.len() == MOST_LISTED => return,
                true => found.push((path, route)),
                false => gather(&node[BRANCHES.key], &BRANCHES.within(&path), &(route + " › "), found),
            }
        }
    }
    let (root, mut found) = (document.get(ROOT_PATH).unwrap_or_default(), Vec::new());
    // Most trees have none, and need no paths made.
    if !has_a_cohort(document.model()) {
        return found;
    }
    if is_a_cohort(root) {
        return vec![(ROOT_PATH.into(), String::new())];
    }
    gather(&root[BRANCHES.key], &BRANCHES.within(ROOT_PATH), "", &mut found);
    gather(document.get(OPTIONS_PATH).unwrap_or_default(), OPTIONS_PATH, "", &mut found);
    found
}

pub fn state_path(node: &str, state: usize) -> String {
    format!("{}/{state}", STATES.within(node))
}

pub fn count_states(document: &Document, node: &str) -> usize {
    document.items(&STATES.within(node)).len()
}

pub fn state_name(document: &Document, node: &str, state: usize) -> String {
    document.text(&NAME.within(&state_path(node, state))).trim().to_owned()
}

fn transitions_path(node: &str, state: usize) -> String {
    TRANSITIONS.within(&state_path(node, state))
}

/// The places of a state's transitions that lead to the state with this name.
fn places(document: &Document, node: &str, from: usize, to: &str) -> Vec<usize> {
    let transitions = document.items(&transitions_path(node, from)).iter().enumerate();
    transitions
        .filter(|(_, own)| json::text_of(&own[TO.key]).is_some_and(|own| own.trim() == to))
        .map(|(place, _)| place)
        .collect()
}

/// The paths of the transitions from one state to another. Few models have more than one.
pub fn transitions(document: &Document, node: &str, [from, to]: [usize; 2]) -> Vec<String> {
    let places = places(document, node, from, &state_name(document, node, to));
    places.into_iter().map(|place| format!("{}/{place}", transitions_path(node, from))).collect()
}

/// Whether a state has no transitions, and so keeps its members.
pub fn keeps_its_members(document: &Document, node: &str, state: usize) -> bool {
    document.items(&transitions_path(node, state)).is_empty()
}

pub fn has_amounts_on_moving(document: &Document, node: &str) -> bool {
    let mut transitions = document.items(&STATES.within(node)).iter().flat_map(|state| items(&state[TRANSITIONS.key]));
    transitions.any(|transition| [PAYOFF, COST, EFFECT].iter().any(|amount| !transition[amount.key].is_null()))
}

/// Lets `enter` change the transition at a path, which is made if there is none and removed if it is left empty.
/// Until then the state kept all its members, so it now keeps the rest.
pub fn edit_transition(
    document: &mut Document,
    node: &str,
    [from, to]: [usize; 2],
    enter: impl FnOnce(&mut Document, &str),
) {
    let list = transitions_path(node, from);
    if keeps_its_members(document, node, from) {
        document.push_item(&list, json!({"to": state_name(document, node, from), "probability": Probability::REST}));
    }
    let name = state_name(document, node, to);
    let place = places(document, node, from, &name).first().copied().unwrap_or_else(|| {
        document.push_item(&list, json!({"to": name}));
        document.items(&list).len() - 1
    });
    enter(document, &format!("{list}/{place}"));
    if document.items(&list)[place].as_object().is_some_and(|transition| transition.len() == 1) {
        document.remove_item(&list, place);
    }
}

/// Stores a name that is unique among the states, and keeps the one typed. The transitions to it follow.
pub fn rename_state(document: &mut Document, node: &str, state: usize, typed: &str) {
    let (count, old) = (count_states(document, node), state_name(document, node, state));
    let others: Vec<String> =
        (0..count).filter(|other| *other != state).map(|other| state_name(document, node, other)).collect();
    let mut names: UniqueNames = others.iter().map(String::as_str).collect();
    let name = names.claim(&if typed.trim().is_empty() { format!("State {}", state + 1) } else { typed.into() });
    for from in (0..count).filter(|_| !others.contains(&old)) {
        for place in places(document, node, from, &old) {
            document.set_text(&TO.within(&format!("{}/{place}", transitions_path(node, from))), &name);
        }
    }
    document.set_typed(&NAME.within(&state_path(node, state)), &name, typed);
    guesses::follow_names(document);
}

/// The state with this name. If there is none, the first that has no name yet takes it, or else a new one.
pub fn state_named(document: &mut Document, node: &str, name: &str) -> usize {
    let (count, name) = (count_states(document, node), name.trim());
    if let Some(state) = (0..count).find(|&state| state_name(document, node, state) == name) {
        return state;
    }
    let is_nameless = |state: &usize| document.typed_name(&NAME.within(&state_path(node, *state))).trim().is_empty();
    let state = (0..count).find(is_nameless).unwrap_or(count);
    if state == count {
        add_state(document, node);
    }
    rename_state(document, node, state, name);
    state
}

pub fn add_state(document: &mut Document, node: &str) {
    document.push_item(&STATES.within(node), json!({}));
    rename_state(document, node, count_states(document, node) - 1, "");
}

/// With the transitions to it, and says whether another state had any. The last state stays.
pub fn remove_state(document: &mut Document, node: &str, state: usize) -> bool {
    let (count, name) = (count_states(document, node), state_name(document, node, state));
    if count < 2 {
        return false;
    }
    let was_reached = (0..count).any(|from| from != state && !places(document, node, from, &name).is_empty());
    for from in 0..count {
        for place in places(document, node, from, &name).into_iter().rev() {
            guesses::release_under(document, &format!("{}/{place}", transitions_path(node, from)));
            document.remove_item(&transitions_path(node, from), place);
        }
    }
    guesses::release_under(document, &state_path(node, state));
    document.remove_item(&STATES.within(node), state);
    was_reached
}

pub fn swap_states(document: &mut Document, node: &str, a: usize, b: usize) {
    document.swap_items(&STATES.within(node), a, b);
}
