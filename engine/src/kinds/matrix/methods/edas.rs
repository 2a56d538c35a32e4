//! EDAS, due to Keshavarz Ghorabaee and others: how far each option is above the average, and how far below.
//!
//! Assumes that a gap matters in proportion to its criterion's average, which must be above 0.

use super::searched::{self, Weighing, sums};
use super::{Method, Scoring, normalize};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::number::{Computed, Number, Tolerance};
use crate::base::words::quoted;
use crate::base::work::Work;
use crate::kinds::matrix::Matrix;

pub static METHOD: Method = Method {
    name: "edas",
    title: "EDAS",
    variant: "the mean of the two distances, each as a fraction of its largest",
    description: "Rewards each option for what it has above the average, and marks it down for what it has below.",
    normalization: Some("Each score becomes its gap from its criterion's average, as a fraction of that average."),
    best_for: "Judging options against what is typical, not against an ideal.",
    work_again: |options, criteria| options * (2 * criteria + 4),
    score,
    ..Method::USUAL
};

struct Edas(Vec<Vec<Number>>);

fn score(matrix: &Matrix, shares: &[Number], work: Work) -> Result<Box<dyn Scoring>> {
    let mut terms = Vec::new();
    for criterion in matrix.criteria.iter() {
        let values = normalize::near_one(criterion)?;
        let total = Number::sum(values.iter().copied())?;
        if !total.is_positive() {
            let message =
                format!("EDAS needs each average to be above 0, and that of {} is not.", quoted(&criterion.name));
            let hint = "Use the weighted sum, TOPSIS or MABAC, or score it on a scale that starts above 0.";
            return Err(Error::new(ErrorKind::InvalidScores, message, hint).at(&criterion.path));
        }
        let gap = |value: &Number| {
            Ok(criterion.direction.signed(value.times(values.len().into())?.minus(total)?.over(total)?))
        };
        terms.push(values.iter().map(gap).collect::<Computed<_>>()?);
    }
    searched::weigh(matrix, Box::new(Edas(terms)), shares, work)
}

/// Each as a fraction of the largest, or 0 if all are.
fn of_largest(values: &[Number]) -> Computed<Vec<Number>> {
    let values = Tolerance::UNIT.levelled(values);
    let largest = values.iter().copied().max().filter(|largest| largest.is_positive()).unwrap_or(Number::ONE);
    values.iter().map(|value| value.over(largest)).collect()
}

impl Weighing for Edas {
    fn terms(&self) -> &[Vec<Number>] {
        &self.0
    }

    fn merits(&self, shares: &[Number]) -> Computed<Vec<Number>> {
        let above = of_largest(&sums(&self.0, shares, |gap| gap.max(Number::ZERO))?)?;
        let below = of_largest(&sums(&self.0, shares, |gap| (-gap).max(Number::ZERO))?)?;
        above.iter().zip(below).map(|(above, below)| above.plus(Number::ONE)?.minus(below)?.over(Number::TWO)).collect()
    }
}
