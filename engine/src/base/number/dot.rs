//! Sums of products. Those of values near 1 are added in full and rounded once, which is also several times faster.

use super::tens::{MOST_PLACES, TENS};
use super::{Computed, Number, quick};

const HALF_BITS: u32 = 48;
const LOW: i128 = (1 << HALF_BITS) - 1;

impl Number {
    /// The sum of the products of the pairs.
    pub fn dot(pairs: impl IntoIterator<Item = (Self, Self)>) -> Computed {
        // Counts of the 56th decimal place, in base 2^48.
        let (mut wide, mut rest) = ([0i128; 3], Self::ZERO);
        for (a, b) in pairs {
            match a.halves().zip(b.halves()) {
                Some(([a_high, a_low], [b_high, b_low])) => {
                    let times = |a: i64, b: i64| i128::from(a) * i128::from(b);
                    wide[0] += times(a_high, b_high);
                    wide[1] += times(a_high, b_low) + times(a_low, b_high);
                    wide[2] += times(a_low, b_low);
                }
                None => rest = rest.plus(a.times(b)?)?,
            }
        }
        if wide == [0; 3] { Ok(rest) } else { rest.plus(narrowed(wide)?) }
    }

    /// As a count of the 28th place in two digits, if it is under 7.9.
    #[inline]
    fn halves(self) -> Option<[i64; 2]> {
        let count = quick::digits(self.0).checked_mul(TENS[(MOST_PLACES - self.0.scale()) as usize] as u128)?;
        let sign = if self.0.is_sign_negative() { -1 } else { 1 };
        (count >> (2 * HALF_BITS) == 0)
            .then(|| [count >> HALF_BITS, count & LOW as u128].map(|half| sign * half as i64))
    }
}

fn narrowed([high, middle, low]: [i128; 3]) -> Computed {
    let unit = TENS[MOST_PLACES as usize];
    let low = low + unit / 2;
    let middle = middle + (low >> HALF_BITS);
    let (high, below) = (high + (middle >> HALF_BITS), (middle & LOW) << HALF_BITS | low & LOW);
    // Long division, 32 bits at a time.
    let (mut count, mut left) = (high.div_euclid(unit), high.rem_euclid(unit));
    for shift in [64, 32, 0] {
        left = left << 32 | (below >> shift) & 0xffff_ffff;
        (count, left) = ((count << 32) + left / unit, left % unit);
    }
    let mut places = MOST_PLACES as i32;
    while count.unsigned_abs() >> (2 * HALF_BITS) > 0 {
        (count, places) = ((count + 5 * count.signum()) / 10, places - 1);
    }
    Number::from_digits(count, -places)
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use proptest::prelude::*;

    use super::*;

    fn number() -> impl Strategy<Value = Number> {
        (-(1i128 << 95)..1 << 95, 0..60u32).prop_map(|(digits, cut)| Number::from_digits(digits >> cut, -28).unwrap())
    }

    proptest! {
        #[test]
        fn it_is_the_exact_sum_rounded_once(pairs in prop::collection::vec((number(), number()), 1..40)) {
            let exact: BigInt = pairs.iter().map(|(a, b)| BigInt::from(a.in_units(28)) * b.in_units(28)).sum();
            let sum = Number::dot(pairs).unwrap();
            let (error, unit) = (
                BigInt::from(sum.in_units(28)) * TENS[28] - exact,
                BigInt::from(TENS[(56 - sum.0.scale().max(25)) as usize])
            );
            prop_assert!(error.magnitude() * 10u8 <= unit.magnitude() * 6u8);
        }

        #[test]
        fn numbers_are_ordered_as_the_library_orders_them(
            a in number(), b in number(), places in [0..28u32, 0..28], up in 0..28
        ) {
            let (a, b) = (a.rounded(places[0]).shifted(up).unwrap(), b.rounded(places[1]));
            prop_assert_eq!([a.cmp(&b), b.cmp(&a)], [a.0.cmp(&b.0), b.0.cmp(&a.0)]);
        }
    }
}
