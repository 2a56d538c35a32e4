//! What is replaced or removed goes into a hidden folder beside it, which git leaves out.

use std::fs;
use std::path::{Path, PathBuf};

use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::words::file_stem;
use weighpoint::unstable::document::FILE_ENDING;
use weighpoint::unstable::stores::Kept;

use super::file;
use crate::files;
use crate::storage::storage_error;

pub fn folder_in(folder: &Path) -> PathBuf {
    folder.join(".earlier")
}

/// Named by its revision, so that one version is kept once.
pub fn keep(folder: &Path, kept: &Kept) -> Result<()> {
    let name = format!("{}.{}{FILE_ENDING}", file_stem(&kept.name, "decision"), kept.version.revision);
    keep_as(folder, &name, file::text(kept.document(), Some(&kept.name))?.as_bytes())
}

pub fn keep_file(path: &Path) -> Result<()> {
    file::read(path)?.iter().try_for_each(|stored| keep(files::folder_of(path), &stored.kept))
}

pub fn keep_as(folder: &Path, name: &str, content: &[u8]) -> Result<()> {
    let folder = folder_in(folder);
    let written = [(folder.join(".gitignore"), "*\n".as_bytes()), (folder.join(name), content)];
    fs::create_dir_all(&folder)
        .and_then(|()| files::replace_all(written))
        .map_err(|fault| storage_error("keep the earlier version in", &folder, &fault))
}
