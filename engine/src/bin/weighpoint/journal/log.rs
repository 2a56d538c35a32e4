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
use crate::files::{self, Stamp};
use crate::storage::{Lock, Storage, storage_error};
use crate::{clock, locks};

pub struct Log {
    pub path: PathBuf,
    /// The file as it was last read.
    seen: Option<Seen>,
}

/// With the time of the last change of any sort, which an editor cannot set back.
#[derive(Clone, Copy, PartialEq)]
struct Seen(Stamp, (i64, i64));

impl Seen {
    fn of(file: &File) -> io::Result<Self> {
        let about = file.metadata()?;
        #[cfg(unix)]
        let changed =
            (std::os::unix::fs::MetadataExt::ctime(&about), std::os::unix::fs::MetadataExt::ctime_nsec(&about));
        #[cfg(not(unix))]
        let changed = (0, 0);
        Ok(Self(Stamp::of(&about), changed))
    }
}

fn starts_with(file: &File, known: &[u8]) -> bool {
    const AT_A_TIME: usize = 1 << 18;
    let is_there =
        |(piece, start): (&[u8], usize)| read_range(file, start, start + piece.len()).is_ok_and(|own| own == piece);
    known.chunks(AT_A_TIME).zip((0..).step_by(AT_A_TIME)).all(is_there)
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
        let seen @ Seen(stamp, _) = Seen::of(file)?;
        if self.seen == Some(seen) {
            return Ok(false);
        }
        let has_only_grown =
            self.seen.is_some() && stamp.length as usize >= journal.bytes().len() && starts_with(file, journal.bytes());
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
        self.seen = Some(seen);
        Ok(true)
    }

    fn open_locked(&self) -> io::Result<File> {
        fs::create_dir_all(self.folder())?;
        loop {
            // Windows lets no file that is open for appending be cut back.
            let mut options = OpenOptions::new();
            let file =
                options.read(true).write(true).append(cfg!(unix)).create(true).truncate(false).open(&self.path)?;
            locks::for_writing(&file)?;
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
        append(lock, &bytes, length, File::sync_data)
            .map_err(|fault| storage_error("write to the journal", &self.path, &fault))?;
        if length == 0 {
            files::sync_folder(self.folder());
        }
        Ok(())
    }
}

/// Whatever is reported as failed must not stay, or trying again would record it twice.
fn append(mut file: &File, bytes: &[u8], length: usize, sync: fn(&File) -> io::Result<()>) -> io::Result<()> {
    file.seek(SeekFrom::End(0))?;
    file.write_all(bytes).and_then(|()| files::unless_unable(sync(file))).or_else(|fault| {
        // The original takes no lock, so only our own bytes are cut.
        let written = file.metadata().and_then(|about| read_range(file, length, length.max(about.len() as usize)));
        if written.is_ok_and(|written| !written.is_empty() && bytes.starts_with(&written)) {
            file.set_len(length as u64)?;
        }
        Err(fault)
    })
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
                .and_then(|file| locks::for_reading(&file).and_then(|()| self.catch_up(&mut stores.journal, &file))),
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
        // So that only another's change has the whole file compared.
        let written = [stores.journal.fresh_line(), &lines].concat();
        let length = (stores.journal.bytes().len() + written.len()) as u64;
        if let Some(seen) = Seen::of(lock).ok().filter(|seen| seen.0.length == length) {
            stores.journal.extend(written);
            self.seen = Some(seen);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_stays_if_and_only_if_it_is_reported_as_made() {
        let file = tempfile::tempfile().unwrap();
        append(&file, b"one\n", 0, |_| Err(io::ErrorKind::Unsupported.into())).unwrap();
        append(&file, b"two\n", 4, |_| Err(io::Error::other("the disk failed"))).unwrap_err();
        append(&file, b"three\n", 4, File::sync_data).unwrap();
        assert_eq!(read_range(&file, 0, 99).unwrap(), b"one\nthree\n");
    }
}
