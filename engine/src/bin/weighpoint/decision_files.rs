//! Finding the decisions in a repository, and reading them as `solve` would.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::document::{Document, FILE_ENDING, link};
use weighpoint::unstable::import::{self, Hints, file};

use crate::documents::file::is_dmn;
use crate::files::{self, has_ending};
use crate::imports;

/// Each decision's file under a folder, in the order of their paths, and each folder that cannot be read.
/// Hidden ones are left out, and links to folders are not followed, since they may lead in a circle.
pub fn find(folder: &Path) -> Vec<(PathBuf, io::Result<()>)> {
    let (mut found, mut waiting) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = waiting.pop() {
        let entries = fs::read_dir(&folder).and_then(|entries| entries.collect::<io::Result<Vec<_>>>());
        let entries = entries.map_err(|fault| found.push((folder, Err(fault)))).unwrap_or_default();
        for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            let path = entry.path();
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                // `export_document` leaves copies there, which are not kept up to date.
                waiting.extend(Some(path).filter(|path| !path.ends_with("exports")));
            } else if has_ending(&path, FILE_ENDING) || is_dmn(&path) {
                found.push((path, Ok(())));
            }
        }
    }
    found.sort_by(|(a, _), (b, _)| a.cmp(b));
    found
}

/// The documents in a file or a link, in their written form: one, or one for each table of a DMN file of tables.
pub fn read(file_or_link: &Path) -> Result<Vec<Document>> {
    let (hints, notes) = (Hints::default(), &mut Notes::default());
    let mut documents = match file_or_link.to_str().filter(|name| link::is_link(name)) {
        Some(link) => vec![link::decode(link)?],
        None if is_dmn(file_or_link) => {
            let text = files::read_text(file_or_link)?;
            let read =
                import::dmn::read(&text, &imports::beside(file_or_link, &text), notes).map_err(|error| error.at(""))?;
            if read.has_only_tables { read.tables } else { vec![read.model] }
        }
        None => {
            let content = file::open(files::read_bytes(file_or_link)?, &hints, notes)?;
            vec![import::import(&content, &hints)?.document]
        }
    };
    documents.iter_mut().for_each(Document::tidy);
    Ok(documents)
}
