//! The two folders that decisions are kept in. Either may hold a rule set.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::document::FILE_ENDING;

use crate::files::{self, has_ending};
use crate::locks;
use crate::settings::Settings;
use crate::storage::{Lock, storage_error};

pub const DMN_ENDING: &str = ".dmn";

#[derive(Clone)]
pub struct Places {
    pub documents: PathBuf,
    pub rules: PathBuf,
}

/// In the order of their names. Hidden ones are editors' and our own half-written copies.
pub fn decision_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    paths.retain(|path| !is_hidden(path) && (has_ending(path, FILE_ENDING) || has_ending(path, DMN_ENDING)));
    paths.sort();
    Ok(paths)
}

impl Places {
    pub fn of(settings: &Settings) -> Self {
        Self { documents: settings.documents_folder(), rules: settings.rules_folder() }
    }

    /// The folder other than `own`, if there is one.
    pub fn beside(&self, own: &Path) -> Option<&Path> {
        let other = if own == self.rules { &self.documents } else { &self.rules };
        let place = other.canonicalize().ok()?;
        (own.canonicalize().ok() != Some(place)).then_some(other)
    }

    /// Those of `own` first. Only that folder has to be readable.
    pub fn files(&self, own: &Path) -> Result<Vec<PathBuf>> {
        let mut paths = match decision_files(own) {
            Err(fault) if fault.kind() == io::ErrorKind::NotFound => Vec::new(),
            listed => listed.map_err(|fault| storage_error("read the folder", own, &fault))?,
        };
        paths.extend(self.beside(own).and_then(|other| decision_files(other).ok()).unwrap_or_default());
        Ok(paths)
    }

    /// Makes and locks `own`, and locks the other if it is there; always in one order, so that no two writers deadlock.
    pub fn lock(&self, own: &Path) -> Result<Lock> {
        let fault = |fault| storage_error("use the folder", own, &fault);
        fs::create_dir_all(own).map_err(fault)?;
        let other = self.beside(own);
        let lock_other = || -> Option<File> { locks::folder(other?).ok() };
        let is_other_first = other.is_some_and(|other| other.canonicalize().ok() < own.canonicalize().ok());
        let early = is_other_first.then(lock_other);
        let file = locks::folder(own).map_err(fault)?;
        files::sweep(own);
        Ok(Lock { file, _beside: early.unwrap_or_else(lock_other) })
    }
}
