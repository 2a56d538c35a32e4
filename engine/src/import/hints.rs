//! What the caller may say about a file, to guide its import.

use super::orientation::Orientation;
use super::table::matrix::layout::Ranges;
use crate::base::error::{Error, Result};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::number::typed::DecimalMark;
use crate::document::Kind;

/// Answers to what a table leaves open. An `ambiguous_table` error offers them as its `choices`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Hints {
    pub orientation: Option<Orientation>,
    /// The heading of the row or column that holds the weights.
    pub weights: Option<String>,
    /// The heading of the column that names the rows.
    pub names: Option<String>,
    pub decimal_mark: Option<DecimalMark>,
    /// Keep a cell that is no number as text, to be mended in the document.
    pub keep_unreadable: bool,
    /// Whether a line such as Target, or one scored in words, is part of the decision.
    pub keep_doubtful: Option<bool>,
    /// What a table is, if it is guessed wrongly.
    pub kind: Option<Kind>,
    /// The heading of a rule table's first output.
    pub first_output: Option<String>,
    /// The one table to take from a DMN file, in place of the whole model.
    pub decision: Option<String>,
    /// The texts of the DMN files that a DMN file imports.
    pub imports: Vec<String>,
    /// The sheet to take from a workbook that has several.
    pub sheet: Option<String>,
    /// The table to take from a sheet or text that has several, from 1.
    pub table: Option<usize>,
    /// The cells of a matrix. With these, none is looked for.
    pub layout: Option<Ranges>,
    /// Share each category's weight out among its criteria, and keep only those.
    pub flattens: bool,
}

impl Hints {
    pub const DECIMAL_MARKS: [(&str, DecimalMark); 2] = [(".", DecimalMark::Point), (",", DecimalMark::Comma)];
    pub const KINDS: [(&str, Kind); 3] = [("matrix", Kind::Matrix), ("payoffs", Kind::Payoffs), ("rules", Kind::Rules)];
    pub const UNREADABLE: [(&str, bool); 2] = [("refuse", false), ("keep", true)];
    pub const DOUBTFUL: [(&str, bool); 2] = [("ignore", false), ("keep", true)];

    pub fn imports(arguments: &Object) -> Result<Vec<String>> {
        let Some(mut given) = json::given(arguments, "imports").cloned() else { return Ok(Vec::new()) };
        json::unpack(&mut given);
        let texts = given.as_array().map_or(std::slice::from_ref(&given), Vec::as_slice);
        let fault = || Error::invalid("imports must be a list of texts.", "Give the XML of each file.").at("/imports");
        texts.iter().map(|text| text.as_str().map(String::from).ok_or_else(fault)).collect()
    }

    pub fn read(arguments: &Object) -> Result<Self> {
        Ok(Self {
            orientation: json::keyword(arguments, "orientation", &Orientation::names())?,
            weights: json::optional_text(arguments, "weights")?.map(str::to_owned),
            names: json::optional_text(arguments, "names")?.map(str::to_owned),
            decimal_mark: json::keyword(arguments, "decimal_mark", &Self::DECIMAL_MARKS)?,
            keep_unreadable: json::keyword(arguments, "unreadable_cells", &Self::UNREADABLE)?.unwrap_or(false),
            keep_doubtful: json::keyword(arguments, "doubtful_lines", &Self::DOUBTFUL)?,
            kind: json::keyword(arguments, "kind", &Self::KINDS)?,
            first_output: json::optional_text(arguments, "first_output")?.map(str::to_owned),
            sheet: json::optional_text(arguments, "sheet")?.map(str::to_owned),
            decision: json::optional_text(arguments, "decision")?.map(str::to_owned),
            imports: Self::imports(arguments)?,
            table: json::whole_number(arguments, "table", 1..=limits::SHEET_CELLS.most)?,
            layout: json::given(arguments, "layout").map(Ranges::read).transpose()?,
            flattens: false,
        })
    }
}
