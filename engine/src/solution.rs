//! The result of a document of any kind.

use crate::chart::{self, DataTable};
use crate::document::{self, Document, Kind};
use crate::error::{Error, ErrorKind, Result};
use crate::matrix::Analysis;
use crate::notes::Notes;
use crate::verdict::Verdict;

pub enum Solution {
    Matrix(Analysis),
}

/// The tool that takes this kind of model as its arguments.
pub fn tool_for(kind: Kind) -> Result<&'static str> {
    match kind {
        Kind::Matrix => Ok("create_decision"),
        _ => Err(unsolvable(kind)),
    }
}

fn unsolvable(kind: Kind) -> Error {
    let message = format!("This Weighpoint cannot solve a {} document.", kind.name());
    Error::new(ErrorKind::InvalidDocument, message, "Open it with a newer Weighpoint.").at("/kind")
}

impl Solution {
    /// For a document in its written form; see `Document::tidy`.
    pub fn of(document: &Document, notes: &mut Notes) -> Result<Self> {
        match document.kind() {
            Kind::Matrix => document::matrix::analyze(document, notes).map(Self::Matrix),
            kind => Err(unsolvable(kind)),
        }
    }

    pub fn verdict(&self) -> Result<Verdict> {
        match self {
            Self::Matrix(analysis) => Ok(analysis.verdict()?),
        }
    }

    /// How the result was reached, in a sentence or two.
    pub fn basis(&self) -> String {
        match self {
            Self::Matrix(analysis) => format!("{}. {}", analysis.ranked.method.title, analysis.ranked.scaling()),
        }
    }

    /// The figures behind the verdict.
    pub fn tables(&self) -> Result<Vec<DataTable>> {
        match self {
            Self::Matrix(analysis) => {
                Ok(vec![chart::matrix::contributions(analysis, usize::MAX)?, chart::matrix::switching_points(analysis)])
            }
        }
    }
}
