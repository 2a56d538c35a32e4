//! Reading what the command line is pointed at.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use weighpoint::unstable::document::link;
use weighpoint::unstable::error::{Error, Result};
use weighpoint::unstable::import::{self, Hints, Imported};
use weighpoint::unstable::json::Object;
use weighpoint::unstable::limits;

use crate::cli::Source;

/// The text of a file, or of standard input for `-`.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let source: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        // One byte over the limit is enough to refuse it.
        let mut bytes = Vec::new();
        source.take(limits::INPUT_BYTES.most as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    import::decode(read().map_err(|fault: io::Error| {
        Error::invalid(format!("Cannot read {}: {fault}.", path.display()), "Check the file's name and permissions.")
    })?)
}

pub fn import(source: &Source) -> Result<Imported> {
    let flags = [
        ("orientation", &source.orientation),
        ("weights", &source.weights),
        ("decimal_mark", &source.decimal_mark),
        ("unreadable_cells", &source.unreadable_cells),
    ];
    let hints: Object = flags.into_iter().map(|(key, value)| (key.to_owned(), value.clone().into())).collect();
    let name = &source.file_or_link;
    let text = if link::is_link(name) { name.clone() } else { read_text(Path::new(name))? };
    import::import(&text, &Hints::read(&hints)?)
}
