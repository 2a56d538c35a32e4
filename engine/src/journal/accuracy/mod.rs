//! How well a prediction came true, from the quantities in it and in what was measured.

mod quantity;
mod units;

use std::cmp::Ordering;

use crate::number::{Computed, Number};
use crate::words::quoted;
use quantity::{Quantity, quantities};

/// A missed bound is never a success, however near.
const MOST_FOR_A_MISS: usize = 89;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Accuracy {
    /// From 0 to 100.
    pub score: usize,
    /// How it was computed, if it was.
    pub working: Option<String>,
}

impl Accuracy {
    pub fn source(&self) -> &'static str {
        if self.working.is_some() { "computed" } else { "supplied" }
    }
}

/// Whether an outcome could be scored against this prediction without a judgment.
pub fn is_measurable(predicted: &str) -> bool {
    !quantities(predicted).is_empty()
}

/// The error is why it cannot be done, as part of a sentence.
pub fn compute(predicted: &str, actual: &str) -> Result<Accuracy, String> {
    let (wanted, measured) = (quantities(predicted), quantities(actual));
    if let Some((text, _)) = [(predicted, &wanted), (actual, &measured)].into_iter().find(|(_, found)| found.is_empty())
    {
        return Err(format!("{} holds no quantity", quoted(text)));
    }
    let comparable: Vec<&Quantity> =
        wanted.iter().filter(|it| measured.iter().any(|other| it.unit.goes_with(&other.unit))).collect();
    // Any quantity after the first is the setting, as in "200 ms at 1,000 users", unless a sign marks it as a claim.
    let claims: Vec<&Quantity> = comparable.iter().copied().filter(|it| it.has_symbol).collect();
    let no_match = || format!("{} and {} are not in units that convert", quoted(predicted), quoted(actual));
    let claim = *claims.first().or(comparable.first()).ok_or_else(no_match)?;
    let alike =
        |found: &'_ [Quantity]| found.iter().filter(|it| it.unit.goes_with(&claim.unit)).cloned().collect::<Vec<_>>();
    let is_the_claim = claim.has_symbol || std::ptr::eq(claim, &wanted[0]);
    let (found, rivals) = (alike(&measured), if claim.has_symbol { claims.len() } else { alike(&wanted).len() });
    let ([found], 1, false, true) = (found.as_slice(), rivals, claim.is_in_a_range, is_the_claim) else {
        return Err(format!(
            "it is not clear which quantities of {} and {} to compare",
            quoted(predicted),
            quoted(actual)
        ));
    };
    if found.is_in_a_range {
        return Err(format!("{} is a range", quoted(actual)));
    }
    score(claim, found).map_err(|_| "the quantities are too large to compare".into())
}

fn score(claim: &Quantity, found: &Quantity) -> Computed<Accuracy> {
    let [predicted, actual] =
        [(claim, found), (found, claim)].map(|(own, other)| own.value.times(own.unit.factor_beside(&other.unit)?));
    let (predicted, actual) = (predicted?, actual?);
    let is_met = |(side, is_inclusive): (Ordering, bool)| {
        actual.cmp(&predicted) == side || (is_inclusive && actual == predicted)
    };
    let gap = actual.minus(predicted)?.abs();
    let nearness = match gap {
        _ if gap.is_zero() => 100,
        _ if gap >= predicted.abs() => 0,
        _ => Number::ONE.minus(gap.over(predicted.abs())?)?.times(Number::HUNDRED)?.rounded(0).to_count().unwrap_or(0),
    };
    let (score, verb) = match claim.bound.map(is_met) {
        Some(true) => (100, "meets"),
        Some(false) => (nearness.min(MOST_FOR_A_MISS), "misses"),
        None => (nearness, "against"),
    };
    Ok(Accuracy { score, working: Some(format!("{} {verb} {}", found.text, claim.text)) })
}
