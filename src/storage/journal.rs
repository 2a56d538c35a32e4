//! The journal in IndexedDB: the text of each write, under its number. Together they are the same lines as the file.

use idb::{KeyRange, Query, Transaction, TransactionMode};
use wasm_bindgen::JsValue;
use weighpoint::unstable::error::Result;

use super::{JOURNAL, begin, commit, unavailable};

/// The writes from number `first` on.
pub struct Writes {
    pub first: u32,
    pub texts: Vec<String>,
}

async fn after(transaction: &Transaction, known: u32) -> Result<Writes, idb::Error> {
    let store = transaction.object_store(JOURNAL)?;
    // There are fewer only if the site's data was cleared.
    let first = if store.count(None)?.await? < known { 0 } else { known };
    let texts = store.get_all(Some(Query::KeyRange(KeyRange::lower_bound(&first.into(), None)?)), None)?.await?;
    Ok(Writes { first, texts: texts.iter().map(|text| text.as_string().unwrap_or_default()).collect() })
}

pub async fn read(known: u32) -> Result<Writes> {
    async { after(&begin(TransactionMode::ReadOnly).await?, known).await }.await.map_err(unavailable)
}

/// Hands `write` what is new, and appends the text that it returns. Other tabs wait meanwhile.
pub async fn append(known: u32, write: impl FnOnce(Writes) -> Result<String>) -> Result<()> {
    let transaction = begin(TransactionMode::ReadWrite).await.map_err(unavailable)?;
    let writes = after(&transaction, known).await.map_err(unavailable)?;
    let key = JsValue::from(writes.first + writes.texts.len() as u32);
    let text = write(writes)?;
    if !text.is_empty() {
        transaction.object_store(JOURNAL).and_then(|store| store.add(&text.into(), Some(&key))).map_err(unavailable)?;
    }
    commit(transaction).await.map_err(unavailable)
}
