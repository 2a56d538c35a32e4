//! Ways to put one criterion's scores on a common scale, where higher is better.

use crate::error::{Error, ErrorKind, Result};
use crate::matrix::{Criterion, Direction, Matrix, score_path};
use crate::number::{Computed, Number};
use crate::words::quoted;

/// The worst score is 0 and the best 1. A constant criterion is 1 throughout.
pub fn min_max(criterion: &Criterion) -> Computed<Vec<Number>> {
    let (worst, best) = criterion.worst_and_best();
    let range = best.minus(worst)?;
    if range.is_zero() {
        return Ok(vec![Number::ONE; criterion.values.len()]);
    }
    // Subtracting first is exact; dividing first would lose the digits that differ.
    criterion.values.iter().map(|value| value.minus(worst)?.over(range)).collect()
}

/// Each score as a fraction of the best. Needs `require_positive`.
pub fn ratio(criterion: &Criterion) -> Computed<Vec<Number>> {
    let (_, best) = criterion.worst_and_best();
    let fraction = |value: &Number| match criterion.direction {
        Direction::Benefit => value.over(best),
        Direction::Cost => best.over(*value),
    };
    criterion.values.iter().map(fraction).collect()
}

/// `needed_by` names what cannot do without, as the subject of a sentence.
pub fn require_positive(matrix: &Matrix, needed_by: &str) -> Result<()> {
    for criterion in &matrix.criteria {
        if let Some((option, value)) = matrix.options.iter().zip(&criterion.values).find(|(_, it)| !it.is_positive()) {
            let (who, what) = (quoted(option), quoted(&criterion.name));
            return Err(Error::new(
                ErrorKind::InvalidScores,
                format!("{needed_by} needs every score above 0, but {who} has {value} for {what}."),
                "Use TOPSIS, or the weighted sum with min-max scaling, or score it on a scale that starts above 0.",
            )
            .at(score_path(option, &criterion.name)));
        }
    }
    Ok(())
}
