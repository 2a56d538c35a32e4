//! What the stores on disk have in common.

use std::fs::File;
use std::io;
use std::ops::Deref;
use std::path::Path;

use weighpoint::unstable::base::error::{Error, ErrorKind, Result};
use weighpoint::unstable::stores::{Change, Stores};

/// One of the stores, which other processes may change at any time.
pub trait Storage {
    /// Other writers wait until the lock is dropped.
    fn lock(&self) -> Result<Lock>;
    /// Catches up, and returns whether anything had changed. `lock` is ours, if we hold it.
    fn refresh(&mut self, stores: &mut Stores, lock: Option<&File>) -> Result<bool>;
    /// Returns once the change will survive a power cut.
    fn commit(&mut self, change: Change, stores: &mut Stores, lock: &File) -> Result<()>;
}

/// Stands for the locked file or folder.
pub struct Lock {
    pub file: File,
    /// A second folder whose files the change may touch.
    pub _beside: Option<File>,
}

impl Deref for Lock {
    type Target = File;

    fn deref(&self) -> &File {
        &self.file
    }
}

impl From<File> for Lock {
    fn from(file: File) -> Self {
        Self { file, _beside: None }
    }
}

pub fn storage_error(doing: &str, path: &Path, fault: &io::Error) -> Error {
    let hint = match fault.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "Free some space, and try again."
        }
        io::ErrorKind::TimedOut => "Try again, or end that program.",
        _ => "Check the path and its permissions, and try again.",
    };
    Error::new(ErrorKind::StorageFailed, format!("Cannot {doing} {}: {fault}.", path.display()), hint)
}
