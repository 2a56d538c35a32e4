//! The linear best-worst method, due to Rezaei, solved exactly.
//!
//! The programme is unchanged by scaling, so fix the largest miss at 1 and make the weights as large as they can be.
//! Each criterion then only limits how far the best's weight may be from a multiple of the worst's.

use super::arguments::{for_each, named};
use super::{Fit, Way};
use crate::base::error::{Error, Result, pointer};
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number, Tolerance};
use crate::base::words::{and_list, quoted};

pub const WAY: Way = Way {
    name: "bwm",
    best_for: "Many criteria: compare only the most important with each other, and each other with the least.",
    keys: &["best", "worst", "best_to_others", "others_to_worst"],
    derive,
};

fn derive(names: &[String], arguments: &Object, notes: &mut Notes) -> Result<(Vec<Number>, Fit)> {
    let (best, worst) = (named(names, arguments, "best")?, named(names, arguments, "worst")?);
    if best == worst && names.len() > 1 {
        let message = format!("{} is both the best and the worst.", quoted(&names[best]));
        return Err(Error::invalid(message, "Name the most important criterion and the least.").at("/worst"));
    }
    let mut ratios = |key: &str, own: usize| {
        let ratios = for_each(names, arguments, key, Number::ONE, notes)?;
        if ratios[own] == Number::ONE {
            return Ok(ratios);
        }
        let message = format!("{key} compares {} with itself as {}.", quoted(&names[own]), ratios[own]);
        Err(Error::invalid(message, "Make that 1.").at(pointer(&pointer("", key), &names[own])))
    };
    let (from_best, to_worst) = (ratios("best_to_others", best)?, ratios("others_to_worst", worst)?);
    if from_best[worst] != to_worst[best] {
        let (one, other) = (from_best[worst], to_worst[best]);
        notes.add(format!(
            "The best is {one} times the worst in one list and {other} times in the other. Both were used."
        ));
    }
    if from_best.iter().chain(&to_worst).any(|ratio| *ratio > from_best[worst].max(to_worst[best])) {
        notes.add("A ratio is larger than that of the best to the worst. Check which is the best and which the worst.");
    }
    let (weights, fit) = solve([best, worst], &from_best, &to_worst)?;
    // A criterion's two ratios should multiply to that of the best to the worst.
    let is_at_odds = |index: &usize| {
        let misfit = from_best[*index].times(to_worst[*index]).and_then(|implied| implied.over(from_best[worst]));
        misfit.is_ok_and(|misfit| !(Number::new(33, 2)..=Number::new(3, 0)).contains(&misfit))
            || weights[*index].rounded(12) > weights[best].rounded(12)
    };
    let at_odds = and_list((0..names.len()).filter(is_at_odds).map(|index| names[index].as_str()));
    if !at_odds.is_empty() {
        notes.add(format!("The answers about {at_odds} contradict the others, so the weights cannot follow them all."));
    }
    Ok((weights, fit))
}

fn solve([best, worst]: [usize; 2], from_best: &[Number], to_worst: &[Number]) -> Computed<(Vec<Number>, Fit)> {
    // Each is |best - multiple × worst| <= slack.
    let mut limits = Vec::new();
    for (index, (from_best, to_worst)) in from_best.iter().zip(to_worst).enumerate() {
        let slack = if index == best || index == worst { Number::ONE } else { from_best.plus(Number::ONE)? };
        limits.push((from_best.times(*to_worst)?, slack));
    }
    let tolerance = Tolerance::for_size(limits.iter().map(|limit| limit.0));
    let mut bounds = Vec::new();
    for (high, slack) in &limits {
        for (low, other_slack) in limits.iter().filter(|(low, _)| tolerance.exceeds(*high, *low)) {
            bounds.push(slack.plus(*other_slack)?.over(high.minus(*low)?)?);
        }
    }
    let Some(of_worst) = bounds.into_iter().min() else {
        let weights = from_best.iter().map(|ratio| Number::ONE.over(*ratio)).collect::<Computed<_>>()?;
        return Ok((weights, Fit::Xi(Number::ZERO)));
    };
    let ceilings = limits.iter().map(|(multiple, slack)| multiple.times(of_worst)?.plus(*slack));
    let of_best = ceilings.collect::<Computed<Vec<_>>>()?.into_iter().min().unwrap_or_default();
    let largest = |(from_best, to_worst): (&Number, &Number)| {
        Ok(of_best.plus(Number::ONE)?.over(*from_best)?.min(to_worst.times(of_worst)?.plus(Number::ONE)?))
    };
    let mut weights = from_best.iter().zip(to_worst).map(largest).collect::<Computed<Vec<_>>>()?;
    (weights[best], weights[worst]) = (of_best, of_worst);
    let xi = Number::ONE.over(Number::sum(weights.iter().copied())?)?;
    Ok((weights, Fit::Xi(xi.settled())))
}
