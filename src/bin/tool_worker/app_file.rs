//! Makes an app file of the release that this worker belongs to.

use js_sys::Uint8Array;
use web_sys::{XmlHttpRequest, XmlHttpRequestResponseType};
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::export::app_file;

use crate::message::AppFile;

pub fn write(AppFile { document, address, packed }: AppFile) -> Result<String> {
    let packed = packed.map_or_else(|| app_file::pack(fetch), Ok)?;
    app_file::write(&packed, &Document::parse(&document)?, &address)
}

/// From this worker's own folder, which the service worker keeps.
fn fetch(name: &str) -> Option<Vec<u8>> {
    let request = XmlHttpRequest::new().ok()?;
    request.open_with_async("GET", name, false).ok()?;
    request.set_response_type(XmlHttpRequestResponseType::Arraybuffer);
    request.send().ok()?;
    let body = request.response().ok()?;
    (request.status() == Ok(200)).then(|| Uint8Array::new(&body).to_vec())
}
