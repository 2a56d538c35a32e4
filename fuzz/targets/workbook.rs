//! The content of an ods file. It is packed here, since a changed archive only fails its checksum.

#![no_main]

use std::io::{Cursor, Write};

use libfuzzer_sys::fuzz_target;
use weighpoint::unstable::import::Hints;
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

fn packed(content: &[u8]) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in
        [("mimetype", &b"application/vnd.oasis.opendocument.spreadsheet"[..]), ("content.xml", content)]
    {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

fuzz_target!(|content: &[u8]| packed(content).iter().for_each(|file| weighpoint_fuzz::open(file, &Hints::default())));
