//! Storage for the page that we serve: the same decisions, rule sets and journal as the tools have.
//!
//! The page's side of this is `src/storage/served.rs`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};
use weighpoint::Reply;
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::base::limits::REPLY_BYTES;
use weighpoint::unstable::base::words::file_stem;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::stores::{Change, Kept, Stores, Version};

use crate::documents::{Folder, earlier, file};
use crate::journal::Log;
use crate::storage::Storage;
use crate::{files, secret, watch, web};

pub struct Library {
    folder: Folder,
    log: Log,
    stores: Stores,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Asked {
    /// For a number that changes whenever any file does.
    Stamp,
    List,
    ListEarlier,
    Load {
        id: String,
    },
    /// For where this version is now, or what has taken its place.
    Follow {
        id: String,
        revision: u32,
    },
    /// For its slot, or null if `over` is no longer at that revision. With no `over`, it is a new one.
    Save {
        over: Option<(String, u32)>,
        name: Option<String>,
        document: String,
    },
    KeepEarlier {
        name: Option<String>,
        document: String,
    },
    Remove {
        id: String,
    },
    ReadJournal,
    AppendToJournal {
        length: usize,
        text: String,
    },
}

pub async fn answer(library: Arc<Mutex<Library>>, request: Request) -> Response {
    let body = axum::body::to_bytes(request.into_body(), REPLY_BYTES.most).await;
    let work = move || -> Result<Value> {
        let asked = serde_json::from_slice(&body.map_err(Error::internal)?).map_err(Error::internal)?;
        library.lock().unwrap_or_else(PoisonError::into_inner).answer(asked)
    };
    // A failure is an answer too, so that the browser does not log it as a fault of the page.
    let answer = tokio::task::spawn_blocking(work).await.map_err(Error::internal).flatten();
    let text = answer.map_or_else(|error| Reply::from(error).text, |answer| json!({"answer": answer}).to_string());
    web::json(StatusCode::OK, text)
}

fn slot(kept: &Kept) -> Value {
    json!({"id": kept.id, "saves": kept.version.revision, "name": kept.name})
}

/// Solving takes time, so only a list has verdicts.
fn entry(kept: &Kept, summary: &str) -> Value {
    let (kind, title) = (kept.document().kind().name(), kept.document().title());
    json!({"slot": slot(kept), "kind": kind, "title": title, "summary": summary, "saved_at": kept.saved_at})
}

fn entries(all: &[Kept]) -> Value {
    all.iter().map(|kept| entry(kept, kept.version.verdict().unwrap_or_default())).collect()
}

impl Library {
    pub fn new(folder: Folder, log: Log) -> Self {
        Self { folder, log, stores: Stores::default() }
    }

    fn answer(&mut self, asked: Asked) -> Result<Value> {
        match asked {
            Asked::Stamp => self.stamp(),
            Asked::List => {
                self.folder.refresh(&mut self.stores, None)?;
                Ok(json!([entries(&self.stores.library.kept), self.stores.library.skipped]))
            }
            Asked::ListEarlier => {
                self.folder.refresh_earlier(&mut self.stores);
                Ok(entries(&self.stores.library.earlier))
            }
            Asked::Load { id } => {
                self.folder.refresh(&mut self.stores, None)?;
                let mut all = self.stores.library.kept.iter().chain(&self.stores.library.earlier);
                Ok(all
                    .find(|kept| kept.id == id)
                    .map(|kept| json!([entry(kept, ""), kept.document().to_json()]))
                    .into())
            }
            Asked::Follow { id, revision } => {
                self.folder.refresh(&mut self.stores, None)?;
                let renamed = || self.stores.library.kept.iter().find(|kept| kept.version.revision == revision);
                Ok(self.kept(&id).or_else(renamed).map(slot).into())
            }
            Asked::Save { over, name, document } => self.save(over, name.as_deref(), &Document::parse(&document)?),
            Asked::KeepEarlier { name, document } => {
                let kept = Kept::new(String::new(), name.as_deref(), Version::of(Document::parse(&document)?));
                earlier::keep(&self.folder.places.documents, &kept).map(|()| Value::Null)
            }
            Asked::Remove { id } => {
                let lock = self.folder.lock()?;
                self.folder.refresh(&mut self.stores, Some(&lock))?;
                if let Some(path) = self.folder.path_of(&id) {
                    file::check_is_ours(path)?;
                    earlier::keep_file(path)?;
                    files::remove(path)?;
                }
                Ok(Value::Null)
            }
            Asked::ReadJournal => {
                self.log.refresh(&mut self.stores, None)?;
                let bytes = self.stores.journal.bytes();
                Ok(json!([String::from_utf8_lossy(bytes), bytes.len()]))
            }
            Asked::AppendToJournal { length, text } => {
                let lock = self.log.lock()?;
                self.log.refresh(&mut self.stores, Some(&lock))?;
                if length != self.stores.journal.bytes().len() {
                    return Ok(false.into());
                }
                self.log.commit(Change::AppendToJournal(text.into()), &mut self.stores, &lock).map(|()| true.into())
            }
        }
    }

    fn kept(&self, id: &str) -> Option<&Kept> {
        self.stores.library.kept.iter().find(|kept| kept.id == id)
    }

    fn stamp(&self) -> Result<Value> {
        let (places, mut hasher) = (&self.folder.places, DefaultHasher::new());
        for path in places.files(&places.documents)?.into_iter().chain([self.log.path.clone()]) {
            (watch::stamp_of(&path), path).hash(&mut hasher);
        }
        Ok(hasher.finish().to_string().into())
    }

    fn save(&mut self, over: Option<(String, u32)>, name: Option<&str>, document: &Document) -> Result<Value> {
        let places = self.folder.places.clone();
        let is_new_rules = over.is_none() && name.is_none() && document.kind() == Kind::Rules;
        let folder = if is_new_rules { &places.rules } else { &places.documents };
        let lock = places.lock(folder)?;
        self.folder.refresh(&mut self.stores, Some(&lock))?;
        let path = match over {
            Some((id, revision)) => {
                let current = self.kept(&id).filter(|kept| kept.version.revision == revision);
                let Some((kept, path)) = current.zip(self.folder.path_of(&id).filter(|path| !file::is_dmn(path)))
                else {
                    return Ok(Value::Null);
                };
                if kept.document() != document {
                    self.folder.overwrite(&id, document)?;
                }
                path.to_owned()
            }
            None => {
                // A file that is named at random goes by its title, whatever that becomes.
                let stem = match name.unwrap_or(document.title()).trim() {
                    "" => secret::token()?[..16].to_owned(),
                    _ if is_new_rules => file::rules_stem(document),
                    wanted => file_stem(wanted, "decision"),
                };
                self.folder.create(folder, &stem, name, document)?
            }
        };
        self.folder.refresh(&mut self.stores, Some(&lock))?;
        let saved = self.folder.id_of(&path).and_then(|id| self.kept(&id));
        saved.map(slot).ok_or_else(|| Error::internal("a saved decision could not be read again"))
    }
}
