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
    let unclear =
        || format!("it is not clear which quantities of {} and {} to compare", quoted(predicted), quoted(actual));
    let [claim] = claims(&wanted, predicted)[..] else { return Err(unclear()) };
    let is_a_total = |all: &[Quantity]| all.iter().any(|it| it.is_setting && it.unit.is_time());
    let converts = |it: &&Quantity| {
        // 50,000 requests in 10 minutes is not 50,000 a second.
        let has_lost_its_period = (claim.unit.is_a_rate() && !it.unit.is_a_rate() && is_a_total(&measured))
            || (it.unit.is_a_rate() && !claim.unit.is_a_rate() && is_a_total(&wanted));
        it.unit.goes_with(&claim.unit) && !has_lost_its_period
    };
    let mut found: Vec<&Quantity> = claims(&measured, actual).into_iter().filter(converts).collect();
    if found.is_empty() {
        return Err(format!("{} and {} are not in units that convert", quoted(predicted), quoted(actual)));
    }
    found.retain(|it| it.percentile.as_ref().zip(claim.percentile.as_ref()).is_none_or(|(a, b)| a == b));
    let [found] = found[..] else { return Err(unclear()) };
    let (accuracy, is_met) = score(claim, found).map_err(|_| "the quantities are too large to compare")?;
    // "Under 150 ms" settles "under 200 ms", but "over 3 s" does not settle "under 5 s".
    let is_settled = found.bound.is_none_or(|own| is_met && claim.bound.is_some_and(|wanted| wanted.0 == own.0));
    if claim.is_in_a_range || found.is_in_a_range || !is_settled {
        return Err("a range is not one value to compare".into());
    }
    if direction(predicted).zip(direction(actual)).is_some_and(|(a, b)| a != b) {
        return Err("the two speak of changes in different directions".into());
    }
    Ok(accuracy)
}

fn has_word(text: &str, words: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| words.split(' ').any(|it| it.eq_ignore_ascii_case(word)))
}

/// The quantities that a text asserts, without those that only give their setting.
fn claims<'a>(all: &'a [Quantity], text: &str) -> Vec<&'a Quantity> {
    match all {
        // "Loads in 2 s" has nothing else to claim, but "no incidents in 6 months" has.
        [only] if !has_word(text, "no none never one two three four five six ten half twice") => vec![only],
        _ => all.iter().filter(|it| !it.is_setting).collect(),
    }
}

/// Whether a text speaks of a rise or of a fall, if just one.
fn direction(text: &str) -> Option<bool> {
    let text = text.replace(" than", "than").replace("or ", "or");
    let [rises, falls] = [
        "slower more higher larger bigger longer increase increased growth grew rise rose",
        "faster less fewer lower smaller shorter cheaper decrease decreased reduction reduced fell saves saved",
    ]
    .map(|words| has_word(&text, words));
    (rises != falls).then_some(rises)
}

/// With whether a bound was met.
fn score(claim: &Quantity, found: &Quantity) -> Computed<(Accuracy, bool)> {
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
    Ok((
        Accuracy { score, working: Some(format!("{} {verb} {}", found.text, claim.text)) },
        claim.bound.is_some_and(is_met),
    ))
}
