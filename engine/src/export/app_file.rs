//! One HTML file that holds the page and a decision. `scripts/assemble-site` makes its template, and
//! `public/unpack.js` opens it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;

use crate::base::error::{Error, ErrorKind, Result};
use crate::document::{Document, embedded, link};
use crate::present::chart::escaped;

pub const ENDING: &str = ".app.html";
/// The element that holds what `pack` made.
pub const RELEASE_ID: &str = "weighpoint-release";
/// The element whose `content` is the address that links made in the file begin with.
pub const ADDRESS_ID: &str = "weighpoint-address";
/// Among a release's files. It lists those to pack, itself first.
const TEMPLATE: &str = "app-file.txt";
/// Part of the promise that page and binary give the same bytes.
const COMPRESSION_LEVEL: u8 = 6;

/// A release's files, compressed, a line each. `read` gives one by its name.
pub fn pack(read: impl Fn(&str) -> Option<Vec<u8>>) -> Result<String> {
    let read = |name: &str| read(name).ok_or_else(|| unavailable(name));
    let template = String::from_utf8(read(TEMPLATE)?).unwrap_or_default();
    let names = template.split_once(r#" data-files=""#).and_then(|(_, rest)| rest.split('"').next());
    let line = |name| Ok(STANDARD.encode(compress_to_vec_zlib(&read(name)?, COMPRESSION_LEVEL)) + "\n");
    names.ok_or_else(|| unavailable(TEMPLATE))?.split(' ').map(line).collect()
}

/// `address` is that of the page, for the links that are made in the file.
pub fn write(packed: &str, document: &Document, address: &str) -> Result<String> {
    let template = template_in(packed).ok_or_else(|| unavailable(TEMPLATE))?;
    let mut tidied = document.clone();
    tidied.tidy();
    // The port of a page that is served for an agent does not last.
    let address = escaped(if link::is_local(address) { link::DEFAULT_ADDRESS } else { address });
    let decision = format!(r#"<meta id="{ADDRESS_ID}" itemprop="url" content="{address}" />"#);
    // The decision goes in last, since it may hold any text.
    Ok(template.replacen("@PACKED@", packed, 1).replacen("@DECISION@", &(decision + &embedded::element(&tidied)), 1))
}

fn template_in(packed: &str) -> Option<String> {
    String::from_utf8(decompress_to_vec_zlib(&STANDARD.decode(packed.lines().next()?).ok()?).ok()?).ok()
}

fn unavailable(name: &str) -> Error {
    let hint = "In a browser, check the connection and reload. With --site, pass the dist folder of this release.";
    Error::new(ErrorKind::PageUnavailable, format!("The page's file {name} could not be read."), hint)
}
