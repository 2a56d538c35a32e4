//! WASPAS, due to Zavadskas and others: a blend of the weighted sum and the weighted product.
//!
//! Assumes that scores are ratios, so that twice as much is twice as good.

use super::normalize::{self, RATIO};
use super::searched::{self, Weighing, sums};
use super::{Method, Parameter};
use crate::base::number::{Computed, Number};

pub static METHOD: Method = Method {
    name: "waspas",
    title: "WASPAS",
    variant: "on fractions of the best",
    description: "Blends the weighted sum with the weighted product.",
    normalization: Some(RATIO),
    best_for: "Measured quantities above 0, when you cannot choose between the sum and the product.",
    handles_negative_scores: false,
    parameters: &[BLEND],
    work: |options, criteria| 12 * options * criteria,
    work_again: |options, criteria| options * (2 * criteria + 10),
    score: |matrix, shares, work| {
        let (terms, logarithms) = (normalize::ratios(matrix)?, normalize::each(matrix, normalize::log_ratio)?);
        searched::weigh(matrix, Box::new(Waspas { terms, logarithms, blend: matrix.parameter(&BLEND) }), shares, work)
    },
    ..Method::USUAL
};

const BLEND: Parameter = Parameter { key: "lambda", label: "Weight on the sum", default: Number::new(5, 1) };

struct Waspas {
    terms: Vec<Vec<Number>>,
    logarithms: Vec<Vec<Number>>,
    blend: Number,
}

impl Weighing for Waspas {
    fn terms(&self) -> &[Vec<Number>] {
        &self.terms
    }

    fn merits(&self, shares: &[Number]) -> Computed<Vec<Number>> {
        let rest = Number::ONE.minus(self.blend)?;
        let blended = |(sum, logarithm): (Number, Number)| Number::dot([(self.blend, sum), (rest, logarithm.exp()?)]);
        let (added, multiplied) =
            (sums(&self.terms, shares, |term| term)?, sums(&self.logarithms, shares, |logarithm| logarithm)?);
        added.into_iter().zip(multiplied).map(blended).collect()
    }
}
