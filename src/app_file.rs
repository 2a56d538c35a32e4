//! App files, which hold the page and a decision: making one, and the one that this page may be running from.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use leptos::prelude::document;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::document::{Document, embedded};
use weighpoint::unstable::export::app_file::{ENDING, RELEASE_ID};

use crate::browser;
use crate::storage::{self, Slot};
use crate::worker::Worker;
use crate::worker::message::AppFile;

/// Names the file's decision. `public/unpack.js` starts there.
pub const FRAGMENT: &str = "#file";

/// Changes are saved under a hash of what the file holds. So the same file finds them again, wherever it is moved,
/// and no other file does, though browsers may give all files one storage.
static SLOT_ID: LazyLock<Option<String>> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    text_of(embedded::ELEMENT_ID)?.hash(&mut hasher);
    Some(format!("{:016x}", hasher.finish()))
});

fn text_of(id: &str) -> Option<String> {
    document().get_element_by_id(id)?.text_content()
}

/// Whether the page is running from an app file.
pub fn is_open() -> bool {
    SLOT_ID.is_some()
}

/// Whether changes to the file's decision are saved under this id.
pub fn is_its_slot(id: &str) -> bool {
    SLOT_ID.as_deref() == Some(id)
}

/// The decision as the file holds it.
pub fn original() -> Option<Result<Document>> {
    text_of(embedded::ELEMENT_ID).map(|text| Document::parse(&text))
}

/// The file's decision, with any changes that this browser has kept.
pub async fn load() -> Option<Result<(Document, Slot)>> {
    let id = SLOT_ID.clone()?;
    match storage::load(&id).await {
        Ok(changed) => Some(Ok(changed)),
        Err(_) => Some(original()?.map(|document| (document, Slot { id, ..Slot::default() }))),
    }
}

/// Has the browser save the app file of this document, and returns the file's name.
pub async fn download(document: &Document) -> Result<String> {
    let request =
        AppFile { document: document.to_json(), address: browser::page_address(), packed: text_of(RELEASE_ID) };
    let name = document.file_stem() + ENDING;
    browser::download(&name, "text/html", Worker::Tools.ask(request).await?);
    Ok(name)
}
