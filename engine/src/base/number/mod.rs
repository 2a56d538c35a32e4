//! Exact decimals of 28 digits, whose arithmetic fails instead of panicking.

mod dot;
pub(crate) mod duration;
mod exponential;
mod format;
mod quick;
mod read;
mod scale;
mod tens;
pub mod typed;
mod units;

use std::cmp::Ordering;

use rust_decimal::prelude::ToPrimitive;
use rust_decimal::{Decimal, RoundingStrategy};

pub use format::{Exact, brief_pair, places_to_tell_all_apart, places_to_tell_apart};
pub use read::{Unreadable, is_short_decimal};
pub use scale::{Place, Scale, Tolerance};

use super::alarm;
use tens::{MOST_PLACES, TENS};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Number(Decimal);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Overflow,
    DivisionByZero,
    Undefined,
    /// No fault of the figures: see `Work`.
    Cancelled,
}

/// Where a number goes when it loses digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Floor,
    Ceiling,
    TowardZero,
    Away,
    HalfTowardZero,
    HalfAway,
    HalfToEven,
}

pub type Computed<T = Number> = Result<T, Arithmetic>;

fn held(value: Option<Decimal>) -> Computed {
    value.map(Number).ok_or(Arithmetic::Overflow)
}

impl Number {
    pub const ZERO: Self = Self(Decimal::ZERO);
    pub const ONE: Self = Self(Decimal::ONE);
    pub const TWO: Self = Self(Decimal::TWO);
    pub const HUNDRED: Self = Self(Decimal::ONE_HUNDRED);

    /// `digits` with the point moved `places` to the left: `new(25, 2)` is 0.25.
    pub const fn new(digits: u32, places: u32) -> Self {
        Self(Decimal::from_parts(digits, 0, 0, false, places))
    }

    pub fn whole(value: i64) -> Self {
        Self(value.into())
    }

    #[inline]
    pub fn plus(self, other: Self) -> Computed {
        match quick::sum(self.0, other.0) {
            Some(result) => Ok(Self(result)),
            None => held(self.0.checked_add(other.0)),
        }
    }

    #[inline]
    pub fn minus(self, other: Self) -> Computed {
        self.plus(-other)
    }

    pub fn times(self, other: Self) -> Computed {
        alarm::checkpoint();
        match quick::product(self.0, other.0) {
            Some(result) => Ok(Self(result)),
            None => held(self.0.checked_mul(other.0)),
        }
    }

    pub fn over(self, divisor: Self) -> Computed {
        alarm::checkpoint();
        if divisor.is_zero() {
            return Err(Arithmetic::DivisionByZero);
        }
        match quick::quotient(self.0, divisor.0) {
            Some(result) => Ok(Self(result)),
            None => held(self.0.checked_div(divisor.0)),
        }
    }

    /// The remainder, with the sign of the divisor.
    pub fn modulo(self, divisor: Self) -> Computed {
        let left = Self(self.0.checked_rem(divisor.0).ok_or(Arithmetic::DivisionByZero)?);
        if !left.is_zero() && left.is_negative() != divisor.is_negative() { left.plus(divisor) } else { Ok(left) }
    }

    pub fn squared(self) -> Computed {
        self.times(self)
    }

    pub fn sum(values: impl IntoIterator<Item = Self>) -> Computed {
        values.into_iter().try_fold(Self::ZERO, Self::plus)
    }

    /// One Newton step from an integer root. `Decimal::sqrt` loops, and panics if it does not settle.
    pub fn sqrt(self) -> Computed {
        if self.is_negative() {
            return Err(Arithmetic::Undefined);
        }
        if self.is_zero() {
            return Ok(Self::ZERO);
        }
        let digits = self.0.mantissa().unsigned_abs();
        let mut padding = 37 - digits.ilog10();
        padding -= (padding + self.0.scale()) % 2;
        let root = (digits * TENS[padding as usize] as u128).isqrt();
        let guess = Self(Decimal::from(root as u64)).shifted(-((padding + self.0.scale()) as i32) / 2)?;
        guess.plus(self.over(guess)?)?.times(Self::new(5, 1))
    }

    pub fn power(self, exponent: Self) -> Computed {
        match exponent.0.to_i32().filter(|_| exponent.places() == 0) {
            // Inverted first, so that 0.1 to the power -20 does not pass through 0.
            Some(whole) if whole < 0 && self.abs() < Self::ONE => {
                Self::ONE.over(self)?.whole_power(whole.unsigned_abs())
            }
            Some(whole) if whole < 0 => {
                self.whole_power(whole.unsigned_abs()).map_or(Ok(Self::ZERO), |power| Self::ONE.over(power))
            }
            Some(whole) => self.whole_power(whole.unsigned_abs()),
            None if self.is_zero() && exponent.is_positive() => Ok(Self::ZERO),
            // The last digits of a power through logarithms are noise, and 4 to the power 0.5 is 2.
            None => Ok(self.ln()?.times(exponent)?.exp()?.significant(25)),
        }
    }

    fn whole_power(self, exponent: u32) -> Computed {
        let bits = (0..u32::BITS - exponent.leading_zeros()).rev();
        bits.map(|bit| if exponent >> bit & 1 == 1 { self } else { Self::ONE })
            .try_fold(Self::ONE, |power, factor| power.squared()?.times(factor))
    }

    /// Times ten to the power `places`.
    #[inline]
    pub fn shifted(self, places: i32) -> Computed {
        if places == 0 || self.is_zero() {
            return Ok(self);
        }
        Self::from_digits(self.0.mantissa(), places - self.0.scale() as i32)
    }

    /// `digits` times ten to the power `exponent`, rounded at the last place that fits.
    fn from_digits(digits: i128, exponent: i32) -> Computed {
        let places = exponent.unsigned_abs();
        let (digits, places) = if exponent >= 0 {
            (TENS.get(places as usize).and_then(|power| digits.checked_mul(*power)).ok_or(Arithmetic::Overflow)?, 0)
        } else if places > MOST_PLACES {
            let divisor = TENS.get((places - MOST_PLACES) as usize);
            (divisor.map_or(0, |divisor| (digits + digits.signum() * (divisor / 2)) / divisor), MOST_PLACES)
        } else {
            (digits, places)
        };
        held(Decimal::try_from_i128_with_scale(digits, places).ok())
    }

    /// The power of ten of the first digit: 2 for 345, -1 for 0.5, and 0 for 0.
    pub fn magnitude(self) -> i32 {
        self.0.mantissa().unsigned_abs().checked_ilog10().map_or(0, |log| log as i32 - self.0.scale() as i32)
    }

    /// Halves go away from zero.
    pub fn rounded(self, places: u32) -> Self {
        // One division, where `rust_decimal` takes one for each place.
        let Some(excess) = self.0.scale().checked_sub(places).filter(|excess| *excess > 0) else { return self };
        let (digits, unit) = (self.0.mantissa(), TENS[excess as usize]);
        let count = (digits.unsigned_abs() + unit as u128 / 2) / unit as u128;
        Self(Decimal::from_parts(count as u32, (count >> 32) as u32, (count >> 64) as u32, digits < 0, places))
    }

    /// Negative places are left of the point.
    pub fn rounded_by(self, rounding: Rounding, places: i32) -> Computed {
        let strategy = match rounding {
            Rounding::Floor => RoundingStrategy::ToNegativeInfinity,
            Rounding::Ceiling => RoundingStrategy::ToPositiveInfinity,
            Rounding::TowardZero => RoundingStrategy::ToZero,
            Rounding::Away => RoundingStrategy::AwayFromZero,
            Rounding::HalfTowardZero => RoundingStrategy::MidpointTowardZero,
            Rounding::HalfAway => RoundingStrategy::MidpointAwayFromZero,
            Rounding::HalfToEven => RoundingStrategy::MidpointNearestEven,
        };
        let shift = places.min(0);
        Self(self.shifted(shift)?.0.round_dp_with_strategy(places.max(0).unsigned_abs(), strategy)).shifted(-shift)
    }

    /// Rounded to this many digits, though never left of the point.
    pub fn significant(self, digits: i32) -> Self {
        self.rounded((digits - 1 - self.magnitude()).max(0).unsigned_abs())
    }

    /// The figure that results report.
    pub fn reported(self) -> Self {
        self.rounded(6)
    }

    pub fn floor(self) -> Self {
        Self(self.0.floor())
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub fn is_zero(self) -> bool {
        self.0.is_zero()
    }

    /// Whether it is 1 with no decimal places, which is much quicker to tell than whether it equals 1.
    #[inline]
    pub fn is_plainly_one(self) -> bool {
        self.0.scale() == 0 && self.0.mantissa() == 1
    }

    pub fn is_negative(self) -> bool {
        self.0.is_sign_negative() && !self.is_zero()
    }

    pub fn is_positive(self) -> bool {
        self.0.is_sign_positive() && !self.is_zero()
    }

    /// Decimal places in use, not counting trailing zeros.
    pub fn places(self) -> u32 {
        self.0.normalize().scale()
    }

    /// The number as a count, if it is whole and the same on every platform.
    pub fn to_count(self) -> Option<usize> {
        self.0.to_u32().filter(|_| self.places() == 0).map(|count| count as usize)
    }

    /// The number as a count of this decimal place, cut toward zero. The count must fit.
    #[inline]
    pub fn in_units(self, places: u32) -> i128 {
        match places.checked_sub(self.0.scale()) {
            // Nine more places always fit.
            Some(more @ 0..=9) => self.0.mantissa() * TENS[more as usize],
            Some(more) => self.0.mantissa().saturating_mul(TENS[more as usize]),
            None => self.0.mantissa() / TENS[(self.0.scale() - places) as usize],
        }
    }

    /// The other way.
    pub fn from_units(count: i128, places: u32) -> Computed {
        Self::from_digits(count, -(places as i32))
    }

    /// For simulations. A short decimal gives the float that is nearest to it.
    pub fn to_float(self) -> f64 {
        Self(self.0.normalize()).to_f64()
    }

    /// To the fifteen digits that a float is good for.
    pub fn from_float(value: f64) -> Computed {
        let is_too_small = value.abs() < 1e-28;
        held(Decimal::from_f64_retain(if is_too_small { 0.0 } else { value })).map(|exact| exact.significant(15))
    }

    /// For pixel geometry only.
    pub fn to_f64(self) -> f64 {
        self.0.mantissa() as f64 / 10u128.pow(self.0.scale()) as f64
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let (own, theirs) = (self.0.scale(), other.0.scale());
        if own == theirs {
            return self.0.mantissa().cmp(&other.0.mantissa());
        }
        // Nine more places always fit.
        if own.abs_diff(theirs) > 9 {
            return self.0.cmp(&other.0);
        }
        let widened = |number: &Self, more: u32| number.0.mantissa() * i128::from(TENS[more.min(9) as usize] as u32);
        widened(self, theirs.saturating_sub(own)).cmp(&widened(other, own.saturating_sub(theirs)))
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl std::ops::Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl From<usize> for Number {
    fn from(count: usize) -> Self {
        Self(Decimal::from(count))
    }
}

/// The least and the greatest of `values`; zeros if there are none.
pub fn extremes(values: impl IntoIterator<Item = Number>) -> (Number, Number) {
    let mut values = values.into_iter();
    let first = values.next().unwrap_or_default();
    values.fold((first, first), |(least, most), value| (least.min(value), most.max(value)))
}

#[cfg(test)]
pub(crate) fn n(text: &str) -> Number {
    Number::read(text).unwrap().value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faults_are_errors() {
        assert_eq!(n("7e28").plus(n("7e28")), Err(Arithmetic::Overflow));
        assert_eq!(n("1").over(Number::ZERO), Err(Arithmetic::DivisionByZero));
        assert_eq!(n("-1").sqrt(), Err(Arithmetic::Undefined));
        assert_eq!(n("0").ln(), Err(Arithmetic::Undefined));
        assert_eq!(n("100").exp(), Err(Arithmetic::Overflow));
        assert_eq!(n("-1000").exp(), Ok(Number::ZERO));
    }

    #[test]
    fn roots_are_right_to_the_last_places() {
        for (square, root) in [("0.25", "0.5"), ("1e-28", "1e-14"), ("4e28", "2e14"), ("152.2756", "12.34")] {
            assert_eq!(n(square).sqrt(), Ok(n(root)));
        }
        assert_eq!(n("2").sqrt().unwrap().rounded(27), n("1.414213562373095048801688724"));
    }

    #[test]
    fn shifting_moves_the_point() {
        assert_eq!(n("1.5").shifted(27), Ok(n("1.5e27")));
        assert_eq!(n("-1.5").shifted(-28), Ok(n("-2e-28")));
        assert_eq!(n("1").shifted(-90), Ok(Number::ZERO));
        assert_eq!(n("1").shifted(29), Err(Arithmetic::Overflow));
    }
}
