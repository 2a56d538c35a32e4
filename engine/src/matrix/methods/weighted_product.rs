//! Weighted product: each option scores the product of (fraction of the best) ^ weight.
//!
//! Assumes that scores are ratios, so that twice as much is twice as good. Its logarithm is a
//! weighted sum, and that is what is ranked.

use std::collections::BTreeMap;

use super::linear::Linear;
use super::{Cell, Method, Scoring, WeightLine, normalize};
use crate::error::Result;
use crate::matrix::Matrix;
use crate::number::{Computed, Number, Tolerance};

pub static METHOD: Method = Method {
    name: "weighted_product",
    aliases: &["wpm", "geometric", "multiplicative"],
    title: "Weighted product",
    description: "Multiplies each option's scores, each raised to its criterion's share of the weight.",
    normalization: Some("Each score is a fraction of the best score on its criterion."),
    score_range: "above 0 and at most 1, higher is better",
    best_for: "Measured quantities above 0, when one very weak score should sink an option.",
    handles_negative_scores: false,
    is_additive: false,
    sweep_cost: 1,
    score,
};

struct WeightedProduct {
    ratios: Vec<Vec<Number>>,
    logarithms: Linear,
}

fn score(matrix: &Matrix, shares: &[Number]) -> Result<Box<dyn Scoring>> {
    normalize::require_positive(matrix, "The weighted product")?;
    // A logarithm costs as much as 150 multiplications, and ratings repeat.
    let mut known = BTreeMap::new();
    let mut ln = |value: Number| *known.entry(value).or_insert_with(|| value.ln());
    let mut terms = Vec::new();
    for criterion in &matrix.criteria {
        // A difference of logarithms keeps its digits where a tiny ratio would not.
        let best = ln(criterion.worst_and_best().1)?;
        terms.push(criterion.values.iter().map(|value| Ok(-ln(*value)?.minus(best)?.abs())).collect::<Computed<_>>()?);
    }
    Ok(Box::new(WeightedProduct {
        ratios: matrix.criteria.iter().map(normalize::ratio).collect::<Computed<_>>()?,
        logarithms: Linear::new(terms, shares, Tolerance::UNIT)?,
    }))
}

impl Scoring for WeightedProduct {
    fn merits(&self) -> &[Number] {
        &self.logarithms.merits
    }

    fn score(&self, merit: Number) -> Computed {
        Ok(merit.exp()?.settled())
    }

    fn cell(&self, option: usize, criterion: usize) -> Computed<Cell> {
        Ok(Cell {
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
