//! Rule sets as files: those of the rules folder, and then any among the saved decisions.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::document::Kind;
use weighpoint::unstable::import;
use weighpoint::unstable::stores::{Change, StoredRules, Stores};

use crate::documents::{Places, earlier, file};
use crate::storage::{Lock, Storage, storage_error};
use crate::watch::{self, Watched};
use crate::{files, imports, terminal};

pub struct Folder {
    places: Places,
    files: Vec<Watched<Result<Vec<Arc<StoredRules>>>>>,
}

pub fn load(path: &Path, notes: &mut Notes) -> Result<Vec<Arc<StoredRules>>> {
    let text = files::read_text(path)?;
    import::rule_sets(&text, &imports::beside(path, &text), notes)?.into_iter().map(StoredRules::of).collect()
}

/// Among the saved decisions, other kinds are in their place, and `list_documents` names the broken files.
fn load_if_rules(path: &Path) -> Result<Vec<Arc<StoredRules>>> {
    let is_rules =
        file::read(path).is_ok_and(|all| all.iter().all(|stored| stored.kept.document().kind() == Kind::Rules));
    if is_rules { load(path, &mut Notes::default()) } else { Ok(Vec::new()) }
}

impl Folder {
    pub fn new(places: Places) -> Self {
        Self { places, files: Vec::new() }
    }

    fn publish(&self, stores: &mut Stores) {
        let known = std::mem::take(&mut stores.unloaded_rules);
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        stores.load_rules(self.files.iter().map(|file| (name(&file.path), file.content.as_deref())));
        let new = stores.unloaded_rules.iter().filter(|line| !known.contains(line));
        new.for_each(|line| terminal::print_warning(line));
    }

    /// The file that holds a rule set, which must be one of ours to change.
    fn file_of(&self, id: &str) -> Result<Option<&Path>> {
        let found = self.files.iter().find(|file| file.content.iter().flatten().any(|stored| stored.set.id == id));
        found.map(|found| file::check_is_ours(&found.path).map(|()| &*found.path)).transpose()
    }

    fn save(&self, sets: &[Arc<StoredRules>]) -> Result<()> {
        let mut written: Vec<(PathBuf, String)> = Vec::new();
        for stored in sets {
            let mut name = None;
            let path = match self.file_of(&stored.set.id)? {
                Some(path) => {
                    earlier::keep_file(path)?;
                    name = file::read(path)?.pop().and_then(|earlier| earlier.written_name);
                    path.to_owned()
                }
                None => {
                    let is_claimed = |path: &Path| written.iter().any(|(other, _)| other == path);
                    file::free_path(&self.places.rules, &file::rules_stem(&stored.document), is_claimed)
                }
            };
            written.push((path, file::text(&stored.document, name.as_deref())?));
        }
        files::replace_all(written).map_err(|fault| storage_error("write to", &self.places.rules, &fault))
    }

    fn remove(&self, id: &str) -> Result<()> {
        let Some(path) = self.file_of(id)? else { return Ok(()) };
        earlier::keep_file(path)?;
        files::remove(path)
    }
}

impl Storage for Folder {
    fn lock(&self) -> Result<Lock> {
        self.places.lock(&self.places.rules)
    }

    fn refresh(&mut self, stores: &mut Stores, _: Option<&File>) -> Result<bool> {
        let places = &self.places;
        let read = |path: &Path| match files::folder_of(path) == places.documents {
            true => load_if_rules(path),
            false => load(path, &mut Notes::default()),
        };
        let has_changed = watch::refresh(&mut self.files, places.files(&places.rules)?, read);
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
