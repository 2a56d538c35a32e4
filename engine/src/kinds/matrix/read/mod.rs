//! From JSON arguments to a checked `Matrix`. Only the first fault is reported.

mod criteria;
mod options;
mod range;
pub(super) mod scores;
mod tuning;

use serde_json::Value;

pub use criteria::direction;
pub use options::Options;
pub use tuning::method_option_keys;

use super::methods::{self, METHODS, Method};
use super::{Criterion, Matrix, Normalization, fields};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::field;
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::did_you_mean;

/// Reads the parts of a model that a client sent as JSON text.
pub fn unpack(model: &mut Object) {
    unpack_lists(model);
    model.get_mut(fields::SCORES.key).map(scores::unpack);
}

fn unpack_lists(model: &mut Object) {
    field::unpack_parts(model, &[fields::OPTIONS, fields::CRITERIA, fields::METHOD_OPTIONS]);
    json::items_mut(model, fields::OPTIONS.key).for_each(unpack_option);
    json::items_mut(model, fields::CRITERIA.key).for_each(|criterion| field::unpack(criterion, &fields::CRITERION));
}

/// Text stays a name unless it reads as an option that has one.
pub fn unpack_option(option: &mut Value) {
    let is_an_option =
        |text: &str| text.contains('{') && json::parse(text).is_ok_and(|option| option["name"].is_string());
    if option.as_str().is_some_and(|text| !is_an_option(text)) {
        return;
    }
    field::unpack(option, &fields::OPTION);
}

/// A matrix with a choice to make: two options or more.
pub fn decision(model: &Object, notes: &mut Notes) -> Result<Matrix> {
    let options = Options::from_list(model, notes)?;
    if options.names.len() < 2 {
        let hint = "Add another option.";
        return Err(Error::new(ErrorKind::TooFewOptions, "A decision needs at least two options.", hint).at("/options"));
    }
    Yardstick::read(model, notes)?.apply_to(options, model, notes)
}

/// The same from a tool's arguments. A table of scores that is still JSON text is left for their reader.
pub fn decision_in(arguments: &mut Object, notes: &mut Notes) -> Result<Matrix> {
    unpack_lists(arguments);
    arguments.get_mut(fields::SCORES.key).filter(|given| scores::table_text(given).is_none()).map(scores::unpack);
    decision(arguments, notes)
}

/// What options are judged by: criteria without their scores yet, and the method.
pub struct Yardstick {
    criteria: Vec<Criterion>,
    method: &'static Method,
    normalization: Normalization,
    parameters: tuning::Parameters,
}

impl Yardstick {
    pub fn read(model: &Object, notes: &mut Notes) -> Result<Self> {
        let criteria = criteria::read(model, notes)?;
        let method = method(model)?;
        let (normalization, parameters) =
            tuning::method_options(model, method, notes).map_err(|error| error.under("/method_options"))?;
        tuning::note_criterion_settings(model, method, notes);
        Ok(Self { criteria, method, normalization, parameters })
    }

    pub fn apply_to(mut self, options: Options, model: &Object, notes: &mut Notes) -> Result<Matrix> {
        limits::CELLS.check(options.names.len() * self.criteria.len(), "/scores")?;
        scores::fill(&mut self.criteria, &options, model, notes)?;
        let Self { criteria, method, normalization, parameters } = self;
        let options = options.names;
        Ok(Matrix { options, criteria, method, normalization, parameters, weights_are_percentages: false })
    }
}

pub fn method(model: &Object) -> Result<&'static Method> {
    let Some(value) = json::given(model, fields::METHOD.key) else { return Ok(methods::DEFAULT) };
    let name = value.as_str().map(str::trim);
    if name == Some("") || *value == false || value.as_f64() == Some(0.0) {
        return Ok(methods::DEFAULT);
    }
    name.and_then(methods::find).ok_or_else(|| {
        let names = METHODS.map(|method| method.name);
        let hint = format!("{}Use one of {}.", did_you_mean(name.unwrap_or_default(), names), names.join(", "));
        Error::new(ErrorKind::UnknownMethod, format!("There is no method {}.", json::shown(value)), hint).at("/method")
    })
}
