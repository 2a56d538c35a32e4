//! CoCoSo, due to Yazdani and others: three ways to combine a weighted sum with a sum of powers, combined in turn.
//!
//! Assumes that no option is worst on everything, since it divides by the lowest sum.

use super::normalize::{self, MIN_MAX};
use super::searched::{self, Weighing, sums};
use super::{Method, Parameter, Scoring};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::number::{Computed, Number, extremes};
use crate::base::words::quoted;
use crate::base::work::Work;
use crate::kinds::matrix::Matrix;

pub static METHOD: Method = Method {
    name: "cocoso",
    title: "CoCoSo",
    variant: "the powers are added, not multiplied; criteria of weight 0 are dropped",
    description: "Combines three compromises between a weighted sum and a sum of weighted powers.",
    normalization: Some(MIN_MAX),
    score_range: "above 0, higher is better",
    best_for: "Favouring options that are worst at nothing. It fails if one is worst at everything.",
    parameters: &[BLEND],
    work: |options, criteria| options * (20 * criteria + 30),
    work_again: |options, criteria| options * (8 * criteria + 30),
    score,
    ..Method::USUAL
};

const BLEND: Parameter = Parameter { key: "lambda", label: "Weight on the sum", default: Number::new(5, 1) };
const THREE: Number = Number::new(3, 0);

struct Cocoso {
    terms: Vec<Vec<Number>>,
    /// `None` for a term of 0.
    logarithms: Vec<Vec<Option<Number>>>,
    blend: Number,
}

fn score(matrix: &Matrix, shares: &[Number], work: Work) -> Result<Box<dyn Scoring>> {
    let terms = normalize::each(matrix, normalize::min_max)?;
    if let Some(option) = sums(&terms, shares, |term| term)?.iter().position(|sum| sum.is_zero()) {
        let who = quoted(&matrix.options[option]);
        let message = format!("CoCoSo has no result, because {who} is worst on everything that has weight.");
        let hint = "Use another method. Removing that option helps only if the next is not worst on everything too.";
        return Err(Error::new(ErrorKind::InvalidScores, message, hint).at(format!("/options/{option}")));
    }
    let logarithms = terms.iter().map(|terms| terms.iter().map(|term| term.ln().ok()).collect()).collect();
    searched::weigh(matrix, Box::new(Cocoso { terms, logarithms, blend: matrix.parameter(&BLEND) }), shares, work)
}

impl Cocoso {
    fn powers(&self, option: usize, shares: &[Number]) -> Computed {
        let weighed = self.logarithms.iter().zip(shares).filter(|(_, share)| share.is_positive());
        let mut counted = weighed.filter_map(|(logarithms, share)| Some((logarithms[option]?, *share)));
        counted.try_fold(Number::ZERO, |sum, (logarithm, share)| sum.plus(logarithm.times(share)?.exp()?))
    }
}

impl Weighing for Cocoso {
    fn terms(&self) -> &[Vec<Number>] {
        &self.terms
    }

    fn merits(&self, shares: &[Number]) -> Computed<Vec<Number>> {
        let added = sums(&self.terms, shares, |term| term)?;
        let powers = (0..added.len()).map(|option| self.powers(option, shares)).collect::<Computed<Vec<_>>>()?;
        let [(least_sum, most_sum), (least_power, most_power)] =
            [&added, &powers].map(|totals| extremes(totals.iter().copied()));
        let blended = |sum, power| Number::dot([(self.blend, sum), (Number::ONE.minus(self.blend)?, power)]);
        let (total, best) = (Number::sum(added.iter().chain(&powers).copied())?, blended(most_sum, most_power)?);
        let merit = |(&sum, &power): (&Number, &Number)| {
            let of_all = sum.plus(power)?.over(total)?;
            let of_worst = sum.over(least_sum)?.plus(power.over(least_power)?)?;
            let of_best = blended(sum, power)?.over(best)?;
            let geometric =
                of_worst.times(of_all)?.times(of_best)?.ln().and_then(|logarithm| logarithm.over(THREE)?.exp());
            // A product too small to hold has no logarithm, and its root counts for nothing.
            geometric.unwrap_or_default().plus(Number::sum([of_all, of_worst, of_best])?.over(THREE)?)
        };
        added.iter().zip(&powers).map(merit).collect()
    }
}
