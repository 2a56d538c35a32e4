//! The errors of a table that cannot be read, or that can be read in several ways.

use crate::base::error::{Error, ErrorKind};

pub fn invalid_table(message: impl Into<String>, hint: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidTable, message, hint)
}

pub fn ambiguous_table(message: impl Into<String>, hint: impl Into<String>) -> Error {
    Error::new(ErrorKind::AmbiguousTable, message, hint)
}
