//! Storage for the page that we serve: its documents in the user's data folder, and the same journal as the tools'.

use std::path::PathBuf;
use std::{fs, io};

use serde_json::{Value, json};
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::document::FILE_ENDING;
use weighpoint::unstable::stores::{Change, Stores};

use crate::files;
use crate::journal::Log;
use crate::storage::{Storage, storage_error};

const ENTRY_ENDING: &str = ".entry.json";

pub struct Library {
    folder: PathBuf,
    log: Log,
    stores: Stores,
}

fn read_if_there(path: PathBuf) -> io::Result<Option<String>> {
    fs::read_to_string(path)
        .map(Some)
        .or_else(|fault| if fault.kind() == io::ErrorKind::NotFound { Ok(None) } else { Err(fault) })
}

impl Library {
    pub fn new(folder: PathBuf, log: Log) -> Self {
        Self { folder, log, stores: Stores::default() }
    }

    /// The page's side of this is `src/storage/served.rs`.
    pub fn answer(&mut self, asked: &Value) -> Result<Value> {
        let text = |key: &str| asked[key].as_str().unwrap_or_default();
        match text("do") {
            "read journal" => {
                self.log.refresh(&mut self.stores, None)?;
                let bytes = self.stores.journal.bytes();
                Ok(json!([String::from_utf8_lossy(bytes), bytes.len()]))
            }
            "append to journal" => {
                let lock = self.log.lock()?;
                self.log.refresh(&mut self.stores, Some(&lock))?;
                if asked["length"] != self.stores.journal.bytes().len() {
                    return Ok(false.into());
                }
                self.log
                    .commit(Change::AppendToJournal(text("text").into()), &mut self.stores, &lock)
                    .map(|()| true.into())
            }
            "list" => self.entries().map_err(|fault| storage_error("read", &self.folder, &fault)),
            _ if text("id").is_empty() || !text("id").bytes().all(|byte| byte.is_ascii_hexdigit()) => Ok(Value::Null),
            action @ ("load" | "save" | "remove") => {
                self.on_document(action, text("id"), asked).map_err(|fault| storage_error("use", &self.folder, &fault))
            }
            other => Err(Error::internal(format!("the page asked for {other}"))),
        }
    }

    fn entries(&self) -> io::Result<Value> {
        let listed = if self.folder.exists() { Some(fs::read_dir(&self.folder)?) } else { None };
        let paths = listed.into_iter().flatten().flatten().map(|entry| entry.path());
        Ok(paths
            .filter(|path| path.to_string_lossy().ends_with(ENTRY_ENDING))
            .filter_map(|path| fs::read_to_string(path).ok())
            .collect())
    }

    fn on_document(&self, action: &str, id: &str, asked: &Value) -> io::Result<Value> {
        let paths = [FILE_ENDING, ENTRY_ENDING].map(|ending| self.folder.join(format!("{id}{ending}")));
        let _lock = files::lock_folder(&self.folder)?;
        let entry = read_if_there(paths[1].clone())?;
        match action {
            "load" => return Ok(json!([read_if_there(paths[0].clone())?, entry])),
            "remove" => paths.iter().rev().try_for_each(fs::remove_file)?,
            _ => {
                let texts = ["document", "entry"].map(|key| asked[key].as_str().unwrap_or_default());
                let saves = |entry: &str| serde_json::from_str::<Value>(entry).ok()?["slot"]["saves"].as_u64();
                // Another tab has saved over it.
                if entry.as_deref().and_then(saves) >= saves(texts[1]) {
                    return Ok(false.into());
                }
                files::replace_all(&self.folder, paths.into_iter().zip(texts.map(str::to_owned)))?;
            }
        }
        Ok(true.into())
    }
}
