//! Ways to put one criterion's scores on a common scale, where higher is better.

pub use crate::kinds::matrix::normalization::{MIN_MAX, RATIO};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::number::{Computed, Number, Scale};
use crate::base::words::quoted;
use crate::kinds::matrix::{Criterion, Direction, Matrix, score_path};

pub const VECTOR: &str = "Each score is divided by the Euclidean length of its criterion's scores.";

/// By criterion, then by option.
pub fn each(matrix: &Matrix, scaled: fn(&Criterion) -> Computed<Vec<Number>>) -> Computed<Vec<Vec<Number>>> {
    matrix.criteria.iter().map(scaled).collect()
}

/// The scores with their point moved, so that they can be added up and squared.
pub fn near_one(criterion: &Criterion) -> Computed<Vec<Number>> {
    let scale = Scale::of(criterion.values.iter().copied());
    criterion.values.iter().map(|value| scale.down(*value)).collect()
}

/// Each score as a share of the total, which must be above 0. The direction is ignored.
pub fn of_total(criterion: &Criterion) -> Computed<Vec<Number>> {
    let values = near_one(criterion)?;
    let total = Number::sum(values.iter().copied())?;
    values.iter().map(|value| value.over(total)).collect()
}

/// How many options each beats, counting a tie as a half.
pub fn options_beaten(criterion: &Criterion) -> Computed<Vec<Number>> {
    Ok(criterion.standings().into_iter().map(|halves| Number::new(5 * halves as u32, 1)).collect())
}

/// The worst score is 0 and the best 1. A constant criterion is 1 throughout.
pub fn min_max(criterion: &Criterion) -> Computed<Vec<Number>> {
    between(criterion.worst_and_best(), &criterion.values)
}

/// The same, where the worst and the best are known.
pub fn between((worst, best): (Number, Number), values: &[Number]) -> Computed<Vec<Number>> {
    let (range, mut scaled) = (best.minus(worst)?, vec![Number::ONE; values.len()]);
    for (scaled, value) in scaled.iter_mut().zip(values).filter(|_| !range.is_zero()) {
        // Subtracting first is exact; dividing first would lose the digits that differ.
        *scaled = value.minus(worst)?.over(range)?;
    }
    Ok(scaled)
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

/// The logarithm of `ratio`, as a difference, which keeps its digits where a tiny ratio would not.
pub fn log_ratio(criterion: &Criterion) -> Computed<Vec<Number>> {
    let best = criterion.worst_and_best().1.ln()?;
    criterion.values.iter().map(|value| Ok(-value.ln()?.minus(best)?.abs())).collect()
}

/// Every criterion's `ratio`, or an error in the method's name.
pub fn ratios(matrix: &Matrix) -> Result<Vec<Vec<Number>>> {
    require_positive(matrix, matrix.method.title)?;
    Ok(each(matrix, ratio)?)
}

/// `needed_by` names what cannot do without, as the subject of a sentence.
pub fn require_positive(matrix: &Matrix, needed_by: &str) -> Result<()> {
    for criterion in matrix.criteria.iter() {
        if let Some((option, value)) =
            matrix.options.iter().zip(&criterion.values).find(|(_, value)| !value.is_positive())
        {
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
