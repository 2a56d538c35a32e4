//! xlsx and ods workbooks. A sheet becomes the text that copying its cells would give, for the one table reader.

mod archive;
mod cell;
mod format;
mod formula;
mod ods;
mod ours;
mod sheet;
mod weights;
mod xlsx;

use std::io::Cursor;

use serde_json::json;
use zip::ZipArchive;

use super::table::matrix::reading::Standing;
use super::{Content, Hints, ambiguous_table, invalid_table, table};
use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::words::{quoted, quoted_list};
use archive::{check_unpacked_size, hides_lines, unreadable};
use sheet::Sheet;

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
    if let Some((index, text)) = ours::with_ratings(sheet, &others)? {
        others.remove(index);
        content.text = text;
    } else if let Some((index, text)) = weights::joined(&content, &others, hints) {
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
    let has_our_matrix = shown.iter().any(|sheet| ours::is_a_matrix(sheet));
    let is_ours = |sheet: &Sheet| ours::is_worked_out(sheet) || (has_our_matrix && ours::are_ratings(sheet));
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
