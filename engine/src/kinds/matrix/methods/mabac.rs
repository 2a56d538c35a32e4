//! MABAC, due to Pamučar and Ćirović: how far each option is from a border, the geometric mean of each criterion.
//!
//! Assumes what the weighted sum does, and always gives its order.

use super::normalize::{self, MIN_MAX};
use super::{Method, summed};
use crate::base::number::{Computed, Number};
use crate::kinds::matrix::Criterion;

pub static METHOD: Method = Method {
    name: "mabac",
    title: "MABAC",
    variant: "weighted",
    description: "Adds up how far each option is above or below a typical score on each criterion.",
    normalization: Some(MIN_MAX),
    score_range: "-1 to 1, higher is better",
    best_for: "Showing where each option is above or below par. The order is that of the weighted sum.",
    is_additive: true,
    score: |matrix, shares, _| summed::sum(matrix, normalize::each(matrix, from_border)?, shares),
    ..Method::USUAL
};

/// So many values from 1 to 2 can be multiplied without overflow, which saves a logarithm for each.
const AT_ONCE: usize = 64;

fn from_border(criterion: &Criterion) -> Computed<Vec<Number>> {
    let lifted =
        normalize::min_max(criterion)?.iter().map(|value| value.plus(Number::ONE)).collect::<Computed<Vec<_>>>()?;
    let mut logarithm = Number::ZERO;
    for some in lifted.chunks(AT_ONCE) {
        logarithm =
            logarithm.plus(some.iter().try_fold(Number::ONE, |product, factor| product.times(*factor))?.ln()?)?;
    }
    let border = logarithm.over(lifted.len().into())?.exp()?;
    lifted.iter().map(|value| value.minus(border)).collect()
}
