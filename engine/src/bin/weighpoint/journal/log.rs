//! The journal as a file, which other processes append to and git may replace.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::expression::Moment;
use weighpoint::unstable::import::file::has_utf16_mark;
use weighpoint::unstable::journal::Journal;
use weighpoint::unstable::stores::{Change, Stores};

use super::webhook;
use crate::clock;
use crate::files::{self, Stamp};
use crate::storage::{Lock, Storage, storage_error};

/// A file that has grown is taken to be the same one if it has this much of both its old ends.
const ENDS_COMPARED: usize = 16 << 10;

pub struct Log {
    pub path: PathBuf,
    /// The file as it was last read.
    seen: Option<Stamp>,
}

fn read_range(mut file: &File, start: usize, end: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(end - start);
    file.seek(SeekFrom::Start(start as u64))?;
    file.take((end - start) as u64).read_to_end(&mut bytes).map(|_| bytes)
}

impl Log {
    pub fn new(path: PathBuf) -> Self {
        Self { path, seen: None }
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    fn catch_up(&mut self, journal: &mut Journal, file: &File) -> io::Result<bool> {
        let (stamp, known) = (Stamp::of(&file.metadata()?), journal.bytes());
        if self.seen == Some(stamp) {
            return Ok(false);
        }
        let ends = [0..known.len().min(ENDS_COMPARED), known.len().saturating_sub(ENDS_COMPARED)..known.len()];
        let has_only_grown = self.seen.is_some_and(|seen| seen.identity == stamp.identity)
            && stamp.length as usize > known.len()
            && ends.into_iter().all(|end| read_range(file, end.start, end.end).is_ok_and(|bytes| bytes == known[end]));
        self.seen = None;
        if !has_only_grown {
            *journal = Journal::new(Moment::read(&clock::now()));
        }
        let new = read_range(file, journal.bytes().len(), stamp.length as usize)?;
        // UTF-8 lines after UTF-16 ones would leave neither readable.
        if !has_only_grown && has_utf16_mark(&new) {
            return Err(io::Error::other("it is in UTF-16, and must be saved as UTF-8"));
        }
        journal.extend(new);
        self.seen = Some(stamp);
        Ok(true)
    }

    fn open_locked(&self) -> io::Result<File> {
        fs::create_dir_all(self.folder())?;
        loop {
            let file = OpenOptions::new().read(true).append(true).create(true).open(&self.path)?;
            file.lock()?;
            let about = file.metadata()?;
            // The system lets root write to it, but whoever marked it meant that nothing should.
            if about.permissions().readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
            }
            // It may have been replaced while we waited, and then nobody would read what we add.
            if fs::metadata(&self.path).is_ok_and(|named| Stamp::of(&named).identity == Stamp::of(&about).identity) {
                return Ok(file);
            }
        }
    }

    /// As `commit`, but with no notice: for lines that were recorded elsewhere.
    pub fn write(&self, lines: &[u8], journal: &Journal, lock: &File) -> Result<()> {
        let (bytes, length) = ([journal.fresh_line(), lines].concat(), journal.bytes().len());
        self.append(lock, &bytes, length).map_err(|fault| storage_error("write to the journal", &self.path, &fault))
    }

    fn append(&self, mut file: &File, bytes: &[u8], length: usize) -> io::Result<()> {
        if let Err(fault) = file.write_all(bytes) {
            // Half of a decision's lines must not stay. The original takes no lock, so only our own bytes are cut.
            let written = file.metadata().and_then(|about| read_range(file, length, length.max(about.len() as usize)));
            if written.is_ok_and(|written| !written.is_empty() && bytes.starts_with(&written)) {
                file.set_len(length as u64)?;
            }
            return Err(fault);
        }
        file.sync_data()?;
        if length == 0 { files::sync_folder(self.folder()) } else { Ok(()) }
    }
}

impl Storage for Log {
    fn lock(&self) -> Result<Lock> {
        self.open_locked().map(Lock::from).map_err(|fault| storage_error("write to the journal", &self.path, &fault))
    }

    fn refresh(&mut self, stores: &mut Stores, lock: Option<&File>) -> Result<bool> {
        let refreshed = match lock {
            Some(file) => self.catch_up(&mut stores.journal, file),
            // Waits for a writer, so that half a write is not taken for damage.
            None => File::open(&self.path)
                .and_then(|file| file.lock_shared().and_then(|()| self.catch_up(&mut stores.journal, &file))),
        };
        match refreshed {
            Err(fault) if fault.kind() == io::ErrorKind::NotFound => {
                stores.journal = Journal::default();
                Ok(self.seen.take().is_some())
            }
            other => other.map_err(|fault| storage_error("read the journal", &self.path, &fault)),
        }
    }

    fn commit(&mut self, change: Change, stores: &mut Stores, lock: &File) -> Result<()> {
        let Change::AppendToJournal(lines) = change else {
            return Err(Error::internal("the journal was given another store's change"));
        };
        self.write(&lines, &stores.journal, lock)?;
        webhook::notify(&lines, &stores.journal);
        Ok(())
    }
}
