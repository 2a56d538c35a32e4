//! Reads a table's numbers together, because one cell often cannot say what `1.250` means.

use serde_json::json;

use super::address::At;
use super::frame::Line;
use super::grid::Grid;
use crate::base::error::{Error, Result};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::words::{and_list, quoted};
use crate::document::Document;
use crate::import::{Hints, ambiguous_table};
use crate::kinds::matrix::notation::is_figure;

/// Cells that measure one thing: a criterion's scores, or the weights.
pub struct Series<'a> {
    pub name: &'a str,
    pub cells: Vec<NumberCell<'a>>,
    /// Whether a cell could have been typed as `3..4`.
    pub takes_ranges: bool,
}

pub struct NumberCell<'a> {
    pub text: &'a str,
    pub typed: Option<Typed>,
    /// Set by `settle`.
    pub value: Option<Number>,
    place: Place<'a>,
}

/// Where a cell is, and the names of the two lines that cross there.
#[derive(Clone, Copy)]
pub struct Place<'a>(pub At, pub [&'a str; 2]);

impl<'a> NumberCell<'a> {
    pub fn new(text: &'a str, place: Place<'a>) -> Self {
        Self { text, typed: Typed::read(text), value: None, place }
    }

    pub fn write(&self, document: &mut Document, path: &str) {
        match self.value {
            Some(value) => document.set_typed(path, &value.to_string(), self.text),
            // A bare number that was set aside must not pass for a plain one.
            None if Number::read(self.text).is_ok() => document.set_text(path, &format!("{}?", self.text)),
            None => document.set_text(path, self.text),
        }
    }

    fn is_ambiguous(&self) -> bool {
        self.typed.as_ref().is_some_and(Typed::is_ambiguous)
    }
}

impl<'a> Series<'a> {
    pub fn along(line: &'a Line, crossing: &'a [Line], grid: &'a Grid) -> Self {
        let cell = |other: &'a Line| {
            NumberCell::new(line.cell(other, grid), Place(line.crossing(other), [&line.label, &other.label]))
        };
        Self { name: &line.label, cells: crossing.iter().map(cell).collect(), takes_ranges: false }
    }

    pub fn typed(&self) -> impl Iterator<Item = &Typed> + Clone {
        self.cells.iter().filter_map(|cell| cell.typed.as_ref())
    }

    pub fn values(&self) -> impl Iterator<Item = Number> + Clone {
        self.cells.iter().filter_map(|cell| cell.value)
    }

    pub fn unit(&self) -> &str {
        self.typed().map(|typed| typed.unit.as_str()).find(|unit| !unit.is_empty()).unwrap_or_default()
    }

    /// The decimal mark of this series, if it needs one and one can be known.
    fn mark(&self, of_table: Option<DecimalMark>, grid: &Grid, notes: &mut Notes) -> Result<DecimalMark> {
        let doubtful: Vec<&NumberCell> = self.cells.iter().filter(|cell| cell.is_ambiguous()).collect();
        let Some(first) = doubtful.first() else { return Ok(DecimalMark::Point) };
        let has_point = first.text.contains('.');
        let is_mixed = doubtful.iter().any(|cell| cell.text.contains('.') != has_point);
        if let Some(mark) = proven(self.typed()) {
            return Ok(mark);
        }
        // Beside 980, 1.250 is more likely over a thousand than about one.
        let beside_hundreds =
            self.typed().any(|typed| !typed.is_ambiguous() && typed.value(DecimalMark::Point).abs() >= Number::HUNDRED);
        let is_doubtful = grid.separator == Some(b';') || (has_point && beside_hundreds);
        let mark = match of_table {
            _ if is_mixed => return Err(self.ask_mark(first)),
            Some(mark) => return Ok(mark),
            // Money seldom has three decimals.
            None if is_doubtful && self.typed().any(Typed::is_money) && has_point => DecimalMark::Comma,
            None if is_doubtful && !self.typed().any(Typed::is_money) => return Err(self.ask_mark(first)),
            None => DecimalMark::Point,
        };
        let value = first.typed.as_ref().map(|typed| typed.value(mark)).unwrap_or_default();
        notes.add(format!("Read {} in {} as {value}, and others like it the same way.", first.text, self.name));
        Ok(mark)
    }

    fn ask_mark(&self, cell: &NumberCell) -> Error {
        let place = format!("In {}, {} in cell {}", quoted(self.name), quoted(cell.text), described(cell.place));
        cell.typed
            .as_ref()
            .map_or_else(|| Error::internal("a cell in doubt is no number"), |typed| typed.ask_mark(&place, cell.text))
    }
}

/// Why a cell cannot be compared as it stands with others in `unit`, some of which may be fractions.
fn misfit(cell: &NumberCell, unit: &str, has_fractions: bool) -> Option<String> {
    let Some(typed) = &cell.typed else { return (!cell.text.is_empty()).then(|| "is not a single number".into()) };
    let is_out_of_scale = has_fractions && !cell.text.contains('/') && typed.value(DecimalMark::Point) > Number::ONE;
    typed.misfit(unit).or(is_out_of_scale.then(|| "is not a fraction like the others".into()))
}

/// `3-4` could be a date or a subtraction, so it is not taken for a range.
fn as_a_range(text: &str) -> Option<String> {
    let ends = |(at, dash): (usize, &str)| [text[..at].trim(), text[at + dash.len()..].trim()];
    let [low, high] = text.match_indices(['-', '–']).map(ends).find(|ends| ends.iter().all(|end| is_figure(end)))?;
    Some(format!("{low}..{high}"))
}

fn described(Place(at, [a, b]): Place) -> String {
    format!("{at} ({a}, {b})")
}

/// The one decimal mark that these numbers show, if they agree.
pub fn proven<'a>(typed: impl Iterator<Item = &'a Typed>) -> Option<DecimalMark> {
    let mut marks = typed.filter_map(Typed::proves);
    marks.next().filter(|first| marks.all(|mark| mark == *first))
}

/// Gives each cell its value, or asks about the first that has no sure one.
pub fn settle(all: &mut [Series], grid: &Grid, hints: &Hints, notes: &mut Notes) -> Result<()> {
    let of_table = proven(all.iter().flat_map(Series::typed));
    let (mut empty, mut kept) = (Vec::new(), Vec::new());
    for series in all {
        Typed::bring_to_one_unit(series.cells.iter_mut().filter_map(|cell| cell.typed.as_mut()));
        let mark = hints.decimal_mark.map_or_else(|| series.mark(of_table, grid, notes), Ok)?;
        let unit = series.unit().to_owned();
        let has_fractions =
            unit.is_empty() && series.cells.iter().any(|cell| cell.typed.is_some() && cell.text.contains('/'));
        for cell in &mut series.cells {
            match misfit(cell, &unit, has_fractions) {
                Some(_) if hints.keep_unreadable => kept.push(cell.place),
                Some(fault) => {
                    let message = format!("Cell {} holds {}, which {fault}.", described(cell.place), quoted(cell.text));
                    let hint =
                        "Put one number there, in the same unit as the others, or set unreadable_cells to \"keep\".";
                    let range = as_a_range(cell.text).filter(|_| series.takes_ranges);
                    let range = range.map_or(String::new(), |range| format!("For a range, write {range}. "));
                    return Err(ambiguous_table(message, range + hint)
                        .or_choose("Open it, and mend the cell there", json!({"unreadable_cells": "keep"})));
                }
                None if cell.text.is_empty() => empty.push(cell.place),
                None => cell.value = cell.typed.as_ref().map(|typed| typed.value(mark)),
            }
        }
    }
    for (cells, state) in [(empty, "Empty, and not taken as 0"), (kept, "Not understood, and kept as text")] {
        if !cells.is_empty() {
            let named = and_list(cells.into_iter().map(described));
            notes.add(format!("{state}: {named}. There is no result until each has a number."));
        }
    }
    Ok(())
}
