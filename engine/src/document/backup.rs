//! Everything that the page keeps, as one file.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{VERSION, unsupported_version};
use crate::base::error::{Error, ErrorKind, Result};

const MARKER: &str = "\"weighpoint_backup\"";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Backup {
    weighpoint_backup: usize,
    pub documents: Vec<Kept>,
    /// The lines of the journal's file.
    pub journal: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Kept {
    /// Milliseconds since 1970.
    pub saved_at: u64,
    /// The verdict when it was saved.
    pub summary: String,
    /// What agents call it, if not its title.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Untouched, so that one from a newer release passes through whole.
    pub document: Box<RawValue>,
}

impl Backup {
    pub fn new(documents: Vec<Kept>, journal: String) -> Self {
        Self { weighpoint_backup: VERSION, documents, journal }
    }

    /// Given the start of a file.
    pub fn is_one(text: &str) -> bool {
        text.trim_start_matches(['\u{feff}', '{', ' ', '\t', '\r', '\n']).starts_with(MARKER)
    }

    /// Like a journal, a back-up has no limit on its size.
    pub fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            weighpoint_backup: usize,
        }
        let text = text.trim_start_matches('\u{feff}');
        let damaged = |fault: serde_json::Error| {
            Error::new(
                ErrorKind::InvalidDocument,
                format!("This is not a whole back-up: {fault}."),
                "Choose a file that was made with Back up.",
            )
        };
        match serde_json::from_str::<Version>(text).map_err(damaged)?.weighpoint_backup {
            VERSION => serde_json::from_str(text).map_err(damaged),
            other => Err(unsupported_version("back-up", &other.to_string(), VERSION)),
        }
    }

    pub fn to_json(&self) -> Result<String> {
        serde_json::to_string(self).map_err(Error::internal)
    }
}
