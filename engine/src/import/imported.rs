//! What an import gives.

use serde::{Deserialize, Serialize};

use super::orientation::Orientation;
use super::table::matrix::layout::Ranges;
use crate::base::notes::Notes;
use crate::document::Document;

#[derive(Debug, Clone, PartialEq)]
pub struct Imported {
    pub document: Document,
    /// What was understood, and what was left out.
    pub notes: Notes,
    pub source: Source,
    /// The cells of a table that a matrix was read from.
    pub layout: Option<Ranges>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    Link,
    Json,
    Dmn,
    Table(Orientation),
    RuleTable,
    PayoffTable(Orientation),
    /// A table that Weighpoint wrote.
    Sheet,
}
