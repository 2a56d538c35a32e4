//! Reading and writing files, and locking their folders.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::limits;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::import::file;

use crate::storage::storage_error;

/// Changes whenever a file does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stamp {
    /// Changes when it is replaced. A new file may get an old one's inode, but not its birth time.
    pub identity: (u64, Option<SystemTime>),
    pub length: u64,
    pub modified: Option<SystemTime>,
}

impl Stamp {
    pub fn of(about: &Metadata) -> Self {
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(about);
        #[cfg(not(unix))]
        let inode = 0;
        Self { identity: (inode, about.created().ok()), length: about.len(), modified: about.modified().ok() }
    }
}

fn unreadable(path: &Path, fault: &io::Error) -> Error {
    Error::invalid(format!("Cannot read {}: {fault}.", path.display()), "Check the file's name and permissions.")
}

/// A file with its size, or standard input for `-`.
pub fn open(path: &Path) -> Result<(Box<dyn Read>, Option<u64>)> {
    if path == "-" {
        return Ok((Box::new(io::stdin()), None));
    }
    let file = File::open(path).map_err(|fault| unreadable(path, &fault))?;
    let size = file.metadata().ok().filter(Metadata::is_file).map(|about| about.len());
    Ok((Box::new(file), size))
}

pub fn read_text(path: &Path) -> Result<String> {
    file::decode(read_bytes(path)?, &mut Notes::default())
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // One byte over the limit is enough to refuse it.
    let read = open(path)?.0.take(limits::INPUT_BYTES.most as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|fault| unreadable(path, &fault))?;
    limits::INPUT_BYTES.check(bytes.len(), "").map(|()| bytes)
}

/// MCP clients start us with no shell to do this.
pub fn expand_home(path: &Path) -> PathBuf {
    path.strip_prefix("~").ok().zip(dirs::home_dir()).map_or(path.into(), |(rest, home)| home.join(rest))
}

/// Makes the folder if need be. Other processes wait until the returned file is closed.
pub fn lock_folder(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = if cfg!(unix) { File::open(folder) } else { File::create(folder.join(".lock")) }?;
    file.lock().map(|()| file)
}

/// Every file is written whole, under a hidden name, before any takes its own.
pub fn replace_all<T: AsRef<[u8]>>(files: impl IntoIterator<Item = (PathBuf, T)>) -> io::Result<()> {
    let write = |(path, content): (PathBuf, T)| {
        let mut draft = tempfile::Builder::new().make_in(folder_of(&path), |path| File::create_new(path))?;
        draft.write_all(content.as_ref())?;
        if let Ok(earlier) = fs::metadata(&path) {
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        draft.as_file().sync_all().map(|()| (draft.into_temp_path(), path))
    };
    for (draft, path) in files.into_iter().map(write).collect::<io::Result<Vec<_>>>()? {
        draft.persist(&path)?;
        sync_folder(folder_of(&path))?;
    }
    Ok(())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

pub fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path)
        .and_then(|()| sync_folder(folder_of(path)))
        .map_err(|fault| storage_error("remove", path, &fault))
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().ends_with(ending))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).map_err(|fault| storage_error("write", path, &fault))
}

/// Makes a new, renamed or removed name last. Only Unix can, and only Unix needs to.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}
