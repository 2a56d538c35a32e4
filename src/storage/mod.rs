//! Documents in IndexedDB: `documents` holds each one's JSON by id, and `entries` what lists show of it.

mod autosave;
pub mod journal;

use std::cell::RefCell;
use std::rc::Rc;

use idb::{Database, DatabaseEvent, Factory, ObjectStoreParams, Transaction, TransactionMode};
use leptos::prelude::window;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::error::{Error, ErrorKind, Result};

pub use autosave::{Autosave, SaveState};

const DOCUMENTS: &str = "documents";
const ENTRIES: &str = "entries";
const JOURNAL: &str = "journal";
const STORES: [&str; 3] = [DOCUMENTS, ENTRIES, JOURNAL];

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
    pub title: String,
    /// The verdict when it was saved, if it had one.
    pub summary: String,
    /// Milliseconds since 1970.
    pub saved_at: u64,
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

thread_local! {
    static DATABASE: RefCell<Option<Rc<Database>>> = const { RefCell::new(None) };
}

async fn begin(mode: TransactionMode) -> Result<Transaction, idb::Error> {
    if let Some(database) = DATABASE.with_borrow(Clone::clone)
        && let Ok(transaction) = database.transaction(&STORES, mode)
    {
        return Ok(transaction);
    }
    let mut request = Factory::new()?.open("weighpoint", Some(1))?;
    request.on_upgrade_needed(|event| {
        // A failure here shows as a missing store in the transaction below.
        for store in STORES {
            let _ = event.database().map(|database| database.create_object_store(store, ObjectStoreParams::new()));
        }
    });
    let mut database = request.await?;
    // A newer release in another tab cannot upgrade the database while this one holds it open.
    database.on_version_change(|event| drop(event.database().map(|database| database.close())));
    let database = Rc::new(database);
    DATABASE.set(Some(database.clone()));
    database.transaction(&STORES, mode)
}

async fn commit(transaction: Transaction) -> Result<(), idb::Error> {
    if transaction.commit()?.await?.is_committed() {
        Ok(())
    } else {
        Err(idb::Error::TransactionCommitError(JsValue::NULL))
    }
}

fn unavailable(_: idb::Error) -> Error {
    let hint = "It may be full or blocked. Save the decision as a file to keep it.";
    Error::new(ErrorKind::StorageFailed, "This browser's storage is not working.", hint)
}

fn read_entry(stored: &JsValue) -> Option<Entry> {
    serde_json::from_str(&stored.as_string()?).ok()
}

async fn get(transaction: &Transaction, store: &str, id: &str) -> Result<Option<JsValue>, idb::Error> {
    transaction.object_store(store)?.get(JsValue::from(id))?.await
}

/// Latest first.
pub async fn list() -> Result<Vec<Entry>> {
    let stored = async { begin(TransactionMode::ReadOnly).await?.object_store(ENTRIES)?.get_all(None, None)?.await };
    let mut entries: Vec<Entry> = stored.await.map_err(unavailable)?.iter().filter_map(read_entry).collect();
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.saved_at));
    Ok(entries)
}

pub async fn load(id: &str) -> Result<(Document, Slot)> {
    let stored = async {
        let transaction = begin(TransactionMode::ReadOnly).await?;
        Ok((get(&transaction, DOCUMENTS, id).await?, get(&transaction, ENTRIES, id).await?))
    };
    let (text, entry) = stored.await.map_err(unavailable)?;
    let (Some(text), Some(entry)) = (text.and_then(|text| text.as_string()), entry.as_ref().and_then(read_entry))
    else {
        let hint = "This address only works in the browser that saved it. Ask for a link made with Share.";
        return Err(Error::new(ErrorKind::InvalidDocument, "That decision is not saved on this device.", hint));
    };
    Ok((Document::parse(&text)?, entry.slot))
}

/// Writes the save that follows the one before it. Returns `false`, and writes nothing, if another tab already has.
async fn save(entry: &Entry, text: &str) -> Result<bool> {
    let entry_text = serde_json::to_string(entry).map_err(Error::internal)?;
    let written = async {
        let transaction = begin(TransactionMode::ReadWrite).await?;
        let stored = get(&transaction, ENTRIES, &entry.slot.id).await?.as_ref().and_then(read_entry);
        if stored.is_some_and(|stored| stored.slot.saves >= entry.slot.saves) {
            return Ok(false);
        }
        let key = JsValue::from(&entry.slot.id);
        for (store, value) in [(DOCUMENTS, text), (ENTRIES, &entry_text)] {
            transaction.object_store(store)?.put(&value.into(), Some(&key))?;
        }
        commit(transaction).await.map(|()| true)
    };
    written.await.map_err(unavailable)
}
