//! The scoring of methods that must be worked out afresh at each weight, so that their crossings are searched for.

use super::{Findings, Runs, ScoredCell, Scoring, WeightLine};
use crate::base::error::Result;
use crate::base::number::{Computed, Number, Tolerance};
use crate::base::work::Work;
use crate::kinds::matrix::Matrix;

/// Stands in for a weight of 0 where a method has no result without that criterion.
const NEARLY_NONE: Number = Number::new(1, 12);

pub trait Weighing: Send + Sync + 'static {
    /// The normalised scores by criterion and then by option, higher for better.
    fn terms(&self) -> &[Vec<Number>];

    /// Each option's merit, higher for better. Where the score runs down it is minus the merit.
    fn merits(&self, shares: &[Number]) -> Computed<Vec<Number>>;

    fn findings(&self, shares: &[Number], _: Work) -> Computed<(Vec<Number>, Option<Findings>)> {
        Ok((self.merits(shares)?, None))
    }

    /// How far `a` is ahead of `b` on one criterion, before its weight.
    fn lead(&self, a: usize, b: usize, criterion: usize) -> Computed {
        self.terms()[criterion][a].minus(self.terms()[criterion][b])
    }
}

struct Searched {
    weighing: Box<dyn Weighing>,
    shares: Vec<Number>,
    merits: Vec<Number>,
    tolerance: Tolerance,
    findings: Option<Findings>,
    runs: Runs,
}

pub fn weigh(matrix: &Matrix, weighing: Box<dyn Weighing>, shares: &[Number], work: Work) -> Result<Box<dyn Scoring>> {
    let (merits, findings) = weighing.findings(shares, work)?;
    let tolerance = Tolerance::for_size(merits.iter().copied());
    Ok(Box::new(Searched { weighing, shares: shares.to_vec(), merits, tolerance, findings, runs: matrix.method.runs }))
}

/// For each option, the weighted sum of what `part` makes of its terms.
pub fn sums(terms: &[Vec<Number>], shares: &[Number], part: fn(Number) -> Number) -> Computed<Vec<Number>> {
    let sum = |option| Number::dot(terms.iter().zip(shares).map(|(terms, share)| (part(terms[option]), *share)));
    (0..terms[0].len()).map(sum).collect()
}

/// The shares as integers, for methods that add them up for every pair of options.
pub fn whole_shares(shares: &[Number]) -> Vec<i128> {
    shares.iter().map(|share| whole(*share)).collect()
}

/// A value from 0 to 1 as a count of its last decimal place.
pub fn whole(value: Number) -> i128 {
    value.in_units(28)
}

/// The tie rule for such counts.
pub const NOISE: i128 = 10_000;

impl Scoring for Searched {
    fn merits(&self) -> &[Number] {
        &self.merits
    }

    fn tolerance(&self) -> Tolerance {
        self.tolerance
    }

    fn score(&self, merit: Number) -> Computed {
        Ok(self.tolerance.settle(if self.runs == Runs::Down { -merit } else { merit }))
    }

    fn cell(&self, option: usize, criterion: usize) -> Computed<ScoredCell> {
        let term = self.weighing.terms()[criterion][option];
        Ok(ScoredCell { normalized: term.settled(), contribution: term.times(self.shares[criterion])?.settled() })
    }

    fn advantage(&self, a: usize, b: usize, criterion: usize) -> Computed {
        self.weighing.lead(a, b, criterion)?.times(self.shares[criterion])
    }

    fn along(&self, criterion: usize) -> Computed<Box<dyn WeightLine + '_>> {
        Ok(Box::new(Line { searched: self, criterion }))
    }

    fn has_closed_form(&self) -> bool {
        false
    }

    fn findings(&self) -> Option<&Findings> {
        self.findings.as_ref()
    }
}

struct Line<'a> {
    searched: &'a Searched,
    criterion: usize,
}

impl WeightLine for Line<'_> {
    fn merits_at(&self, weight: Number, options: &[usize]) -> Computed<Vec<Number>> {
        let mut weights = self.searched.shares.clone();
        weights[self.criterion] = weight;
        let total = Number::sum(weights.iter().copied())?;
        let shares = weights.iter().map(|weight| weight.over(total)).collect::<Computed<Vec<_>>>();
        match shares.and_then(|shares| self.searched.weighing.merits(&shares)) {
            Err(_) if weight.is_zero() => self.merits_at(NEARLY_NONE, options),
            merits => merits.map(|merits| options.iter().map(|&option| merits[option]).collect()),
        }
    }
}
