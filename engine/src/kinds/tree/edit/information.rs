//! Editing what a tree asks about its chance nodes.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::formulas::for_each_record;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{and_list, first_free, quoted};
use crate::document::Document;
use crate::expression::Formula;
use crate::kinds::tree::fields::{ABOUT, BRANCHES, INFORMATION, NAME, SIGNALS, TYPE};
use crate::uncertain::Probability;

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
    let counted = document.counted();
    let outcomes = counted.items(&BRANCHES.within(node)).iter().filter_map(|branch| json::text_of(&branch[NAME.key]));
    let outcomes: Vec<String> = outcomes.map(String::from).collect();
    let row = |named: &String| {
        let chance = |outcome: &String| if outcome == named { accuracy.to_string() } else { Probability::REST.into() };
        (format!("Says {named}"), outcomes.iter().map(|outcome| (outcome.clone(), chance(outcome))).collect::<Value>())
    };
    document.push_item(&INFORMATION.path(), json!({"about": name}));
    if outcomes.len() > 1 {
        document.push_item(
            &INFORMATION.path(),
            json!({"about": name, "signals": outcomes.iter().map(row).collect::<Object>()}),
        );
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
            let signals = SIGNALS.within(&path(index));
            document.rename_column(&signals, old, Some(new));
            document.rename_key(&signals, &format!("Says {old}"), Some(&format!("Says {new}")));
        }
    }
}
