//! xlsx and ods workbooks. A sheet becomes the text that copying its cells would give, for the one table reader.

mod format;
mod formula;
mod ods;
mod weights;
mod xlsx;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::Data;
use quick_xml::events::{BytesStart, Event};
use serde_json::json;
use zip::ZipArchive;

use super::table::matrix::reading::Standing;
use super::{At, Content, Hints, ambiguous_table, invalid_table, table};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{quoted, quoted_list};
use crate::present::sheet::{WORKING_CORNER, WORKING_SHEET};
use format::Format;

/// About what a cell takes in a file, which a merge does not spend on it.
const MERGED_CELL_BYTES: usize = 16;

const SEPARATOR_LINE: &str = "sep=\t\n";

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// The cells that have something in them, by row and column.
struct Sheet {
    name: String,
    is_hidden: bool,
    cells: BTreeMap<(u32, u32), String>,
    formulas: BTreeMap<At, String>,
}

/// Counts the text of a workbook's cells, since one string can stand in any number of them.
#[derive(Default)]
struct Meter(usize);

impl Meter {
    fn add(&mut self, bytes: usize) -> Result<()> {
        self.0 = self.0.saturating_add(bytes);
        limits::INPUT_BYTES.check(self.0, "")
    }
}

fn unreadable(fault: impl Display) -> Error {
    invalid_table(
        format!("This workbook cannot be read: {fault}."),
        "Save it again as .xlsx or .ods, or copy its cells and paste them.",
    )
}

/// Spreadsheets show 15 digits, and the rest is the noise of binary fractions.
fn number_of(float: f64) -> Option<Number> {
    Number::read(&format!("{float:.14e}")).ok().map(|read| read.value)
}

/// A cell as it would be typed.
fn cell_text(value: &Data, format: &Format) -> String {
    let number = match value {
        Data::Float(float) => number_of(*float),
        Data::Int(whole) => Number::read(&whole.to_string()).ok().map(|read| read.value),
        // A time of day is a date before the first day.
        Data::DateTime(time) if time.is_datetime() && time.as_f64() >= 1.0 => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            return format!("{year}-{month:02}-{day:02}");
        }
        Data::DateTime(time) => return clock_text(time.as_f64() * 86_400.0),
        Data::DurationIso(text) => return iso_seconds(text).map_or_else(|| text.clone(), clock_text),
        _ => None,
    };
    number.map_or_else(|| value.to_string(), |number| format.typed(number))
}

fn clock_text(seconds: f64) -> String {
    let (sign, whole) = (if seconds < 0.0 { "-" } else { "" }, seconds.abs().round() as u64);
    let rest = if whole % 60 == 0 { String::new() } else { format!(":{:02}", whole % 60) };
    format!("{sign}{}:{:02}{rest}", whole / 3600, whole / 60 % 60)
}

/// From `PT08H30M00S`, as ods writes a time.
fn iso_seconds(text: &str) -> Option<f64> {
    let parts = text.strip_prefix("PT")?.strip_suffix('S')?.split(['H', 'M']);
    parts.map(|part| part.parse::<f64>().ok()).try_fold(0.0, |sum, part| Some(sum * 60.0 + part?))
}

impl Sheet {
    fn content(&self) -> Result<Content> {
        Ok(Content { text: self.text()?, sums: formula::weighted_sums(&self.formulas) })
    }

    /// A cell that is merged down its column stands in each of those rows, as in the conditions of rules.
    fn fill_down(&mut self, (top, column): (u32, u32), bottom: u32, meter: &mut Meter) -> Result<()> {
        let Some(text) = self.cells.get(&(top, column)).cloned() else { return Ok(()) };
        let bottom = bottom.min(self.cells.last_key_value().map_or(top, |last| last.0.0));
        meter.add((bottom.saturating_sub(top) as usize).saturating_mul(text.len() + MERGED_CELL_BYTES))?;
        self.cells.extend((top..=bottom).map(|row| ((row, column), text.clone())));
        Ok(())
    }

    fn text(&self) -> Result<String> {
        let mut text = String::from(SEPARATOR_LINE);
        let mut reached = (0, 0);
        for (&(row, column), cell) in &self.cells {
            let tabs = if row == reached.0 { column - reached.1 } else { column };
            limits::INPUT_BYTES
                .check(text.len().saturating_add((row - reached.0) as usize).saturating_add(tabs as usize), "")?;
            text.extend(
                std::iter::repeat_n('\n', (row - reached.0) as usize).chain(std::iter::repeat_n('\t', tabs as usize)),
            );
            text.push_str(&if cell.contains(['"', '\t', '\n', '\r']) {
                format!("\"{}\"", cell.replace('"', "\"\""))
            } else {
                cell.clone()
            });
            reached = (row, column);
        }
        Ok(text + "\n")
    }
}

/// Unpacks everything once, since the sizes that an archive declares may be false.
fn check_unpacked_size(archive: &mut Archive) -> Result<()> {
    let mut meter = Meter::default();
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(unreadable)?.take(limits::INPUT_BYTES.most as u64 + 1);
        meter.add(io::copy(&mut part, &mut io::sink()).map_err(unreadable)? as usize).map_err(|error| Error {
            message: format!("This workbook is too large once unpacked. {}", error.message),
            hint: "Copy the table's cells and paste them, or save its sheet in a workbook of its own.".into(),
            ..error
        })?;
    }
    Ok(())
}

fn hides_lines(archive: &mut Archive) -> bool {
    let is_hidden = |element: &BytesStart| {
        let value = |name| attribute(element, name).unwrap_or_default();
        match element.local_name().as_ref() {
            "row" | "col" => ["1", "true"].contains(&&*value("hidden")),
            "table-row" | "table-column" => ["collapse", "filter"].contains(&&*value("table:visibility")),
            _ => false,
        }
    };
    (0..archive.len()).any(|index| {
        let text = archive.by_index(index).ok().and_then(|part| io::read_to_string(part).ok()).unwrap_or_default();
        let mut xml = quick_xml::Reader::from_str(&text);
        let mut events = std::iter::from_fn(|| xml.read_event().ok().filter(|event| *event != Event::Eof));
        events.any(|event| matches!(event, Event::Start(element) | Event::Empty(element) if is_hidden(&element)))
    })
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.to_string())
}

pub fn chosen_sheet(bytes: &[u8], hints: &Hints, notes: &mut Notes) -> Result<Content> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    check_unpacked_size(&mut archive)?;
    let sheets = if archive.index_for_name("content.xml").is_some() {
        ods::sheets(bytes, &mut archive)?
    } else {
        xlsx::sheets(bytes)?
    };
    let sheet = match &hints.sheet {
        Some(name) => sheets
            .iter()
            .find(|sheet| sheet.name.trim().to_lowercase() == name.trim().to_lowercase())
            .ok_or_else(|| {
                let hint = format!("The sheets are {}.", quoted_list(sheets.iter().map(|sheet| &sheet.name)));
                invalid_table(format!("There is no sheet {}.", quoted(name)), hint).at("/sheet")
            })?,
        None => only_table(&sheets, hints)?,
    };
    let mut content = sheet.content()?;
    let mut others: Vec<&Sheet> =
        sheets.iter().filter(|other| other.name != sheet.name && !other.cells.is_empty()).collect();
    if let Some((index, text)) = weights::joined(&content, &others, hints) {
        let (list, row) = (others.remove(index), sheet.cells.last_key_value().map_or(0, |last| last.0.0) + 3);
        notes.add(format!(
            "The sheet {} lists weights, and was read as if its first row were row {row}.",
            quoted(&list.name)
        ));
        content.text = text;
    }
    let others = quoted_list(others.iter().map(|other| &other.name));
    if !others.is_empty() {
        notes.add(format!("Read the sheet {}, and not {others}.", quoted(&sheet.name)));
    }
    if hides_lines(&mut archive) {
        notes.add("The workbook has hidden rows or columns. Any in this table were read like the rest.");
    }
    Ok(content)
}

/// The sheet that is likeliest to hold a decision. If several are, that is a question.
fn only_table<'a>(sheets: &'a [Sheet], hints: &Hints) -> Result<&'a Sheet> {
    let shown: Vec<&Sheet> = sheets.iter().filter(|sheet| !sheet.is_hidden && !sheet.cells.is_empty()).collect();
    if let [only] = shown[..] {
        return Ok(only);
    }
    let is_ours =
        |sheet: &Sheet| sheet.name == WORKING_SHEET && sheet.cells.values().any(|cell| cell == WORKING_CORNER);
    // Each sheet is judged unaided, since a table or a range is meant for one of them only.
    let hints = Hints { table: None, layout: None, ..hints.clone() };
    let standing = |sheet: &Sheet| match sheet.content() {
        _ if is_ours(sheet) => Standing::Unlikely,
        Ok(Content { text, sums }) => table::read(&text, &sums, &hints).standing.min(Standing::Weighted),
        Err(_) => Standing::Weighted,
    };
    let standings: Vec<Standing> = shown.iter().map(|sheet| standing(sheet)).collect();
    let best = standings.iter().copied().max().filter(|best| *best > Standing::Unlikely);
    let likeliest = shown.iter().zip(standings).filter(|(_, standing)| Some(*standing) == best);
    match likeliest.map(|(sheet, _)| *sheet).collect::<Vec<_>>()[..] {
        [] => shown
            .first()
            .copied()
            .ok_or_else(|| invalid_table("The workbook is empty.", "Fill in a sheet, or name a hidden one.")),
        [only] => Ok(only),
        ref several => {
            let message =
                format!("More than one sheet holds a table: {}.", quoted_list(several.iter().map(|sheet| &sheet.name)));
            let error = ambiguous_table(message, "Name the one to use with sheet.");
            Err(several.iter().take(24).fold(error, |error, sheet| {
                error.or_choose(format!("Use {}", quoted(&sheet.name)), json!({"sheet": sheet.name}))
            }))
        }
    }
}
