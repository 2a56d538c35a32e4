//! One decision's file. Its name is kept inside, since a name is any text, and counts until the file is renamed.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::json;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::words::{file_stem, first_free};
use weighpoint::unstable::document::{Document, FILE_ENDING, Kind};
use weighpoint::unstable::import;
use weighpoint::unstable::stores::{Kept, Version};

use super::places::DMN_ENDING;
use crate::files::{self, has_ending};
use crate::imports;
use crate::watch::stamp_of;

const NAME: &str = "name";

/// A decision as it is stored, with the name that is written in it.
pub struct Stored {
    pub kept: Kept,
    pub written_name: Option<String>,
}

pub fn is_dmn(path: &Path) -> bool {
    has_ending(path, DMN_ENDING)
}

/// Its one document, or for a DMN file one for each table, and the model if it is more than a table.
/// Their ids are places in the file.
pub fn read(path: &Path) -> Result<Vec<Stored>> {
    let (text, mut notes) = (files::read_text(path)?, Notes::default());
    let documents = match is_dmn(path) {
        true => {
            let read =
                import::dmn::read(&text, &imports::beside(path, &text), &mut notes).map_err(|error| error.at(""))?;
            if read.is_one_table() { read.tables } else { read.into_all() }
        }
        false => vec![import::from_argument(&json::parse(&text)?, &mut notes)?],
    };
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = file_name.get(..file_name.len().saturating_sub(FILE_ENDING.len())).filter(|_| !is_dmn(path));
    let age = stamp_of(path).and_then(|stamp| stamp.modified?.duration_since(UNIX_EPOCH).ok());
    let stored = |(place, mut document): (usize, Document)| {
        let written_name = document.beside(NAME).as_str().map(str::to_owned);
        if written_name.is_some() {
            document.set_beside(NAME, None);
        }
        let name = stem.and_then(|stem| name_of(stem, written_name.as_deref(), &document));
        let mut kept = Kept::new(place.to_string(), name, Version::of(document));
        (kept.stem, kept.saved_at) = (stem.map(str::to_owned), age.unwrap_or_default().as_millis() as u64);
        Stored { kept, written_name }
    };
    Ok(documents.into_iter().enumerate().map(stored).collect())
}

/// `None` if it goes by its title: its file has a random name, or is a rule set's as `define_rules` names it.
fn name_of<'a>(stem: &'a str, written: Option<&'a str>, document: &Document) -> Option<&'a str> {
    let is_from = |own: String| {
        stem.strip_prefix(&own).is_some_and(|rest| rest.is_empty() || rest.strip_prefix('-').is_some_and(is_a_count))
    };
    let is_random = stem.len() == 16 && stem.bytes().all(|byte| byte.is_ascii_hexdigit());
    match written {
        Some(name) if is_from(file_stem(name, "decision")) => Some(name),
        _ if is_random || (document.kind() == Kind::Rules && is_from(rules_stem(document))) => None,
        _ => Some(stem),
    }
}

fn is_a_count(text: &str) -> bool {
    text.len() < 4 && text.parse::<u16>().is_ok()
}

pub fn rules_stem(document: &Document) -> String {
    file_stem(&document.rule_set_id().replace(|c: char| !c.is_ascii(), " "), "rules")
}

/// The path of a new file, numbered if there is one of that name, or will be.
pub fn free_path(folder: &Path, stem: &str, is_claimed: impl Fn(&Path) -> bool) -> PathBuf {
    let named = |stem: &str| folder.join(format!("{stem}{FILE_ENDING}"));
    named(&first_free(stem, "-", |stem| named(stem).symlink_metadata().is_ok() || is_claimed(&named(stem))))
}

pub fn text(document: &Document, name: Option<&str>) -> Result<String> {
    let mut document = document.clone();
    if let Some(name) = name {
        document.set_beside(NAME, Some(name.into()));
    }
    let text = document.to_indented_json();
    json::check_size(&text).map(|()| text)
}

pub fn check_is_ours(path: &Path) -> Result<()> {
    if !is_dmn(path) {
        return Ok(());
    }
    let message = format!("This decision comes from {}, and DMN files are never rewritten.", path.display());
    Err(Error::invalid(message, "Edit or remove that file, or use another name and id."))
}
