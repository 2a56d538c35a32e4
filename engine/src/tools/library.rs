//! The decisions that are kept by name, as a host has read them.

use std::sync::{Arc, OnceLock};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::notes::Notes;
use crate::base::words::{UniqueNames, nearest, quoted, quoted_list};
use crate::base::work::Work;
use crate::document::Document;

#[derive(Debug, Default)]
pub struct Library {
    /// Their names differ.
    pub kept: Vec<Kept>,
    /// What was replaced or removed, the latest first.
    pub earlier: Vec<Kept>,
    /// Why any could not be read.
    pub skipped: Vec<String>,
    /// What goes before the name of an exported file to make its path. `None` if the host writes no files.
    pub exports: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Kept {
    /// What the host knows it by.
    pub id: String,
    pub name: String,
    /// The start of its file's name, if it has a file.
    pub stem: Option<String>,
    /// Milliseconds since 1970; 0 if the host does not say.
    pub saved_at: u64,
    pub version: Arc<Version>,
}

/// One state of a decision. A host holds on to it while its source stays the same.
#[derive(Debug)]
pub struct Version {
    pub document: Document,
    /// A checksum, so that it also changes when a person edits the file.
    pub revision: u32,
    verdict: OnceLock<Option<String>>,
}

impl Version {
    pub fn of(document: Document) -> Arc<Self> {
        Arc::new(Self { revision: crc32fast::hash(document.to_json().as_bytes()), document, verdict: OnceLock::new() })
    }

    /// What to choose, after any warning. `None` while it is unfinished.
    pub fn verdict(&self) -> Option<&str> {
        let solve = || {
            let mut document = self.document.clone();
            document.tidy();
            Some(document.solve(Work::LIVE, &mut Notes::default()).ok()?.conclusion().ok()?.warned().choice)
        };
        self.verdict.get_or_init(solve).as_deref()
    }
}

impl Kept {
    /// Without a name it goes by its title.
    pub fn new(id: String, name: Option<&str>, version: Arc<Version>) -> Self {
        let (title, rule_set) = (version.document.title(), version.document.rule_set_id());
        let name = name.into_iter().chain([title, &rule_set]).map(str::trim).find(|name| !name.is_empty());
        Self { id, name: name.unwrap_or("Untitled").into(), stem: None, saved_at: 0, version }
    }

    pub fn document(&self) -> &Document {
        &self.version.document
    }
}

impl Library {
    /// Of two with one name, the first keeps it and the other is numbered.
    pub fn load(&mut self, mut kept: Vec<Kept>) {
        let mut names = UniqueNames::default();
        kept.iter_mut().for_each(|kept| kept.name = names.claim(&kept.name));
        self.kept = kept;
    }

    pub fn named(&self, name: &str) -> Option<&Kept> {
        self.kept.iter().find(|kept| kept.name == name)
    }

    /// By its name, or else by its file's name or its title, if only one has that.
    pub fn find(&self, name: &str) -> Result<&Kept> {
        let mut others =
            self.kept.iter().filter(|kept| kept.stem.as_deref() == Some(name) || kept.document().title() == name);
        let only_other = others.next().filter(|_| others.next().is_none());
        self.named(name).or(only_other).ok_or_else(|| self.not_found(name))
    }

    fn not_found(&self, name: &str) -> Error {
        let names = || self.kept.iter().map(|kept| kept.name.as_str());
        let wanted = name.to_lowercase();
        let shares_a_word =
            |known: &&str| known.to_lowercase().split_whitespace().any(|word| word.len() > 2 && wanted.contains(word));
        let closest = nearest(name, names());
        let near =
            quoted_list(closest.into_iter().chain(names().filter(shares_a_word).filter(|name| Some(*name) != closest)));
        let advice = match near.as_str() {
            _ if self.kept.is_empty() => "None is saved yet; save_document saves one.".into(),
            "" => format!("There are {}.", quoted_list(names())),
            near => format!("Near names: {near}. list_documents lists all."),
        };
        let hint = [advice].into_iter().chain(self.skipped.iter().take(3).cloned()).collect::<Vec<_>>().join(" ");
        Error::new(ErrorKind::NotFound, format!("There is no saved decision {}.", quoted(name)), hint).at("/name")
    }

    /// For a session that is its own host. `kept` takes the place of the one with its id.
    pub(super) fn put(&mut self, kept: Kept) {
        self.remove(&kept.id);
        let all = std::mem::take(&mut self.kept).into_iter().chain([kept]).collect();
        self.load(all);
    }

    pub(super) fn remove(&mut self, id: &str) {
        if let Some(at) = self.kept.iter().position(|kept| kept.id == id) {
            self.earlier.insert(0, self.kept.remove(at));
        }
    }

    /// Each that was ever put is in one of the two lists, so their length never repeats.
    pub(super) fn unused_id(&self) -> String {
        (self.kept.len() + self.earlier.len()).to_string()
    }
}
