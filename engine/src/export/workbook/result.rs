//! A group's result as fixed figures, where formulas could name another winner.

use rust_xlsxwriter::{Format, Worksheet, XlsxError};

use super::cells::heading;
use crate::kinds::matrix::group::Group;
use crate::present::sheet::RESULT_CORNER;

pub fn write(sheet: &mut Worksheet, group: &Group) -> Result<(), XlsxError> {
    let verdict = group.verdict();
    sheet.write_string_with_format(0, 0, verdict.choice, &Format::new().set_bold())?;
    sheet.write_string(1, 0, verdict.caveat)?.write_string(3, 0, RESULT_CORNER)?;
    sheet.write_string(
        4,
        0,
        "They do not follow changes to the other sheets. Import the workbook for a new result.",
    )?;
    sheet.write_row_with_format(6, 0, ["Option", "Rank", "Score"], &heading())?.set_column_width(0, 28)?;
    let figure = Format::new().set_num_format("0.000");
    for (row, place) in (7..).zip(&group.places) {
        sheet.write_string(row, 0, &group.matrix().options[place.index])?.write_number(row, 1, place.rank as f64)?;
        if let Some(score) = group.score(place.index) {
            sheet.write_number_with_format(row, 2, score.to_f64(), &figure)?;
        }
    }
    for (row, [member, option, _, reason]) in (7 + group.places.len() as u32..).zip(&group.exclusions) {
        let whose = if member.is_empty() { String::new() } else { format!("for {member}, ") };
        sheet.write_row(row, 0, [option.clone(), format!("Ruled out: {whose}{reason}.")])?;
    }
    Ok(())
}
