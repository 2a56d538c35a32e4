//! Weights that have a sheet of their own.

use super::sheet::{SEPARATOR_LINE, Sheet};
use crate::import::table::labels::{self, Role};
use crate::import::{Content, Hints, Part, table};
use crate::kinds::matrix::edit::warnings::reading_doubts;

const MOST_CELLS: usize = 1_000;
const MOST_SHEETS: usize = 3;

/// For a matrix with no weights, which of the other sheets has them, and the text with that sheet under its own.
pub fn joined(content: &Content, others: &[&Sheet], hints: &Hints) -> Option<(usize, String)> {
    let may_hold_them = |(_, sheet): &(usize, &&Sheet)| {
        sheet.cells.len() <= MOST_CELLS && sheet.cells.values().any(|cell| labels::role(cell) == Role::Weight)
    };
    let candidates: Vec<_> = others.iter().enumerate().filter(may_hold_them).take(MOST_SHEETS).collect();
    if candidates.is_empty() {
        return None;
    }
    // Judged without a layout, so that the grid stays the same once it is pointed at.
    let hints = Hints { layout: None, ..hints.clone() };
    let read = |text: &str| {
        let imported = table::read(text, &content.sums, &hints).imported.ok()?;
        Some((imported.layout?, reading_doubts(&imported.document).len()))
    };
    let (alone, doubts_alone) = read(&content.text).filter(|(layout, _)| layout.of(Part::Weights).is_empty())?;
    candidates.into_iter().find_map(|(index, sheet)| {
        let text = format!("{}\n{}", content.text, sheet.text().ok()?.strip_prefix(SEPARATOR_LINE)?);
        let (both, doubts) = read(&text)?;
        // A list that names only some of the criteria gives a doubt, and no weights.
        let tells_more = !both.of(Part::Weights).is_empty() || doubts > doubts_alone;
        (tells_more && both.of(Part::Scores) == alone.of(Part::Scores)).then_some((index, text))
    })
}
