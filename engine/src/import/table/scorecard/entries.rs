//! Writes cells, scales and budgets, whose figures are read together since they share a unit and a decimal mark.

use serde_json::{Value, json};

use super::lines;
use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::words::{quoted, quoted_list};
use crate::document::Document;
use crate::import::table::address::At;
use crate::import::table::grid::Grid;
use crate::import::table::numbers::{self, NumberCell, Place, Series};
use crate::import::{Hints, ambiguous_table};
use crate::kinds::matrix::fields::{HIGH, LOW, VALUE};
use crate::kinds::matrix::value_scale::find_level;
use crate::kinds::matrix::{notation, score_path};

/// One cell of the sheet as the model holds it, with its figures still as they were typed.
pub struct Entry<'a> {
    path: String,
    at: At,
    /// The name of the line that crosses the criterion's there.
    crossing: &'a str,
    value: Value,
    /// Pointers within `value`.
    figures: Vec<String>,
}

impl<'a> Entry<'a> {
    pub fn figure(path: String, at: At, crossing: &'a str, text: &str) -> Self {
        Self { path, at, crossing, value: text.into(), figures: vec![String::new()] }
    }

    pub fn scale(path: String, at: At, mut scale: Value) -> Self {
        for part in notation::values_in(&scale) {
            if let Some(value) = scale.pointer_mut(&part)
                && let Some(share) = lines::share(value)
            {
                *value = share.to_string().into();
            }
        }
        Self { path, at, crossing: "Scale", figures: notation::scores_in(&scale), value: scale }
    }

    /// `plain` is the figure that was made of `typed`, where that holds a single score, perhaps with a note.
    pub fn score([option, criterion]: [&'a str; 2], at: At, typed: &str, plain: &str, levels: &[&str]) -> Self {
        let mut value = notation::cell_from_text(typed, levels).unwrap_or_else(|| typed.into());
        let mut figures = match &value {
            _ if lines::is_unknown(typed) || !levels.is_empty() => Vec::new(),
            Value::Object(parts) if parts.contains_key(LOW.key) => vec![LOW.path(), HIGH.path()],
            Value::Object(_) => vec![VALUE.path()],
            _ => vec![String::new()],
        };
        figures.retain(|part| value.pointer(part).is_some());
        if let [only] = &figures[..] {
            value.pointer_mut(only).into_iter().for_each(|figure| *figure = plain.into());
        }
        Self { path: score_path(option, criterion), at, crossing: option, value, figures }
    }

    /// For a score on a scale of these levels.
    pub fn check_levels(&self, criterion: &str, levels: &[&str], hints: &Hints) -> Result<()> {
        let parts = [VALUE, LOW, HIGH].map(|field| &self.value[field.key]);
        let mut words = parts.into_iter().chain([&self.value]).filter_map(Value::as_str);
        let is_unknown = |word: &&str| !["", "?"].contains(word) && find_level(levels.iter().copied(), word).is_none();
        let Some(word) = words.find(is_unknown).filter(|_| !levels.is_empty() && !hints.keep_unreadable) else {
            return Ok(());
        };
        let (at, option, word) = (self.at, self.crossing, quoted(word));
        let message = format!("Cell {at} ({criterion}, {option}) holds {word}, which is no level of its scale.");
        Err(ambiguous_table(message, format!("The levels are {}.", quoted_list(levels)))
            .or_choose("Open it, and mend the cell there", json!({"unreadable_cells": "keep"})))
    }

    fn cells(&self, criterion: &'a str) -> Vec<NumberCell<'_>> {
        let text = |part: &String| self.value.pointer(part).and_then(Value::as_str).unwrap_or_default();
        let cell = |part| NumberCell::new(text(part), Place(self.at, [criterion, self.crossing]));
        let mut cells: Vec<NumberCell> = self.figures.iter().map(cell).collect();
        // In `5..1 days` both are days, even among cells in hours.
        let unit = cells.iter().filter_map(|cell| Some(cell.typed.as_ref()?.unit.clone())).find(|it| !it.is_empty());
        let bare = cells.iter_mut().filter_map(|cell| cell.typed.as_mut()).filter(|typed| typed.unit.is_empty());
        bare.for_each(|typed| typed.unit = unit.clone().unwrap_or_default());
        cells
    }
}

/// Takes each criterion's name with its entries, and gives the unit of each.
pub fn write(
    document: &mut Document,
    criteria: &[(&str, Vec<Entry>)],
    grid: &Grid,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<Vec<String>> {
    let mut series = Vec::new();
    for (name, entries) in criteria {
        let cells = entries.iter().flat_map(|entry| entry.cells(name)).collect();
        series.push(Series { name, cells, takes_ranges: true });
    }
    numbers::settle(&mut series, grid, hints, notes)?;
    for ((_, entries), series) in criteria.iter().zip(&series) {
        let mut cells = series.cells.iter();
        for entry in entries {
            document.set(&entry.path, Some(entry.value.clone()).filter(|value| value != ""));
            let figures = entry.figures.iter().zip(cells.by_ref());
            figures.for_each(|(part, cell)| cell.write(document, &format!("{}{part}", entry.path)));
        }
    }
    Ok(series.iter().map(|series| series.unit().to_owned()).collect())
}
