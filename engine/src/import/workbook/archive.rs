//! The zip archive that a workbook is, and the XML in it.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::sheet::Meter;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::import::invalid_table;

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub fn unreadable(fault: impl Display) -> Error {
    invalid_table(
        format!("This workbook cannot be read: {fault}."),
        "Save it again as .xlsx or .ods, or copy its cells and paste them.",
    )
}

/// Unpacks everything once, since the sizes that an archive declares may be false.
pub fn check_unpacked_size(archive: &mut Archive) -> Result<()> {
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

pub fn hides_lines(archive: &mut Archive) -> bool {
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

pub fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.to_string())
}
