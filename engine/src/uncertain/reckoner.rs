//! The arithmetic that a model is written against once, to be done in decimals or compiled for draws.

use super::{Odds, Probability, Timed, Variables};
use crate::base::error::{Error, Result};
use crate::base::number::{Computed, Number};
use crate::base::words::capitalized;
use crate::expression::{Formula, Value};

/// Each `field` gives what a formula is called and its path, for an error.
pub trait Reckoner {
    type Quantity: Copy + PartialEq + From<Number>;

    /// The sum of the products of the pairs.
    fn dot(&mut self, pairs: impl IntoIterator<Item = (Self::Quantity, Self::Quantity)>) -> Computed<Self::Quantity>;

    fn amount(&mut self, formula: &Formula, field: impl Fn() -> (String, String)) -> Result<Self::Quantity>;

    /// What 1 is worth a cycle earlier, at this rate.
    fn discount(&mut self, rate: &Formula, field: impl Fn() -> (String, String)) -> Result<Self::Quantity>;

    /// Appends probabilities that add to 1.
    fn odds<'p>(
        &mut self,
        given: impl Iterator<Item = &'p Probability> + Clone,
        odds: &Odds,
        into: &mut Vec<Self::Quantity>,
    ) -> Result<()>;

    /// Works these variables out for a cycle, and says whether any that the formulas use has changed.
    fn enter_cycle(&mut self, cycle: usize, timed: &Timed) -> Result<bool>;
}

/// In decimals.
pub struct Exactly<'a> {
    pub variables: &'a Variables,
    pub values: Vec<Value>,
}

impl Reckoner for Exactly<'_> {
    type Quantity = Number;

    #[inline]
    fn dot(&mut self, pairs: impl IntoIterator<Item = (Number, Number)>) -> Computed {
        let mut terms = pairs.into_iter().filter(|(a, b)| !a.is_zero() && !b.is_zero());
        let product = |(a, b): (Number, Number)| match (a.is_plainly_one(), b.is_plainly_one()) {
            (true, _) => Ok(b),
            (_, true) => Ok(a),
            _ => a.times(b),
        };
        let first = terms.next().map_or(Ok(Number::ZERO), product)?;
        terms.try_fold(first, |sum, term| sum.plus(product(term)?))
    }

    #[inline]
    fn amount(&mut self, formula: &Formula, field: impl Fn() -> (String, String)) -> Result<Number> {
        formula.value(&self.values).map_err(|fault| {
            let (what, path) = field();
            fault.about(&what).at(path)
        })
    }

    fn discount(&mut self, rate: &Formula, field: impl Fn() -> (String, String)) -> Result<Number> {
        let rate = self.amount(rate, &field)?;
        let factor = Number::ONE.plus(rate)?;
        if !factor.is_positive() {
            let (what, path) = field();
            let message = format!("{} cannot be {}.", capitalized(&what), rate.reported());
            return Err(Error::invalid(message, "Use a rate above -100%, such as 0.03 or 3%.").at(path));
        }
        Ok(Number::ONE.over(factor)?)
    }

    fn odds<'p>(
        &mut self,
        given: impl Iterator<Item = &'p Probability> + Clone,
        odds: &Odds,
        into: &mut Vec<Number>,
    ) -> Result<()> {
        odds.settle(given, &self.values, into)
    }

    fn enter_cycle(&mut self, cycle: usize, timed: &Timed) -> Result<bool> {
        let mut has_changed = false;
        for &(slot, is_used) in &timed.slots {
            let value = self.variables.value(slot, &self.values, cycle)?;
            has_changed |= is_used && value != self.values[slot];
            self.values[slot] = value;
        }
        Ok(has_changed)
    }
}
