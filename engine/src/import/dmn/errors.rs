//! The two ways in which a DMN file is refused.

use crate::base::error::{Error, ErrorKind};

pub(super) fn unsupported(what: &str, hint: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("The DMN file has {what}, which Weighpoint does not support."), hint)
}

pub(super) fn invalid(message: String, hint: &str) -> Error {
    Error::new(ErrorKind::InvalidDocument, message, hint)
}
