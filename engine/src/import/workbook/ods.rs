//! OpenDocument workbooks. calamine gives the values; their formats, and how far repeats would take it,
//! are looked up first.

use std::collections::BTreeMap;
use std::io::{BufReader, Cursor};
use std::rc::Rc;

use calamine::{Ods, Reader, SheetVisible};
use quick_xml::events::{BytesStart, Event};

use super::archive::{Archive, attribute, unreadable};
use super::cell::{cell_text, number_of};
use super::format::Format;
use super::formula;
use super::sheet::{Meter, Sheet};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::number::Number;

/// By sheet, row and column.
type Formats = BTreeMap<(usize, u32, u32), Rc<Format>>;

pub fn sheets(bytes: &[u8], archive: &mut Archive) -> Result<Vec<Sheet>> {
    let (Survey { formats, merges, .. }, mut meter) = (survey(archive)?, Meter::default());
    let formats = &formats;
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = Vec::new();
    for (index, about) in workbook.sheets_metadata().to_vec().into_iter().enumerate() {
        let range = workbook.worksheet_range(&about.name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        let cells = range.used_cells().map(move |(row, column, value)| {
            let (row, column) = (top + row as u32, left + column as u32);
            (
                (row, column),
                cell_text(value, formats.get(&(index, row, column)).map_or(&Format::default(), |format| format)),
            )
        });
        let written = workbook.worksheet_formula(&about.name).unwrap_or_default();
        let (top, left) = written.start().unwrap_or_default();
        let written =
            written.used_cells().map(|(row, column, text)| ((top + row as u32, left + column as u32), text.clone()));
        sheets.push(Sheet {
            formulas: formula::kept(written),
            name: about.name,
            is_hidden: about.visible != SheetVisible::Visible,
            cells: cells.collect(),
        });
    }
    for (index, [top, column], rows) in merges {
        let bottom = top.saturating_add(rows - 1);
        sheets.get_mut(index).map_or(Ok(()), |sheet| sheet.fill_down((top, column), bottom, &mut meter))?;
    }
    Ok(sheets)
}

#[derive(Default)]
struct Survey {
    formats: Formats,
    /// The sheet, the place and the rows of each cell that is merged down its column.
    merges: Vec<(usize, [u32; 2], u32)>,
    sheets: usize,
    /// The first row and column of the cell in hand, and how many of each it stands for.
    place: [u32; 2],
    repeats: [u32; 2],
    /// The rows and columns in use on this sheet, and the cells on those before it.
    extent: [u32; 2],
    earlier_cells: u64,
    /// The value of the cell in hand if it is a number, and the text that it shows.
    figure: Option<(Number, String)>,
    is_in_comment: bool,
}

impl Survey {
    fn copies(&self) -> usize {
        limits::units(u64::from(self.repeats[0]) * u64::from(self.repeats[1]))
    }

    fn cells(&self) -> u64 {
        self.earlier_cells + u64::from(self.extent[0]) * u64::from(self.extent[1])
    }

    fn step(&mut self, axis: usize, element: &BytesStart, name: &str) {
        self.place[axis] = self.place[axis].saturating_add(self.repeats[axis]);
        let repeats = attribute(element, name).map_or(1, |count| count.parse().unwrap_or(u32::MAX));
        self.repeats[axis] = repeats.max(1);
    }

    fn open(&mut self, element: &BytesStart) -> Result<()> {
        match element.name().as_ref() {
            "table:table" => {
                *self = Self {
                    formats: std::mem::take(&mut self.formats),
                    merges: std::mem::take(&mut self.merges),
                    sheets: self.sheets + 1,
                    earlier_cells: self.cells(),
                    ..Self::default()
                }
            }
            // A comment comes before the text of its cell.
            "office:annotation" => self.is_in_comment = true,
            "table:table-row" => {
                self.step(0, element, "table:number-rows-repeated");
                (self.place[1], self.repeats[1], self.figure) = (0, 0, None);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.step(1, element, "table:number-columns-repeated");
                self.figure = None;
                let keys = element.attributes().flatten().map(|attribute| attribute.key);
                if keys.into_iter().any(|key| key.as_ref().starts_with("office:") || key.as_ref() == "table:formula") {
                    self.fill(element)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn fill(&mut self, cell: &BytesStart) -> Result<()> {
        let ends = [0, 1].map(|axis| self.place[axis].saturating_add(self.repeats[axis]));
        self.extent = [0, 1].map(|axis| self.extent[axis].max(ends[axis]));
        limits::SHEET_CELLS.check(limits::units(self.cells()), "")?;
        let spanned = |name| attribute(cell, name).and_then(|count| count.parse().ok()).unwrap_or(1);
        if let (rows @ 2.., 1) = (spanned("table:number-rows-spanned"), spanned("table:number-columns-spanned")) {
            self.merges.push((self.sheets.saturating_sub(1), self.place, rows));
        }
        match attribute(cell, "office:value-type").as_deref() {
            Some("percentage") => self.set_format(Format::percentage()),
            Some("float" | "currency") => {
                let value = attribute(cell, "office:value").and_then(|value| number_of(value.trim().parse().ok()?));
                self.figure = value.map(|value| (value, String::new()));
            }
            _ => {}
        }
        Ok(())
    }

    fn set_format(&mut self, format: Format) {
        let (sheet, [top, left], [rows, columns], format) =
            (self.sheets.saturating_sub(1), self.place, self.repeats, Rc::new(format));
        let places = (top..top + rows).flat_map(|row| (left..left + columns).map(move |column| (sheet, row, column)));
        self.formats.extend(places.map(|place| (place, Rc::clone(&format))));
    }

    fn close(&mut self, element: &str) {
        self.is_in_comment &= element != "office:annotation";
        let figure = self.figure.take_if(|_| element == "text:p" && !self.is_in_comment);
        let format = figure.map(|(value, shown)| Format::from_shown(&shown, value));
        format.filter(|format| *format != Format::default()).into_iter().for_each(|format| self.set_format(format));
    }
}

fn survey(archive: &mut Archive) -> Result<Survey> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml").map_err(unreadable)?));
    let (mut survey, mut meter, mut buffer) = (Survey::default(), Meter::default(), Vec::new());
    loop {
        let written = match xml.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(element) | Event::Empty(element) => {
                survey.open(&element)?;
                let spaces = attribute(&element, "text:c").map_or(0, |count| count.parse().unwrap_or(usize::MAX));
                let texts = ["office:string-value", "table:formula"]
                    .map(|name| attribute(&element, name).map_or(0, |text| text.len()));
                spaces.saturating_add(texts[0] + texts[1])
            }
            Event::Text(text) => {
                survey.figure.iter_mut().filter(|_| !survey.is_in_comment).for_each(|(_, shown)| shown.push_str(&text));
                text.trim().len()
            }
            Event::End(element) => {
                survey.close(element.name().as_ref());
                0
            }
            Event::GeneralRef(_) => 1,
            Event::Eof => return Ok(survey),
            _ => 0,
        };
        meter.add(written.saturating_mul(survey.copies()))?;
        buffer.clear();
    }
}
