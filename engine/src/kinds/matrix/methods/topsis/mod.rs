//! TOPSIS: each option scores its distance from the worst case, over its distances from worst and best.
//!
//! Criteria are divided by their Euclidean length. The same distances are taken here on min-max values
//! times one factor a criterion, weight × range / length, so that close scores keep their digits.

mod line;
mod screen;

use super::length::Length;
use super::{Method, ScoredCell, Scoring, WeightLine, normalize};
use crate::base::error::Result;
use crate::base::number::{Computed, Number, Scale};
use crate::base::work::Work;
use crate::kinds::matrix::Matrix;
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

struct Topsis {
    columns: Vec<Column>,
    /// Each option's distance from the worst case and from the best.
    distances: Vec<[Length; 2]>,
    merits: Vec<Number>,
    sketch: Sketch,
}

struct Column {
    values: Vec<Number>,
    min_max: Vec<Number>,
    length: Length,
    share: Number,
    factor: Number,
    /// The factor if this criterion's weight were the matrix's whole present weight.
    full_factor: Scientific,
}

/// A product whose size is kept apart from its digits until all factors can be scaled together.
#[derive(Clone, Copy)]
struct Scientific {
    digits: Number,
    exponent: i32,
}

impl Scientific {
    fn times(self, value: Number) -> Computed<Self> {
        let scale = Scale::of([value]);
        Ok(Self { digits: self.digits.times(scale.down(value)?)?, exponent: self.exponent + scale.exponent })
    }

    fn value(self) -> Computed {
        self.digits.shifted(self.exponent)
    }
}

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

fn closeness(from_worst: Number, from_best: Number) -> Computed {
    if from_worst.is_zero() { Ok(Number::ZERO) } else { from_worst.over(from_worst.plus(from_best)?) }
}

#[derive(Clone, Copy)]
enum End {
    Worst,
    Best,
}

impl End {
    fn gap(self, min_max: Number) -> Computed {
        match self {
            Self::Worst => Ok(min_max),
            Self::Best => Number::ONE.minus(min_max),
        }
    }
}

impl Column {
    fn gap(&self, option: usize, end: End) -> Computed {
        let gap = self.factor.times(self.min_max[option])?;
        match end {
            End::Worst => Ok(gap),
            End::Best => self.factor.minus(gap),
        }
    }
}

impl Topsis {
    fn gaps(&self, option: usize, end: End) -> Computed<Vec<Number>> {
        self.columns.iter().map(|column| column.gap(option, end)).collect()
    }

    fn distance_without(&self, criterion: usize, option: usize, end: End) -> Computed {
        let whole = &self.distances[option][end as usize];
        if whole.longest_part != criterion {
            return whole.without(self.columns[criterion].gap(option, end)?)?.value();
        }
        // Subtracting the longest part would leave little but noise.
        let mut gaps = self.gaps(option, end)?;
        gaps[criterion] = Number::ZERO;
        Length::of(&gaps)?.value()
    }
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
