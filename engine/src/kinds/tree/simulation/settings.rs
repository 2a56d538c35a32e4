//! How a model asks to be drawn.

use serde_json::Value;

use crate::base::cursor::Cursor;
use crate::base::error::{Error, Result};
use crate::base::field::Field;
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number};
use crate::base::{faults, json, limits};
use crate::expression::Formula;
use crate::kinds::tree::fields::{ITERATIONS, SEED, THRESHOLDS};
use crate::kinds::tree::{Rollback, Tree};
use crate::uncertain::draws::Correlations;

const USUAL_THRESHOLDS: usize = 21;

#[derive(Debug, Clone)]
pub struct Settings {
    /// 0 if nothing is drawn.
    pub iterations: usize,
    pub seed: u64,
    pub correlations: Correlations,
    /// Empty unless the model has a price.
    pub thresholds: Vec<Number>,
}

/// 0 or more.
fn whole_number(model: &Cursor, field: Field, hint: &str) -> Result<Option<Number>> {
    let Some(given) = model.get(field).filter(|given| *given != "") else { return Ok(None) };
    let number = Formula::read_constant(given, String::new, &mut Notes::default()).ok();
    let invalid = || Error::invalid(format!("{} cannot be {}.", field.key, json::shown(given)), hint);
    number
        .filter(|number| number.places() == 0 && !number.is_negative())
        .map(Some)
        .ok_or_else(|| model.fault(field, invalid()))
}

fn read_iterations(model: &Cursor) -> Result<Option<usize>> {
    let hint = "Use a whole number from 100 to 1,000,000, or 0 for the base case alone.";
    let Some(number) = whole_number(model, ITERATIONS, hint)? else { return Ok(None) };
    let count = number.to_count().unwrap_or(usize::MAX);
    limits::ITERATIONS.check(count, &ITERATIONS.path())?;
    if (1..Settings::FEWEST_ITERATIONS).contains(&count) {
        let error = Error::invalid(format!("{count} is too few iterations to tell anything from."), hint);
        return Err(model.fault(ITERATIONS, error));
    }
    Ok(Some(count))
}

fn read_seed(model: &Cursor) -> Result<u64> {
    let hint = "Use a whole number from 0 up, of at most 19 digits.";
    let seed = whole_number(model, SEED, hint)?.unwrap_or_default();
    u64::try_from(seed.in_units(0))
        .map_err(|_| model.fault(SEED, Error::invalid(format!("seed cannot be {seed}."), hint)))
}

fn read_thresholds(given: &Value, notes: &mut Notes) -> Result<Vec<Number>> {
    let hint = "Give a list of prices, each 0 or more, such as [20000, 30000].";
    let not_a_list = || Error::invalid("The thresholds are not a list.", hint).at(THRESHOLDS.path());
    let items = given.as_array().ok_or_else(not_a_list)?;
    limits::THRESHOLDS.check(items.len(), &THRESHOLDS.path())?;
    faults::collect(items.iter().enumerate().map(|(index, item)| {
        let checked = |price: Number| match price.is_negative() {
            true => Err(Error::invalid(format!("A threshold cannot be {price}."), hint)),
            false => Ok(price),
        };
        let price = Formula::read_constant(item, || format!("threshold {}", index + 1), notes).and_then(checked);
        price.map_err(|error| error.at(format!("{}/{index}", THRESHOLDS.path())))
    }))
}

/// Evenly from 0 to twice the price.
fn usual_thresholds(price: Number) -> Computed<Vec<Number>> {
    let step = price.over((USUAL_THRESHOLDS / 2).into())?;
    (0..USUAL_THRESHOLDS).map(|nth| step.times(nth.into())).collect()
}

impl Settings {
    pub const USUAL_ITERATIONS: usize = 10_000;
    pub const FEWEST_ITERATIONS: usize = 100;

    pub fn read(model: &Cursor, tree: &Tree, base: &Rollback, notes: &mut Notes) -> Result<Self> {
        let thresholds = model.get(THRESHOLDS).map_or(Ok(Vec::new()), |given| read_thresholds(given, notes));
        let correlations = Correlations::read(model, &tree.variables, notes);
        let ((asked, seed), (correlations, mut thresholds)) = faults::both(
            faults::both(read_iterations(model), read_seed(model)),
            faults::both(correlations, thresholds),
        )?;
        let has_guesses = tree.has_guesses();
        let iterations = if has_guesses { asked.unwrap_or(Self::USUAL_ITERATIONS) } else { 0 };
        if !has_guesses && asked.is_some_and(|asked| asked > 0) {
            notes.add("Nothing was drawn, because no variable is a guess such as 10 to 50.");
        }
        match base.price.filter(|_| iterations > 0) {
            Some(price) if thresholds.is_empty() => thresholds = usual_thresholds(price)?,
            None if !std::mem::take(&mut thresholds).is_empty() => {
                notes.add("Ignored thresholds, which need a willingness to pay and variables that are drawn.");
            }
            _ => {}
        }
        Ok(Self { iterations, seed, correlations, thresholds })
    }
}
