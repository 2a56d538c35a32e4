//! Reading files, and writing them whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::TempPath;
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::limits;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::import::file;

use crate::locks;
use crate::storage::storage_error;

const DRAFT_ENDING: &str = ".weighpoint-draft";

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
    let read = open(path)?.0.take(limits::DOCUMENT_BYTES.most as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|fault| unreadable(path, &fault))?;
    limits::DOCUMENT_BYTES.check(bytes.len(), "").map(|()| bytes)
}

/// MCP clients start us with no shell to do this.
pub fn expand_home(path: &Path) -> PathBuf {
    path.strip_prefix("~").ok().zip(dirs::home_dir()).map_or(path.into(), |(rest, home)| home.join(rest))
}

/// Removes the drafts that a killed writer left. Call it with the folder locked.
pub fn sweep(folder: &Path) {
    let drafts = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    drafts.filter(|path| has_ending(path, DRAFT_ENDING)).for_each(|path| drop(fs::remove_file(path)));
}

/// The same for the same file, so that writing it again clears away what a killed writer left.
fn draft_path(path: &Path) -> PathBuf {
    let name = crc32fast::hash(path.file_name().unwrap_or_default().as_encoded_bytes());
    folder_of(path).join(format!(".{name:08x}{DRAFT_ENDING}"))
}

/// Every file is written whole, under a hidden name, before any takes its own.
pub fn replace_all<T: AsRef<[u8]>>(files: impl IntoIterator<Item = (PathBuf, T)>) -> io::Result<()> {
    let mut taken = BTreeSet::new();
    let write = |(path, content): (PathBuf, T)| {
        let mut name = draft_path(&path);
        while !taken.insert(name.clone()) {
            name = draft_path(&name);
        }
        let _ = fs::remove_file(&name);
        let (mut file, draft) = (File::create_new(&name)?, TempPath::try_from_path(name)?);
        file.write_all(content.as_ref())?;
        if let Ok(earlier) = fs::metadata(&path) {
            file.set_permissions(earlier.permissions())?;
        }
        unless_unable(file.sync_all()).map(|()| (draft, path))
    };
    for (draft, path) in files.into_iter().map(write).collect::<io::Result<Vec<_>>>()? {
        draft.persist(&path)?;
        sync_folder(folder_of(&path));
    }
    Ok(())
}

/// Some network shares can never sync, and that is no failure of the write.
pub fn unless_unable(synced: io::Result<()>) -> io::Result<()> {
    const NOT_SUPPORTED_ON_A_MAC: i32 = 45;
    synced.or_else(|fault| {
        let is_unable = matches!(fault.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
            || (cfg!(target_vendor = "apple") && fault.raw_os_error() == Some(NOT_SUPPORTED_ON_A_MAC));
        if is_unable { Ok(()) } else { Err(fault) }
    })
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

pub fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path).map(|()| sync_folder(folder_of(path))).map_err(|fault| storage_error("remove", path, &fault))
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().ends_with(ending))
}

/// A file that the user named, which may be a link to another, or a pipe.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = match fs::metadata(path) {
        Ok(about) if !about.is_file() => fs::write(path, bytes),
        Ok(about) if about.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        _ => {
            let path = fs::canonicalize(path).unwrap_or(path.into());
            // Two writers of one file have one draft. On Windows it cannot be removed while it is open.
            let _lock = (cfg!(unix) && folder_of(&path).is_dir()).then(|| locks::folder(folder_of(&path)));
            replace_all([(path, bytes)])
        }
    };
    written.map_err(|fault| storage_error("write", path, &fault))
}

/// Makes a new, renamed or removed name last, where that can be done. The change has been made in any case.
pub fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}
