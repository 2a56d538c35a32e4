//! What a subcommand is pointed at: a file or a link, and the hints for reading it.

use std::path::Path;

use clap::Args;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::json::Object;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::document::link;
use weighpoint::unstable::import;
use weighpoint::unstable::import::{Hints, Imported, file};

use crate::files::read_bytes;
use crate::imports;

#[derive(Args)]
pub struct Source {
    /// A file, a link, or - for standard input
    pub file_or_link: String,
    /// The sheet to take from a workbook that has several
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// The table to take from a sheet or text that has several, from 1
    #[arg(long, value_name = "NUMBER")]
    pub table: Option<usize>,
    /// Points at the names of a matrix's options, as in C1:E1 or C1,E1
    #[arg(long, value_name = "RANGES", requires = "scores")]
    pub options: Option<String>,
    /// Points at the names of its criteria
    #[arg(long, value_name = "RANGES", requires = "scores")]
    pub criteria: Option<String>,
    /// Points at its scores
    #[arg(long, value_name = "RANGES", requires_all = ["options", "criteria"])]
    pub scores: Option<String>,
    /// Points at its directions
    #[arg(long, value_name = "RANGES", requires = "scores")]
    pub directions: Option<String>,
    /// All of those ranges at once, as import_document takes them
    #[arg(long, value_name = "JSON", conflicts_with = "scores")]
    pub layout: Option<String>,
    /// Which way a table runs, if it is guessed wrongly
    #[arg(long, value_parser = ["criteria_in_rows", "criteria_in_columns"])]
    pub orientation: Option<String>,
    /// The heading of the weights, if a table has several; with --scores, their ranges
    #[arg(long, value_name = "HEADING")]
    pub weights: Option<String>,
    /// The heading of the column that names the rows, if it is guessed wrongly
    #[arg(long, value_name = "HEADING")]
    pub names: Option<String>,
    /// Settles numbers such as 1.250
    #[arg(long, value_parser = [".", ","], value_name = "MARK")]
    pub decimal_mark: Option<String>,
    /// With keep, a cell that is no number stays as text, to be mended in the page
    #[arg(long, value_parser = ["refuse", "keep"], value_name = "ACTION")]
    pub unreadable_cells: Option<String>,
    /// Settles a row or column such as Target, or one scored in words
    #[arg(long, value_parser = ["ignore", "keep"], value_name = "ACTION")]
    pub doubtful_lines: Option<String>,
    /// What a table holds, if it is guessed wrongly
    #[arg(long, value_parser = ["matrix", "payoffs", "rules"])]
    pub kind: Option<String>,
    /// The heading at which a rule table's outputs begin, if it is guessed wrongly
    #[arg(long, value_name = "HEADING")]
    pub first_output: Option<String>,
    /// The one table to take from a DMN file, in place of the whole model
    #[arg(long, value_name = "NAME")]
    pub decision: Option<String>,
}

fn object_of(flags: &[(&str, &Option<String>)]) -> Object {
    flags.iter().map(|(key, value)| ((*key).to_owned(), (*value).clone().into())).collect()
}

impl Source {
    pub fn import(&self) -> Result<Imported> {
        let flags = [
            ("orientation", &self.orientation),
            ("weights", &self.weights),
            ("names", &self.names),
            ("decimal_mark", &self.decimal_mark),
            ("unreadable_cells", &self.unreadable_cells),
            ("doubtful_lines", &self.doubtful_lines),
            ("kind", &self.kind),
            ("first_output", &self.first_output),
            ("decision", &self.decision),
            ("sheet", &self.sheet),
        ];
        let mut hints = object_of(&flags);
        hints.insert("table".into(), self.table.into());
        hints.insert("layout".into(), self.layout.clone().into());
        if self.scores.is_some() {
            let ranges = [
                ("options", &self.options),
                ("criteria", &self.criteria),
                ("scores", &self.scores),
                ("weights", &self.weights),
                ("directions", &self.directions),
            ];
            hints.insert("layout".into(), object_of(&ranges).into());
        }
        read(&self.file_or_link, &Hints::read(&hints)?)
    }
}

pub fn read(file_or_link: &str, hints: &Hints) -> Result<Imported> {
    let mut notes = Notes::default();
    let content = if link::is_link(file_or_link) {
        file_or_link.into()
    } else {
        file::open(read_bytes(Path::new(file_or_link))?, hints, &mut notes)?
    };
    let imports = content.bare_text().map(|text| imports::beside(Path::new(file_or_link), text)).unwrap_or_default();
    let mut imported = import::import(&content, &Hints { imports, ..hints.clone() })?;
    imported.notes.extend(notes.to_vec());
    Ok(imported)
}
