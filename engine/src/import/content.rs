//! What a file or pasted text holds, ready to import.

use serde::{Deserialize, Serialize};

use super::table::address::At;
use crate::base::error::Result;
use crate::base::limits;
use crate::document::embedded;

/// What there is to import.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Content {
    /// Of a workbook, one sheet as it would be copied.
    pub text: String,
    /// What that sheet's formulas add up.
    pub sums: Vec<WeightedSum>,
}

/// A formula that adds up products of two cells each.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct WeightedSum {
    pub terms: Vec<[At; 2]>,
}

impl From<&str> for Content {
    fn from(text: &str) -> Self {
        Self { text: text.into(), sums: Vec::new() }
    }
}

impl Content {
    /// Without a byte-order mark, or the code fence that chat programs put round what they quote.
    /// Of an app file, only its document.
    pub fn bare_text(&self) -> Result<&str> {
        limits::DOCUMENT_BYTES.check(self.text.len(), "")?;
        let text = self.text.trim_start_matches('\u{feff}');
        let text = embedded::find(text).unwrap_or(text);
        let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```")?.split_once('\n'));
        let text = inside.map_or(text, |(_language, content)| content);
        if !text.trim_start().starts_with('{') {
            limits::INPUT_BYTES.check(text.len(), "")?;
        }
        Ok(text)
    }
}
