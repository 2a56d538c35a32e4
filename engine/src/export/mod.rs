//! A decision as a file for other people and programs: a report, a decision record, or its table.

pub mod adr;
pub mod app_file;
mod audit;
mod debrief;
mod dmn;
mod edition;
mod html;
mod markdown;
mod pages;
mod report;
mod summary;
mod workbook;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::quoted_list;
use crate::document::{Document, Kind};
use crate::kinds::rules::model::Form;
use crate::present::chart::DataTable;
use crate::present::sheet::{Cell, could_not_be_opened, inert, kept_as_text};
pub use edition::Edition;
use report::Report;

const BESIDE_THE_MODEL: [&str; 2] = ["elicitation", "context"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Html,
    Markdown,
    Csv,
    Xlsx,
    Json,
    /// A decision record, which proposes what the model chooses.
    Adr,
    Dmn,
    /// DMN 1.3.
    OlderDmn,
}

impl Format {
    pub const ENDINGS: [(&str, Self); 8] = [
        ("html", Self::Html),
        ("md", Self::Markdown),
        ("csv", Self::Csv),
        ("xlsx", Self::Xlsx),
        ("json", Self::Json),
        ("adr", Self::Adr),
        ("dmn", Self::Dmn),
        ("dmn13", Self::OlderDmn),
    ];

    pub fn ending(self) -> &'static str {
        match self {
            // Markdown too, but not to take the report's name.
            Self::Adr => "adr.md",
            Self::OlderDmn => "13.dmn",
            _ => Self::ENDINGS[self as usize].0,
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Html => "text/html",
            Self::Markdown | Self::Adr => "text/markdown",
            Self::Csv => "text/csv",
            Self::Xlsx => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            Self::Json => "application/json",
            Self::Dmn | Self::OlderDmn => "application/xml",
        }
    }
}

impl Edition {
    /// The start of the name of its file.
    pub fn file_stem(&self, usual: String) -> String {
        self.debrief.as_deref().map_or(usual, debrief::stem)
    }

    /// Any other format would hand a bidder the whole decision.
    pub fn check_fits(&self, format: Option<Format>) -> Result<()> {
        if self.debrief.is_none() || matches!(format, Some(Format::Html | Format::Markdown)) {
            return Ok(());
        }
        Err(Error::new(ErrorKind::Unsupported, "A debrief is a report.", "Write it as HTML or Markdown.").at("/format"))
    }
}

pub fn export(document: &Document, format: Format, edition: impl Into<Edition>, notes: &mut Notes) -> Result<Vec<u8>> {
    let edition: Edition = edition.into();
    edition.check_fits(Some(format))?;
    let mut tidied = document.clone();
    tidied.tidy();
    if matches!(format, Format::Csv | Format::Xlsx)
        && tidied.kind() == Kind::Rules
        && Form::of(tidied.model()) != Form::Table
    {
        let message = "A model of several decisions does not fit in one sheet.";
        return Err(
            Error::new(ErrorKind::Unsupported, message, "Write it as DMN, or as a Weighpoint file.").at("/format")
        );
    }
    let left_out = quoted_list(BESIDE_THE_MODEL.into_iter().filter(|key| !document.beside(key).is_null()));
    if matches!(format, Format::Csv | Format::Xlsx) && !left_out.is_empty() {
        notes.add(format!("The table has no place for {left_out}. The Weighpoint file keeps everything."));
    }
    let mut report = || match &edition.debrief {
        Some(bidder) => debrief::of(&tidied, bidder, &edition, notes),
        None if format == Format::Html => Report::in_pages(&tidied, &edition),
        None => Report::of(&tidied, &edition),
    };
    let bytes = match format {
        Format::Html => Ok(html::write(&report()?).into()),
        Format::Markdown => Ok(markdown::write(&report()?).into()),
        Format::Adr => {
            let entry = adr::Entry { date: edition.day().unwrap_or_default(), ..adr::Entry::proposed() };
            Ok(adr::write(&entry, Some(&adr::Model::of(document, edition.address.as_deref())?)).into())
        }
        Format::Csv => csv(tidied.to_sheet()?.with_ratings_below()?, kept_as_text),
        Format::Xlsx => workbook::write(&tidied, notes),
        Format::Dmn => dmn::write(&tidied, dmn::Version::Latest, notes).map(String::into_bytes),
        Format::OlderDmn => dmn::write(&tidied, dmn::Version::Older, notes).map(String::into_bytes),
        Format::Json => document.check_size().map(|()| document.to_indented_json().into()),
    }?;
    if matches!(format, Format::Csv | Format::Dmn | Format::OlderDmn) {
        limits::INPUT_BYTES.check(bytes.len(), "").map_err(could_not_be_opened)?;
    }
    Ok(bytes)
}

/// The numbers under a chart.
pub fn table_as_csv(table: DataTable) -> Result<Vec<u8>> {
    let cell = |text: String| Number::read(&text).map_or(Cell::Text(text), |read| Cell::Figure(read.value));
    let row = |row: Vec<String>| {
        row.into_iter().enumerate().map(|(at, text)| if at == 0 { Cell::Text(text) } else { cell(text) }).collect()
    };
    csv(
        [table.headings.into_iter().map(Cell::Text).collect()]
            .into_iter()
            .chain(table.rows.into_iter().map(row))
            .collect(),
        inert,
    )
}

/// With the byte-order mark that tells Excel it is UTF-8.
fn csv(lines: Vec<Vec<Cell>>, as_text: fn(&str) -> String) -> Result<Vec<u8>> {
    let width = lines.iter().map(Vec::len).max().unwrap_or(0);
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    let written = |cell: Cell| match cell {
        Cell::Text(text) => as_text(&text),
        Cell::Figure(number) => number.to_string(),
    };
    for line in lines {
        let cells = line.into_iter().map(written).chain(std::iter::repeat(String::new())).take(width);
        writer.write_record(cells).map_err(Error::internal)?;
    }
    writer.into_inner().map_err(Error::internal)
}
