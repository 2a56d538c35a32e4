//! From JSON arguments to a checked `Matrix`. Only the first fault is reported.

mod criteria;
mod options;
mod plain;
mod range;
mod scores;
mod tuning;

use serde_json::Value;
use serde_json::value::RawValue;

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

/// The keys of a model.
pub const KEYS: [&str; 5] = ["options", "criteria", "scores", "method", "method_options"];

/// Reads the parts of a model that a client sent as JSON text.
pub fn unpack(model: &mut Object) {
    for key in ["options", "criteria", "scores", "method_options"] {
        let Some(value) = model.get_mut(key) else { continue };
        json::unpack(value);
        match value {
            Value::Array(items) if key == "options" => items.iter_mut().for_each(unpack_option),
            Value::Array(items) if key == "criteria" => {
                items.iter_mut().for_each(|item| field::unpack(item, &fields::CRITERION))
            }
            Value::Array(rows) => rows.iter_mut().for_each(|row| field::unpack(row, &fields::ROW)),
            Value::Object(rows) => rows.values_mut().for_each(json::unpack),
            _ => {}
        }
    }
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

/// The same from a tool's arguments, whose scores may still be JSON text.
pub fn decision_in(arguments: &mut Object, notes: &mut Notes) -> Result<Matrix> {
    let scores = arguments.shift_remove_entry("scores");
    unpack(arguments);
    let mut found = notes.clone();
    if let Some(matrix) = scores.as_ref().and_then(|(_, raw)| with_plain_scores(arguments, raw.as_str()?, &mut found)) {
        *notes = found;
        return Ok(matrix);
    }
    if let Some((key, value)) = scores {
        // Text that is no JSON stays, for the reader of scores to refuse. Only JSON that is too deep fails here.
        let is_json = |text: &&str| text.starts_with('{') && serde_json::from_str::<&RawValue>(text).is_ok();
        let parsed = value.as_str().filter(is_json).map(json::parse).transpose();
        arguments.insert(key, parsed.map_err(|error| error.at("/scores"))?.unwrap_or(value));
    }
    unpack(arguments);
    decision(arguments, notes)
}

fn with_plain_scores(model: &Object, scores: &str, notes: &mut Notes) -> Option<Matrix> {
    let options =
        Options::from_list(model, notes).ok().filter(|options| options.names.len() > 1 && !options.bring_scores())?;
    let mut yardstick = Yardstick::read(model, notes).ok()?;
    limits::CELLS.check(options.names.len() * yardstick.criteria.len(), "").ok()?;
    plain::fill(&mut yardstick.criteria, &options.names, scores)?;
    Some(yardstick.with(options))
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
        Ok(self.with(options))
    }

    fn with(self, options: Options) -> Matrix {
        let Self { criteria, method, normalization, parameters } = self;
        Matrix { options: options.names, criteria, method, normalization, parameters, weights_are_percentages: false }
    }
}

pub fn method(model: &Object) -> Result<&'static Method> {
    let Some(value) = json::given(model, "method") else { return Ok(methods::DEFAULT) };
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
