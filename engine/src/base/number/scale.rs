//! Working near 1, and the one rule for ties.
//!
//! A `Number` has 28 decimal places at most, so a calculation first moves the point of its inputs
//! until the largest is near 1. The last four places are then noise, and are never trusted.

use super::{Computed, Number};

const TRUSTED_PLACES: u32 = 24;

/// The power of ten that brings the largest of some values into (0.1, 1].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scale {
    pub exponent: i32,
    largest: Number,
}

impl Scale {
    pub const UNIT: Self = Self { exponent: 0, largest: Number::ONE };

    pub fn of(values: impl IntoIterator<Item = Number>) -> Self {
        let Some(largest) = values.into_iter().map(Number::abs).max().filter(|largest| !largest.is_zero()) else {
            return Self::UNIT;
        };
        let magnitude = largest.magnitude();
        let is_power_of_ten = largest.shifted(-magnitude) == Ok(Number::ONE);
        Self { exponent: magnitude + i32::from(!is_power_of_ten), largest }
    }

    /// From the user's units into the working range.
    pub fn down(self, value: Number) -> Computed {
        value.shifted(-self.exponent)
    }

    pub fn up(self, value: Number) -> Computed {
        value.shifted(self.exponent)
    }

    /// A computed value back in the user's units, without its noise.
    pub fn result(self, value: Number) -> Computed {
        self.up(value.settled())
    }

    /// The tie rule for values in the working range.
    pub fn tolerance(self) -> Tolerance {
        let shift = -self.exponent - TRUSTED_PLACES as i32;
        self.largest.shifted(shift).map_or(Tolerance::UNIT, Tolerance)
    }
}

impl Number {
    /// A computed value near 1 without its noise, so that three thirds are 1.
    pub fn settled(self) -> Self {
        self.rounded(TRUSTED_PLACES)
    }
}

/// How far apart two computed values may be and still be equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tolerance(Number);

/// Where the value at `index` stands. Equal values share a rank, and the next is skipped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub index: usize,
    pub rank: usize,
}

impl Tolerance {
    /// For scores from 0 to 1.
    pub const UNIT: Self = Self(Number::new(1, TRUSTED_PLACES));

    /// For scores that can be larger than 1.
    pub fn for_size(values: impl IntoIterator<Item = Number>) -> Self {
        let largest = values.into_iter().map(Number::abs).fold(Number::ONE, Number::max);
        largest.shifted(-(TRUSTED_PLACES as i32)).map_or(Self::UNIT, Self)
    }

    /// A computed value without its noise.
    pub fn settle(self, value: Number) -> Number {
        value.rounded((-self.0.magnitude()).max(0).unsigned_abs())
    }

    /// The values, with those that tie made exactly equal.
    pub fn levelled(self, values: &[Number]) -> Vec<Number> {
        let mut levelled = values.to_vec();
        for tied in self.rank(values).chunk_by(|a, b| a.rank == b.rank) {
            tied.iter().for_each(|place| levelled[place.index] = values[tied[0].index]);
        }
        levelled
    }

    pub fn width(self) -> Number {
        self.0
    }

    pub fn is_zero(self, value: Number) -> bool {
        value.abs() <= self.0
    }

    pub fn equal(self, a: Number, b: Number) -> bool {
        a.minus(b).is_ok_and(|gap| self.is_zero(gap))
    }

    pub fn exceeds(self, a: Number, b: Number) -> bool {
        a > b && !self.equal(a, b)
    }

    /// The indices of the highest values, in input order.
    pub fn highest(self, values: &[Number]) -> Vec<usize> {
        let best = values.iter().copied().max().unwrap_or_default();
        let least = best.minus(self.0).unwrap_or(best);
        (0..values.len()).filter(|&index| values[index] >= least).collect()
    }

    /// Highest first, then in input order.
    pub fn rank(self, values: &[Number]) -> Vec<Place> {
        // Sorted exactly and grouped afterwards: a tolerant comparison is not a total order.
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_unstable_by(|&a, &b| values[b].cmp(&values[a]));
        let mut places = Vec::with_capacity(order.len());
        let mut rest = order.as_mut_slice();
        while let Some(&first) = rest.first() {
            let tied = rest.iter().take_while(|&&index| self.equal(values[first], values[index])).count();
            let (run, later) = rest.split_at_mut(tied);
            run.sort_unstable();
            let rank = places.len() + 1;
            places.extend(run.iter().map(|&index| Place { index, rank }));
            rest = later;
        }
        places
    }
}

#[cfg(test)]
mod tests {
    use super::super::n;
    use super::*;

    #[test]
    fn the_largest_value_lands_near_one() {
        for (largest, scaled) in [("1", "1"), ("1000", "1"), ("-250001", "-0.250001"), ("4e-20", "0.4"), ("0", "0")] {
            assert_eq!(Scale::of([n(largest)]).down(n(largest)), Ok(n(scaled)));
        }
    }

    #[test]
    fn noise_ties_and_the_next_rank_is_skipped() {
        let values = ["0.2", "0.4999999999999999999999999999", "0.9", "0.5"].map(n);
        let places: Vec<_> = Tolerance::UNIT.rank(&values).iter().map(|place| (place.index, place.rank)).collect();
        assert_eq!(places, [(2, 1), (1, 2), (3, 2), (0, 4)]);
    }

    #[test]
    fn a_chain_of_near_values_is_not_one_tie() {
        let values = ["0", "8e-25", "16e-25"].map(n);
        let ranks: Vec<_> = Tolerance::UNIT.rank(&values).iter().map(|place| place.rank).collect();
        assert_eq!(ranks, [1, 1, 3]);
    }
}
