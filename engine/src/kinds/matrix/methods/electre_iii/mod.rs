//! ELECTRE III, due to Roy: how credible it is that one option is as good as another, distilled into an order.
//!
//! Assumes that scores are imprecise, by thresholds that are constant for each criterion.

mod distil;

use super::searched::{self, Weighing, whole};
use super::{Distillation, Findings, Method, Runs, Scoring, normalize};
use crate::base::error::Result;
use crate::base::number::{Computed, Number, Tolerance, extremes};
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
    columns: Vec<Column>,
}

struct Column {
    gains: Vec<Number>,
    /// The options, from the least gain to the greatest.
    rising: Vec<usize>,
    thresholds: Thresholds,
}

impl Column {
    fn of(criterion: &Criterion) -> Result<Self> {
        let gains = criterion.gains()?;
        let mut rising: Vec<usize> = (0..gains.len()).collect();
        rising.sort_unstable_by_key(|&option| gains[option]);
        let (least, most) = extremes(gains.iter().copied());
        most.minus(least)?;
        Ok(Self { gains, rising, thresholds: criterion.tuning.thresholds.clone()? })
    }
}

fn score(matrix: &Matrix, shares: &[Number], work: Work) -> Result<Box<dyn Scoring>> {
    let columns = matrix.criteria.iter().map(Column::of).collect::<Result<_>>()?;
    let electre = ElectreThree { terms: normalize::each(matrix, normalize::min_max)?, columns };
    searched::weigh(matrix, Box::new(electre), shares, work)
}

impl ElectreThree {
    /// How credible it is that `a` is as good as each option, and 0 for itself.
    fn credibilities(&self, a: usize, shares: &[Number]) -> Computed<Vec<Number>> {
        let (mut support, mut objections) = (vec![0; self.terms[0].len()], Vec::new());
        for (Column { gains, rising, thresholds: Thresholds { q, p, veto } }, share) in self.columns.iter().zip(shares)
        {
            // The gap between the ends is known to fit.
            let shortfall = |b: usize| gains[b].minus(gains[a]).unwrap_or_default();
            let (within_q, rest) = rising.split_at(rising.partition_point(|&b| shortfall(b) <= *q));
            let (under_p, beyond) = rest.split_at(rest.partition_point(|&b| shortfall(b) < *p));
            let in_full = whole(*share);
            within_q.iter().for_each(|&b| support[b] += in_full);
            for alike in under_p.chunk_by(|&b, &c| gains[b] == gains[c]) {
                let part = whole(p.minus(shortfall(alike[0]))?.over(p.minus(*q)?)?.times(*share)?);
                alike.iter().for_each(|&b| support[b] += part);
            }
            let Some(veto) = veto else { continue };
            for alike in beyond.chunk_by(|&b, &c| shortfall(b).min(*veto) == shortfall(c).min(*veto)) {
                objections.push((alike, shortfall(alike[0]).min(*veto).minus(*p)?.over(veto.minus(*p)?)?));
            }
        }
        support[a] = 0;
        let support = support.into_iter().map(|count| Number::from_units(count, 28)).collect::<Computed<Vec<_>>>()?;
        let mut credible = support.clone();
        for (alike, objection) in objections {
            for &b in alike {
                if !credible[b].is_zero() && Tolerance::UNIT.exceeds(objection, support[b]) {
                    let doubt = Number::ONE.minus(support[b])?;
                    credible[b] = credible[b].times(Number::ONE.minus(objection)?.over(doubt)?)?;
                }
            }
        }
        Ok(credible)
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
            self.credibilities(a, shares)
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
