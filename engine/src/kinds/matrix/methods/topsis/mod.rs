//! TOPSIS: each option scores its distance from the worst case, over its distances from worst and best.
//!
//! Criteria are divided by their Euclidean length. The same distances are taken here on min-max values
//! times one factor a criterion, weight × range / length, so that close scores keep their digits.

mod column;
mod distances;
mod line;
mod screen;

use super::length::Length;
use super::{Method, ScoredCell, Scoring, WeightLine, normalize};
use crate::base::error::Result;
use crate::base::number::{Computed, Number, Scale};
use crate::base::work::Work;
use crate::kinds::matrix::Matrix;
use column::{Column, End, Scientific};
use distances::{Topsis, closeness};
use line::Line;
use screen::Sketch;

pub static METHOD: Method = Method {
    name: "topsis",
    aliases: &["ideal", "ideal_solution"],
    title: "TOPSIS",
    variant: "vector normalisation and Euclidean distances",
    description: "Measures how near each option is to the best score on every criterion, and how far from the worst.",
    normalization: Some(normalize::VECTOR),
    best_for: "Criteria in different units, when a balanced option should beat a lopsided one.",
    work: |options, criteria| 8 * options * criteria,
    work_again: |options, _| 10 * options,
    score,
    ..Method::USUAL
};

fn range_over_length((worst, best): (Number, Number), length: &Length) -> Computed<Scientific> {
    let digits = if length.is_zero() { Number::ZERO } else { Number::ONE.over(length.scaled()?)? };
    Scientific { digits, exponent: -length.scale.exponent }.times(best.minus(worst)?.abs())
}

fn score(matrix: &Matrix, shares: &[Number], _: Work) -> Result<Box<dyn Scoring>> {
    let total_weight = matrix.total_weight()?;
    let (mut columns, mut factors) = (Vec::new(), Vec::new());
    for (criterion, &share) in matrix.criteria.iter().zip(shares) {
        let (length, ends) = (Length::of(&criterion.values)?, criterion.worst_and_best());
        let spread = range_over_length(ends, &length)?;
        factors.push(spread.times(criterion.weight)?);
        columns.push(Column {
            values: criterion.values.clone(),
            min_max: normalize::between(ends, &criterion.values)?,
            length,
            share,
            factor: Number::ZERO,
            full_factor: spread.times(total_weight)?,
        });
    }
    let sizes = factors
        .iter()
        .filter(|factor| !factor.digits.is_zero())
        .map(|factor| factor.exponent + factor.digits.magnitude() + 1);
    let largest = sizes.max().unwrap_or(Scale::of([total_weight]).exponent);
    for (column, factor) in columns.iter_mut().zip(factors) {
        column.factor = factor.digits.shifted(factor.exponent - largest)?;
        column.full_factor.exponent -= largest;
    }

    let mut topsis = Topsis { sketch: Sketch::of(&columns), columns, distances: Vec::new(), merits: Vec::new() };
    let (mut gaps, mut shortfalls) = (vec![Number::ZERO; shares.len()], vec![Number::ZERO; shares.len()]);
    for option in 0..matrix.options.len() {
        for (at, column) in topsis.columns.iter().enumerate() {
            gaps[at] = column.gap(option, End::Worst)?;
            shortfalls[at] = column.factor.minus(gaps[at])?;
        }
        let (from_worst, from_best) = (Length::of(&gaps)?, Length::of(&shortfalls)?);
        topsis.merits.push(closeness(from_worst.value()?, from_best.value()?)?);
        topsis.distances.push([from_worst, from_best]);
    }
    Ok(Box::new(topsis))
}

impl Scoring for Topsis {
    fn merits(&self) -> &[Number] {
        &self.merits
    }

    fn cell(&self, option: usize, criterion: usize) -> Computed<ScoredCell> {
        let Column { values, length, share, .. } = &self.columns[criterion];
        let normalized =
            if length.is_zero() { Number::ZERO } else { length.scale.down(values[option])?.over(length.scaled()?)? };
        Ok(ScoredCell { normalized: normalized.settled(), contribution: share.times(normalized)?.settled() })
    }

    fn advantage(&self, a: usize, b: usize, criterion: usize) -> Computed {
        let column = &self.columns[criterion];
        column.gap(a, End::Worst)?.minus(column.gap(b, End::Worst)?)
    }

    fn along(&self, criterion: usize) -> Computed<Box<dyn WeightLine + '_>> {
        Ok(Box::new(Line::new(self, criterion)?))
    }
}
