//! Reading a document's matrix together with what only its typed text shows.

use std::collections::BTreeSet;

use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::number::typed::Typed;
use crate::base::words::quoted;
use crate::document::Document;
use crate::kinds::matrix::cell::Cell;
use crate::kinds::matrix::fields::{HIGH, VALUE};
use crate::kinds::matrix::read::Reader;
use crate::kinds::matrix::{Model, score_path};

const CELLS_THAT_SHOW_A_UNIT: usize = 20;

/// The matrix of a document in its written form, or of a copy of its model in which some weights and scores differ.
pub(super) fn read_view(document: &Document, model: &Object, is_draft: bool, notes: &mut Notes) -> Result<Model> {
    let reader = Reader { typed_at: &|path| document.typed_number(path), is_draft, ..Reader::DECISION };
    let mut matrix = reader.read(model, notes)?;
    note_fractions_among_percentages(document, &matrix, notes);
    show_as_typed(document, &mut matrix);
    Ok(matrix)
}

/// Stores weights, scores and limits such as `"$900"` as the grid would have.
pub(crate) fn enter_typed(document: &mut Document, notes: &mut Notes) {
    let typed_at = |path: &str| document.typed_number(path);
    let figures = Reader { typed_at: &typed_at, ..Reader::DECISION }.typed_figures(document.model());
    figures.all().into_iter().for_each(|series| document.enter_series(series, notes));
    // Tools are given the model alone, and must find the same misfit in it.
    figures.units_as_typed.iter().for_each(|(path, unit)| document.set_text(path, unit));
}

/// Weights that were typed as 30% are stored as 30, so a program that then writes 0.7 gets less than it may think.
fn note_fractions_among_percentages(document: &Document, matrix: &Model, notes: &mut Notes) {
    let weights = document.criteria().zip(&matrix.criteria);
    let (percentages, bare): (Vec<_>, Vec<_>) =
        weights.partition(|(typed, read)| typed.is_weighed_in_percent() && typed.weight() == Some(read.weight));
    let is_fraction = |weight: Number| weight.is_positive() && weight < Number::ONE;
    for (_, criterion) in bare.iter().filter(|(_, read)| !percentages.is_empty() && is_fraction(read.weight)) {
        let (name, weight) = (quoted(&criterion.name), criterion.weight);
        notes.add(format!("The weight of {name}, {weight}, stands among percentages, so it counts as {weight}%."));
    }
}

/// Tells a matrix what only the typed text shows: percent signs on weights, Yes and No, and a currency on scores.
pub(crate) fn show_as_typed(document: &Document, matrix: &mut Model) {
    matrix.weights_are_percentages = document.are_weights_percentages();
    for criterion in
        matrix.criteria.iter_mut().filter(|criterion| criterion.unit.is_empty() && criterion.levels().is_empty())
    {
        let paths =
            matrix.options.iter().take(CELLS_THAT_SHOW_A_UNIT).map(|option| score_path(option, &criterion.name));
        let paths = paths.enumerate().flat_map(|(option, path)| match *criterion.cell(option) == Cell::PLAIN {
            true => vec![path],
            false => vec![VALUE.within(&path), HIGH.within(&path)],
        });
        let typed = paths.filter(|path| document.entered(path).is_some());
        let typed: Vec<Typed> = typed.filter_map(|path| Typed::read(&document.typed_number(&path))).collect();
        criterion.is_yes_or_no |= typed.iter().any(|cell| cell.is_yes_or_no)
            && criterion.values.iter().all(|value| [Number::ZERO, Number::ONE].contains(value));
        let units: BTreeSet<&String> = typed.iter().map(|cell| &cell.unit).filter(|unit| !unit.is_empty()).collect();
        if let (Some(unit), 1) = (units.first(), units.len()) {
            criterion.unit.clone_from(unit);
        }
    }
}
