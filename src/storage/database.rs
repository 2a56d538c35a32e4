//! The browser's IndexedDB: `documents` holds each one's JSON by id, and `entries` what lists show of it.

use std::cell::RefCell;
use std::rc::Rc;

use idb::{Database, DatabaseEvent, Factory, ObjectStoreParams, Transaction, TransactionMode};
use wasm_bindgen::JsValue;
use weighpoint::unstable::base::error::{Error, ErrorKind};

const DOCUMENTS: &str = "documents";
const ENTRIES: &str = "entries";
pub const JOURNAL: &str = "journal";
const STORES: [&str; 3] = [DOCUMENTS, ENTRIES, JOURNAL];

thread_local! {
    static DATABASE: RefCell<Option<Rc<Database>>> = const { RefCell::new(None) };
}

pub async fn begin(mode: TransactionMode) -> Result<Transaction, idb::Error> {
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

pub async fn commit(transaction: Transaction) -> Result<(), idb::Error> {
    if transaction.commit()?.await?.is_committed() {
        crate::host::ask_quietly_to_keep();
        Ok(())
    } else {
        Err(idb::Error::TransactionCommitError(JsValue::NULL))
    }
}

pub fn unavailable(_: idb::Error) -> Error {
    let hint = "It may be full or blocked. Save the decision as a file to keep it.";
    Error::new(ErrorKind::StorageFailed, "This browser's storage is not working.", hint)
}

async fn get(transaction: &Transaction, store: &str, id: &str) -> Result<Option<String>, idb::Error> {
    Ok(transaction.object_store(store)?.get(JsValue::from(id))?.await?.and_then(|text| text.as_string()))
}

pub async fn entries() -> Result<Vec<String>, idb::Error> {
    let stored = begin(TransactionMode::ReadOnly).await?.object_store(ENTRIES)?.get_all(None, None)?.await?;
    Ok(stored.iter().filter_map(JsValue::as_string).collect())
}

/// The document and its entry.
pub async fn load(id: &str) -> Result<[Option<String>; 2], idb::Error> {
    let transaction = begin(TransactionMode::ReadOnly).await?;
    Ok([get(&transaction, DOCUMENTS, id).await?, get(&transaction, ENTRIES, id).await?])
}

/// Writes a document and its entry, unless the stored entry `is_later`.
pub async fn save(id: &str, texts: [&str; 2], is_later: impl Fn(&str) -> bool) -> Result<bool, idb::Error> {
    let transaction = begin(TransactionMode::ReadWrite).await?;
    if get(&transaction, ENTRIES, id).await?.is_some_and(|stored| is_later(&stored)) {
        return Ok(false);
    }
    for (store, text) in [DOCUMENTS, ENTRIES].into_iter().zip(texts) {
        transaction.object_store(store)?.put(&text.into(), Some(&id.into()))?;
    }
    commit(transaction).await.map(|()| true)
}

pub async fn remove(id: &str) -> Result<(), idb::Error> {
    let transaction = begin(TransactionMode::ReadWrite).await?;
    for store in [DOCUMENTS, ENTRIES] {
        transaction.object_store(store)?.delete(JsValue::from(id))?;
    }
    commit(transaction).await
}
