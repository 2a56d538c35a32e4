//! The journal. IndexedDB holds the text of each write under its number; together they are the same lines as the file.

use idb::{KeyRange, Query, Transaction, TransactionMode};
use serde_json::json;
use weighpoint::unstable::base::error::Result;

use super::database::{JOURNAL, begin, commit, unavailable};
use super::served;
use crate::host::is_served;

/// The writes from number `first` on. If that is 0, they are the whole journal.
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

/// The binary's file as one write, and its length.
async fn served_file() -> Result<(Writes, usize)> {
    served::ask(json!("read_journal")).await.map(|(text, length)| (Writes { first: 0, texts: vec![text] }, length))
}

pub async fn read(known: u32) -> Result<Writes> {
    if is_served() {
        return Ok(served_file().await?.0);
    }
    in_browser(known).await
}

pub async fn in_browser(known: u32) -> Result<Writes> {
    async { after(&begin(TransactionMode::ReadOnly).await?, known).await }.await.map_err(unavailable)
}

/// Hands `write` what is new, and appends the text that it returns, with no other write in between.
pub async fn append(known: u32, mut write: impl FnMut(Writes) -> Result<String>) -> Result<()> {
    while is_served() {
        let (writes, length) = served_file().await?;
        let text = write(writes)?;
        if text.is_empty() || served::ask(json!({"append_to_journal": {"length": length, "text": text}})).await? {
            return Ok(());
        }
    }
    let transaction = begin(TransactionMode::ReadWrite).await.map_err(unavailable)?;
    let writes = after(&transaction, known).await.map_err(unavailable)?;
    let key = writes.first + writes.texts.len() as u32;
    let text = write(writes)?;
    if !text.is_empty() {
        transaction
            .object_store(JOURNAL)
            .and_then(|store| store.add(&text.into(), Some(&key.into())))
            .map_err(unavailable)?;
    }
    commit(transaction).await.map_err(unavailable)
}
