//! The matrix tools, and the arguments that they share.

pub mod analyze_robustness;
pub mod compare_two;
pub mod create_decision;
pub mod derive_weights;
mod findings;
pub mod group_decision;
mod joint_result;
pub mod list_methods;
mod report;
pub mod score_options;
pub mod select_portfolio;
pub mod sensitivity_analysis;

use serde_json::Value;

use super::schema::{object, one_of, properties, whole_number};
use super::tool::Takes;
use crate::base::error::{Error, Result};
use crate::base::field::{self, Field};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::work::Work;
use crate::document::{Document, Kind};
use crate::kinds::matrix::edit::panel;
use crate::kinds::matrix::group::Aggregation;
use crate::kinds::matrix::methods::METHODS;
use crate::kinds::matrix::robustness::USUAL_VARIATION;
use crate::kinds::matrix::{Model, edit, fields, read};
use report::Extent;

const A_MATRIX: Takes = Takes::Model(Kind::Matrix, &WITH_PANEL);
const WITH_PANEL: [Field; 9] = {
    let [options, criteria, scores, method, method_options, portfolio] = fields::MODEL;
    let [members, aggregation, agreed] = fields::PANEL;
    [options, criteria, scores, method, method_options, portfolio, members, aggregation, agreed]
};

/// The model that a call is about. Where its members are pooled, that is the pooled one.
fn read_model(arguments: &mut Object, source: Option<&Document>, notes: &mut Notes) -> Result<Model> {
    match pooled_model(arguments, source, notes)? {
        Some(pooled) => Ok(pooled),
        None => Ok(as_typed(read::decision_in(arguments, notes)?, source)),
    }
}

/// `None` unless the call has members to pool.
fn pooled_model(arguments: &mut Object, source: Option<&Document>, notes: &mut Notes) -> Result<Option<Model>> {
    json::keyword(arguments, fields::AGGREGATION.key, &Aggregation::names())?;
    if !edit::is_pooled(arguments) {
        if source.is_none() && json::given(arguments, fields::MEMBERS.key).is_some() {
            notes.add_first("Ignored the members. Set aggregation to pooled, or use group_decision.".into());
        }
        return Ok(None);
    }
    let (shared, settings) = shared_and_panel(arguments, source, notes);
    Ok(Some(panel::pool(&shared, &settings, Work::FULL, notes)?.model))
}

/// The shared model in its written form, and the fields of `PANEL`.
fn shared_and_panel(arguments: &mut Object, source: Option<&Document>, notes: &mut Notes) -> (Document, Object) {
    read::unpack(arguments);
    field::unpack_parts(arguments, &fields::PANEL);
    let only = |fields: &[Field]| {
        fields.iter().filter_map(|field| Some((field.key.into(), arguments.get(field.key)?.clone()))).collect()
    };
    let mut shared = Document::new(Kind::Matrix, "", only(&fields::MODEL));
    shared.set_beside("entered", source.map(|source| source.beside("entered").clone()).filter(Value::is_object));
    shared.tidy_noting(notes);
    (shared, only(&fields::PANEL))
}

/// With the units and percent signs that only the document it was taken from has.
fn as_typed(mut matrix: Model, source: Option<&Document>) -> Model {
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
    let mut schema = object(properties(&WITH_PANEL).chain(extent).chain(own), required);
    let methods = METHODS.map(|method| method.name).join(", ");
    schema["properties"][fields::METHOD.key]["description"] =
        format!("One of {methods}. The first is the default.").into();
    schema
}
