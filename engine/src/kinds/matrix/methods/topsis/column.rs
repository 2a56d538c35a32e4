//! One criterion's part in the distances.

use crate::base::number::{Computed, Number, Scale};
use crate::kinds::matrix::methods::length::Length;

pub struct Column {
    pub values: Vec<Number>,
    pub min_max: Vec<Number>,
    pub length: Length,
    pub share: Number,
    pub factor: Number,
    /// The factor if this criterion's weight were the matrix's whole present weight.
    pub full_factor: Scientific,
}

/// A product whose size is kept apart from its digits until all factors can be scaled together.
#[derive(Clone, Copy)]
pub struct Scientific {
    pub digits: Number,
    pub exponent: i32,
}

#[derive(Clone, Copy)]
pub enum End {
    Worst,
    Best,
}

impl Scientific {
    pub fn times(self, value: Number) -> Computed<Self> {
        let scale = Scale::of([value]);
        Ok(Self { digits: self.digits.times(scale.down(value)?)?, exponent: self.exponent + scale.exponent })
    }

    pub fn value(self) -> Computed {
        self.digits.shifted(self.exponent)
    }
}

impl End {
    pub fn gap(self, min_max: Number) -> Computed {
        match self {
            Self::Worst => Ok(min_max),
            Self::Best => Number::ONE.minus(min_max),
        }
    }
}

impl Column {
    pub fn gap(&self, option: usize, end: End) -> Computed {
        let gap = self.factor.times(self.min_max[option])?;
        match end {
            End::Worst => Ok(gap),
            End::Best => self.factor.minus(gap),
        }
    }
}
