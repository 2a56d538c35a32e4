//! What our HTTP servers share.

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use weighpoint::Reply;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};

/// As much as the main thread has, since tools recurse.
pub const STACK_BYTES: usize = 8 << 20;

pub fn runtime(workers: usize) -> Result<tokio::runtime::Runtime> {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    builder
        .worker_threads(workers)
        .max_blocking_threads(64)
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()
        .map_err(Error::internal)
}

pub fn header_text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or("?"))
}

pub fn json(status: StatusCode, text: String) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], text).into_response()
}

pub fn refusal(status: StatusCode, message: &str, hint: &str) -> Response {
    json(status, Reply::from(Error::new(ErrorKind::NotAllowed, message, hint)).text)
}

/// The scheme, host and port of an address, as a browser would send them.
pub fn origin_of(address: &str) -> Option<String> {
    let (scheme, rest) = address.split_once("://")?;
    let host = rest.split(['/', '?', '#']).next()?;
    let host = host.strip_suffix(if scheme == "https" { ":443" } else { ":80" }).unwrap_or(host);
    (["http", "https"].contains(&scheme) && !host.is_empty()).then(|| format!("{scheme}://{host}").to_lowercase())
}
