//! What was read from files that people and other processes may change at any time.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::files::Stamp;

pub struct Watched<T> {
    pub path: PathBuf,
    pub stamp: Option<Stamp>,
    pub content: T,
}

pub fn stamp_of(path: &Path) -> Option<Stamp> {
    fs::metadata(path).ok().as_ref().map(Stamp::of)
}

/// Makes `files` those of `paths`, reading only the ones that have changed. Returns whether anything had.
pub fn refresh<T>(files: &mut Vec<Watched<T>>, paths: Vec<PathBuf>, read: impl Fn(&Path) -> T) -> bool {
    let mut known: BTreeMap<PathBuf, Watched<T>> = files.drain(..).map(|file| (file.path.clone(), file)).collect();
    let mut has_changed = false;
    for path in paths {
        let stamp = stamp_of(&path);
        files.push(known.remove(&path).filter(|file| file.stamp == stamp).unwrap_or_else(|| {
            has_changed = true;
            Watched { content: read(&path), path, stamp }
        }));
    }
    has_changed || !known.is_empty()
}
