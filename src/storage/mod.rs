//! Saved documents and the journal: in the browser, or through the binary if that serves the page.

mod autosave;
mod database;
pub mod journal;
mod served;

use leptos::prelude::window;
use serde::{Deserialize, Serialize};
use serde_json::json;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::rules;

pub use autosave::{Autosave, SaveState};

use crate::host::is_served;
use database::unavailable;

/// One saved version of one document.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    pub id: String,
    /// How many times it has been saved. A tab that holds an older count has been overtaken.
    pub saves: u32,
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
        Self { entry: Entry { slot: Slot::unused(), kind, title, summary, saved_at }, text: text.into() }
    }
}

impl Slot {
    pub fn unused() -> Self {
        let mut bytes = [0u8; 8];
        if window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes)).is_err() {
            bytes = js_sys::Math::random().to_be_bytes();
        }
        Self { id: format!("{:016x}", u64::from_be_bytes(bytes)), saves: 0 }
    }
}

impl Entry {
    fn of(document: &Document, summary: String) -> Self {
        let (kind, title) = (document.kind().name().into(), document.title().into());
        Self { slot: Slot::default(), kind, title, summary, saved_at: js_sys::Date::now() as u64 }
    }

    fn read(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }
}

/// Latest first.
pub async fn list() -> Result<Vec<Entry>> {
    let texts: Vec<String> = if is_served() {
        served::ask(json!({"do": "list"})).await?
    } else {
        database::entries().await.map_err(unavailable)?
    };
    let mut entries: Vec<Entry> = texts.iter().filter_map(|text| Entry::read(text)).collect();
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.saved_at));
    Ok(entries)
}

pub async fn load_saved(id: &str) -> Result<Saved> {
    let stored = if is_served() {
        served::ask(json!({"do": "load", "id": id})).await?
    } else {
        Some(database::load(id).await.map_err(unavailable)?)
    };
    let [text, entry] = stored.unwrap_or_default();
    text.zip(entry.as_deref().and_then(Entry::read)).map(|(text, entry)| Saved { entry, text }).ok_or_else(|| {
        let hint = "This address only works in the browser that saved it. Ask for a link made with Share.";
        Error::new(ErrorKind::InvalidDocument, "That decision is not saved on this device.", hint)
    })
}

pub async fn load(id: &str) -> Result<(Document, Slot)> {
    load_saved(id).await.and_then(|saved| Ok((Document::parse(&saved.text)?, saved.entry.slot)))
}

/// The id and the JSON text of each saved rule set, latest first.
pub async fn rule_sets() -> Result<Vec<(String, String)>> {
    let mut sets = Vec::new();
    for entry in list().await?.into_iter().filter(|entry| entry.kind == Kind::Rules.name()) {
        let text = load_saved(&entry.slot.id).await?.text;
        sets.push((entry.slot.id, text));
    }
    Ok(sets)
}

/// Numbers the id of a new rule set if a saved one has it, since agents find rule sets by their ids.
/// Returns whether it did.
pub async fn claim_rule_id(document: &mut Document) -> bool {
    if document.kind() != Kind::Rules {
        return false;
    }
    let saved = rule_sets().await.unwrap_or_default();
    let taken: Vec<String> =
        saved.iter().filter_map(|(_, text)| Some(Document::parse(text).ok()?.rule_set_id())).collect();
    rules::edit::make_id_unique(document, &taken)
}

/// Saves a document that is not open, over the one with this id or as a new one.
pub async fn put(id: Option<&str>, document: &Document) -> Result<()> {
    let slot = match id {
        Some(id) => load_saved(id).await?.entry.slot,
        None => Slot::unused(),
    };
    write(&mut Entry { slot, ..Entry::of(document, "Written by an agent.".into()) }, &document.to_json()).await
}

pub async fn keep(mut saved: Saved) -> Result<()> {
    write(&mut saved.entry, &saved.text).await
}

pub async fn remove(id: &str) -> Result<()> {
    if is_served() {
        served::ask::<Option<bool>>(json!({"do": "remove", "id": id})).await.map(drop)
    } else {
        database::remove(id).await.map_err(unavailable)
    }
}

/// If another tab has saved over the slot, this version goes into a new one, so that neither is lost.
async fn write(entry: &mut Entry, text: &str) -> Result<()> {
    entry.slot.saves += 1;
    while !save(entry, text).await? {
        entry.slot = Slot { saves: 1, ..Slot::unused() };
    }
    Ok(())
}

/// Writes the save that follows the one before it. Returns `false`, and writes nothing, if another tab already has.
async fn save(entry: &Entry, text: &str) -> Result<bool> {
    let (id, entry_text) = (&entry.slot.id, serde_json::to_string(entry).map_err(Error::internal)?);
    if is_served() {
        return served::ask(json!({"do": "save", "id": id, "document": text, "entry": entry_text})).await;
    }
    let is_later = |stored: &str| Entry::read(stored).is_some_and(|stored| stored.slot.saves >= entry.slot.saves);
    database::save(id, [text, &entry_text], is_later).await.map_err(unavailable)
}
