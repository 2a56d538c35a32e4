//! Copying and pasting a branch with all that follows it.

use serde_json::{Value, json};

use super::branch::place;
use super::guesses;
use super::outline::{insert, then_path};
use super::shape::depth;
use crate::base::json;
use crate::document::Document;
use crate::kinds::tree::list_path;
use crate::kinds::tree::read::is_a_cohort;

/// A branch and all that counts after it, for the clipboard.
pub fn clipping(document: &Document, branch: &str) -> Option<String> {
    let mut clipping = document.counted().get(branch)?.clone();
    guesses::write_out(document, branch, &mut clipping);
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
    let branch = if value.get("branches").is_some() || is_a_cohort(&value) { json!({"then": value}) } else { value };
    let is_sound = if branch["then"].is_null() { branch["name"].is_string() } else { depth(&branch["then"]).is_some() };
    is_sound.then_some(branch)
}

/// An untouched branch becomes the clipping, and an end gets what follows it. Otherwise it goes in as the next sibling.
pub fn paste(document: &mut Document, branch: &str, mut clipping: Value) -> Option<String> {
    let (node, index) = place(branch)?;
    let pasted = if document.branch(branch).is_untouched() {
        document.remove_item(&list_path(node), index);
        insert(document, node, index, clipping)
    } else if !document.branch(branch).goes_on() && !clipping["then"].is_null() {
        document.set(&then_path(branch), Some(clipping["then"].take()));
        branch.to_owned()
    } else {
        insert(document, node, index + 1, clipping)
    };
    guesses::take_in(document, &pasted);
    Some(pasted)
}
