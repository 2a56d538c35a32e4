//! Reading a document's matrix together with what only its typed text shows.

use std::collections::BTreeSet;

use super::TABLE;
use crate::base::error::{Error, Result, pointer};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::number::typed::Typed;
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::{Matrix, read, score_path};

const CELLS_THAT_SHOW_A_UNIT: usize = 20;

/// The matrix of a document in its written form.
pub fn read(document: &Document, notes: &mut Notes) -> Result<Matrix> {
    let mut matrix = read::decision(document.model(), notes)?;
    show_as_typed(document, &mut matrix);
    Ok(matrix)
}

/// Tells a matrix what only the typed text shows: percent signs on weights, Yes and No, and a currency on scores.
pub(crate) fn show_as_typed(document: &Document, matrix: &mut Matrix) {
    matrix.weights_are_percentages = document.criteria().all(|criterion| criterion.is_weighed_in_percent());
    for criterion in matrix.criteria.iter_mut().filter(|criterion| criterion.unit.is_empty()) {
        let paths =
            matrix.options.iter().take(CELLS_THAT_SHOW_A_UNIT).map(|option| score_path(option, &criterion.name));
        let typed = paths.filter(|path| document.entered(path).is_some());
        let typed: Vec<Typed> = typed.filter_map(|path| Typed::read(&document.typed_number(&path))).collect();
        criterion.is_yes_or_no = typed.iter().any(|cell| cell.is_yes_or_no)
            && criterion.values.iter().all(|value| [Number::ZERO, Number::ONE].contains(value));
        let units: BTreeSet<&String> = typed.iter().map(|cell| &cell.unit).filter(|unit| !unit.is_empty()).collect();
        if let (Some(unit), 1) = (units.first(), units.len()) {
            criterion.unit.clone_from(unit);
        }
    }
}

/// A score such as €99 that was kept as text beside $29 is a number. What is wrong with it is its unit.
pub(super) fn name_unit_clash(document: &Document, error: Error) -> Error {
    let Some((_, key)) = error.path.strip_prefix("/scores/").and_then(|rest| rest.split_once('/')) else {
        return error;
    };
    let text = document.text(&error.path);
    let Some(own) = Typed::read(&text).filter(|own| !own.unit.is_empty()) else { return error };
    let options = TABLE.names(document, Axis::Rows);
    let column = options.iter().map(|option| format!("{}/{key}", pointer(TABLE.cells, option)));
    let mut others = column.filter_map(|path| Typed::read(&document.typed_number(&path)));
    let Some(other) = others.find(|other| own.misfit(&other.unit).is_some()) else { return error };
    let clash = format!("which is in {}, while others are in {}.", own.unit, other.unit);
    let Some(start) = error.message.strip_suffix("which is not a number.") else { return error };
    Error { message: format!("{start}{clash}"), hint: format!("Convert it to {}.", other.unit), ..error }
}
