//! The matrix tools, and the arguments that they share.

pub mod analyze_robustness;
pub mod compare_two;
pub mod create_decision;
pub mod derive_weights;
mod findings;
pub mod group_decision;
pub mod list_methods;
mod report;
pub mod score_options;
pub mod sensitivity_analysis;

use serde_json::Value;

use super::schema::{object, one_of, properties, whole_number};
use super::tool::Takes;
use crate::base::error::{Error, Result};
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::document::{Document, Kind};
use crate::kinds::matrix::methods::METHODS;
use crate::kinds::matrix::robustness::USUAL_VARIATION;
use crate::kinds::matrix::{Matrix, edit, fields};
use report::Extent;

const A_MATRIX: Takes = Takes::Model(Kind::Matrix, &fields::MODEL);

/// With the units and percent signs that only the document it was taken from has.
fn as_typed(mut matrix: Matrix, source: Option<&Document>) -> Matrix {
    if let Some(document) = source {
        edit::show_as_typed(document, &mut matrix);
    }
    matrix
}

/// How far each weight moves either way.
fn read_variation(arguments: &Object, notes: &mut Notes) -> Result<Number> {
    let variation =
        json::optional_number(arguments, "variation", || "variation".into(), notes)?.unwrap_or(USUAL_VARIATION);
    if !variation.is_positive() || variation > Number::ONE {
        let hint = "Use a fraction above 0 and at most 1: 0.2 moves each weight by 20%.";
        return Err(Error::invalid(format!("variation cannot be {variation}."), hint).at("/variation"));
    }
    Ok(variation)
}

/// The schema of a matrix and the extent of its report, with a tool's own arguments after.
fn matrix_schema(own: impl IntoIterator<Item = (&'static str, Value)>, required: &[&str]) -> Value {
    let extent = [
        ("detail", one_of("summary leaves out the working. Use it for large matrices.", &Extent::DETAILS)),
        ("top", whole_number("Keep only this many rows of the ranking.")),
    ];
    let mut schema = object(properties(&fields::MODEL).chain(extent).chain(own), required);
    let methods = METHODS.map(|method| method.name).join(", ");
    schema["properties"][fields::METHOD.key]["description"] =
        format!("One of {methods}. The first is the default.").into();
    schema
}
