//! Figures that are compared with each other, some of them written as people do: `"$900"`, `"16 GB"`, `true`.
//!
//! Readers take plain decimals only, and pay nothing for this. When one refuses a model, the model's series are
//! looked at, and it is given a copy with plain decimals in their place.

mod alike;
mod unit_names;

use serde_json::Value;

use super::error::{Error, Result};
use super::faults::Faults;
use super::json::{self, Object};
use super::notes::Notes;
use super::number::typed::Typed;
use super::number::{Number, Unreadable, is_short_decimal};
use super::words::capitalized;
pub use alike::Mixing;
use alike::{Cell, Misfit};

const MOST_EXAMPLES: usize = 3;

/// A value where a model needs a number.
pub struct Figure<'a> {
    pub path: String,
    pub value: &'a Value,
    /// Names it, as in `the weight of "Price"`.
    pub what: String,
    /// It bounds or tunes the others, and is not one of them.
    pub is_limit: bool,
}

pub struct Series {
    /// Names it, as in `the weights`.
    subject: String,
    /// The one that the model states, or else the one that the figures are written in.
    pub unit: String,
    /// Where the model keeps the unit, if it does.
    pub unit_path: Option<String>,
    pub is_yes_or_no: bool,
    /// One for each figure that is not a plain decimal.
    pub readings: Vec<Reading>,
}

pub struct Reading {
    pub path: String,
    pub text: String,
    pub number: Result<Number>,
    is_limit: bool,
    /// Somebody could have meant another number.
    needs_telling: bool,
}

/// What a value says, unless it is a plain decimal or no number at all.
pub fn typed(value: &Value) -> Option<Typed> {
    let text = text_of(value).filter(|text| !is_short_decimal(text))?;
    Typed::read(Some(text).filter(|text| Number::read(text) == Err(Unreadable::NotANumber))?)
}

fn text_of(value: &Value) -> Option<&str> {
    value.as_bool().map(|truth| if truth { "Yes" } else { "No" }).or(value.as_str())
}

impl Series {
    /// `None` if none of the figures is typed. `stated` is the unit that the model gives them, if any.
    pub fn read(subject: String, figures: &[Figure], stated: &str, mixing: Mixing) -> Option<Self> {
        let (mut cells, mut sources) = (Vec::new(), Vec::new());
        for figure in figures {
            let text = text_of(figure.value).unwrap_or_default();
            let plain = json::text_of(figure.value).and_then(|text| Number::read(text).ok());
            let cell = match (plain, typed(figure.value)) {
                (Some(plain), _) => Cell::plain(plain.value, text, figure.is_limit),
                (_, Some(typed)) => Cell::typed(typed, text, figure.is_limit),
                _ => continue,
            };
            cells.push(cell);
            sources.push(figure);
        }
        if cells.iter().all(|cell| cell.is_plain) {
            return None;
        }
        let unit = alike::settle(&mut cells, stated.trim(), mixing);
        let is_yes_or_no = cells.iter().any(|cell| cell.typed.is_yes_or_no);
        let reading = |(cell, figure): (Cell, &Figure)| {
            let refusal = |Misfit { problem, hint }| {
                let (what, shown) = (capitalized(&figure.what), json::shown(figure.value));
                Error::invalid(format!("{what} is {shown}, which {problem}."), hint).at(&figure.path)
            };
            Reading {
                path: figure.path.clone(),
                text: cell.text.into(),
                number: cell.misfit.map_or(Ok(cell.number), |misfit| Err(refusal(misfit))),
                is_limit: figure.is_limit,
                needs_telling: cell.needs_telling,
            }
        };
        let readings = cells.into_iter().zip(sources).filter(|(cell, _)| !cell.is_plain).map(reading).collect();
        Some(Self { subject, unit, unit_path: None, is_yes_or_no, readings })
    }

    pub fn with_unit_at(self, path: String) -> Self {
        Self { unit_path: Some(path), ..self }
    }

    pub fn is_sound(&self) -> bool {
        self.readings.iter().all(|reading| reading.number.is_ok())
    }

    /// Says how it was read, by its least obvious figures.
    pub fn note(&self) -> String {
        let first = self.readings.iter().filter(|reading| reading.needs_telling);
        let mut examples = Vec::new();
        for Reading { text, number, .. } in first.chain(&self.readings) {
            let example = format!("{} as {}", json::shown(&text.as_str().into()), number.clone().unwrap_or_default());
            if !examples.contains(&example) {
                examples.push(example);
            }
            if examples.len() > MOST_EXAMPLES {
                examples[MOST_EXAMPLES] = "and so on".into();
                break;
            }
        }
        let unit = if self.unit.is_empty() { String::new() } else { format!(" in {}", self.unit) };
        format!("Read {} as numbers{unit}: {}.", self.subject, examples.join(", "))
    }

    /// A figure that does not fit gets a stand-in that causes no fault of its own.
    fn write_into(&self, model: &mut Value) {
        for reading in &self.readings {
            let Some(place) = model.pointer_mut(&reading.path) else { continue };
            *place = match &reading.number {
                Ok(number) => number.to_string().into(),
                Err(_) if reading.is_limit => Value::Null,
                Err(_) => 1.into(),
            };
        }
        if let Some((owner, key)) = self.unit_path.as_ref().and_then(|path| path.rsplit_once('/'))
            && let Some(owner) = model.pointer_mut(owner).filter(|_| !self.unit.is_empty())
        {
            owner[key] = self.unit.as_str().into();
        }
    }
}

/// Reads the model again, with plain decimals in all of its series. `refused` is the path of the fault found before.
pub fn read_again<T>(
    model: &Object,
    all: &[&Series],
    refused: &str,
    notes: &mut Notes,
    read: impl FnOnce(&Object, &mut Notes) -> Result<T>,
) -> Result<T> {
    let mut plain = Value::from(model.clone());
    all.iter().for_each(|series| series.write_into(&mut plain));
    notes.extend(all.iter().filter(|series| series.is_sound()).map(|series| series.note()));
    let misfits = all.iter().flat_map(|series| &series.readings).filter_map(|reading| reading.number.as_ref().err());
    // The fault that comes first in the model stays first.
    let (first, rest): (Vec<_>, Vec<_>) = misfits.partition(|misfit| misfit.path == refused);
    let mut faults = Faults::default();
    first.into_iter().for_each(|misfit| faults.add(misfit.clone()));
    let value = faults.read(|| read(plain.as_object().unwrap_or(model), notes));
    rest.into_iter().for_each(|misfit| faults.add(misfit.clone()));
    faults.finish_with(|| value)
}
