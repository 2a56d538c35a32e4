//! Reading back a sheet that Weighpoint wrote, and that somebody may have edited since.

mod arrange;
mod find;

use serde_json::Value;

use crate::base::error::Result;
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::words::quoted;
use crate::document::Document;
use crate::present::sheet::{SETTING, SheetBody, at};

/// The document in these rows, if they are one of our sheets.
///
/// `mark` is `None` if numbers such as 1.250 may have been rewritten by a spreadsheet in another language.
pub fn read(rows: &[Vec<String>], mark: Option<DecimalMark>, notes: &mut Notes) -> Result<Option<Document>> {
    let Some((top, kind)) = find::headings(rows)? else { return Ok(None) };
    let layout = &kind.sheet_layout();
    let (mut document, mut settings) = (Document::new(kind, "", Object::new()), Object::new());
    // Labels and their values are written over the first two columns, and move with them.
    let usual = [0, 1].map(|place| find::column_of(&rows[top], layout.opening[place]));
    for row in rows[..top].iter().chain(rows[top + 1..].iter().filter(|row| find::is_a_setting(row))) {
        let (label, text) = labelled(row, usual).unwrap_or_default();
        match (label, label.strip_prefix(SETTING)) {
            (_, Some(key)) => drop(settings.insert(key.into(), json::parse(text).unwrap_or_else(|_| text.into()))),
            ("Title", _) => document.set_title(text),
            _ => {
                let remark = if label == "Notes" { text.into() } else { row.join(" ").trim().to_owned() };
                document.set_notes(format!("{}\n{}", document.notes(), remark.trim_end()).trim_matches('\n'));
            }
        }
    }
    let variables = settings.get("variables").and_then(Value::as_object).into_iter().flat_map(Object::keys);
    let (headings, body) = arrange::columns(rows, top, layout, &variables.cloned().collect::<Vec<_>>(), notes)?;
    let rows: Vec<_> = body.iter().map(|(number, row)| (*number, row.as_slice())).collect();
    let mark = mark.map_or_else(|| decimal_mark(&rows), Ok)?;
    (layout.read)(&SheetBody { headings: &headings, rows, mark }, &mut document)?;
    document.model_mut().extend(settings);
    Ok(Some(document))
}

/// The label in a row outside the table, and its value. `usual` are the columns to look in first.
fn labelled(row: &[String], usual: [Option<usize>; 2]) -> Option<(&str, &str)> {
    let is_a_label = |text: &str| ["Title", "Notes"].contains(&text) || text.starts_with(SETTING);
    let label = usual[0].into_iter().chain(0..row.len()).find(|&column| is_a_label(at(row, column).trim()))?;
    let places = usual[1].into_iter().chain([label + 1]).chain(0..row.len()).filter(|&column| column != label);
    let value = places.map(|column| at(row, column)).find(|text| !text.trim().is_empty());
    Some((at(row, label).trim(), value.unwrap_or_default()))
}

fn decimal_mark(rows: &[(usize, &[String])]) -> Result<DecimalMark> {
    let typed = || {
        rows.iter().flat_map(|(number, row)| row.iter().filter_map(|cell| Some((*number, cell, Typed::read(cell)?))))
    };
    match (typed().find_map(|(.., typed)| typed.proves()), typed().find(|(.., typed)| typed.is_ambiguous())) {
        (None, Some((row, text, typed))) => Err(typed.ask_mark(&format!("{} in row {row}", quoted(text)), text)),
        (mark, _) => Ok(mark.unwrap_or(DecimalMark::Point)),
    }
}
