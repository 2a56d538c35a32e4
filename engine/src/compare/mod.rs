//! Two versions of a decision: what changed, by name, and what that did to the choice.

mod categories;
mod changes;
mod labels;
mod matrix;
mod payoffs;
mod place;
mod portfolio;
mod rules;
mod standing;
mod table;
mod tree;

use crate::base::keyword::Keyword;
use crate::document::{Document, Kind};
use changes::Changes;
use place::{Pair, Place};
pub use standing::Standing;

/// What is beside the model, and is compared in another way or says nothing about the decision.
const NOT_SETTINGS: [&str; 8] =
    ["weighpoint", "kind", "model", "members", "aggregation", "agreed", "entered", "position"];

pub struct Comparison {
    /// A sentence each.
    pub changes: Vec<String>,
    /// The old and the new; `None` where the decision does not exist.
    pub standings: [Option<Standing>; 2],
    /// For a rule set: whether any input may now get another result.
    pub has_choice_changed: bool,
    /// Says the same, and from what to what.
    pub effects: Vec<String>,
}

/// For documents in their written form. Either may be unfinished, or not exist.
pub fn compare(old: Option<&Document>, new: Option<&Document>) -> Comparison {
    let standings = [old, new].map(|document| document.map(Standing::of));
    let mut changes = Changes::default();
    let mut may_decide_otherwise = true;
    match (old, new) {
        (Some(old), Some(new)) => {
            let models = Pair([old, new].map(Place::model_of));
            changes.settings("", &Pair([old, new].map(Place::whole)), &NOT_SETTINGS);
            match (old.kind(), new.kind()) {
                (Kind::Matrix, Kind::Matrix) => matrix::compare(&models, &mut changes),
                (Kind::Tree, Kind::Tree) => tree::compare(&models, &mut changes),
                (Kind::Payoffs, Kind::Payoffs) => payoffs::compare(&models, &mut changes),
                (Kind::Rules, Kind::Rules) => may_decide_otherwise = rules::compare(&models, &mut changes),
                (was, is) => changes.say(format!("The kind of model went from {} to {}.", was.name(), is.name())),
            }
        }
        (None, Some(_)) => changes.say("The decision is new.".into()),
        (Some(_), None) => changes.say("The decision was removed.".into()),
        (None, None) => {}
    }
    let [before, after] = standings.each_ref().map(|standing| standing.as_ref().filter(|one| one.verdict.is_ok()));
    let (has_choice_changed, effects) = match (before, after) {
        (None, None) => (false, vec!["There was no verdict, and there is none now.".into()]),
        (None, Some(_)) => (true, vec!["There was no verdict, and now there is one.".into()]),
        (Some(_), None) => (true, vec!["There was a verdict, and now there is none.".into()]),
        (Some(before), Some(after)) => match before.rule_set().zip(after.rule_set()) {
            Some((old, new)) => (may_decide_otherwise, rules::effects([old, new], may_decide_otherwise)),
            None => standing::effects(before, after, &changes.renamed),
        },
    };
    Comparison { changes: changes.lines, standings, has_choice_changed, effects }
}
