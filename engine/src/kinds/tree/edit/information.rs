//! Editing what a tree asks about its chance nodes.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::branch::kind;
use super::formulas::for_each_record;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{and_list, first_free, quoted};
use crate::document::Document;
use crate::expression::Formula;
use crate::kinds::tree::fields::{ABOUT, BRANCHES, INFORMATION, NAME, SIGNALS, THEN, TYPE};
use crate::kinds::tree::{NodeKind, OPTIONS_PATH, ROOT_PATH, list_path};
use crate::uncertain::Probability;

/// What `entered` holds for an item that `keep` made, if not how often its expert is right.
const FOR_SURE: &str = "for sure";

/// How often an expert is right: `80%`, `0.8`, `4/5`, `4 in 5` or `80`.
pub fn read_accuracy(typed: &str) -> Result<Number> {
    let formula = typed.replace(" times", "").replace(" in ", "/").replace(" out of ", "/").replace(',', ".");
    let given = Formula::read_constant(&formula.trim().into(), String::new, &mut Notes::default()).ok();
    let is_bare = Number::read(formula.trim()).is_ok();
    let share =
        given.map(|given| if is_bare && given > Number::ONE { given.shifted(-2) } else { Ok(given) }).transpose()?;
    share.filter(|share| (Number::ZERO..=Number::ONE).contains(share)).ok_or_else(|| {
        let message = format!("{} is not a chance of being right.", quoted(typed));
        Error::new(ErrorKind::InvalidProbability, message, "Type one such as 80% or 4 in 5.")
    })
}

pub fn path(index: usize) -> String {
    format!("{}/{index}", INFORMATION.path())
}

fn events(item: &Value) -> Vec<String> {
    let about = &item[ABOUT.key];
    about.as_array().map_or(std::slice::from_ref(about), Vec::as_slice).iter().map(json::written).collect()
}

/// Each question that is kept, in words.
pub fn kept(document: &Document) -> Vec<String> {
    let in_words = |item: &Value| {
        let events = and_list(events(item).iter().map(|name| quoted(name)));
        if item[SIGNALS.key].is_null() { format!("Knowing {events}") } else { format!("Imperfect news of {events}") }
    };
    document.items(&INFORMATION.path()).iter().map(in_words).collect()
}

/// The name of every node, as often as it is used.
fn node_names(document: &mut Document) -> Vec<String> {
    let mut names = Vec::new();
    for_each_record(document.model_mut(), &mut |record| {
        names.extend(record.get(NAME.key).filter(|_| record.contains_key(TYPE.key)).map(json::written));
    });
    names
}

/// Asks what a chance node is worth knowing, perfectly and from such an expert, in place of what was asked of it.
pub fn keep(document: &mut Document, node: &str, accuracy: Number) {
    if document.text(&NAME.within(node)).trim().is_empty() {
        let taken = BTreeSet::from_iter(node_names(document));
        document.set_text(&NAME.within(node), &first_free("The outcome", " ", |name| taken.contains(name)));
    }
    let name = document.text(&NAME.within(node));
    for index in (0..kept(document).len()).rev() {
        if document.get(&path(index)).is_some_and(|item| events(item) == [name.as_str()]) {
            remove(document, index);
        }
    }
    for (typed, signals) in
        [(FOR_SURE.to_owned(), None), (accuracy.to_string(), advice(&document.counted(), node, accuracy))]
    {
        if typed == FOR_SURE || signals.is_some() {
            let item = document.push_item(&INFORMATION.path(), json!({"about": name}));
            document.set(&SIGNALS.within(&item), signals);
            document.remember(&item, Some(&typed));
        }
    }
}

/// The signals of an expert on a node. `None` if it has but one outcome.
fn advice(counted: &Document, node: &str, accuracy: Number) -> Option<Value> {
    let outcomes = counted.items(&BRANCHES.within(node)).iter().filter_map(|branch| json::text_of(&branch[NAME.key]));
    let outcomes: Vec<&str> = outcomes.collect();
    let row = |named: &&str| {
        let chance = |outcome: &&str| if outcome == named { accuracy.to_string() } else { Probability::REST.into() };
        (format!("Says {named}"), outcomes.iter().map(|outcome| (*outcome, chance(outcome))).collect::<Value>())
    };
    (outcomes.len() > 1).then(|| outcomes.iter().map(row).collect())
}

/// The path of the first chance node with this name, from a node on.
fn find_event(document: &Document, node: &str, name: &str) -> Option<String> {
    if kind(document, node) == Some(NodeKind::Chance) && document.text(&NAME.within(node)) == name {
        return Some(node.into());
    }
    let mut branches =
        document.items(&list_path(node)).iter().enumerate().filter(|(_, branch)| branch[THEN.key].is_object());
    branches.find_map(|(index, _)| find_event(document, &THEN.within(&format!("{}/{index}", list_path(node))), name))
}

/// What `keep` has asked follows the outcomes that its node has now, and does not count while there is no such node.
pub(crate) fn follow_tree(counted: &mut Cow<Document>) {
    for item in (0..counted.items(&INFORMATION.path()).len()).map(path) {
        let Some(typed) = counted.entered(&item) else { continue };
        let (accuracy, name) = (read_accuracy(typed).ok(), counted.text(&ABOUT.within(&item)));
        let node = [ROOT_PATH, OPTIONS_PATH]
            .iter()
            .find_map(|root| find_event(counted, root, &name).filter(|_| !name.is_empty()));
        let signals = node.as_ref().zip(accuracy).and_then(|(node, accuracy)| advice(counted, node, accuracy));
        if node.is_none() {
            counted.to_mut().set(&item, None);
        } else if counted.get(&SIGNALS.within(&item)) != signals.as_ref() {
            counted.to_mut().set(&SIGNALS.within(&item), signals);
        }
    }
}

pub fn remove(document: &mut Document, index: usize) {
    document.remove_item(&INFORMATION.path(), index);
    if kept(document).is_empty() {
        document.set(&INFORMATION.path(), None);
    }
}

/// What is asked about the node follows, unless another node keeps the old name.
pub fn rename_node(document: &mut Document, node: &str, new: &str) {
    let old = document.text(&NAME.within(node));
    document.set_text(&NAME.within(node), new);
    if kept(document).is_empty() || node_names(document).contains(&old) {
        return;
    }
    for about in json::items_mut(document.model_mut(), INFORMATION.key).filter_map(|item| item.get_mut(ABOUT.key)) {
        let names = match about {
            Value::Array(names) => names.as_mut_slice(),
            one => std::slice::from_mut(one),
        };
        names.iter_mut().filter(|name| **name == old).for_each(|name| *name = new.into());
    }
}

/// After a branch of a node has been renamed.
pub(super) fn follow_outcome(document: &mut Document, node: &str, old: &str, new: &str) {
    let event = document.text(&NAME.within(node));
    for index in 0..document.items(&INFORMATION.path()).len() {
        if document.get(&path(index)).is_some_and(|item| events(item) == [event.as_str()]) {
            document.rename_column(&SIGNALS.within(&path(index)), old, Some(new));
        }
    }
}
