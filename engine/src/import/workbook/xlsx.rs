//! Excel's workbooks, cell by cell, so that one far-off cell does not cost the whole rectangle.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};

use super::archive::unreadable;
use super::cell::cell_text;
use super::format::Format;
use super::formula;
use super::sheet::{Meter, Sheet};
use crate::base::error::Result;

pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let (mut workbook, mut meter) = (Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?, Meter::default());
    let (mut sheets, mut formats) = (Vec::new(), BTreeMap::new());
    for about in workbook.sheets_metadata().to_vec().into_iter().filter(|about| about.typ == SheetType::WorkSheet) {
        let mut reader = workbook.worksheet_cells_reader(&about.name).map_err(unreadable)?;
        let is_hidden = about.visible != SheetVisible::Visible;
        let mut sheet = Sheet { name: about.name, is_hidden, cells: BTreeMap::new(), formulas: BTreeMap::new() };
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(unreadable)? {
            let format = formats.entry(style).or_insert_with(|| {
                let code = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
                code.map(|format| Format::from_code(&format.format_code)).unwrap_or_default()
            });
            let text = cell_text(&Data::from(cell.get_value().clone()), format);
            meter.add(text.len() + 1)?;
            sheet.cells.extend((!text.is_empty()).then(|| (cell.get_position(), text)));
        }
        drop(reader);
        // Formulas only help, so one that cannot be read is no fault.
        let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(unreadable)?;
        let written = std::iter::from_fn(|| reader.next_formula().ok()?).filter(|cell| !cell.get_value().is_empty());
        sheet.formulas = formula::kept(written.map(|cell| (cell.get_position(), cell.get_value().clone())));
        drop(reader);
        let merges = workbook.merge_cells_by_sheet_name(&sheet.name).map_err(unreadable)?;
        for merge in merges.iter().filter(|merge| merge.start.1 == merge.end.1) {
            sheet.fill_down(merge.start, merge.end.0, &mut meter)?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}
