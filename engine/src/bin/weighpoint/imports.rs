//! The files that a DMN file imports, which are looked for beside it.

use std::path::Path;

use weighpoint::unstable::import::dmn;

use crate::files;

/// Empty unless `text`, which is that of the file at `path`, is DMN with imports.
pub fn beside(path: &Path, text: &str) -> Vec<String> {
    if !dmn::is_xml(text) {
        return Vec::new();
    }
    dmn::imports_among(text, || {
        let listed = std::fs::read_dir(files::folder_of(path)).into_iter().flatten().flatten();
        let mut paths: Vec<_> =
            listed.map(|entry| entry.path()).filter(|other| files::has_ending(other, ".dmn")).collect();
        paths.sort();
        paths.iter().filter_map(|other| files::read_text(other).ok()).collect()
    })
}
