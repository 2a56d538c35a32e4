//! A decision as a file for other people and programs: a report, a decision record, or its table.

pub mod adr;
pub mod app_file;
mod html;
mod markdown;
mod report;
mod workbook;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::quoted_list;
use crate::document::Document;
use crate::present::chart::DataTable;
use crate::present::sheet::{Cell, inert};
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
}

impl Format {
    pub const ENDINGS: [(&str, Self); 6] = [
        ("html", Self::Html),
        ("md", Self::Markdown),
        ("csv", Self::Csv),
        ("xlsx", Self::Xlsx),
        ("json", Self::Json),
        ("adr", Self::Adr),
    ];

    pub fn ending(self) -> &'static str {
        // Markdown too, but not to take the report's name.
        if self == Self::Adr { "adr.md" } else { Self::ENDINGS[self as usize].0 }
    }

    pub fn media_type(self) -> &'static str {
        let xlsx = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
        ["text/html", "text/markdown", "text/csv", xlsx, "application/json", "text/markdown"][self as usize]
    }
}

/// `address` is that of the page, for the link in a report.
pub fn export(document: &Document, format: Format, address: &str, notes: &mut Notes) -> Result<Vec<u8>> {
    let mut tidied = document.clone();
    tidied.tidy();
    let left_out = quoted_list(BESIDE_THE_MODEL.into_iter().filter(|key| !document.beside(key).is_null()));
    if matches!(format, Format::Csv | Format::Xlsx) && !left_out.is_empty() {
        notes.add(format!("The table has no place for {left_out}. The Weighpoint file keeps everything."));
    }
    match format {
        Format::Html => Ok(html::write(&Report::of(&tidied, address)?).into()),
        Format::Markdown => Ok(markdown::write(&Report::of(&tidied, address)?).into()),
        Format::Adr => Ok(adr::write(&adr::Entry::proposed(), Some(&adr::Model::of(document, address)?)).into()),
        Format::Csv => csv(tidied.to_sheet()?.with_ratings_below()?),
        Format::Xlsx => workbook::write(&tidied, notes),
        Format::Json => Ok(document.to_indented_json().into()),
    }
}

/// The numbers under a chart.
pub fn table_as_csv(table: DataTable) -> Result<Vec<u8>> {
    let cell = |text: String| Number::read(&text).map_or(Cell::Text(text), |read| Cell::Figure(read.value));
    let row = |row: Vec<String>| {
        row.into_iter().enumerate().map(|(at, text)| if at == 0 { Cell::Text(text) } else { cell(text) }).collect()
    };
    csv([table.headings.into_iter().map(Cell::Text).collect()]
        .into_iter()
        .chain(table.rows.into_iter().map(row))
        .collect())
}

/// With the byte-order mark that tells Excel it is UTF-8.
fn csv(lines: Vec<Vec<Cell>>) -> Result<Vec<u8>> {
    let width = lines.iter().map(Vec::len).max().unwrap_or(0);
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    let written = |cell: Cell| match cell {
        Cell::Text(text) => inert(&text),
        Cell::Figure(number) => number.to_string(),
    };
    for line in lines {
        let cells = line.into_iter().map(written).chain(std::iter::repeat(String::new())).take(width);
        writer.write_record(cells).map_err(Error::internal)?;
    }
    writer.into_inner().map_err(Error::internal)
}
