//! What a document keeps of its warnings beside its model.
//!
//! `sheet` holds what an imported table said: `{"winners": [name], "doubts": [{"message", "hint"}]}`.
//! `settled` holds the warnings that the person chose to live with: `{type: [criterion, option or key]}`.

use serde_json::Value;

use crate::document::{Document, SETTLED, SHEET};

pub(super) const WINNERS: [&str; 2] = [SHEET, "winners"];
pub(super) const DOUBTS: [&str; 2] = [SHEET, "doubts"];
pub(super) const STRAYS: [&str; 2] = [SETTLED, "off_scale"];
pub(super) const MIXES: [&str; 2] = [SETTLED, "mixed_scales"];
pub(super) const STRETCHES: [&str; 2] = [SETTLED, "stretched_difference"];
pub(super) const REVERSALS: [&str; 2] = [SETTLED, "rank_reversal"];
pub(super) const KEYS: [&str; 2] = [SETTLED, "unknown_key"];

pub(super) fn kept_list<'a>(document: &'a Document, [key, list]: [&str; 2]) -> &'a [Value] {
    document.beside(key)[list].as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn set_list(document: &mut Document, keys: [&str; 2], items: Vec<Value>) {
    let items = Some(items).filter(|items| !items.is_empty());
    document.set_beside_at(&keys, items.map(Value::from));
}

pub(super) fn add_to_list(document: &mut Document, keys: [&str; 2], item: Value) {
    if !kept_list(document, keys).contains(&item) {
        set_list(document, keys, kept_list(document, keys).iter().cloned().chain([item]).collect());
    }
}
