//! The scoring of methods that are a weighted sum underneath, so that their crossings have a closed form.

use super::linear::Linear;
use super::{Runs, ScoredCell, Scoring, WeightLine};
use crate::base::error::Result;
use crate::base::number::{Computed, Number, Tolerance};
use crate::kinds::matrix::Matrix;

/// What every sum is multiplied by, given the sum of an imaginary option.
type Factor = fn(Number) -> Computed;

struct Summed {
    /// With a `factor`, its last option is the imaginary one.
    linear: Linear,
    factor: Option<Factor>,
    merits: Vec<Number>,
    runs: Runs,
}

/// `terms` are by criterion and then by option, higher for better. Where the score runs down it is minus their sum.
pub fn sum(matrix: &Matrix, terms: Vec<Vec<Number>>, shares: &[Number]) -> Result<Box<dyn Scoring>> {
    let tolerance = Tolerance::for_size(terms.iter().flatten().copied());
    let linear = Linear::new(terms, shares, tolerance)?;
    Ok(Box::new(Summed { merits: linear.merits.clone(), linear, factor: None, runs: matrix.method.runs }))
}

/// Each criterion's terms end with that of an imaginary option, against which the others are measured.
pub fn sum_against(terms: Vec<Vec<Number>>, shares: &[Number], factor: Factor) -> Result<Box<dyn Scoring>> {
    let linear = Linear::new(terms, shares, Tolerance::UNIT)?;
    let merits = measured(linear.merits.clone(), Some(factor))?;
    Ok(Box::new(Summed { merits, linear, factor: Some(factor), runs: Runs::Up }))
}

fn measured(mut sums: Vec<Number>, factor: Option<Factor>) -> Computed<Vec<Number>> {
    let Some(factor) = factor else { return Ok(sums) };
    let factor = factor(sums.pop().unwrap_or_default())?;
    sums.iter().map(|sum| sum.times(factor)).collect()
}

impl Scoring for Summed {
    fn merits(&self) -> &[Number] {
        &self.merits
    }

    fn tolerance(&self) -> Tolerance {
        self.linear.tolerance
    }

    fn score(&self, merit: Number) -> Computed {
        Ok(self.tolerance().settle(if self.runs == Runs::Down { -merit } else { merit }))
    }

    fn cell(&self, option: usize, criterion: usize) -> Computed<ScoredCell> {
        Ok(ScoredCell {
            normalized: self.score(self.linear.terms[criterion][option])?,
            contribution: self.score(self.linear.weighted(option, criterion)?)?,
        })
    }

    fn advantage(&self, a: usize, b: usize, criterion: usize) -> Computed {
        self.linear.advantage(a, b, criterion)
    }

    fn along(&self, criterion: usize) -> Computed<Box<dyn WeightLine + '_>> {
        Ok(Box::new(Line { sums: self.linear.along(criterion)?, factor: self.factor, imaginary: self.merits.len() }))
    }

    fn linear(&self) -> Option<&Linear> {
        self.factor.is_none().then_some(&self.linear)
    }
}

struct Line<'a> {
    sums: Box<dyn WeightLine + 'a>,
    factor: Option<Factor>,
    imaginary: usize,
}

impl WeightLine for Line<'_> {
    fn merits_at(&self, weight: Number, options: &[usize]) -> Computed<Vec<Number>> {
        let options: Vec<usize> = options.iter().copied().chain(self.factor.map(|_| self.imaginary)).collect();
        measured(self.sums.merits_at(weight, &options)?, self.factor)
    }

    fn screen(&self, winner: usize, from: Number, to: Option<Number>) -> Box<dyn FnMut(usize) -> bool + '_> {
        self.sums.screen(winner, from, to)
    }

    fn level_at(&self, a: usize, b: usize) -> Computed<[Option<Number>; 2]> {
        self.sums.level_at(a, b)
    }
}
