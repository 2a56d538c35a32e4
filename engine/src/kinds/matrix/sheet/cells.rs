//! A score in a sheet's cell, whether it is the model's or a rater's.

use serde_json::Value;

use crate::base::number::typed::{DecimalMark, Typed};
use crate::document::Document;
use crate::kinds::matrix::edit::enter_cell;
use crate::kinds::matrix::notation;
use crate::present::sheet::Cell;

/// A level stays text, even if it is named 007.
pub fn written(score: &Value, levels: &[&str]) -> Cell {
    match score {
        Value::Bool(truth) if !levels.is_empty() => Cell::Text(if *truth { "Yes" } else { "No" }.into()),
        Value::Object(parts) if parts.values().any(Value::is_boolean) => Cell::text(score),
        Value::Object(_) => Cell::Text(notation::cell_text(score, levels)),
        _ if levels.is_empty() => Cell::figure(score),
        _ => Cell::text(score),
    }
}

/// The figures in a range, a scale or a score with a note.
pub fn figures_within(text: &str) -> impl Iterator<Item = (&str, Typed)> {
    let parts = text.split("//").take(1).flat_map(|score| score.split("..")).flat_map(|part| part.split(['=', ';']));
    parts.filter_map(|part| Some((part.trim(), Typed::read(part)?)))
}

/// A spreadsheet that turns 2.5 into 2,5 leaves `1.125..2.5` as it is, so such a text may have a mark of its own.
pub fn mark_within(text: &str, usual: DecimalMark) -> DecimalMark {
    figures_within(text).find_map(|(_, figure)| figure.proves()).unwrap_or(usual)
}

/// What it takes to read one criterion's scores, found once for all of them.
pub struct Entry {
    criterion: usize,
    unit: String,
    has_levels: bool,
    mark: DecimalMark,
}

impl Entry {
    pub fn of(document: &Document, criterion: usize, mark: DecimalMark) -> Self {
        let view = document.criterion(criterion);
        Self { criterion, unit: view.unit(), has_levels: !view.levels().is_empty(), mark }
    }

    pub fn enter(&self, document: &mut Document, path: &str, typed: &str) {
        if self.has_levels || notation::cell_from_text(typed, &[]).is_some() {
            enter_cell(document, path, self.criterion, typed.trim(), mark_within(typed, self.mark));
        } else {
            document.enter_number(path, typed, &self.unit, self.mark);
        }
    }
}
