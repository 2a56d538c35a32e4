//! COPRAS, due to Zavadskas and Kaklauskas: an option's share of the benefits, plus more the smaller
//! its share of the costs.
//!
//! Assumes that scores are amounts above 0 that could be added up across the options.

use super::searched::{self, Weighing, sums};
use super::{Method, normalize};
use crate::base::number::{Computed, Number, extremes};
use crate::kinds::matrix::Criterion;

pub static METHOD: Method = Method {
    name: "copras",
    title: "COPRAS",
    variant: "costs count inversely; the winner scores 1",
    description: "Adds each option's share of the benefits to a term that grows as its share of the costs falls.",
    normalization: Some("Each score is a share of its criterion's total."),
    best_for: "Amounts above 0, when benefits and costs should be totalled apart.",
    handles_negative_scores: false,
    work_again: |options, criteria| options * (2 * criteria + 6),
    score: |matrix, shares, work| {
        normalize::require_positive(matrix, "COPRAS")?;
        let signed = |criterion: &Criterion| {
            Ok(normalize::of_total(criterion)?.into_iter().map(|share| criterion.direction.signed(share)).collect())
        };
        searched::weigh(matrix, Box::new(Copras(normalize::each(matrix, signed)?)), shares, work)
    },
    ..Method::USUAL
};

/// Costs are negative.
struct Copras(Vec<Vec<Number>>);

impl Weighing for Copras {
    fn terms(&self) -> &[Vec<Number>] {
        &self.0
    }

    fn merits(&self, shares: &[Number]) -> Computed<Vec<Number>> {
        let mut worth = sums(&self.0, shares, |term| term.max(Number::ZERO))?;
        let costs = sums(&self.0, shares, |term| (-term).max(Number::ZERO))?;
        let (least, most) = extremes(costs.iter().copied());
        if most.is_positive() {
            let thrift = |cost: &Number| if *cost == least { Ok(Number::ONE) } else { least.over(*cost) };
            let thrifts = costs.iter().map(thrift).collect::<Computed<Vec<_>>>()?;
            let unit = Number::sum(costs)?.over(Number::sum(thrifts.iter().copied())?)?;
            for (worth, thrift) in worth.iter_mut().zip(thrifts) {
                *worth = worth.plus(thrift.times(unit)?)?;
            }
        }
        let best = extremes(worth.iter().copied()).1;
        worth.iter().map(|worth| worth.over(best)).collect()
    }
}
