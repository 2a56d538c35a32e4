//! Whole numbers that hold any total of decimals, counted in the 28th decimal place.

use std::iter::Sum;
use std::ops::{Add, Neg, Sub};

const BASE: i128 = 10_i128.pow(28);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Whole {
    high: i128,
    /// From 0 to below `BASE`.
    low: i128,
}

impl Whole {
    pub const ZERO: Self = Self { high: 0, low: 0 };
    pub const ONE: Self = Self { high: 0, low: 1 };

    /// `high` times ten to the 28th, plus `low`.
    pub fn new(high: i128, low: i128) -> Self {
        Self { high: high + low.div_euclid(BASE), low: low.rem_euclid(BASE) }
    }

    /// Rounded down.
    pub fn over(self, divisor: u16) -> Self {
        let divisor = i128::from(divisor);
        Self { high: self.high.div_euclid(divisor), low: (self.high.rem_euclid(divisor) * BASE + self.low) / divisor }
    }

    pub fn times(self, factor: u16) -> Self {
        Self::new(self.high * i128::from(factor), self.low * i128::from(factor))
    }

    pub fn to_f64(self) -> f64 {
        if self.high < 0 { -(-self).to_f64() } else { self.high as f64 * BASE as f64 + self.low as f64 }
    }
}

impl From<i128> for Whole {
    fn from(value: i128) -> Self {
        Self::new(0, value)
    }
}

impl Add for Whole {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (high, low) = (self.high + other.high, self.low + other.low);
        if low < BASE { Self { high, low } } else { Self { high: high + 1, low: low - BASE } }
    }
}

impl Neg for Whole {
    type Output = Self;

    fn neg(self) -> Self {
        if self.low == 0 {
            Self { high: -self.high, low: 0 }
        } else {
            Self { high: -self.high - 1, low: BASE - self.low }
        }
    }
}

impl Sub for Whole {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Sum for Whole {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, Add::add)
    }
}
