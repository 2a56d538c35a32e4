//! How well a prediction came true, from the quantities, the dates or the yes or no in it and in what was measured.

mod answers;
mod dates;
mod quantity;
mod score;
mod units;
mod wording;

use std::cmp::Ordering;

use crate::base::number::typed::{DecimalMark, plain_character};
use crate::base::number::{Computed, Number};
use crate::base::words::quoted;
use crate::expression::Moment;
use quantity::{Quantity, quantities};
pub use score::Accuracy;
use score::MOST_FOR_A_MISS;
use wording::Wording;

/// Whether an outcome could be scored against this prediction by a figure or a date.
pub fn is_measurable(predicted: &str) -> bool {
    has_a_quantity(predicted) || dates::has_one(predicted)
}

/// Beside its dates, in which "March 1, 2027" would seem to end with one.
fn has_a_quantity(text: &str) -> bool {
    !quantities(dates::without(text).as_deref().unwrap_or(text), DecimalMark::Point).is_empty()
}

/// The day by which a prediction of a date, and of no figure, will be known.
pub fn deadline(predicted: &str, made: Moment) -> Option<Moment> {
    dates::last_day(predicted, made.local.date()).filter(|_| !has_a_quantity(predicted)).map(Moment::day)
}

/// As `compute_with`, for someone who writes a decimal point.
pub fn compute(predicted: &str, actual: &str) -> Result<Accuracy, String> {
    compute_with(predicted, actual, DecimalMark::Point, None)
}

/// `mark` is the one that the writer usually starts decimals with, and `made` is when the prediction was. The error is
/// why no score is sure, as part of a sentence.
pub fn compute_with(
    predicted: &str,
    actual: &str,
    mark: DecimalMark,
    made: Option<Moment>,
) -> Result<Accuracy, String> {
    let by_figures = || by_figures(predicted, actual, mark);
    // Figures on both sides are what was meant, so a doubt about them is not settled by a date or a yes beside them.
    if has_a_quantity(predicted) && has_a_quantity(actual) {
        return by_figures();
    }
    let by_dates = dates::compare(predicted, actual, made.map(|made| made.local.date()));
    by_dates.or_else(|| answers::compare(predicted, actual)).unwrap_or_else(by_figures)
}

fn by_figures(predicted: &str, actual: &str, mark: DecimalMark) -> Result<Accuracy, String> {
    let other_mark = if mark == DecimalMark::Point { DecimalMark::Comma } else { DecimalMark::Point };
    let [predicted, actual] = [predicted, actual].map(|text| text.chars().map(plain_character).collect::<String>());
    let (accuracy, usual) = compare(&predicted, &actual, mark)?;
    let Ok((other_accuracy, other)) = compare(&predicted, &actual, other_mark) else { return Ok(accuracy) };
    let doubtful = usual.iter().zip(&other).filter(|(usual, other)| usual.value != other.value);
    let is_unlikely = |(own, otherwise): &(&Quantity, &Quantity)| {
        // Amounts and counts seldom have three decimals. Measures do, but then are near what they are compared with.
        if own.unit.has_few_decimals() {
            own.value.abs() < otherwise.value.abs()
        } else {
            spread(&other) < spread(&usual)
        }
    };
    match doubtful.into_iter().find(is_unlikely).filter(|_| other_accuracy.score != accuracy.score) {
        Some((own, otherwise)) => Err(format!("{} could mean {} or {}", quoted(&own.text), own.value, otherwise.value)),
        None => Ok(accuracy),
    }
}

/// By how many powers of ten two quantities differ.
fn spread([claim, found]: &[Quantity; 2]) -> u32 {
    let apart = |[predicted, actual]: [Number; 2]| predicted.magnitude().abs_diff(actual.magnitude());
    in_one_unit(claim, found).map_or(u32::MAX, apart)
}

fn in_one_unit(claim: &Quantity, found: &Quantity) -> Computed<[Number; 2]> {
    let converted = |own: &Quantity, other: &Quantity| own.value.times(own.unit.factor_beside(&other.unit)?);
    Ok([converted(claim, found)?, converted(found, claim)?])
}

/// With the two quantities that were compared.
fn compare(predicted: &str, actual: &str, mark: DecimalMark) -> Result<(Accuracy, [Quantity; 2]), String> {
    let (wanted, measured) = (quantities(predicted, mark), quantities(actual, mark));
    if let Some((text, _)) = [(predicted, &wanted), (actual, &measured)].into_iter().find(|(_, found)| found.is_empty())
    {
        return Err(format!("{} holds no quantity", quoted(text)));
    }
    let unclear =
        || format!("it is not clear which quantities of {} and {} to compare", quoted(predicted), quoted(actual));
    let [claim] = claims(&wanted, predicted)[..] else { return Err(unclear()) };
    let is_a_total = |all: &[Quantity]| all.iter().any(|quantity| quantity.is_setting && quantity.unit.is_time());
    let converts = |quantity: &&Quantity| {
        // 50,000 requests in 10 minutes is not 50,000 a second.
        let has_lost_its_period = (claim.unit.is_a_rate() && !quantity.unit.is_a_rate() && is_a_total(&measured))
            || (quantity.unit.is_a_rate() && !claim.unit.is_a_rate() && is_a_total(&wanted));
        quantity.unit.goes_with(&claim.unit) && !has_lost_its_period
    };
    let mut found: Vec<&Quantity> = claims(&measured, actual).into_iter().filter(converts).collect();
    if found.is_empty() {
        return Err(format!("{} and {} are not in units that convert", quoted(predicted), quoted(actual)));
    }
    found.retain(|quantity| quantity.percentile.as_ref().zip(claim.percentile.as_ref()).is_none_or(|(a, b)| a == b));
    let [found] = found[..] else { return Err(unclear()) };
    let (accuracy, is_met) = score(claim, found).map_err(|_| "the quantities are too large to compare")?;
    // "Under 150 ms" settles "under 200 ms", but "over 3 s" does not settle "under 5 s".
    let is_settled = found.bound.is_none_or(|own| is_met && claim.bound.is_some_and(|wanted| wanted.0 == own.0));
    if claim.is_in_a_range || found.is_in_a_range || !is_settled {
        return Err("a range is not one value to compare".into());
    }
    if let Some(bracketed) = [claim, found].into_iter().find(|quantity| quantity.may_be_negative) {
        return Err(format!("the brackets round {} may make it negative", quoted(&bracketed.text)));
    }
    let wordings = [Wording::of(predicted, &wanted, claim), Wording::of(actual, &measured, found)];
    match wording::doubt((&wordings[0], claim), (&wordings[1], found)) {
        Some(doubt) => Err(doubt.into()),
        None if accuracy.score > MOST_FOR_A_MISS && !wordings[0].is_a_change() && doubles_the_rest(claim, found) => {
            Err(format!("{} falls over twice as far short of 100% as {}", quoted(&found.text), quoted(&claim.text)))
        }
        None => Ok((accuracy, [claim.clone(), found.clone()])),
    }
}

/// Near 100%, what is left counts: 91% uptime is close to 99.99%, but has 900 times the downtime.
fn doubles_the_rest(claim: &Quantity, found: &Quantity) -> bool {
    let rest = |quantity: &Quantity| Number::HUNDRED.minus(quantity.value).ok();
    let allowed = rest(claim).filter(|rest| !rest.is_negative()).and_then(|rest| rest.times(Number::TWO).ok());
    claim.unit.is_a_percentage()
        && claim.bound.is_none()
        && allowed.zip(rest(found)).is_some_and(|(most, left)| left > most)
}

fn has_word(text: &str, words: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| words.split(' ').any(|known| known.eq_ignore_ascii_case(word)))
}

/// The quantities that a text asserts, without those that only give their setting.
fn claims<'a>(all: &'a [Quantity], text: &str) -> Vec<&'a Quantity> {
    match all {
        // "Loads in 2 s" has nothing else to claim, but "no incidents in 6 months" has.
        [only] if !has_word(text, "no none never one two three four five six ten half twice") => vec![only],
        _ => all.iter().filter(|quantity| !quantity.is_setting).collect(),
    }
}

/// With whether a bound was met.
fn score(claim: &Quantity, found: &Quantity) -> Computed<(Accuracy, bool)> {
    let [predicted, actual] = in_one_unit(claim, found)?;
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
