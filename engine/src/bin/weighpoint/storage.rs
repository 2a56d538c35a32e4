//! What the stores on disk have in common.

use std::fs::File;
use std::io;
use std::path::Path;

use weighpoint::unstable::base::error::{Error, ErrorKind, Result};
use weighpoint::unstable::stores::{Change, Stores};

/// One of the stores, which other processes may change at any time.
pub trait Storage {
    /// Other writers wait until the returned file is closed.
    fn lock(&self) -> Result<File>;
    /// Catches up, and returns whether anything had changed. `lock` is ours, if we hold it.
    fn refresh(&mut self, stores: &mut Stores, lock: Option<&File>) -> Result<bool>;
    /// Returns once the change will survive a power cut.
    fn commit(&mut self, change: Change, stores: &mut Stores, lock: &File) -> Result<()>;
}

pub fn storage_error(doing: &str, path: &Path, fault: &io::Error) -> Error {
    let hint = match fault.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "Free some space, and try again."
        }
        _ => "Check the path and its permissions, and try again.",
    };
    Error::new(ErrorKind::StorageFailed, format!("Cannot {doing} {}: {fault}.", path.display()), hint)
}
