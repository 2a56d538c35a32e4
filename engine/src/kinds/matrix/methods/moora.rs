//! MOORA, due to Brauers and Zavadskas: the weighted benefits less the weighted costs.
//!
//! Assumes that 0 means none, on every criterion.

use super::length::Length;
use super::{Method, normalize, summed};
use crate::base::number::{Computed, Number};
use crate::kinds::matrix::Criterion;

pub static METHOD: Method = Method {
    name: "moora",
    title: "MOORA",
    variant: "the ratio system",
    description: "Adds up the weighted benefits and takes away the weighted costs.",
    normalization: Some(normalize::VECTOR),
    score_range: "-1 to 1, higher is better",
    best_for: "A quick net of benefits and costs in different units.",
    is_additive: true,
    score: |matrix, shares, _| summed::sum(matrix, normalize::each(matrix, signed_vector)?, shares),
    ..Method::USUAL
};

fn signed_vector(criterion: &Criterion) -> Computed<Vec<Number>> {
    let length = Length::of(&criterion.values)?;
    let divisor = if length.is_zero() { Number::ONE } else { length.scaled()? };
    criterion
        .values
        .iter()
        .map(|value| Ok(criterion.direction.signed(length.scale.down(*value)?.over(divisor)?)))
        .collect()
}
