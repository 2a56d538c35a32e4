//! Logarithms and powers of e, worked in binary fixed point with 36 digits and rounded once.
//!
//! `rust_decimal`'s own cost tens of times as much, and several methods need one for each cell.

use super::tens::MOST_PLACES;
use super::{Arithmetic, Computed, Number};

const POINT: u32 = 120;
const ONE: u128 = 1 << POINT;
const TERMS: usize = 20;

/// The product, when one factor at least is in fixed point.
const fn times(a: u128, b: u128) -> u128 {
    const LOW: u128 = u64::MAX as u128;
    let (a_high, a_low, b_high, b_low) = (a >> 64, a & LOW, b >> 64, b & LOW);
    let (left, right) = (a_high * b_low, a_low * b_high);
    let middle = (left & LOW) + (right & LOW) + ((a_low * b_low) >> 64);
    let high = a_high * b_high + (left >> 64) + (right >> 64) + (middle >> 64);
    high << (128 - POINT) | (middle & LOW) >> (POINT - 64)
}

/// The quotient in fixed point. It must be under 256, and the divisor under 2^98.
const fn quotient(dividend: u128, divisor: u128) -> u128 {
    let (mut result, mut rest, mut bits) = (dividend / divisor, dividend % divisor, 0);
    while bits < POINT {
        (result, rest, bits) = ((result << 30) | ((rest << 30) / divisor), (rest << 30) % divisor, bits + 30);
    }
    result
}

/// 1/1, 1/2, 1/3, …
const RECIPROCALS: [u128; TERMS] = {
    let (mut table, mut index) = ([0; TERMS], 0);
    while index < TERMS {
        table[index] = ONE / (index as u128 + 1);
        index += 1;
    }
    table
};

/// The logarithm of 1 + i/64, as 2 atanh(i / (128 + i)).
const LOGARITHMS: [u128; 65] = {
    let (mut table, mut index) = ([0; 65], 0);
    while index < table.len() {
        let ratio = quotient(index as u128, 128 + index as u128);
        let (mut power, mut odd) = (ratio, 1);
        while power > 0 {
            table[index] += 2 * power / odd;
            (power, odd) = (times(times(power, ratio), ratio), odd + 2);
        }
        index += 1;
    }
    table
};
const LN_2: i128 = LOGARITHMS[64] as i128;
const LN_10: i128 = 3 * LN_2 + LOGARITHMS[16] as i128;

/// A value in fixed point as a count of this decimal place.
fn rounded(value: u128, places: u32) -> i128 {
    times(value, 2 * 10u128.pow(places)).div_ceil(2) as i128
}

impl Number {
    pub fn ln(self) -> Computed {
        if !self.is_positive() {
            return Err(Arithmetic::Undefined);
        }
        let digits = self.0.mantissa().unsigned_abs();
        let doublings = digits.ilog2();
        let leading = digits << (POINT - doublings);
        let sixty_fourths = leading >> (POINT - 6);
        let excess = (leading << 6) / sixty_fourths - ONE;
        let series = RECIPROCALS.iter().rev().fold(0, |later, reciprocal| times(excess, reciprocal - later));
        let logarithm = (series + LOGARITHMS[sixty_fourths as usize - 64]) as i128 + i128::from(doublings) * LN_2
            - i128::from(self.0.scale()) * LN_10;
        let places = MOST_PLACES - u32::from(logarithm.unsigned_abs() > 7 * ONE);
        Ok(Self::from_digits(logarithm.signum() * rounded(logarithm.unsigned_abs(), places), -(places as i32))?
            .trimmed())
    }

    pub fn exp(self) -> Computed {
        const HALVINGS: u32 = 8;
        if self.abs() > Self::HUNDRED {
            return if self.is_negative() { Ok(Self::ZERO) } else { Err(Arithmetic::Overflow) };
        }
        let digits = self.0.mantissa();
        let exponent = digits.signum() * quotient(digits.unsigned_abs(), 10u128.pow(self.0.scale())) as i128;
        let small = exponent.rem_euclid(LN_10) as u128 >> HALVINGS;
        let series =
            RECIPROCALS[..12].iter().rev().fold(ONE, |later, reciprocal| ONE + times(times(small, *reciprocal), later));
        let leading = (0..HALVINGS).fold(series, |power, _| times(power, power));
        let tens = exponent.div_euclid(LN_10) as i32;
        let places = (MOST_PLACES as i32 + tens).min(MOST_PLACES as i32 - i32::from(leading > 7 * ONE)).max(0);
        Ok(Self::from_digits(rounded(leading, places.unsigned_abs()), tens - places)?.trimmed())
    }

    /// Whole results lose their zeros, so that what follows from them stays short and exact.
    fn trimmed(self) -> Self {
        if self.0.mantissa().trailing_zeros() < 20 { self } else { Self(self.0.normalize()) }
    }
}

#[cfg(test)]
mod tests {
    use super::super::n;

    /// The right values are from Python's `decimal` at 60 digits.
    #[test]
    fn every_digit_is_right() {
        for (value, logarithm) in [
            ("1", "0"),
            ("2", "0.6931471805599453094172321215"),
            ("10", "2.3025850929940456840179914547"),
            ("0.3", "-1.2039728043259359926227462178"),
            ("1.984374", "0.6853034991617845662316888345"),
            ("1.000000000000000000000000001", "0.000000000000000000000000001"),
            ("250001", "12.429220196836383506606753819"),
            ("1e-28", "-64.472382603833279152503760731"),
            ("7.9e28", "66.539245363306254962658714818"),
        ] {
            assert_eq!(n(value).ln().unwrap().to_string(), logarithm, "ln {value}");
        }
        for (value, power) in [
            ("0", "1"),
            ("1", "2.7182818284590452353602874714"),
            ("-1", "0.3678794411714423215955237702"),
            ("2.3", "9.974182454814720739957615157"),
            ("1e-27", "1.000000000000000000000000001"),
            ("-0.000001", "0.999999000000499999833333375"),
            ("40.5", "388084696243620324.02317218757"),
            ("66", "46071866343312915426773184428"),
            ("-60", "0.0000000000000000000000000088"),
            ("-70", "0"),
        ] {
            assert_eq!(n(value).exp().unwrap().to_string(), power, "exp {value}");
        }
    }
}
