//! From JSON arguments to a checked `Model`.

pub(super) mod cell;
mod criteria;
mod options;
mod range;
pub(super) mod scale;
pub(super) mod scores;
mod tuning;
mod typed;

use std::borrow::Cow;

use serde_json::Value;

pub use criteria::{direction, records};
pub use options::Options;
pub use tuning::method_option_keys;

use super::cell::Span;
use super::methods::{self, METHODS, Method};
use super::{Model, fields, formulas, notation};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::faults::Faults;
use crate::base::field;
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::series;
use crate::base::words::did_you_mean;
use typed::TypedFigures;

/// Reads the parts of a model that a client sent as JSON text.
pub fn unpack(model: &mut Object) {
    unpack_lists(model);
    model.get_mut(fields::SCORES.key).map(scores::unpack);
}

fn unpack_lists(model: &mut Object) {
    field::unpack_parts(model, &[fields::OPTIONS, fields::CRITERIA, fields::METHOD_OPTIONS, fields::PORTFOLIO]);
    json::items_mut(model, fields::OPTIONS.key).for_each(unpack_option);
    unpack_criteria(model, limits::CATEGORY_DEPTH.most + 1);
}

/// Text can hold text without end, so this goes only as deep as a model may.
fn unpack_criteria(parent: &mut Object, depth: usize) {
    for criterion in json::items_mut(parent, fields::CRITERIA.key) {
        field::unpack(criterion, &fields::CRITERION);
        if let Some(category) = criterion.as_object_mut().filter(|_| depth > 0) {
            unpack_criteria(category, depth - 1);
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
pub fn decision(model: &Object, notes: &mut Notes) -> Result<Model> {
    Reader::DECISION.read(model, notes)
}

fn two_or_more<'a>(model: &'a Object, notes: &mut Notes, faults: &mut Faults) -> Options<'a> {
    let options = Options::from_list(model, notes, faults);
    // Under a budget, one option may be taken or left.
    let has_budget = || records(model).iter().any(|record| !record.value[fields::BUDGET.key].is_null());
    if options.is_whole && options.names.len() < 2 && !has_budget() {
        let message = "A decision needs at least two options.";
        faults.add(Error::new(ErrorKind::TooFewOptions, message, "Add another option.").at("/options"));
    }
    options
}

/// The same from a tool's arguments. A table of scores that is still JSON text is left for their reader.
pub fn decision_in(arguments: &mut Object, notes: &mut Notes) -> Result<Model> {
    unpack_lists(arguments);
    arguments.get_mut(fields::SCORES.key).filter(|given| scores::table_text(given).is_none()).map(scores::unpack);
    decision(arguments, notes)
}

/// What differs among those who read a matrix.
#[derive(Clone, Copy)]
pub struct Reader<'t> {
    pub options: for<'a> fn(&'a Object, &mut Notes, &mut Faults) -> Options<'a>,
    /// Whether a fault in the criteria or the method is reported before one in the options.
    pub criteria_come_first: bool,
    /// Whether cells may be empty, so that the model is of no use until they are filled and it is `finish`ed.
    pub is_draft: bool,
    /// How the number at a path was typed, where a document remembers that.
    pub typed_at: &'t dyn Fn(&str) -> String,
}

impl Reader<'_> {
    pub const DECISION: Reader<'static> =
        Reader { options: two_or_more, criteria_come_first: false, is_draft: false, typed_at: &|_| String::new() };

    /// Scales and cells may be written as in a spreadsheet. Only a model that is refused pays for looking.
    pub fn read(self, model: &Object, notes: &mut Notes) -> Result<Model> {
        let earlier_notes = notes.clone();
        let read = self.read_figures(model, notes);
        if read.is_ok() || !notation::may_be_in(model) {
            return read;
        }
        let mut model = model.clone();
        unpack(&mut model);
        notation::expand(&mut model);
        *notes = earlier_notes;
        self.read_figures(&model, notes)
    }

    fn read_figures(self, model: &Object, notes: &mut Notes) -> Result<Model> {
        let may_be_typed = |fault: &Error| matches!(fault.kind, ErrorKind::InvalidInput | ErrorKind::InvalidScale);
        let earlier_notes = notes.clone();
        let plain = self.read_plain(model, notes);
        let refused = match &plain {
            // A method's settings are refused only by the method that uses them.
            Ok(matrix) if matrix.criteria.iter().all(|criterion| criterion.tuning.is_sound()) => return plain,
            Ok(_) => "",
            Err(error) if !error.all().any(may_be_typed) => return plain,
            Err(error) => &error.path,
        };
        let mut model = Cow::Borrowed(model);
        if model.get(fields::SCORES.key).is_some_and(Value::is_string) {
            unpack(model.to_mut());
        }
        let typed = self.typed_figures(&model);
        if typed.all().is_empty() {
            return plain;
        }
        let mut new_notes = earlier_notes;
        let read = |model: &Object, notes: &mut Notes| self.read_plain(model, notes);
        let again = series::read_again(&model, &typed.all(), refused, &mut new_notes, read);
        if again.is_err() && plain.is_ok() {
            return plain;
        }
        *notes = new_notes;
        again.map(|matrix| typed.shown_in(matrix))
    }

    /// The weights, scores and limits that are not plain decimals.
    pub fn typed_figures(self, model: &Object) -> TypedFigures {
        let options = (self.options)(model, &mut Notes::default(), &mut Faults::default());
        TypedFigures::of(model, &options, self.typed_at)
    }

    fn read_plain(self, model: &Object, notes: &mut Notes) -> Result<Model> {
        let mut faults = Faults::default();
        let early_options = (!self.criteria_come_first).then(|| (self.options)(model, notes, &mut faults));
        let takes_a_price = method(model).is_ok_and(|method| method.takes_a_price);
        let criteria::Tree { mut criteria, categories } = criteria::read(model, takes_a_price, notes, &mut faults);
        let computed = faults.read(|| formulas::in_order(&criteria));
        let method = faults.read(|| method(model));
        let settings = faults.read(|| {
            let settings = tuning::method_options(model, method.unwrap_or(methods::DEFAULT), notes);
            settings.map_err(|error| error.under("/method_options"))
        });
        let mut named_price = None;
        if let Some(method) = method.filter(|_| !criteria.is_empty()) {
            tuning::note_criterion_settings(&records(model), method, notes);
            named_price = faults.read(|| tuning::price(model, method, &criteria, notes)).flatten();
        }
        let options = early_options.unwrap_or_else(|| (self.options)(model, notes, &mut faults));
        if !criteria.is_empty() && !options.names.is_empty() {
            faults.read(|| limits::CELLS.check(options.names.len() * criteria.len(), "/scores"));
            faults.read(|| scores::fill(&mut criteria, &options, model, self.is_draft, notes));
        }
        let mut model = faults.finish_with(|| {
            let (options, method, computed, (normalization, parameters)) =
                (options.names, method?, computed?, settings?);
            let weights_are_percentages = false;
            Some(Model {
                options,
                criteria,
                categories,
                computed,
                method,
                normalization,
                parameters,
                named_price,
                weights_are_percentages,
            })
        })?;
        if !self.is_draft {
            model.work_out_formulas()?;
        }
        Ok(model)
    }
}

impl Model {
    /// Makes a draft a checked model.
    pub(super) fn finish(&mut self) -> Result<()> {
        let cells = (0..self.options.len())
            .flat_map(|option| (0..self.criteria.len()).map(move |criterion| [option, criterion]));
        let gaps: Vec<_> =
            cells.filter(|&[option, criterion]| self.criteria[criterion].cell(option).span == Span::Empty).collect();
        scores::check_gaps(&gaps, &self.criteria, &self.options)?;
        self.work_out_formulas()
    }
}

pub fn method(model: &Object) -> Result<&'static Method> {
    let Some(value) = json::given(model, fields::METHOD.key) else { return Ok(methods::DEFAULT) };
    let name = value.as_str().map(str::trim);
    let is_zero =
        value.as_number().is_some_and(|own| Number::read(own.as_str()).is_ok_and(|read| read.value.is_zero()));
    if name == Some("") || *value == false || is_zero {
        return Ok(methods::DEFAULT);
    }
    name.and_then(methods::find).ok_or_else(|| {
        let names = METHODS.map(|method| method.name);
        let hint = format!("{}Use one of {}.", did_you_mean(name.unwrap_or_default(), names), names.join(", "));
        Error::new(ErrorKind::UnknownMethod, format!("There is no method {}.", json::shown(value)), hint).at("/method")
    })
}
