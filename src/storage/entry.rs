//! What is known of a saved document without reading it.

use leptos::prelude::window;
use serde::{Deserialize, Serialize};
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::document::Document;

/// One saved version of one document.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    /// Empty until it is first saved.
    pub id: String,
    /// How many times the browser has saved it, or a file's revision. A tab that holds another has been overtaken.
    pub saves: u32,
    /// What agents call it, if not its title.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub slot: Slot,
    pub kind: String,
    pub title: String,
    /// The verdict when it was saved, if it had one.
    pub summary: String,
    /// Milliseconds since 1970.
    pub saved_at: u64,
    /// Whether it was replaced or removed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_earlier: bool,
}

/// A document as it is stored.
#[derive(Debug, Clone)]
pub struct Saved {
    pub entry: Entry,
    pub text: String,
}

impl Saved {
    /// For a document that may be of a newer release, in a new slot.
    pub fn of_text(text: &str, summary: String, saved_at: u64) -> Self {
        let root: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
        let [kind, title] = ["kind", "title"].map(|key| root[key].as_str().unwrap_or_default().to_owned());
        Self {
            entry: Entry { slot: Slot::default(), kind, title, summary, saved_at, is_earlier: false },
            text: text.into(),
        }
    }
}

impl Slot {
    pub fn named(name: Option<String>) -> Self {
        Self { name, ..Self::default() }
    }

    /// Whether it is one of the binary's files, and not in the browser.
    pub fn is_a_file(&self) -> bool {
        is_of_a_file(&self.id)
    }
}

pub(super) fn is_of_a_file(id: &str) -> bool {
    id.starts_with("file.")
}

pub(super) fn random_id() -> String {
    let mut bytes = [0u8; 8];
    if window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes)).is_err() {
        bytes = js_sys::Math::random().to_be_bytes();
    }
    format!("{:016x}", u64::from_be_bytes(bytes))
}

impl Entry {
    pub fn of(document: &Document, slot: Slot, summary: String) -> Self {
        let (kind, title) = (document.kind().name().into(), document.title().into());
        Self { slot, kind, title, summary, saved_at: js_sys::Date::now() as u64, is_earlier: false }
    }

    pub(super) fn read(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }
}
