//! Editing the correlations between a tree's guesses.

use serde_json::{Value, json};

use crate::document::Document;
use crate::uncertain::fields::{BETWEEN, CORRELATIONS, RANK};

pub fn count(document: &Document) -> usize {
    document.items(&CORRELATIONS.path()).len()
}

fn path(index: usize) -> String {
    format!("{}/{index}", CORRELATIONS.path())
}

pub fn pair_path(index: usize) -> String {
    BETWEEN.within(&path(index))
}

pub fn rank_path(index: usize) -> String {
    RANK.within(&path(index))
}

pub fn pair(document: &Document, index: usize) -> [String; 2] {
    [0, 1].map(|side| document.text(&format!("{}/{side}", pair_path(index))))
}

pub fn set_pair(document: &mut Document, index: usize, pair: [String; 2]) {
    document.set(&pair_path(index), Some(json!(pair)));
}

/// Between the first two of these that have none yet, with a rank that changes nothing.
pub fn add(document: &mut Document, guesses: &[String]) {
    let taken: Vec<[String; 2]> = (0..count(document)).map(|index| pair(document, index)).collect();
    let is_free = |[a, b]: &[&String; 2]| !taken.iter().any(|pair| pair.contains(a) && pair.contains(b));
    let mut pairs = guesses.iter().enumerate().flat_map(|(at, a)| guesses[at + 1..].iter().map(move |b| [a, b]));
    if let Some(pair) = pairs.find(is_free) {
        document.push_item(&CORRELATIONS.path(), json!({"between": pair, "rank": "0"}));
    }
}

pub fn remove(document: &mut Document, index: usize) {
    document.remove_item(&CORRELATIONS.path(), index);
    if count(document) == 0 {
        document.set(&CORRELATIONS.path(), None);
    }
}

pub(super) fn has(document: &Document, name: &str) -> bool {
    let is_between = |item: &Value| item[BETWEEN.key].as_array().is_some_and(|pair| pair.iter().any(|own| own == name));
    document.items(&CORRELATIONS.path()).iter().any(is_between)
}

/// After a variable has been renamed, or removed.
pub(super) fn follow(document: &mut Document, old: &str, new: Option<&str>) {
    for index in (0..count(document)).rev() {
        let pair = pair(document, index);
        match new {
            _ if pair.iter().all(|name| name != old) => {}
            Some(new) => set_pair(document, index, pair.map(|name| if name == old { new.into() } else { name })),
            None => remove(document, index),
        }
    }
}
