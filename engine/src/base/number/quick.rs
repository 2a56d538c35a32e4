//! The commonest sums, products and quotients of values near 1, in 128-bit integers.
//!
//! `rust_decimal` works 32 bits at a time, and takes twice the instructions to rescale, weight and add a score.
//! These give its results, or `None`.

use rust_decimal::Decimal;

use super::tens::{MOST_PLACES, TENS};

const DIGIT_BITS: u32 = 96;

/// For each power of ten with `bits` as its base-2 logarithm, 2^(128 + bits) over it, rounded down.
static RECIPROCALS: [u128; MOST_PLACES as usize + 1] = {
    let (mut reciprocals, mut index) = ([0; MOST_PLACES as usize + 1], 1);
    while index < reciprocals.len() {
        let unit = TENS[index] as u128;
        let (mut left, mut step) = (1 << unit.ilog2(), 0);
        while step < u128::BITS {
            reciprocals[index] = reciprocals[index] * 2 + left * 2 / unit;
            (left, step) = (left * 2 % unit, step + 1);
        }
        index += 1;
    }
    reciprocals
};

#[inline]
pub fn digits(value: Decimal) -> u128 {
    let parts = value.unpack();
    u128::from(parts.hi) << 64 | u128::from(parts.mid) << 32 | u128::from(parts.lo)
}

#[inline]
fn decimal(digits: u128, is_negative: bool, places: u32) -> Option<Decimal> {
    let part = |index: u32| (digits >> (32 * index)) as u32;
    (digits >> DIGIT_BITS == 0).then(|| Decimal::from_parts(part(0), part(1), part(2), is_negative, places))
}

/// A count of the last place with `left` over `unit` to spare, rounded half to even.
#[inline]
fn in_last_place(count: u128, left: u128, unit: u128, [a, b]: [Decimal; 2]) -> Option<Decimal> {
    let goes_up = 2 * left + (count & 1) > unit;
    decimal(count.saturating_add(goes_up.into()), a.is_sign_negative() != b.is_sign_negative(), MOST_PLACES)
}

#[inline]
pub fn sum(a: Decimal, b: Decimal) -> Option<Decimal> {
    let sum = (a.scale() == b.scale()).then(|| a.mantissa() + b.mantissa())?;
    decimal(sum.unsigned_abs(), sum < 0, a.scale())
}

/// For a product that has too many places.
#[inline]
pub fn product(a: Decimal, b: Decimal) -> Option<Decimal> {
    let excess = (a.scale() + b.scale()).checked_sub(MOST_PLACES).filter(|excess| *excess > 0)? as usize;
    let unit = TENS[excess] as u128;
    let ((low, high), bits) = (digits(a).carrying_mul(digits(b), 0), unit.ilog2());
    let top = (high >> bits == 0).then(|| high << (u128::BITS - bits) | low >> bits)?;
    // Short of the quotient by 2 at most.
    let mut count = top.carrying_mul(RECIPROCALS[excess], 0).1;
    let mut left = low.wrapping_sub(count.wrapping_mul(unit));
    while left >= unit {
        (count, left) = (count + 1, left - unit);
    }
    in_last_place(count, left, unit, [a, b]).filter(|result| !result.is_zero())
}

/// For a short dividend whose quotient does not end.
#[inline]
pub fn quotient(a: Decimal, b: Decimal) -> Option<Decimal> {
    let unit = *TENS.get((MOST_PLACES + b.scale() - a.scale()) as usize)? as u128;
    let (dividend, divisor) = (digits(a).checked_mul(unit)?, digits(b));
    let count = dividend.checked_div(divisor)?;
    let left = Some(dividend - count * divisor).filter(|left| *left > 0)?;
    in_last_place(count, left, divisor, [a, b]).filter(|result| !result.is_zero())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn any_decimal() -> impl Strategy<Value = Decimal> {
        let digits = prop_oneof![
            (1 - (1i128 << 96)..1 << 96, 0..96u32).prop_map(|(digits, cut)| digits >> cut),
            (0..1i128 << 96),
            // Halves, and the edge of what fits.
            (0..28usize, -9..10i128).prop_map(|(zeros, first)| first * TENS[zeros] / 2),
            (1..9i128).prop_map(|short| (1 << 96) - short),
        ];
        (digits, prop_oneof![0..29u32, Just(28)])
            .prop_map(|(digits, places)| Decimal::from_i128_with_scale(digits, places))
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(20_000))]
        #[test]
        fn each_result_is_the_librarys(a in any_decimal(), b in any_decimal()) {
            for (ours, theirs) in
                [(sum(a, b), a.checked_add(b)), (product(a, b), a.checked_mul(b)), (quotient(a, b), a.checked_div(b))]
            {
                prop_assert!(ours.is_none() || ours == theirs, "{ours:?} is not {theirs:?}");
            }
        }
    }

    #[test]
    fn values_near_one_are_taken() {
        let third = quotient(Decimal::ONE, Decimal::from(3)).unwrap();
        assert_eq!(product(third, sum(third, third).unwrap()).unwrap().to_string(), format!("0.{}", "2".repeat(28)));
    }
}
