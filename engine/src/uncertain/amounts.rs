//! Payoffs that no formula reads: `"5 days"`, `true`. Money and percentages are formulas already.

use serde_json::Value;

use super::fields::UNIT;
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::series::{self, Figure, Mixing, Series};

/// Tells which of a model's payoffs are such.
#[derive(Clone, Copy)]
pub struct Amounts<'a> {
    pub model: &'a Object,
    pub variables: Option<&'a Object>,
}

impl Amounts<'_> {
    fn unit(&self) -> &str {
        self.model.get(UNIT.key).and_then(Value::as_str).unwrap_or_default().trim()
    }

    /// `100 / n`, `2x` and `y` are formulas, even if they have a fault.
    fn is_a_formula(self, value: &Value) -> bool {
        let text = value.as_str().unwrap_or_default().trim();
        let word = text.trim_start_matches(|c: char| !c.is_alphabetic());
        text.contains('/')
            || ["x", "y", "n"].contains(&word.to_lowercase().as_str())
            || self.variables.is_some_and(|variables| variables.contains_key(word))
    }

    pub fn is_typed(self, value: &Value) -> bool {
        // Where there are variables, an unknown word after a number is as likely to be a slip for one.
        let may_have_words = !self.unit().is_empty() || self.variables.is_none_or(Object::is_empty);
        series::typed(value).is_some_and(|typed| {
            let has_a_word = !["", "%", "x"].contains(&typed.unit.as_str()) && !typed.is_money();
            (typed.is_yes_or_no || (has_a_word && may_have_words)) && !self.is_a_formula(value)
        })
    }

    /// For all the payoffs of a model, once one `is_typed`.
    pub fn series(self, mut figures: Vec<Figure>) -> Option<Series> {
        figures.retain(|figure| !self.is_a_formula(figure.value));
        let series = Series::read("the payoffs".into(), &figures, self.unit(), Mixing::Measures)?;
        Some(series.with_unit_at(UNIT.path()))
    }
}

/// Reads a model, and if that fails and it has such payoffs, reads it again with their numbers.
pub fn read<T>(
    model: &Object,
    notes: &mut Notes,
    typed_payoffs: fn(&Object) -> Option<Series>,
    read_plain: fn(&Object, &mut Notes) -> Result<T>,
) -> Result<T> {
    read_plain(model, notes).or_else(|error| match typed_payoffs(model) {
        Some(payoffs) => series::read_again(model, &[&payoffs], &error.path, notes, read_plain),
        None => Err(error),
    })
}
