//! Rule sets as files in one folder, which people and other processes may change at any time.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::limits;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::words::{first_free, quoted, slug};
use weighpoint::unstable::document::FILE_ENDING;
use weighpoint::unstable::import;
use weighpoint::unstable::stores::{Change, StoredRules, Stores};

use crate::files::{self, Stamp};
use crate::storage::{Storage, storage_error};
use crate::terminal;

const DMN_ENDING: &str = ".dmn";

pub struct Folder {
    path: PathBuf,
    files: BTreeMap<PathBuf, Loaded>,
}

struct Loaded {
    stamp: Option<Stamp>,
    sets: Result<Vec<Arc<StoredRules>>>,
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().ends_with(ending))
}

/// In the order of their names. Hidden ones are editors' and our own half-written copies.
pub fn rule_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    paths.retain(|path| !is_hidden(path) && (has_ending(path, FILE_ENDING) || has_ending(path, DMN_ENDING)));
    paths.sort();
    Ok(paths)
}

pub fn load(path: &Path, notes: &mut Notes) -> Result<Vec<Arc<StoredRules>>> {
    import::rule_sets(&files::read_text(path)?, notes)?.into_iter().map(StoredRules::of).collect()
}

/// Only plain letters and digits, so that no id is a path, and never a name that Windows reserves.
fn file_stem(id: &str) -> String {
    let stem = slug(&id.replace(|c: char| !c.is_ascii(), " "));
    let is_device =
        ["con", "prn", "aux", "nul", "com", "lpt", ""].contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit()));
    if is_device { format!("rules-{stem}").trim_end_matches('-').into() } else { stem }
}

impl Folder {
    pub fn new(path: PathBuf) -> Self {
        Self { path, files: BTreeMap::new() }
    }

    fn publish(&self, stores: &mut Stores) {
        let known = std::mem::take(&mut stores.unloaded_rules);
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        stores.load_rules(self.files.iter().map(|(path, loaded)| (name(path), loaded.sets.as_deref())));
        stores
            .unloaded_rules
            .iter()
            .filter(|line| !known.contains(line))
            .for_each(|line| terminal::print_warning(line));
    }

    /// The file that holds a rule set, which must be one of ours to change.
    fn file_of(&self, id: &str) -> Result<Option<&PathBuf>> {
        match self.files.iter().find(|(_, loaded)| loaded.sets.iter().flatten().any(|stored| stored.set.id == id)) {
            Some((path, _)) if has_ending(path, DMN_ENDING) => Err(Error::invalid(
                format!(
                    "The decision {} comes from {}, and DMN files are never rewritten.",
                    quoted(id),
                    path.display()
                ),
                "Edit or remove that file, or use another id.",
            )),
            found => Ok(found.map(|(path, _)| path)),
        }
    }

    fn save(&self, sets: &[Arc<StoredRules>]) -> Result<()> {
        let mut written: Vec<(PathBuf, String)> = Vec::new();
        for stored in sets {
            let named = |stem: &str| self.path.join(format!("{stem}{FILE_ENDING}"));
            let is_taken = |stem: &str| {
                named(stem).symlink_metadata().is_ok() || written.iter().any(|(path, _)| *path == named(stem))
            };
            let path = self.file_of(&stored.set.id)?.cloned();
            let path = path.unwrap_or_else(|| named(&first_free(&file_stem(&stored.set.id), "-", is_taken)));
            // What could not be read again must not be written.
            let indented =
                Some(stored.document.to_indented_json()).filter(|text| text.len() <= limits::INPUT_BYTES.most);
            let text = indented.unwrap_or_else(|| stored.document.to_json());
            limits::INPUT_BYTES.check(text.len(), "")?;
            written.push((path, text));
        }
        files::replace_all(&self.path, written).map_err(|fault| storage_error("write to", &self.path, &fault))
    }

    fn remove(&self, id: &str) -> Result<()> {
        let Some(path) = self.file_of(id)? else { return Ok(()) };
        fs::remove_file(path)
            .and_then(|()| files::sync_folder(&self.path))
            .map_err(|fault| storage_error("remove", path, &fault))
    }
}

impl Storage for Folder {
    fn lock(&self) -> Result<File> {
        files::lock_folder(&self.path).map_err(|fault| storage_error("use the rules folder", &self.path, &fault))
    }

    fn refresh(&mut self, stores: &mut Stores, _: Option<&File>) -> Result<bool> {
        let paths = match rule_files(&self.path) {
            Err(fault) if fault.kind() == io::ErrorKind::NotFound => Vec::new(),
            listed => listed.map_err(|fault| storage_error("read the rules folder", &self.path, &fault))?,
        };
        let (mut known, mut has_changed) = (std::mem::take(&mut self.files), false);
        for path in paths {
            let stamp = fs::metadata(&path).ok().as_ref().map(Stamp::of);
            let loaded = known.remove(&path).filter(|loaded| loaded.stamp == stamp).unwrap_or_else(|| {
                has_changed = true;
                Loaded { stamp, sets: load(&path, &mut Notes::default()) }
            });
            self.files.insert(path, loaded);
        }
        has_changed |= !known.is_empty();
        if has_changed {
            self.publish(stores);
        }
        Ok(has_changed)
    }

    fn commit(&mut self, change: Change, _: &mut Stores, _: &File) -> Result<()> {
        match change {
            Change::SaveRules(sets) => self.save(&sets),
            Change::RemoveRules(id) => self.remove(&id),
            _ => Err(Error::internal("the rules folder was given another store's change")),
        }
    }
}
