//! `weighpoint journal merge`, which also serves git as a merge driver.

use std::io::Read;
use std::path::{Path, PathBuf};

use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::import::file;
use weighpoint::unstable::journal::Journal;
use weighpoint::unstable::stores::Stores;

use super::log::Log;
use crate::storage::{Storage, storage_error};
use crate::{files, terminal};

pub fn run(ours: PathBuf, theirs: &Path) -> Result<()> {
    let other = read(theirs)?;
    let (mut log, mut stores) = (Log::new(ours), Stores::default());
    let lock = log.lock()?;
    log.refresh(&mut stores, Some(&lock))?;
    stores.journal.warnings().iter().for_each(|warning| terminal::print_warning(warning));
    let merged = stores.journal.merge(&other)?;
    if !merged.lines.is_empty() {
        log.write(&merged.lines, &stores.journal, &lock)?;
    }
    terminal::print(&terminal::harmless(&merged.in_words()))
}

/// A journal may be larger than any other input.
fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    files::open(path)?.0.read_to_end(&mut bytes).map_err(|fault| storage_error("read", path, &fault))?;
    // Other damage is reported line by line.
    if file::has_utf16_mark(&bytes) {
        bytes = file::decode(bytes, &mut Notes::default())?.into();
    }
    let alone = Journal::default().merge(&bytes)?;
    if alone.added == 0 && !alone.damaged_lines.is_empty() {
        let hint = "Name a journal's file, or what the page's Export saved. It has one JSON record on each line.";
        return Err(Error::invalid(format!("{} is not a journal.", path.display()), hint));
    }
    Ok(bytes)
}
