//! ARAS, due to Zavadskas and Turskis: each option's weighted sum as a fraction of an ideal option's.
//!
//! Assumes that scores are ratios, so that twice as much is twice as good.

use super::{Method, Scoring, normalize, summed};
use crate::base::error::Result;
use crate::base::number::{Computed, Number};
use crate::base::work::Work;
use crate::kinds::matrix::Matrix;

pub static METHOD: Method = Method {
    name: "aras",
    title: "ARAS",
    variant: "the ideal is the best score on each criterion",
    description: "Scores each option as a fraction of one that has the best of everything.",
    normalization: Some("Each score, inverted for a cost, is divided by its criterion's mean, the ideal included."),
    best_for: "Measured quantities above 0, when the score should read as a percentage of the ideal.",
    handles_negative_scores: false,
    score,
    ..Method::USUAL
};

fn score(matrix: &Matrix, shares: &[Number], _: Work) -> Result<Box<dyn Scoring>> {
    let with_ideal = |mut ratios: Vec<Number>| {
        ratios.push(Number::ONE);
        // Shares of the mean, not of the total: the factor cancels, and the digits stay near 1.
        let mean = Number::sum(ratios.iter().copied())?.over(ratios.len().into())?;
        ratios.iter().map(|ratio| ratio.over(mean)).collect()
    };
    let terms = normalize::ratios(matrix)?.into_iter().map(with_ideal).collect::<Computed<_>>()?;
    summed::sum_against(terms, shares, |ideal| Number::ONE.over(ideal))
}
