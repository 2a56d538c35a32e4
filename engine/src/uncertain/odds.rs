//! Probabilities that must add up to 1.

use serde_json::Value as Json;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::faults;
use crate::base::notes::Notes;
use crate::base::number::{Number, Tolerance, places_to_tell_apart};
use crate::base::words::capitalized;
use crate::expression::{Formula, Names, Value};

#[derive(Debug, Clone)]
pub enum Probability {
    Given(Formula),
    /// An equal share of what the others leave.
    Rest,
}

impl Probability {
    pub const REST: &str = "rest";

    pub fn read(value: &Json, names: &Names, what: impl Fn() -> String, notes: &mut Notes) -> Result<Self> {
        match value.as_str().map(str::trim) {
            Some(word) if word.eq_ignore_ascii_case(Self::REST) => Ok(Self::Rest),
            _ if value.is_null() || value == "" => Err(Error::missing(
                format!("{} is missing.", capitalized(&what())),
                "Give one such as 0.3, \"30%\" or \"1/3\", or \"rest\".",
            )),
            _ => Formula::read(value, names, what, notes).map(Self::Given),
        }
    }

    /// Whether this is what a probability holds before anything is typed.
    pub fn is_usual(value: &Json) -> bool {
        value.is_null() || value == "" || value == Self::REST
    }

    pub fn formula(&self) -> Option<&Formula> {
        match self {
            Self::Given(formula) => Some(formula),
            Self::Rest => None,
        }
    }
}

/// One set of probabilities, with the words and places for its errors.
pub struct Odds<'a> {
    /// Names them all, as in `the probabilities at "Weather"`.
    pub all: &'a dyn Fn() -> String,
    /// Names one, and gives its path.
    pub one: &'a dyn Fn(usize) -> (String, String),
}

impl Odds<'_> {
    /// Reads probabilities that use no variable. Gives their values, and the places of those that are `rest`.
    pub fn read<'v>(
        &self,
        values: impl Iterator<Item = &'v Json>,
        notes: &mut Notes,
    ) -> Result<(Vec<Number>, Vec<usize>)> {
        let read = |(index, value)| {
            Probability::read(value, &Names::default(), || (self.one)(index).0, notes)
                .map_err(|error| error.at((self.one)(index).1))
        };
        let (given, mut chances) = (faults::collect(values.enumerate().map(read))?, Vec::new());
        self.settle(given.iter(), &[], &mut chances)?;
        Ok((chances, (0..given.len()).filter(|&index| given[index].formula().is_none()).collect()))
    }

    /// Appends their values to `into`, each from 0 to 1 and together 1.
    pub fn settle<'p>(
        &self,
        given: impl Iterator<Item = &'p Probability> + Clone,
        variables: &[Value],
        into: &mut Vec<Number>,
    ) -> Result<()> {
        let (start, mut rests, mut last_given) = (into.len(), 0, 0);
        for (index, probability) in given.clone().enumerate() {
            match probability.formula() {
                Some(formula) => {
                    let checked = self.checked(formula, variables, index);
                    into.push(
                        checked.map_err(|first| self.check_each(given.clone(), variables).err().unwrap_or(first))?,
                    );
                    last_given = index;
                }
                None => {
                    into.push(Number::ZERO);
                    rests += 1;
                }
            }
        }
        let total = Number::sum(into[start..].iter().copied())?;
        if Tolerance::UNIT.equal(total, Number::ONE) {
            return Ok(());
        }
        if rests == 0 || total > Number::ONE {
            let places = places_to_tell_apart(total, Number::ONE, total.significant(4).places().max(2)) - 2;
            let message = format!("{} add to {}, not 100%.", capitalized(&(self.all)()), total.percent(places));
            let hint = if total > Number::ONE {
                "Lower one of them."
            } else {
                "Raise one, make one \"rest\", or write thirds as 1/3."
            };
            return Err(Error::new(ErrorKind::InvalidProbability, message, hint).at((self.one)(last_given).1));
        }
        let share = Number::ONE.minus(total)?.over(Number::from(rests))?;
        into[start..]
            .iter_mut()
            .zip(given)
            .filter(|(_, chance)| chance.formula().is_none())
            .for_each(|(value, _)| *value = share);
        Ok(())
    }

    fn check_each<'p>(&self, given: impl Iterator<Item = &'p Probability>, variables: &[Value]) -> Result<Vec<Number>> {
        let formulas = given.enumerate().filter_map(|(index, probability)| Some((index, probability.formula()?)));
        faults::collect(formulas.map(|(index, formula)| self.checked(formula, variables, index)))
    }

    fn checked(&self, formula: &Formula, variables: &[Value], index: usize) -> Result<Number> {
        let refuse = |error: &dyn Fn(&str) -> Error| {
            let (what, path) = (self.one)(index);
            error(&what).at(path)
        };
        let value = formula.value(variables).map_err(|fault| refuse(&|what| fault.clone().about(what)))?;
        let within = value.clamp(Number::ZERO, Number::ONE);
        if !Tolerance::UNIT.equal(value, within) {
            let hint = "Use a value from 0 to 1. Write a percentage with its sign, as in 30%.";
            let shown = value.rounded(places_to_tell_apart(value, within, 6));
            return Err(refuse(&|what| {
                Error::new(
                    ErrorKind::InvalidProbability,
                    format!("{} is {shown}, which is outside 0 to 1.", capitalized(what)),
                    hint,
                )
            }));
        }
        // What 1 - 1/3 - 2/3 leaves is no chance at all.
        Ok(if Tolerance::UNIT.is_zero(within) && formula.cost() > 0 { Number::ZERO } else { within })
    }
}
