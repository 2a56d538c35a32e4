//! What a person has typed into a form, kept in the tab until they record it or cancel.

use std::collections::BTreeMap;

use leptos::prelude::*;
use web_sys::Storage;

use crate::shell::fragment;

/// Each text by its field's path.
pub type Texts = BTreeMap<String, String>;

#[derive(Clone, Copy)]
pub struct Unsent {
    name: StoredValue<String>,
    /// Where it was last kept. A decision's address changes when it is first saved.
    key: StoredValue<String>,
    texts: StoredValue<Texts>,
}

/// Where the browser refuses this, a form only lasts as long as its screen.
fn storage() -> Option<Storage> {
    window().session_storage().ok().flatten()
}

fn key_of(name: &str) -> String {
    format!("weighpoint-form {name} {}", fragment())
}

impl Unsent {
    /// The name of the form that records a decision.
    pub const RECORD: &str = "record";

    /// Of the form of this name, on this screen. Nothing is kept of one with no name.
    pub fn of(name: &str) -> Self {
        let kept = storage().and_then(|storage| serde_json::from_str(&storage.get_item(&key_of(name)).ok()??).ok());
        Self {
            name: StoredValue::new(name.into()),
            key: StoredValue::new(key_of(name)),
            texts: StoredValue::new(kept.unwrap_or_default()),
        }
    }

    pub fn is_waiting(name: &str) -> bool {
        !Self::of(name).texts.read_value().is_empty()
    }

    pub fn texts(self) -> Texts {
        self.texts.get_value()
    }

    pub fn keep(self, path: &str, text: String) {
        self.texts.write_value().insert(path.into(), text);
        self.follow_address();
    }

    pub fn follow_address(self) {
        let Some(storage) =
            storage().filter(|_| !self.texts.read_value().is_empty() && !self.name.read_value().is_empty())
        else {
            return;
        };
        let _ = storage.remove_item(&self.key.read_value());
        self.key.set_value(key_of(&self.name.read_value()));
        let _ = storage.set_item(&self.key.read_value(), &serde_json::to_string(&self.texts()).unwrap_or_default());
    }

    pub fn forget(self) {
        let _ = storage().zip(self.key.try_get_value()).map(|(storage, key)| storage.remove_item(&key));
    }
}
