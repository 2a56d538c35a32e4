//! Weighted product: each option scores the product of (fraction of the best) ^ weight.
//!
//! Assumes that scores are ratios, so that twice as much is twice as good. Its logarithm is a
//! weighted sum, and that is what is ranked.

use super::linear::Linear;
use super::{Method, ScoredCell, Scoring, WeightLine, normalize};
use crate::base::error::Result;
use crate::base::number::{Computed, Number, Tolerance};
use crate::base::work::Work;
use crate::kinds::matrix::Matrix;

pub static METHOD: Method = Method {
    name: "weighted_product",
    aliases: &["wpm", "geometric", "multiplicative"],
    title: "Weighted product",
    variant: "on fractions of the best",
    description: "Multiplies each option's scores, each raised to its criterion's share of the weight.",
    normalization: Some(normalize::RATIO),
    score_range: "above 0 and at most 1, higher is better",
    best_for: "Measured quantities above 0, when one very weak score should sink an option.",
    handles_negative_scores: false,
    work: |options, criteria| 12 * options * criteria,
    score,
    ..Method::USUAL
};

struct WeightedProduct {
    ratios: Vec<Vec<Number>>,
    logarithms: Linear,
}

fn score(matrix: &Matrix, shares: &[Number], _: Work) -> Result<Box<dyn Scoring>> {
    normalize::require_positive(matrix, "The weighted product")?;
    Ok(Box::new(WeightedProduct {
        ratios: normalize::each(matrix, normalize::ratio)?,
        logarithms: Linear::new(normalize::each(matrix, normalize::log_ratio)?, shares, Tolerance::UNIT)?,
    }))
}

impl Scoring for WeightedProduct {
    fn merits(&self) -> &[Number] {
        &self.logarithms.merits
    }

    fn score(&self, merit: Number) -> Computed {
        Ok(merit.exp()?.settled())
    }

    fn cell(&self, option: usize, criterion: usize) -> Computed<ScoredCell> {
        Ok(ScoredCell {
            normalized: self.ratios[criterion][option].settled(),
            contribution: self.score(self.logarithms.weighted(option, criterion)?)?,
        })
    }

    fn advantage(&self, a: usize, b: usize, criterion: usize) -> Computed {
        self.logarithms.advantage(a, b, criterion)
    }

    fn along(&self, criterion: usize) -> Computed<Box<dyn WeightLine + '_>> {
        self.logarithms.along(criterion)
    }
}
