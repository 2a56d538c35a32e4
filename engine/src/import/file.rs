//! The bytes of a file as text to import: decoded, or the chosen sheet of a workbook.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{Hints, text, workbook};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::notes::Notes;

pub use super::content::Content;

const ZIP: &[u8] = b"PK\x03\x04";
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

/// The text of a file that needs no decoding, which spares the page from loading the decoders.
pub fn as_plain_text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'))
}

/// Bytes travel in JSON as base64.
pub fn to_base64(bytes: &[u8]) -> String {
    STANDARD.encode(bytes)
}

pub fn from_base64(encoded: &str) -> Result<Vec<u8>> {
    let decoded = STANDARD.decode(encoded.split_whitespace().collect::<String>());
    decoded
        .map_err(|fault| Error::invalid(format!("This is not base64: {fault}"), "Encode the whole file, with padding."))
}

pub fn open(bytes: Vec<u8>, hints: &Hints, notes: &mut Notes) -> Result<Content> {
    limits::DOCUMENT_BYTES.check(bytes.len(), "")?;
    if bytes.starts_with(ZIP) {
        limits::INPUT_BYTES.check(bytes.len(), "")?;
        return workbook::chosen_sheet(&bytes, hints, notes);
    }
    Ok(Content { text: decode(bytes, notes)?, sums: Vec::new() })
}

pub fn decode(bytes: Vec<u8>, notes: &mut Notes) -> Result<String> {
    if let Some(text) = as_plain_text(&bytes) {
        return Ok(text.into());
    }
    if bytes.starts_with(OLD_OFFICE) {
        let message = "This is an old Excel file (.xls), or a workbook with a password.";
        return Err(Error::invalid(message, "Save it as .xlsx with no password, or copy its cells and paste them."));
    }
    text::whole(&bytes, notes).ok_or_else(|| {
        Error::invalid(
            "This file is not text that can be read.",
            "Give CSV, TSV, Markdown, xlsx, ods, DMN or a Weighpoint file.",
        )
    })
}

pub fn has_utf16_mark(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff")
}
