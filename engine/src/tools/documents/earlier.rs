//! Finding one version of a saved decision by its revision.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::words::quoted;
use crate::tools::Session;
use crate::tools::library::Kept;
use crate::tools::stores::Store;

pub fn revision(arguments: &Object, key: &str) -> Result<Option<u32>> {
    Ok(json::whole_number(arguments, key, 0..=u32::MAX as usize)?.map(|revision| revision as u32))
}

/// The present version, or one that was replaced or removed. A revision is a checksum, so it needs no name.
pub fn find(name: &str, revision: u32, session: &mut Session) -> Result<Kept> {
    session.need(Store::Documents)?;
    session.need(Store::Earlier)?;
    let library = &session.stores.library;
    let mut versions = library.find(name).into_iter().chain(&library.earlier);
    versions.find(|kept| kept.version.revision == revision).cloned().ok_or_else(|| {
        let message = format!("{} has no revision {revision}.", quoted(name));
        Error::new(ErrorKind::NotFound, message, "list_documents with earlier lists those that there are.")
    })
}
