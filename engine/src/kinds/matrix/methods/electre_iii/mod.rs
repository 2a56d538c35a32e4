//! ELECTRE III, due to Roy: how credible it is that one option is as good as another, distilled into an order.
//!
//! Assumes that scores are imprecise, by thresholds that are constant for each criterion.

mod distil;

use super::searched::{self, Weighing};
use super::{Distillation, Findings, Method, Runs, Scoring, normalize};
use crate::base::error::Result;
use crate::base::number::{Computed, Number, Tolerance};
use crate::base::work::Work;
use crate::kinds::matrix::tuning::Thresholds;
use crate::kinds::matrix::{Criterion, Matrix};

pub static METHOD: Method = Method {
    name: "electre_iii",
    title: "ELECTRE III",
    variant: "constant thresholds; two distillations with s(L) = 0.3 - 0.15 L; ranked in layers",
    description: "Orders the options by how credible it is that each is at least as good as each other.",
    normalization: Some(
        "Gaps up to q count for nothing, gaps from p in full, and a gap of veto blocks the comparison.",
    ),
    score_range: "no scores: options are ranked in layers, and some may be incomparable",
    runs: Runs::Unscored,
    best_for: "Imprecise measurements, when a large enough shortfall should be a veto.",
    compares_pairs: true,
    criterion_keys: &["q", "p", "veto"],
    work: cost,
    work_again: cost,
    score,
    ..Method::USUAL
};

fn cost(options: u64, criteria: u64) -> u64 {
    options * options * (criteria / 2 + 8 + options / 100) + criteria
}

struct ElectreThree {
    terms: Vec<Vec<Number>>,
    columns: Vec<(Vec<Number>, Thresholds)>,
}

fn score(matrix: &Matrix, shares: &[Number], work: Work) -> Result<Box<dyn Scoring>> {
    let column = |criterion: &Criterion| Ok((criterion.gains()?, criterion.tuning.thresholds.clone()?));
    let columns = matrix.criteria.iter().map(column).collect::<Result<_>>()?;
    let electre = ElectreThree { terms: normalize::each(matrix, normalize::min_max)?, columns };
    searched::weigh(matrix, Box::new(electre), shares, work)
}

impl ElectreThree {
    fn credibility(&self, a: usize, b: usize, shares: &[Number]) -> Computed {
        let (mut support, mut objections) = (Number::ZERO, Vec::new());
        for ((gains, Thresholds { q, p, veto }), share) in self.columns.iter().zip(shares) {
            let shortfall = gains[b].minus(gains[a])?;
            if shortfall <= *q {
                support = support.plus(*share)?;
            } else if shortfall < *p {
                support = support.plus(p.minus(shortfall)?.over(p.minus(*q)?)?.times(*share)?)?;
            } else if let Some(veto) = veto {
                objections.push(shortfall.min(*veto).minus(*p)?.over(veto.minus(*p)?)?);
            }
        }
        let doubt = Number::ONE.minus(support)?;
        let mut strong = objections.into_iter().filter(|objection| Tolerance::UNIT.exceeds(*objection, support));
        strong.try_fold(support, |credible, objection| credible.times(Number::ONE.minus(objection)?.over(doubt)?))
    }
}

impl Weighing for ElectreThree {
    fn terms(&self) -> &[Vec<Number>] {
        &self.terms
    }

    fn merits(&self, shares: &[Number]) -> Computed<Vec<Number>> {
        Ok(self.findings(shares, Work::FULL)?.0)
    }

    fn findings(&self, shares: &[Number], work: Work) -> Computed<(Vec<Number>, Option<Findings>)> {
        let count = self.terms[0].len();
        let row = |a| {
            work.stage(0, 60).reach(a, count)?;
            (0..count).map(|b| if a == b { Ok(Number::ZERO) } else { self.credibility(a, b, shares) }).collect()
        };
        let credibility: Vec<Vec<Number>> = (0..count).map(row).collect::<Computed<_>>()?;
        let found = Distillation { classes: distil::classes(&credibility, work.stage(60, 100))?, credibility };

        // An option's layer is one below the lowest of those above it, which all come earlier in this order.
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by_key(|&option| found.classes[option]);
        let mut layers = vec![0; count];
        for &option in &order {
            let above = order.iter().filter(|&&other| found.is_above(other, option));
            layers[option] = above.map(|&other| layers[other] + 1).max().unwrap_or(0);
        }
        Ok((layers.into_iter().map(|layer: usize| -Number::from(layer)).collect(), Some(Findings::Distilled(found))))
    }
}
