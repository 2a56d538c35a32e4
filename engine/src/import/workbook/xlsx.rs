//! Excel's workbooks, cell by cell, so that one far-off cell does not cost the whole rectangle.

use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};

use super::{Meter, Sheet, cell_text, unreadable};
use crate::error::Result;
use crate::number::typed::{CURRENCY_SIGNS, Typed};

pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let (mut workbook, mut meter) = (Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?, Meter::default());
    let mut sheets = Vec::new();
    for about in workbook.sheets_metadata().to_vec().into_iter().filter(|it| it.typ == SheetType::WorkSheet) {
        let mut reader = workbook.worksheet_cells_reader(&about.name).map_err(unreadable)?;
        let mut sheet =
            Sheet { name: about.name, is_hidden: about.visible != SheetVisible::Visible, cells: Default::default() };
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(unreadable)? {
            let format = reader.styles().get(style).and_then(|it| it.number_format.as_ref());
            let text =
                cell_text(&Data::from(cell.get_value().clone()), format.map_or("", |it| unit_of(&it.format_code)));
            meter.add(text.len() + 1)?;
            sheet.cells.extend((!text.is_empty()).then(|| (cell.get_position(), text)));
        }
        drop(reader);
        let merges = workbook.merge_cells_by_sheet_name(&sheet.name).map_err(unreadable)?;
        for merge in merges.iter().filter(|it| it.start.1 == it.end.1) {
            sheet.fill_down(merge.start, merge.end.0, &mut meter)?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// What a number format shows beside the digits: `%`, a currency, or a word in quotes.
fn unit_of(format: &str) -> &str {
    let positive = format.split(';').next().unwrap_or_default();
    // In `[$€-407]` the dollar sign only opens the tag.
    if let Some((_, tag)) = positive.split_once("[$") {
        return tag.split(['-', ']']).next().unwrap_or_default();
    }
    let is_unit =
        |text: &&str| *text != "%" && Typed::read(&format!("1 {text}")).is_some_and(|typed| typed.unit == *text);
    let is_percent = positive.split('"').step_by(2).any(|code| code.replace("\\%", "").contains('%'));
    let quoted = positive.split('"').nth(1).map(str::trim).filter(is_unit);
    is_percent.then_some("%").or(quoted).or(positive.matches(CURRENCY_SIGNS).next()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_format_gives_its_unit() {
        for (format, unit) in [
            ("General", ""),
            ("0.00%", "%"),
            (r#"0"%""#, ""),
            (r##"_("$"* #,##0.00_);_("$"* \(#,##0.00\)"##, "$"),
            (r"#,##0.00\ [$€-407]", "€"),
            ("[$-409]0.0", ""),
            (r#"0.0" kg""#, "kg"),
            (r#"0,"k""#, ""),
        ] {
            assert_eq!(super::unit_of(format), unit, "{format}");
        }
    }
}
