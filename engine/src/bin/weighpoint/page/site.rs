//! The built page: embedded by `make build`, or read from a folder.

use std::borrow::Cow;
use std::path::PathBuf;

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};

const INDEX: &str = "index.html";
static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/site.rs"));

#[derive(Clone)]
pub struct Site {
    folder: Option<PathBuf>,
}

impl Site {
    pub fn find(folder: Option<PathBuf>) -> Result<Self> {
        let site = Self { folder };
        let message = match &site.folder {
            _ if site.file(INDEX).is_some() => return Ok(site),
            Some(folder) => format!("There is no built page in {}.", folder.display()),
            None => "This binary was built without the page.".into(),
        };
        let hint = "Run `make build` in a checkout of Weighpoint and use the binary that it makes, or pass its dist \
            folder with --site.";
        Err(Error::new(ErrorKind::PageUnavailable, message, hint))
    }

    fn file(&self, name: &str) -> Option<Cow<'static, [u8]>> {
        let is_plain = name.split('/').all(|part| {
            part.starts_with(|c: char| c != '.')
                && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
        });
        match &self.folder {
            Some(folder) => std::fs::read(folder.join(is_plain.then_some(name)?)).ok().map(Cow::Owned),
            None => EMBEDDED.iter().find(|(known, _)| *known == name).map(|(_, bytes)| Cow::Borrowed(*bytes)),
        }
    }

    /// A file in the folder that the page starts from, which is named after the release.
    pub fn file_of_the_release(&self, name: &str) -> Option<Vec<u8>> {
        let page = self.file(INDEX)?;
        let folder = str::from_utf8(&page).ok()?.split_once("/boot.js\"")?.0.rsplit('/').next()?;
        self.file(&format!("{folder}/{name}")).map(Cow::into_owned)
    }

    /// `in_head` goes into the page's head.
    pub fn serve(&self, path: &str, in_head: &str) -> Response {
        let name = Some(path.trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or(INDEX);
        let Some(mut bytes) = self.file(name) else { return StatusCode::NOT_FOUND.into_response() };
        if name == INDEX {
            bytes = String::from_utf8_lossy(&bytes)
                .replacen("</head>", &format!("{in_head}</head>"), 1)
                .into_bytes()
                .into();
        }
        let media_type = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript",
            Some("css") => "text/css",
            Some("wasm") => "application/wasm",
            Some("webmanifest") => "application/manifest+json",
            Some("svg") => "image/svg+xml",
            _ => "application/octet-stream",
        };
        let headers = [
            (header::CONTENT_TYPE, media_type),
            (header::CACHE_CONTROL, "no-cache"),
            (header::X_FRAME_OPTIONS, "DENY"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        (headers, bytes).into_response()
    }
}
