//! The edits of a tree as an outline.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::branch::{kind, place};
use super::shape::depth;
use super::{guesses, information};
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::words::UniqueNames;
use crate::document::{Document, Kind};
use crate::kinds::tree::fields::{BRANCHES, NAME, PROBABILITY, STATES, THEN, TRANSITIONS, TYPE};
use crate::kinds::tree::{NodeKind, OPTIONS_PATH, ROOT_PATH, list_path};
use crate::uncertain::Probability;

const AS_TYPED: &str = "probability as typed";

pub fn blank() -> Document {
    let mut document = Document::new(Kind::Tree, "", Object::new());
    document.set(ROOT_PATH, Some(json!({"type": NodeKind::Decision.name(), "branches": []})));
    (0..2).for_each(|index| drop(insert(&mut document, ROOT_PATH, index, json!({}))));
    document
}

/// The path of the first node.
pub fn root(document: &Document) -> &'static str {
    if document.get(OPTIONS_PATH).is_some() { OPTIONS_PATH } else { ROOT_PATH }
}

/// The branch before a branch's node.
pub fn parent(branch: &str) -> Option<&str> {
    place(branch)?.0.strip_suffix("/then")
}

pub fn level(branch: &str) -> usize {
    branch.matches("/branches/").count() + usize::from(branch.starts_with(OPTIONS_PATH))
}

pub fn branch_path(node: &str, index: usize) -> String {
    format!("{}/{index}", list_path(node))
}

pub fn then_path(branch: &str) -> String {
    THEN.within(branch)
}

fn branches<'a>(document: &'a Document, node: &str) -> &'a [Value] {
    document.items(&list_path(node))
}

/// The first `most` branches, depth first, without those under a folded one.
pub fn outline(document: &Document, folded: &BTreeSet<String>, most: usize) -> Vec<String> {
    let children = |node: &str| {
        (0..branches(document, node).len().min(most)).rev().map(|index| branch_path(node, index)).collect::<Vec<_>>()
    };
    let (mut rows, mut waiting) = (Vec::new(), children(root(document)));
    while let Some(branch) = waiting.pop().filter(|_| rows.len() < most) {
        if !folded.contains(&branch) {
            waiting.extend(children(&then_path(&branch)));
        }
        rows.push(branch);
    }
    rows
}

/// Stores a name that is unique among the branch's siblings, and keeps the one typed.
pub fn rename(document: &mut Document, branch: &str, typed: &str) {
    let Some((node, index)) = place(branch) else { return };
    let others = branches(document, node).iter().enumerate().filter(|(at, _)| *at != index);
    let mut names: UniqueNames = others.filter_map(|(_, sibling)| sibling["name"].as_str()).collect();
    let noun = kind(document, node).unwrap_or(NodeKind::Decision).branch_noun();
    let name = names.claim(&if typed.trim().is_empty() { format!("{noun} {}", index + 1) } else { typed.into() });
    document.set_typed(&NAME.within(branch), &name, typed);
}

/// The same, and its guesses and what is asked about its event follow.
pub fn rename_and_follow(document: &mut Document, branch: &str, typed: &str) {
    let old = document.branch(branch).name();
    rename(document, branch, typed);
    guesses::follow_names(document);
    if let Some((node, _)) = place(branch) {
        information::follow_outcome(document, node, &old, &document.branch(branch).name());
    }
}

/// Under a chance a branch takes the rest by default. Under a decision its probability is set aside.
fn suit(document: &mut Document, branch: &str, kind: Option<NodeKind>) {
    let path = PROBABILITY.within(branch);
    match (kind, document.get(&path)) {
        (Some(NodeKind::Chance), None) => {
            let [stored, typed] = [PROBABILITY.key, AS_TYPED].map(|what| document.take_back(branch, what));
            let stored = stored.unwrap_or(Probability::REST.into());
            document.set_typed(&path, &stored, typed.as_ref().unwrap_or(&stored));
        }
        (Some(NodeKind::Decision), Some(probability)) => {
            if !Probability::is_usual(probability) {
                let (stored, typed) = (document.text(&path), document.typed_number(&path));
                document.set_aside(branch, PROBABILITY.key, &stored);
                document.set_aside(branch, AS_TYPED, if typed == stored { "" } else { &typed });
            }
            document.set(&path, None);
        }
        _ => {}
    }
}

pub fn set_kind(document: &mut Document, node: &str, kind: NodeKind) {
    document.set_text(&TYPE.within(node), kind.name());
    for branch in (0..branches(document, node).len()).map(|index| branch_path(node, index)) {
        suit(document, &branch, Some(kind));
        rename(document, &branch, &document.branch(&branch).typed_name());
    }
}

pub(super) fn insert(document: &mut Document, node: &str, index: usize, branch: Value) -> String {
    let (path, typed) = (branch_path(node, index), branch["name"].as_str().unwrap_or_default().to_owned());
    document.insert_item(&list_path(node), index, branch);
    rename(document, &path, &typed);
    suit(document, &path, kind(document, node));
    path
}

/// Adds an empty branch after this one, and returns it.
pub fn add_sibling(document: &mut Document, branch: &str) -> Option<String> {
    let (node, index) = place(branch)?;
    Some(insert(document, node, index + 1, json!({})))
}

/// Whether `node` may follow a branch. Past the limit, a document could not be read again.
pub fn check_room(branch: &str, node: Option<&Value>) -> Result<()> {
    limits::TREE_DEPTH.check(level(branch) + node.and_then(depth).unwrap_or(1), branch)
}

/// Adds an empty branch to the node after this branch, and returns it. With no `kind`, decisions and chances alternate.
pub fn add_child(document: &mut Document, branch: &str, new_kind: Option<NodeKind>) -> Option<String> {
    let node = then_path(branch);
    if kind(document, &node) == Some(NodeKind::Markov) {
        return None;
    }
    if document.get(&node).is_none() {
        let new_kind = new_kind.or(kind(document, place(branch)?.0).map(NodeKind::other))?;
        document.set(&node, Some(json!({"type": new_kind.name(), "branches": []})));
    }
    Some(insert(document, &node, branches(document, &node).len(), json!({})))
}

/// Removes a branch with all that follows it, and its node if that leaves it bare. Returns the branch to go to.
pub fn remove(document: &mut Document, branch: &str) -> Option<String> {
    let (node, index) = place(branch)?;
    guesses::release_under(document, branch);
    if branches(document, node).len() > 1 {
        document.remove_item(&list_path(node), index);
        return Some(branch_path(node, index.saturating_sub(1)));
    }
    let parent = parent(branch)?;
    end_at(document, parent);
    Some(parent.to_owned())
}

/// Removes the node after a branch, and all that follows that.
pub fn end_at(document: &mut Document, branch: &str) {
    let node = then_path(branch);
    guesses::release_under(document, &node);
    document.set(&node, None);
    document.move_entered(|path| (!path.starts_with(&node)).then(|| path.to_owned()));
}

pub fn shift(document: &mut Document, branch: &str, step: isize) -> Option<String> {
    let (node, index) = place(branch)?;
    let target = index.checked_add_signed(step).filter(|target| *target < branches(document, node).len())?;
    document.swap_items(&list_path(node), index, target);
    Some(branch_path(node, target))
}

/// Untouched branches become null, so that the others keep their paths. A node that has no other goes with them.
pub(crate) fn drop_untouched(document: &mut Cow<Document>) {
    let entered = document.beside("entered").as_object().into_iter().flatten();
    let nameless = entered.filter(|(_, typed)| typed.as_str().is_some_and(|typed| typed.trim().is_empty()));
    let mut nameless: Vec<String> = nameless.filter_map(|(path, _)| Some(path.strip_suffix("/name")?.into())).collect();
    nameless.sort_by_key(|branch| Reverse(level(branch)));
    for branch in nameless {
        let Some((node, _)) = place(&branch).filter(|_| document.get(&branch).is_some()) else { continue };
        if document.branch(&branch).is_untouched() {
            document.to_mut().set(&branch, None);
            if node != root(document) && branches(document, node).iter().all(Value::is_null) {
                document.to_mut().set(node, None);
            }
        }
    }
}

/// Every branch, state and transition, in no particular order.
pub(crate) fn all_records(document: &Document) -> impl Iterator<Item = &Value> {
    let first = [branches(document, root(document)), document.items(&STATES.within(ROOT_PATH))];
    let mut lists = Vec::from(first.map(<[Value]>::iter));
    std::iter::from_fn(move || {
        loop {
            match lists.last_mut()?.next() {
                Some(record) => {
                    let under =
                        [&record[THEN.key][BRANCHES.key], &record[THEN.key][STATES.key], &record[TRANSITIONS.key]];
                    lists.extend(under.into_iter().filter_map(Value::as_array).map(|list| list.iter()));
                    return Some(record);
                }
                None => drop(lists.pop()),
            }
        }
    })
}
