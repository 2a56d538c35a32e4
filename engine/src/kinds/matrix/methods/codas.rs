//! CODAS, due to Keshavarz Ghorabaee and others: how much further each option is from the worst case
//! than the others are.
//!
//! Assumes that scores are ratios. The taxicab distance counts only between options whose straight
//! distances differ by tau.

use super::length::Length;
use super::normalize::{self, RATIO};
use super::searched::{self, Weighing};
use super::{Method, Parameter};
use crate::base::number::{Computed, Number, Tolerance, extremes};

pub static METHOD: Method = Method {
    name: "codas",
    title: "CODAS",
    variant: "tau is a threshold on the gap between straight distances",
    description: "Measures how much further each option is from the worst case than the others are.",
    normalization: Some(RATIO),
    score_range: "around 0, higher is better",
    best_for: "Measured quantities above 0, when getting away from the worst case matters most.",
    handles_negative_scores: false,
    parameters: &[THRESHOLD],
    work: |options, criteria| options * (6 * criteria + 30),
    work_again: |options, criteria| options * (3 * criteria + 30),
    score: |matrix, shares, work| {
        let terms = normalize::ratios(matrix)?;
        let worst = terms.iter().map(|terms| extremes(terms.iter().copied()).0).collect();
        searched::weigh(matrix, Box::new(Codas { terms, worst, threshold: matrix.parameter(&THRESHOLD) }), shares, work)
    },
    ..Method::USUAL
};

const THRESHOLD: Parameter =
    Parameter { key: "tau", label: "Smallest gap in distance that counts", default: Number::new(2, 2) };

struct Codas {
    terms: Vec<Vec<Number>>,
    worst: Vec<Number>,
    threshold: Number,
}

impl Codas {
    /// An option's straight and taxicab distances from the worst case.
    fn distances(&self, option: usize, shares: &[Number]) -> Computed<[Number; 2]> {
        let gap =
            |criterion: usize| self.terms[criterion][option].minus(self.worst[criterion])?.times(shares[criterion]);
        let gaps = (0..shares.len()).map(gap).collect::<Computed<Vec<_>>>()?;
        Ok([Length::of(&gaps)?.value()?, Number::sum(gaps)?])
    }
}

impl Weighing for Codas {
    fn terms(&self) -> &[Vec<Number>] {
        &self.terms
    }

    fn merits(&self, shares: &[Number]) -> Computed<Vec<Number>> {
        let count = self.terms[0].len();
        let distances = (0..count).map(|option| self.distances(option, shares)).collect::<Computed<Vec<_>>>()?;
        // Sorted, the options that are too near to count are one stretch, whose total comes from running sums.
        let mut sorted = distances.clone();
        sorted.sort_unstable();
        let mut taxicab_before = vec![Number::ZERO];
        for (place, [_, taxicab]) in sorted.iter().enumerate() {
            taxicab_before.push(taxicab_before[place].plus(*taxicab)?);
        }
        let all_straight = Number::sum(sorted.iter().map(|distances| distances[0]))?;
        let merit = |&[straight, taxicab]: &[Number; 2]| {
            let (low, high) = (straight.minus(self.threshold)?, straight.plus(self.threshold)?);
            let from = sorted.partition_point(|other| !Tolerance::UNIT.exceeds(other[0], low));
            let to = sorted.partition_point(|other| Tolerance::UNIT.exceeds(high, other[0])).max(from);
            let far = taxicab_before[count].minus(taxicab_before[to].minus(taxicab_before[from])?)?;
            Number::dot([(straight, count.into()), (taxicab, (count - (to - from)).into())])?
                .minus(all_straight.plus(far)?)
        };
        distances.iter().map(merit).collect()
    }
}
