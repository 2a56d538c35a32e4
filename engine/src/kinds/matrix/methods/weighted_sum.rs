//! Weighted sum: each option scores the sum of weight × normalised value.
//!
//! Assumes that strength on one criterion can make up for weakness on another.

use super::linear::Linear;
use super::{Method, ScoredCell, Scoring, WeightLine, normalize};
use crate::base::error::Result;
use crate::base::number::{Computed, Number, Scale, Tolerance};
use crate::base::work::Work;
use crate::kinds::matrix::{Criterion, Matrix, Normalization};

pub static METHOD: Method = Method {
    name: "weighted_sum",
    aliases: &["saw", "weighted_average", "additive"],
    title: "Weighted sum",
    variant: "min-max scaling, unless method_options.normalization says otherwise",
    description: "Adds up each option's scores, each times its criterion's share of the weight.",
    score_range: "0 to 1, higher is better; with normalization none, the range of the scores as typed",
    best_for: "Most decisions: it is the easiest to explain, and a strength can make up for a weakness.",
    is_additive: true,
    score,
    ..Method::USUAL
};

struct WeightedSum {
    linear: Linear,
    scale: Scale,
}

fn score(matrix: &Matrix, shares: &[Number], _: Work) -> Result<Box<dyn Scoring>> {
    let mut scale = Scale::UNIT;
    let criteria = matrix.criteria.iter();
    let terms: Computed<_> = match matrix.normalization {
        Normalization::MinMax => criteria.map(normalize::min_max).collect(),
        Normalization::Ratio => {
            normalize::require_positive(matrix, "Ratio scaling")?;
            criteria.map(normalize::ratio).collect()
        }
        Normalization::None => {
            criteria
                .clone()
                .filter(|criterion| criterion.weight.is_positive())
                .try_for_each(Criterion::check_adds_up)?;
            scale = Scale::of(criteria.clone().flat_map(|criterion| criterion.values.iter().copied()));
            criteria.map(|criterion| criterion.values.iter().map(|value| scale.down(*value)).collect()).collect()
        }
    };
    Ok(Box::new(WeightedSum { linear: Linear::new(terms?, shares, scale.tolerance())?, scale }))
}

impl Scoring for WeightedSum {
    fn merits(&self) -> &[Number] {
        &self.linear.merits
    }

    fn tolerance(&self) -> Tolerance {
        self.linear.tolerance
    }

    fn score(&self, merit: Number) -> Computed {
        self.scale.result(merit)
    }

    fn cell(&self, option: usize, criterion: usize) -> Computed<ScoredCell> {
        Ok(ScoredCell {
            normalized: self.scale.result(self.linear.terms[criterion][option])?,
            contribution: self.scale.result(self.linear.weighted(option, criterion)?)?,
        })
    }

    fn advantage(&self, a: usize, b: usize, criterion: usize) -> Computed {
        self.linear.advantage(a, b, criterion)
    }

    fn along(&self, criterion: usize) -> Computed<Box<dyn WeightLine + '_>> {
        self.linear.along(criterion)
    }

    fn linear(&self) -> Option<&Linear> {
        Some(&self.linear)
    }
}
