//! VIKOR, due to Opricovic: a compromise between the total regret and the worst single regret.
//!
//! Assumes that regret grows in proportion across each criterion's range.

use super::normalize::{self, MIN_MAX};
use super::searched::{self, Weighing};
use super::{Findings, Method, Parameter, Runs};
use crate::base::number::{Computed, Number, Tolerance, extremes};
use crate::base::work::Work;

pub static METHOD: Method = Method {
    name: "vikor",
    title: "VIKOR",
    variant: "ranked by Q, with the compromise set reported separately",
    description: "Blends each option's total regret with its worst single regret.",
    normalization: Some(MIN_MAX),
    score_range: "0 to 1, lower is better",
    runs: Runs::Down,
    best_for: "A compromise that leaves nobody very unhappy on any one criterion.",
    parameters: &[MAJORITY],
    work_again: |options, criteria| options * (criteria + 12),
    score: |matrix, shares, work| {
        let vikor =
            Vikor { terms: normalize::each(matrix, normalize::min_max)?, majority: matrix.parameter(&MAJORITY) };
        searched::weigh(matrix, Box::new(vikor), shares, work)
    },
    ..Method::USUAL
};

const MAJORITY: Parameter = Parameter { key: "v", label: "Weight on the total regret", default: Number::new(5, 1) };

struct Vikor {
    terms: Vec<Vec<Number>>,
    majority: Number,
}

/// From 0 for the least to 1 for the greatest. Ties are made exact first, since dividing would magnify their noise.
fn stretched(values: &[Number]) -> Computed<Vec<Number>> {
    let values = Tolerance::UNIT.levelled(values);
    let (least, most) = extremes(values.iter().copied());
    let range = if least == most { Number::ONE } else { most.minus(least)? };
    values.iter().map(|value| value.minus(least)?.over(range)).collect()
}

impl Vikor {
    /// Each option's total regret and its worst, both stretched.
    fn regrets(&self, shares: &[Number]) -> Computed<[Vec<Number>; 2]> {
        let [mut total, mut worst] = [(); 2].map(|()| vec![Number::ZERO; self.terms[0].len()]);
        for (terms, share) in self.terms.iter().zip(shares) {
            for (option, term) in terms.iter().enumerate() {
                let regret = share.times(Number::ONE.minus(*term)?)?;
                (total[option], worst[option]) = (total[option].plus(regret)?, worst[option].max(regret));
            }
        }
        Ok([stretched(&total)?, stretched(&worst)?])
    }
}

impl Weighing for Vikor {
    fn terms(&self) -> &[Vec<Number>] {
        &self.terms
    }

    fn merits(&self, shares: &[Number]) -> Computed<Vec<Number>> {
        searched::sums(&self.regrets(shares)?, &[self.majority, Number::ONE.minus(self.majority)?], |regret| -regret)
    }

    fn findings(&self, shares: &[Number], _: Work) -> Computed<(Vec<Number>, Option<Findings>)> {
        let merits = self.merits(shares)?;
        let order: Vec<usize> = Tolerance::UNIT.rank(&merits).iter().map(|place| place.index).collect();
        let clear_lead = Number::ONE.over((order.len() - 1).max(1).into())?;
        let edge = merits[order[0]].minus(clear_lead)?;
        let near = order.iter().take_while(|&&option| Tolerance::UNIT.exceeds(merits[option], edge)).count();
        let is_stable = self.regrets(shares)?.iter().any(|regrets| regrets[order[0]].is_zero());
        let size = near.max(if is_stable { 1 } else { 2 });
        Ok((merits, Some(Findings::Compromise(order.into_iter().take(size).collect()))))
    }
}
