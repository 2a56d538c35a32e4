//! What the decision maker wants: more or less of the payoff, and how much risk to bear for it.

use super::fields::{EXPONENTIAL, FUNCTION, OBJECTIVE, RISK_TOLERANCE, UTILITY, UTILITY_PARTS};
use super::{Objective, Unit};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, Result};
use crate::base::faults;
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number, Scale, extremes};
use crate::expression::Formula;

/// Below this spread, as a fraction of the risk tolerance, `exp` and `ln` lose digits and their series do not.
const NARROW: Number = Number::new(1, 1);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Attitude {
    pub objective: Objective,
    /// R of an exponential utility; never 0. Negative seeks risk, and `None` is neutral.
    pub risk_tolerance: Option<Number>,
}

impl Attitude {
    pub fn read(model: &Cursor, notes: &mut Notes) -> Result<Self> {
        let objective = model.keyword(OBJECTIVE, &Objective::names());
        let utility = model.inner(UTILITY, "utility", r#"{"function": "exponential", "risk_tolerance": 100000}"#);
        let tolerance = utility.and_then(|utility| utility.map(|utility| read_tolerance(&utility, notes)).transpose());
        let (objective, risk_tolerance) = faults::both(objective, tolerance)?;
        Ok(Self { objective: objective.unwrap_or_default(), risk_tolerance })
    }

    /// What its values are called.
    pub fn measure(self) -> &'static str {
        match (self.risk_tolerance, self.objective) {
            (Some(_), _) => "certainty equivalent",
            (None, Objective::Maximize) => "expected value",
            (None, Objective::Minimize) => "expected cost",
        }
    }

    pub fn described(self, unit: &Unit) -> String {
        match self.risk_tolerance {
            None => format!("Choices go by {}, with no allowance for risk.", self.measure()),
            Some(tolerance) => format!(
                "Choices go by certainty equivalent, under an exponential utility that {} risk with a tolerance of {}.",
                if tolerance.is_negative() { "seeks" } else { "avoids" },
                unit.write(tolerance.significant(4)),
            ),
        }
    }

    /// The sure gain that is as good as a gamble of `(probability, gain)`, with gains in the working range of `scale`.
    pub fn worth(self, gamble: impl Iterator<Item = (Number, Number)> + Clone, scale: Scale) -> Computed {
        // A tolerance too large to hold in that range is as good as neutral.
        let Some(Ok(tolerance)) = self.risk_tolerance.map(|tolerance| scale.down(tolerance)) else {
            return Number::dot(gamble);
        };
        let possible = gamble.filter(|(probability, _)| probability.is_positive());
        let (least, most) = extremes(possible.clone().map(|(_, gain)| gain));
        // Measured from the outcome that weighs most, every exponent is 0 or less and nothing overflows.
        let anchor = if self.risk_tolerance.is_some_and(Number::is_negative) { most } else { least };
        if least == most || tolerance.is_zero() {
            return Ok(anchor);
        }
        let mut sum = Number::ZERO;
        if most.minus(least)? < tolerance.abs().times(NARROW)? {
            for (probability, gain) in possible {
                let lead = gain.minus(anchor)?;
                sum = sum.plus(probability.times(lead)?.times(relative_exp(lead.over(tolerance)?)?)?)?;
            }
            return anchor.plus(sum.times(relative_ln(sum.over(tolerance)?)?)?);
        }
        for (probability, gain) in possible {
            let weight = anchor.minus(gain)?.over(tolerance).map_or(Ok(Number::ZERO), Number::exp)?;
            sum = sum.plus(probability.times(weight)?)?;
        }
        anchor.minus(tolerance.times(sum.ln()?)?)
    }
}

/// (1 - exp(-z)) / z, for small z.
fn relative_exp(z: Number) -> Computed {
    (2..20usize).rev().try_fold(Number::ONE, |sum, k| Number::ONE.minus(sum.times(z)?.over(k.into())?))
}

/// -ln(1 - y) / y, for small y.
fn relative_ln(y: Number) -> Computed {
    (1..30usize).rev().try_fold(Number::ZERO, |sum, k| sum.times(y)?.plus(Number::ONE.over(k.into())?))
}

fn read_tolerance(utility: &Cursor, notes: &mut Notes) -> Result<Number> {
    utility.note_all_but(&UTILITY_PARTS, "utility", notes);
    utility.keyword(FUNCTION, &[(EXPONENTIAL, ())])?;
    let tolerance = Formula::read_constant(utility.value(RISK_TOLERANCE), || "the risk tolerance".into(), notes)
        .map_err(|error| utility.fault(RISK_TOLERANCE, error))?;
    if tolerance.is_zero() {
        let hint =
            "Use about the largest stake you would risk half of, at even odds, to win it. Leave it out to ignore risk.";
        return Err(utility.fault(RISK_TOLERANCE, Error::invalid("The risk tolerance cannot be 0.", hint)));
    }
    Ok(tolerance)
}
