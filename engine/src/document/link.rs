//! A document in a link: `<page address>#d=1.<raw DEFLATE of its JSON, as base64url>`.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::{Document, VERSION, unsupported_version};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits;

pub const DEFAULT_ADDRESS: &str = "http://127.0.0.1:8417/";
/// Some chat and mail programs cut links longer than this.
const SAFE_LENGTH: usize = 2_000;
const MARKER: &str = "#d=";
/// Part of the promise that page and binary give the same bytes.
const COMPRESSION_LEVEL: u8 = 6;

pub fn encode(address: &str, document: &Document) -> Result<String> {
    let text = document.to_json();
    limits::INPUT_BYTES.check(text.len(), "")?;
    let payload = URL_SAFE_NO_PAD.encode(compress_to_vec(text.as_bytes(), COMPRESSION_LEVEL));
    let page = address.split('#').next().unwrap_or(address);
    Ok(format!("{page}{MARKER}{VERSION}.{payload}"))
}

/// Whether `text` is a link from any address, whole or not.
pub fn is_link(text: &str) -> bool {
    text.trim()
        .split_once(MARKER)
        .is_some_and(|(address, _)| !address.contains(|c: char| c.is_whitespace() || c == '{'))
}

pub fn decode(link: &str) -> Result<Document> {
    let damaged = |what: &str| {
        let hint = "Copy the whole link again, or ask the sender for the file: long links get cut in mail and chat.";
        Error::new(ErrorKind::DamagedLink, format!("This link is {what}."), hint)
    };
    let fragment = link.split_once(MARKER).map_or("", |(_, fragment)| fragment);
    let (version, payload) = fragment.split_once('.').ok_or_else(|| damaged("cut off or damaged"))?;
    match version.parse::<u32>() {
        Ok(version) if version as usize == VERSION => {}
        Ok(version) => return Err(unsupported_version("link", &version.to_string(), VERSION)),
        Err(_) => return Err(damaged("damaged")),
    }
    // Mail programs wrap long links, and sentences put punctuation after them.
    let payload: String = payload.split_whitespace().collect();
    let payload = payload.trim_end_matches(['=', '.', ',', ')', '>', '"']);
    let packed = URL_SAFE_NO_PAD.decode(payload).map_err(|_| damaged("cut off or damaged"))?;
    let bytes =
        decompress_to_vec_with_limit(&packed, limits::INPUT_BYTES.most).map_err(|fault| match fault.status {
            TINFLStatus::HasMoreOutput => limits::INPUT_BYTES.exceeded(),
            _ => damaged("cut off or damaged"),
        })?;
    let text = String::from_utf8(bytes).map_err(|_| damaged("damaged"))?;
    Document::parse(&text).map_err(|error| match error.kind {
        ErrorKind::UnsupportedVersion | ErrorKind::TooLarge => error,
        _ => damaged("damaged"),
    })
}

/// Whether links to this address only open on a computer that is running Weighpoint.
pub fn is_long(url: &str) -> bool {
    // Measured without the address, so that every host says the same.
    url.find('#').is_some_and(|start| url.len() - start > SAFE_LENGTH)
}

pub fn is_local(address: &str) -> bool {
    let host = address.split_once("://").map_or(address, |(_, rest)| rest);
    ["127.0.0.1", "localhost", "[::1]"]
        .iter()
        .any(|local| host.strip_prefix(local).is_some_and(|rest| rest.is_empty() || rest.starts_with([':', '/', '#'])))
}
