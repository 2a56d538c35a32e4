//! SPOTIS, due to Dezert and others: each option's weighted distance from the ideal end of each criterion's bounds.
//!
//! Assumes that the bounds are known beforehand. Only then does no option's score depend on the others.

use super::{Method, Runs, Scoring, summed};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::number::{Number, extremes};
use crate::base::words::quoted;
use crate::base::work::Work;
use crate::kinds::matrix::{Direction, Matrix, score_path};

pub static METHOD: Method = Method {
    name: "spotis",
    title: "SPOTIS",
    variant: "bounds default to each criterion's own range",
    description: "Adds up how far each option falls short of the ideal on each criterion.",
    normalization: Some("Each shortfall is a fraction of the distance between its criterion's bounds."),
    score_range: "0 to 1, lower is better",
    runs: Runs::Down,
    best_for: "When options come and go: with fixed bounds, no newcomer can reorder the rest.",
    is_additive: true,
    criterion_keys: &["bounds"],
    score,
    ..Method::USUAL
};

fn score(matrix: &Matrix, shares: &[Number], _: Work) -> Result<Box<dyn Scoring>> {
    let mut terms = Vec::new();
    for criterion in matrix.criteria.iter() {
        let (bounds, own) = (criterion.tuning.bounds.clone()?, extremes(criterion.values.iter().copied()));
        let (min, max) = (bounds.min.unwrap_or(own.0), bounds.max.unwrap_or(own.1));
        let ideal = if criterion.direction == Direction::Cost { min } else { max };
        let range = if min == max { Number::ONE } else { max.minus(min)? };
        let term = |(option, value): (&String, &Number)| {
            if (min..=max).contains(value) {
                return Ok(-value.minus(ideal)?.abs().over(range)?);
            }
            let (who, what) = (quoted(option), quoted(&criterion.name));
            let message = format!("{who} has {value} for {what}, outside its bounds of {min} to {max}.");
            Err(Error::new(ErrorKind::InvalidScores, message, "Widen the bounds, or correct the score.")
                .at(score_path(option, &criterion.name)))
        };
        terms.push(matrix.options.iter().zip(&criterion.values).map(term).collect::<Result<_>>()?);
    }
    summed::sum(matrix, terms, shares)
}
