//! Averages over draws, with their standard errors.

use crate::base::number::{Computed, Number, Rounding};

/// Sums run in draw order within a block, and then in block order.
pub const BLOCK: usize = 1_024;

/// A figure found from draws, with its standard error.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Measured {
    pub value: Number,
    pub se: Number,
}

impl Measured {
    pub fn new(value: f64, se: f64) -> Computed<Self> {
        Ok(Self { value: Number::from_float(value)?, se: Number::from_float(se)? })
    }

    /// Whether it is at least two standard errors above 0.
    pub fn is_beyond_noise(self) -> bool {
        self.value.is_positive() && self.se.times(Number::TWO).is_ok_and(|noise| self.value >= noise)
    }

    /// A share of the draws as a percentage, which is 0% or 100% only if it is that.
    pub fn as_chance(self) -> String {
        let share = self.value.rounded(2);
        match (share.is_zero(), share == Number::ONE) {
            (true, _) if self.value.is_positive() => "under 1%".into(),
            (_, true) if self.value < Number::ONE => "over 99%".into(),
            _ => share.percent(0),
        }
    }

    /// To the digits that its standard error supports, and to four at most.
    pub fn supported(self) -> Number {
        let noise = self.se.times(Number::TWO).ok().filter(|noise| !noise.is_zero());
        let Some(noise) = noise else { return self.value.significant(4) };
        let last_digit = noise.magnitude().max(self.value.magnitude() - 3);
        self.value.rounded_by(Rounding::HalfAway, -last_digit).unwrap_or(self.value)
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Moments {
    /// The first value. Measured from it, a small spread around a large mean keeps its digits.
    origin: Option<f64>,
    count: f64,
    sum: f64,
    squares: f64,
}

impl Moments {
    pub fn of(values: &[f64]) -> Self {
        let mut moments = Self::default();
        values.chunks(BLOCK).for_each(|block| moments.add_block(block.iter().copied()));
        moments
    }

    /// Of what `value` gives for each of so many draws.
    pub fn of_draws(count: usize, value: impl Fn(usize) -> f64) -> Self {
        let mut moments = Self::default();
        (0..count).step_by(BLOCK).for_each(|start| moments.add_block((start..count.min(start + BLOCK)).map(&value)));
        moments
    }

    pub fn add_block(&mut self, values: impl ExactSizeIterator<Item = f64> + Clone) {
        let origin = *self.origin.get_or_insert_with(|| values.clone().next().unwrap_or_default());
        self.count += values.len() as f64;
        let (mut sum, mut squares) = (0.0, 0.0);
        for value in values {
            sum += value - origin;
            squares += (value - origin) * (value - origin);
        }
        (self.sum, self.squares) = (self.sum + sum, self.squares + squares);
    }

    pub fn mean(self) -> f64 {
        self.origin.unwrap_or_default() + self.sum / self.count
    }

    pub fn sd(self) -> f64 {
        ((self.squares - self.sum * self.sum / self.count).max(0.0) / (self.count - 1.0)).sqrt()
    }

    pub fn measured(self) -> Computed<Measured> {
        Measured::new(self.mean(), self.sd() / self.count.sqrt())
    }
}
