//! A tree as a document, edited as an outline. A branch is known by its JSON Pointer.

mod branch;
pub mod variables;

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde_json::{Value, json};

pub use branch::{kind, place};

use super::fields::{BRANCHES, NAME, PROBABILITY, RANGES, THEN, TYPE, VARIABLES};
use super::{NodeKind, ROOT_PATH};
use crate::base::error::Result;
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::words::UniqueNames;
use crate::document::{Document, Kind};
use crate::uncertain::Probability;

pub fn blank() -> Document {
    let mut document = Document::new(Kind::Tree, "", Object::new());
    document.set(ROOT_PATH, Some(json!({"type": NodeKind::Decision.name(), "branches": []})));
    (0..2).for_each(|index| drop(insert(&mut document, ROOT_PATH, index, json!({}))));
    document
}

/// How many nodes the longest path from this one has; `None` if it is not shaped like a node.
fn depth(node: &Value) -> Option<usize> {
    let below = |branch: &Value| {
        branch.as_object().and_then(|_| if branch["then"].is_null() { Some(0) } else { depth(&branch["then"]) })
    };
    node["branches"]
        .as_array()?
        .iter()
        .map(below)
        .try_fold(0, |most, depth| Some(depth?.max(most)))
        .map(|most| most + 1)
}

pub fn fits_an_outline(document: &Document) -> bool {
    document.get(ROOT_PATH).and_then(depth).is_some()
        && [VARIABLES, RANGES].iter().all(|field| document.get(&field.path()).is_none_or(Value::is_object))
}

/// The branch before a branch's node.
pub fn parent(branch: &str) -> Option<&str> {
    place(branch)?.0.strip_suffix("/then")
}

pub fn level(branch: &str) -> usize {
    branch.matches("/branches/").count()
}

pub fn branch_path(node: &str, index: usize) -> String {
    format!("{node}/branches/{index}")
}

pub fn then_path(branch: &str) -> String {
    THEN.within(branch)
}

fn branches<'a>(document: &'a Document, node: &str) -> &'a [Value] {
    document.get(node).and_then(|node| node["branches"].as_array()).map_or(&[], Vec::as_slice)
}

/// The first `most` branches, depth first, without those under a folded one.
pub fn outline(document: &Document, folded: &BTreeSet<String>, most: usize) -> Vec<String> {
    let children = |node: &str| {
        (0..branches(document, node).len().min(most)).rev().map(|index| branch_path(node, index)).collect::<Vec<_>>()
    };
    let (mut rows, mut waiting) = (Vec::new(), children(ROOT_PATH));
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

/// Under a chance a branch takes the rest by default. Under a decision it has no probability.
fn suit(document: &mut Document, branch: &str, kind: Option<NodeKind>) {
    let path = PROBABILITY.within(branch);
    match kind {
        Some(NodeKind::Chance) if document.get(&path).is_none() => document.set_text(&path, Probability::REST),
        Some(NodeKind::Decision) => document.set(&path, None),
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

fn insert(document: &mut Document, node: &str, index: usize, branch: Value) -> String {
    let (path, typed) = (branch_path(node, index), branch["name"].as_str().unwrap_or_default().to_owned());
    document.insert_item(&BRANCHES.within(node), index, branch);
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
    if document.get(&node).is_none() {
        let new_kind = new_kind.or(kind(document, place(branch)?.0).map(NodeKind::other))?;
        document.set(&node, Some(json!({"type": new_kind.name(), "branches": []})));
    }
    Some(insert(document, &node, branches(document, &node).len(), json!({})))
}

/// Removes a branch with all that follows it, and its node if that leaves it bare. Returns the branch to go to.
pub fn remove(document: &mut Document, branch: &str) -> Option<String> {
    let (node, index) = place(branch)?;
    if branches(document, node).len() > 1 {
        document.remove_item(&BRANCHES.within(node), index);
        return Some(branch_path(node, index.saturating_sub(1)));
    }
    let parent = parent(branch)?;
    document.set(node, None);
    document.move_entered(|path| (!path.starts_with(node)).then(|| path.to_owned()));
    Some(parent.to_owned())
}

pub fn shift(document: &mut Document, branch: &str, step: isize) -> Option<String> {
    let (node, index) = place(branch)?;
    let target = index.checked_add_signed(step).filter(|target| *target < branches(document, node).len())?;
    document.swap_items(&BRANCHES.within(node), index, target);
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
            if node != ROOT_PATH && branches(document, node).iter().all(Value::is_null) {
                document.to_mut().set(node, None);
            }
        }
    }
}

/// Every branch of the tree, in no particular order.
pub(crate) fn all_branches(document: &Document) -> impl Iterator<Item = &Value> {
    let mut lists = vec![branches(document, ROOT_PATH).iter()];
    std::iter::from_fn(move || {
        loop {
            match lists.last_mut()?.next() {
                Some(branch) => {
                    lists.extend(branch["then"]["branches"].as_array().map(|list| list.iter()));
                    return Some(branch);
                }
                None => drop(lists.pop()),
            }
        }
    })
}

/// A branch and all that counts after it, for the clipboard.
pub fn clipping(document: &Document, branch: &str) -> Option<String> {
    let mut clipping = document.counted().get(branch)?.clone();
    let mut waiting = vec![&mut clipping];
    while let Some(branch) = waiting.pop() {
        if let Some(list) = branch.pointer_mut("/then/branches").and_then(Value::as_array_mut) {
            list.retain(|branch| !branch.is_null());
            waiting.extend(list);
        }
    }
    Some(clipping.to_string())
}

/// A branch, or a bare node, from the clipboard.
pub fn read_clipping(text: &str) -> Option<Value> {
    let value = json::parse(text).ok()?;
    let branch = if value.get("branches").is_some() { json!({"then": value}) } else { value };
    let is_sound = if branch["then"].is_null() { branch["name"].is_string() } else { depth(&branch["then"]).is_some() };
    is_sound.then_some(branch)
}

/// An untouched branch becomes the clipping, and an end gets what follows it. Otherwise it goes in as the next sibling.
pub fn paste(document: &mut Document, branch: &str, mut clipping: Value) -> Option<String> {
    let (node, index) = place(branch)?;
    if document.branch(branch).is_untouched() {
        document.remove_item(&BRANCHES.within(node), index);
        Some(insert(document, node, index, clipping))
    } else if !document.branch(branch).goes_on() && !clipping["then"].is_null() {
        document.set(&then_path(branch), Some(clipping["then"].take()));
        Some(branch.to_owned())
    } else {
        Some(insert(document, node, index + 1, clipping))
    }
}
