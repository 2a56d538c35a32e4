//! Break-even weights for methods with no closed form: step outward until the lead is lost, then halve the last step.

use super::Analysis;
use super::methods::WeightLine;
use crate::number::{Computed, Number, Place};

/// On each side. A lead that is lost and regained within one step is missed.
const STEPS: usize = 24;
const MOST_HALVINGS: usize = 80;
/// The usual count of scorings for one criterion.
pub const TRIALS: usize = 2 * STEPS + 40;
const NEARLY_ALL: Number = Number::new(999_999, 6);

impl Analysis {
    /// The best option that has caught the winner at this weight, or passed it if they are tied now.
    fn challenger(&self, line: &dyn WeightLine, weight: Number) -> Option<usize> {
        // A weight at which the method has no result changes no winner.
        let order: Vec<usize> = self.places.iter().map(|place| place.index).collect();
        let (merits, tolerance) = (line.merits_at(weight, &order).ok()?, self.scoring.tolerance());
        let has_caught_up = |(place, merit): &(&Place, &Number)| match place.rank {
            1 => tolerance.exceeds(**merit, merits[0]),
            _ => !tolerance.exceeds(merits[0], **merit),
        };
        let rivals = self.places.iter().zip(&merits).filter(has_caught_up);
        rivals.min_by_key(|(_, merit)| -tolerance.settle(**merit)).map(|(place, _)| place.index)
    }

    /// The nearest crossing on one side, as `(weight, rival)`.
    pub(super) fn search(
        &self,
        line: &dyn WeightLine,
        criterion: usize,
        is_above: bool,
    ) -> Computed<Option<(Number, usize)>> {
        let (present, total) = (self.shares[criterion], self.ranked.total_weight()?);
        let span = if is_above { NEARLY_ALL.max(present) } else { Number::ZERO }.minus(present)?;
        let others = Number::ONE.minus(present)?;
        if span.is_zero() || others.is_zero() {
            return Ok(None);
        }
        let mut held = present;
        for step in 1..=STEPS {
            // The steps start short, since the nearest crossing matters most.
            let share = present.plus(span.times(Number::from(step * step).over((STEPS * STEPS).into())?)?)?;
            let mut lost = others.times(share)?.over(Number::ONE.minus(share)?)?;
            let Some(mut rival) = self.challenger(line, lost) else {
                held = lost;
                continue;
            };
            // Eight decimals of the weight as typed, and of its share.
            let places = 8 + (total.magnitude() + 1).clamp(0, 14);
            for _ in 0..MOST_HALVINGS {
                if lost.minus(held)?.abs() < Number::ONE.shifted(-places - 1)? {
                    break;
                }
                let middle = held.plus(lost)?.over(Number::TWO)?;
                match self.challenger(line, middle) {
                    Some(found) => (lost, rival) = (middle, found),
                    None => held = middle,
                }
            }
            let is_here = lost.minus(present)?.abs() < Number::ONE.shifted(-places)?;
            return Ok(Some((if is_here { present } else { lost.rounded(places.unsigned_abs()) }, rival)));
        }
        Ok(None)
    }
}
