//! Saved documents and the journal: in the browser, or in the binary's files if that serves the page. There, what the
//! browser holds already is listed too, and stays where it is.

mod autosave;
mod database;
mod entry;
pub mod journal;
pub mod served;

use std::cmp::Reverse;

use serde_json::json;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};
use weighpoint::unstable::base::json;
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::rules;

pub use autosave::{Autosave, SaveState};
pub use entry::{Entry, Saved, Slot};

use crate::host::{is_for_pairing, is_served};
use database::unavailable;
use entry::is_of_a_file;

#[derive(Clone, Default, PartialEq)]
pub struct Listing {
    /// Latest first.
    pub entries: Vec<Entry>,
    /// Why any files could not be read.
    pub skipped: Vec<String>,
}

/// The present decisions, or the versions that were replaced or removed.
pub async fn listing(is_earlier: bool) -> Result<Listing> {
    let (mut entries, skipped): (Vec<Entry>, _) = match (is_served(), is_earlier) {
        (true, false) => served::ask(json!("list")).await?,
        (true, true) => (served::ask(json!("list_earlier")).await?, Vec::new()),
        (false, _) => Default::default(),
    };
    let in_browser = match is_served() {
        true if is_for_pairing() => Vec::new(),
        true => database::entries().await.unwrap_or_default(),
        false => database::entries().await.map_err(unavailable)?,
    };
    let in_browser = in_browser.into_iter().filter_map(|text| Entry::read(&text));
    entries.extend(in_browser.filter(|entry| entry.is_earlier == is_earlier));
    entries.sort_by_key(|entry| Reverse(entry.saved_at));
    Ok(Listing { entries, skipped })
}

pub async fn load_saved(id: &str) -> Result<Saved> {
    let stored: Option<(Entry, String)> = if is_served() && is_of_a_file(id) {
        served::ask(json!({"load": {"id": id}})).await?
    } else {
        let [text, entry] = database::load(id).await.map_err(unavailable)?;
        entry.as_deref().and_then(Entry::read).zip(text)
    };
    stored.map(|(entry, text)| Saved { entry, text }).ok_or_else(|| {
        let hint = match is_of_a_file(id) {
            true => "Its file may have been renamed or removed.",
            false => "This address only works in the browser that saved it. Ask for a link made with Share.",
        };
        Error::new(ErrorKind::InvalidDocument, "That decision is not saved on this device.", hint)
    })
}

pub async fn load(id: &str) -> Result<(Document, Slot)> {
    load_saved(id).await.and_then(|saved| Ok((Document::parse(&saved.text)?, saved.entry.slot)))
}

/// Each of `entries` with its text.
pub async fn load_all(entries: impl IntoIterator<Item = Entry>) -> Result<Vec<Saved>> {
    let mut all = Vec::new();
    for listed in entries {
        let Saved { entry, text } = load_saved(&listed.slot.id).await?;
        all.push(Saved { entry: Entry { summary: listed.summary, ..entry }, text });
    }
    Ok(all)
}

/// Latest first.
pub async fn rule_sets() -> Result<Vec<Saved>> {
    load_all(listing(false).await?.entries.into_iter().filter(|entry| entry.kind == Kind::Rules.name())).await
}

/// Numbers the id of a new rule set if a saved one has it, since agents find rule sets by their ids.
/// Returns whether it did.
pub async fn claim_rule_id(document: &mut Document) -> bool {
    if document.kind() != Kind::Rules {
        return false;
    }
    let saved = rule_sets().await.unwrap_or_default();
    let taken: Vec<String> =
        saved.iter().filter_map(|saved| Some(Document::parse(&saved.text).ok()?.rule_set_id())).collect();
    rules::edit::make_id_unique(document, &taken)
}

pub async fn keep(mut saved: Saved) -> Result<()> {
    write(&mut saved.entry, &saved.text).await
}

/// Keeps a version that an agent is about to replace or remove.
pub async fn keep_earlier(name: Option<String>, text: &str, summary: String) -> Result<()> {
    if is_served() {
        return served::ask(json!({"keep_earlier": {"name": name, "document": text}})).await;
    }
    let Saved { entry, text } = Saved::of_text(text, summary, js_sys::Date::now() as u64);
    keep(Saved { entry: Entry { slot: Slot::named(name), is_earlier: true, ..entry }, text }).await
}

/// Returns its id in the bin, unless it is a file, which the binary puts there.
pub async fn move_to_bin(Saved { entry, text }: &Saved) -> Result<Option<String>> {
    let in_bin = (!entry.slot.is_a_file()).then(entry::random_id);
    if let Some(id) = in_bin.clone() {
        let slot = Slot { id, ..Slot::named(entry.slot.name.clone()) };
        write(&mut Entry { slot, is_earlier: true, saved_at: js_sys::Date::now() as u64, ..entry.clone() }, text)
            .await?;
    }
    remove(&entry.slot.id).await.map(|()| in_bin)
}

/// The binary keeps an earlier version of a file by itself.
pub async fn remove(id: &str) -> Result<()> {
    if is_of_a_file(id) {
        served::ask(json!({"remove": {"id": id}})).await
    } else {
        database::remove(id).await.map_err(unavailable)
    }
}

/// If another has saved over the slot, this version goes into a new one, so that neither is lost.
async fn write(entry: &mut Entry, text: &str) -> Result<()> {
    while !save(entry, text).await? {
        entry.slot = Slot::default();
    }
    Ok(())
}

/// Writes the save that follows the one in the entry's slot, and moves that on. Returns `false`, and writes nothing,
/// if another tab or program already has.
pub async fn save(entry: &mut Entry, text: &str) -> Result<bool> {
    json::check_size(text)?;
    let Slot { id, saves, name } = entry.slot.clone();
    if is_served() && (id.is_empty() || is_of_a_file(&id)) {
        let over = (!id.is_empty()).then_some((id, saves));
        let slot: Option<Slot> = served::ask(json!({"save": {"over": over, "name": name, "document": text}})).await?;
        return Ok(slot.map(|slot| entry.slot = slot).is_some());
    }
    let slot = Slot { id: if id.is_empty() { entry::random_id() } else { id }, saves: saves + 1, name };
    let next = Entry { slot, ..entry.clone() };
    let entry_text = serde_json::to_string(&next).map_err(Error::internal)?;
    let is_later = |stored: &str| Entry::read(stored).is_some_and(|stored| stored.slot.saves > saves);
    let is_saved = database::save(&next.slot.id, [text, &entry_text], is_later).await.map_err(unavailable)?;
    if is_saved {
        *entry = next;
    }
    Ok(is_saved)
}
