//! From decimals to the solver's whole numbers.
//!
//! These are as small as can be: when every value is a count of thirtieths, a better set is better by a whole one, and
//! the search can give up all that merely tie.

use super::solver::{Budget, Measure, Whole};
use crate::base::number::{Computed, Number, Scale};
use crate::kinds::matrix::Criterion;

const PLACES: u32 = 28;
/// Totals of amounts with this many digits fit an `i128`.
const MOST_DIGITS: i32 = 34;
/// Finer steps are too fine for the search to use.
const MOST_STEPS: i128 = 10_000_000_000;

/// For computed numbers near 1, whose totals are equal if they are within `tie`.
pub fn computed(numbers: &[Number], tie: Number) -> Measure {
    Steps::of(numbers, tie).measure()
}

/// A range counts at its high end.
fn costs_of(criterion: &Criterion) -> Vec<Number> {
    (0..criterion.values.len()).map(|option| criterion.ends(option)[1]).collect()
}

pub fn budget(criterion: &Criterion, limit: Number) -> Computed<Budget> {
    let costs = costs_of(criterion);
    let largest = costs.iter().copied().max().unwrap_or_default();
    // Three results of two thirds fit a budget of 2, though each was rounded up.
    let is_rounded = criterion.is_computed && costs.iter().any(|cost| cost.significant(24) != *cost);
    if !is_rounded || (limit.is_positive() && largest.shifted(-6)? > limit) {
        return Ok(exact(&costs, limit));
    }
    let scale = Scale::of([largest]);
    let near_one = costs.iter().map(|cost| scale.down(*cost)).collect::<Computed<Vec<_>>>()?;
    let tie = scale.down(Number::new(1, 26))?.max(scale.tolerance().width());
    let plenty = Number::from(costs.len() + 1);
    let steps = Steps::of(&near_one, tie);
    let limit = steps.within(scale.down(limit).map_or(plenty, |limit| limit.min(plenty)).in_units(PLACES));
    Ok(Budget { costs: steps.measure(), limit: limit.into() })
}

fn exact(costs: &[Number], limit: Number) -> Budget {
    let places = costs.iter().map(|cost| cost.places()).max().unwrap_or(0);
    let (amounts, limit) = if costs.iter().all(|cost| cost.magnitude() + (places as i32) < MOST_DIGITS) {
        let step = costs.iter().fold(0, |step, cost| common_divisor(step, cost.in_units(places))).max(1);
        let in_steps = |number: &Number| Whole::from(number.in_units(places) / step);
        (costs.iter().map(in_steps).collect(), in_steps(&limit))
    } else {
        let wide = |number: &Number| {
            Whole::new(number.in_units(0), number.minus(number.floor()).unwrap_or_default().in_units(PLACES))
        };
        (costs.iter().map(wide).collect(), wide(&limit))
    };
    Budget { costs: Measure { amounts, tie: Whole::ZERO }, limit }
}

fn common_divisor(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

/// Computed numbers, in their last place.
struct Steps {
    units: Vec<i128>,
    tie: i128,
    largest: i128,
    /// Into how many steps the largest must be cut for all to be whole steps, but for rounding.
    count: Option<i128>,
}

impl Steps {
    fn of(numbers: &[Number], tie: Number) -> Self {
        let units: Vec<i128> = numbers.iter().map(|number| number.in_units(PLACES)).collect();
        let (tie, largest) = (tie.in_units(PLACES), units.iter().map(|units| units.abs()).max().unwrap_or(0).max(1));
        // So little that it cannot add up to a tie's width.
        let noise = tie / units.len().max(1) as i128;
        let finer = |count: i128, units: &i128| {
            let factor = denominator(units.abs() * count % largest, largest, noise * count, MOST_STEPS / count)?;
            Some(count * factor)
        };
        let count = units.iter().try_fold(1, finer).filter(|count| largest / count > 2 * tie);
        Self { units, tie, largest, count }
    }

    fn measure(&self) -> Measure {
        let Some(count) = self.count else {
            return Measure { amounts: self.units.iter().map(|&units| units.into()).collect(), tie: self.tie.into() };
        };
        let nearest = |units: &i128| (units * count + self.largest / 2).div_euclid(self.largest).into();
        Measure { amounts: self.units.iter().map(nearest).collect(), tie: Whole::ZERO }
    }

    /// The greatest total of the measure that does not exceed `limit`.
    fn within(&self, limit: i128) -> i128 {
        let limit = limit + self.tie;
        self.count.map_or(limit, |count| limit / self.largest * count + limit % self.largest * count / self.largest)
    }
}

/// That of a simple fraction which `part` is of `whole`, give or take `noise`. By continued fractions.
fn denominator(part: i128, whole: i128, noise: i128, most: i128) -> Option<i128> {
    let (mut misses, mut denominators) = ([whole, part], [0, 1]);
    while misses[1] > noise * denominators[1] {
        let times = (misses[0] / misses[1]).min(most + 1);
        denominators = [denominators[1], denominators[0] + times * denominators[1]];
        misses = [misses[1], misses[0] % misses[1]];
        if denominators[1] > most {
            return None;
        }
    }
    Some(denominators[1])
}
