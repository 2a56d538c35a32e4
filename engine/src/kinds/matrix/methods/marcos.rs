//! MARCOS, due to Stević and others: each option's weighted sum, against those of the best case and the worst.
//!
//! Assumes that scores are ratios. With W the worst case's sum, its formula comes to S (W + 1) / (W² + W + 1).

use super::normalize::{self, RATIO};
use super::{Method, Scoring, summed};
use crate::base::error::Result;
use crate::base::number::{Number, extremes};
use crate::base::work::Work;
use crate::kinds::matrix::Matrix;

pub static METHOD: Method = Method {
    name: "marcos",
    title: "MARCOS",
    variant: "the best and worst cases are made of the options' own scores",
    description: "Scores each option by its standing against both the best case and the worst.",
    normalization: Some(RATIO),
    best_for: "Measured quantities above 0. The order is that of the weighted sum with ratio scaling.",
    handles_negative_scores: false,
    score,
    ..Method::USUAL
};

fn score(matrix: &Matrix, shares: &[Number], _: Work) -> Result<Box<dyn Scoring>> {
    let mut terms = normalize::ratios(matrix)?;
    terms.iter_mut().for_each(|ratios| ratios.push(extremes(ratios.iter().copied()).0));
    summed::sum_against(terms, shares, |worst| {
        let lifted = worst.plus(Number::ONE)?;
        lifted.over(lifted.plus(worst.squared()?)?)
    })
}
