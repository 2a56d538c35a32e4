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

use serde_json::{Value, json};

use super::schema::{by_name, described, list, object, one_of, or_text, record, text, whole_number};
use crate::base::error::{Error, Result};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::kinds::matrix::methods::METHODS;
use crate::kinds::matrix::robustness::USUAL_VARIATION;
use crate::kinds::matrix::{Normalization, fields};
use report::Extent;

fn option_schema() -> Value {
    or_text([record(&fields::OPTION)])
}

fn scores_schema() -> Value {
    or_text([by_name(json!({"type": "object"})), list(record(&fields::ROW))])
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
    let methods = METHODS.map(|method| method.name).join(", ");
    let normalization = "For weighted_sum. min_max (default): worst 0, best 1. ratio: a fraction of the best. \
        none: as typed, for ratings on one scale.";
    let shared = [
        (
            "options",
            described("The options' names. An item may also be {name, scores}.", or_text([list(option_schema())])),
        ),
        ("criteria", described("What the options are judged on.", or_text([list(record(&fields::CRITERION))]))),
        (
            "scores",
            described(
                "{option: {criterion: number}}, or [{option, scores}]. Send a decimal as a string to keep every digit.",
                scores_schema(),
            ),
        ),
        ("method", text(&format!("One of {methods}. The first is the default."))),
        (
            "method_options",
            described(
                "list_methods gives each method's own settings, here and on criteria.",
                or_text([object([("normalization", one_of(normalization, &Normalization::names()))], &[])]),
            ),
        ),
        ("detail", one_of("summary leaves out the working. Use it for large matrices.", &Extent::DETAILS)),
        ("top", whole_number("Keep only this many rows of the ranking.")),
    ];
    object(shared.into_iter().chain(own), required)
}
