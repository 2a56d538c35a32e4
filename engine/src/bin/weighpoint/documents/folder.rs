//! The library on disk, which people and other processes may change at any time.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::words::file_stem;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::stores::{Change, Exported, Kept, Stores};

use super::file::{self, Stored};
use super::{Places, decision_files, earlier};
use crate::files;
use crate::storage::{Lock, Storage, storage_error};
use crate::watch::{self, Watched};

type Files = Vec<Watched<Result<Vec<Stored>>>>;
type Pack = Box<dyn Fn(&Document) -> Result<Vec<u8>> + Send>;

pub struct Folder {
    pub places: Places,
    files: Files,
    earlier: Files,
    /// Makes an app file.
    pack: Pack,
}

impl Folder {
    pub fn new(places: Places, pack: Pack) -> Self {
        Self { places, files: Vec::new(), earlier: Vec::new(), pack }
    }

    /// The same in every process, and fit for an address.
    fn id(&self, path: &Path, stored: &Stored) -> String {
        let (folder, inner) = match path.strip_prefix(&self.places.documents) {
            Ok(inner) => ('d', inner),
            Err(_) => ('r', path.strip_prefix(&self.places.rules).unwrap_or(path)),
        };
        let name = inner.as_os_str().as_encoded_bytes().iter().map(|&byte| match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'.' => char::from(byte).to_string(),
            _ => format!("_{byte:02x}"),
        });
        format!("file.{folder}{}.{}", stored.kept.id, name.collect::<String>())
    }

    fn all<'a>(&self, files: &'a Files) -> impl Iterator<Item = (String, &'a Path, &'a Stored)> {
        let in_file =
            |file: &'a Watched<Result<Vec<Stored>>>| file.content.iter().flatten().map(|stored| (&*file.path, stored));
        files.iter().flat_map(in_file).map(|(path, stored)| (self.id(path, stored), path, stored))
    }

    pub fn path_of(&self, id: &str) -> Option<&Path> {
        self.all(&self.files).find(|(own, ..)| own == id).map(|(_, path, _)| path)
    }

    pub fn id_of(&self, path: &Path) -> Option<String> {
        self.all(&self.files).find(|(_, own, _)| *own == path).map(|(id, ..)| id)
    }

    pub fn refresh_earlier(&mut self, stores: &mut Stores) {
        let folders = [Some(&*self.places.documents), self.places.beside(&self.places.documents)];
        let listed = folders.into_iter().flatten().flat_map(|folder| decision_files(&earlier::folder_in(folder)));
        watch::refresh(&mut self.earlier, listed.flatten().collect(), file::read);
        let kept = |(id, _, Stored { kept, written_name }): (String, &Path, &Stored)| Kept {
            id,
            name: written_name.clone().unwrap_or_else(|| kept.name.clone()),
            ..kept.clone()
        };
        stores.library.earlier = self.all(&self.earlier).map(kept).collect();
        stores.library.earlier.sort_by_key(|kept| Reverse(kept.saved_at));
    }

    /// Over the file of `id`, which keeps the name that is written in it.
    pub fn overwrite(&self, id: &str, document: &Document) -> Result<()> {
        let found = self.all(&self.files).find(|(own, ..)| own == id);
        let (_, path, stored) = found.ok_or_else(|| Error::internal("a saved decision has no file"))?;
        file::check_is_ours(path)?;
        write(path, file::text(document, stored.written_name.as_deref())?)
    }

    pub fn create(&self, folder: &Path, stem: &str, name: Option<&str>, document: &Document) -> Result<PathBuf> {
        let path = file::free_path(folder, stem, |_| false);
        write(&path, file::text(document, name)?).map(|()| path)
    }

    fn exports(&self) -> PathBuf {
        let folder = self.places.documents.join("exports");
        std::path::absolute(&folder).unwrap_or(folder)
    }

    fn export(&self, file_name: &str, content: Exported) -> Result<()> {
        let bytes = match content {
            Exported::Bytes(bytes) => bytes,
            Exported::App(document) => (self.pack)(&document)?,
        };
        let (folder, path) = (self.exports(), self.exports().join(file_name));
        // People write more into a record or a report.
        if let Some(text) = fs::read(&path).ok().filter(|text| file_name.ends_with(".md") && *text != bytes) {
            earlier::keep_as(&self.places.documents, &format!("{}.{file_name}", crc32fast::hash(&text)), &text)?;
        }
        fs::create_dir_all(&folder).map_err(|fault| storage_error("make", &folder, &fault))?;
        write(&path, bytes)
    }
}

fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    files::replace_all([(path.to_owned(), content)]).map_err(|fault| storage_error("write", path, &fault))
}

impl Storage for Folder {
    fn lock(&self) -> Result<Lock> {
        self.places.lock(&self.places.documents)
    }

    fn refresh(&mut self, stores: &mut Stores, _: Option<&File>) -> Result<bool> {
        stores.library.exports = Some(format!("{}{}", self.exports().display(), std::path::MAIN_SEPARATOR));
        if !watch::refresh(&mut self.files, self.places.files(&self.places.documents)?, file::read) {
            return Ok(false);
        }
        let mut kept: Vec<Kept> =
            self.all(&self.files).map(|(id, _, stored)| Kept { id, ..stored.kept.clone() }).collect();
        // A copy of a file has the same name inside, and a longer one outside.
        kept.sort_by_key(|kept| kept.stem.as_ref().map_or(usize::MAX, String::len));
        stores.library.load(kept);
        let skipped = |file: &Watched<Result<_>>| {
            let name = file.path.file_name().unwrap_or_default().display();
            Some(format!("{name} was skipped. {}", file.content.as_ref().err()?))
        };
        stores.library.skipped = self.files.iter().filter_map(skipped).collect();
        Ok(true)
    }

    fn commit(&mut self, change: Change, _: &mut Stores, _: &File) -> Result<()> {
        match change {
            Change::SaveDocument { id: Some(id), document, .. } => {
                self.path_of(&id)
                    .into_iter()
                    .try_for_each(|path| file::check_is_ours(path).and_then(|()| earlier::keep_file(path)))?;
                self.overwrite(&id, &document)
            }
            Change::SaveDocument { id: None, name, document } => {
                self.create(&self.places.documents, &file_stem(&name, "decision"), Some(&name), &document).map(drop)
            }
            Change::Export { file_name, content } => self.export(&file_name, content),
            _ => Err(Error::internal("the folder of documents was given another store's change")),
        }
    }
}
