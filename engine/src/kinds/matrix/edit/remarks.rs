//! A cell's note and source, which are kept apart from its score so that either can change alone.

use serde_json::Value;

use crate::base::field::Field;
use crate::document::Document;
use crate::kinds::matrix::fields::{NOTE, SOURCE, VALUE};

pub const FIELDS: [Field; 2] = [NOTE, SOURCE];

/// The note and the source of the cell at `path`.
pub fn of(document: &Document, path: &str) -> [String; 2] {
    FIELDS.map(|field| document.text(&field.within(path)))
}

/// Sets the note or the source. A cell is an object only while it needs to be.
pub fn enter(document: &mut Document, path: &str, field: Field, text: &str) {
    let value = VALUE.within(path);
    let is_object = |document: &Document| document.get(path).is_some_and(Value::is_object);
    if !is_object(document) {
        if text.is_empty() {
            return;
        }
        move_score(document, path, &value);
    }
    document.set_text(&field.within(path), text);
    let parts = document.get(path).and_then(Value::as_object);
    if parts.is_some_and(|parts| parts.keys().all(|key| key == VALUE.key)) {
        move_score(document, &value, path);
    }
}

fn move_score(document: &mut Document, from: &str, to: &str) {
    let Some(score) = document.get(from).cloned() else { return };
    let typed = document.entered(from).map(str::to_owned);
    document.remember(from, None);
    document.set(to, Some(score));
    document.remember(to, typed.as_deref());
}

/// Lets `write` replace the score at `path` as if it had no note or source.
pub(super) fn kept_through(document: &mut Document, path: &str, write: impl FnOnce(&mut Document)) {
    let kept = of(document, path);
    let remarks = || FIELDS.into_iter().zip(&kept).filter(|(_, text)| !text.is_empty());
    remarks().for_each(|(field, _)| enter(document, path, field, ""));
    write(document);
    remarks().for_each(|(field, text)| enter(document, path, field, text));
}
