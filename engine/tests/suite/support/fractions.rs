//! Exact fractions, to hold the engine's decimals to.

use num_bigint::BigInt;
pub use num_rational::BigRational as Fraction;
use serde_json::Value;

pub fn whole(value: impl Into<BigInt>) -> Fraction {
    Fraction::from_integer(value.into())
}

pub fn ten_to(exponent: i32) -> Fraction {
    whole(10).pow(exponent)
}

/// A JSON number or a decimal string.
pub fn exact(value: &Value) -> Option<Fraction> {
    let text = weighpoint::unstable::base::json::text_of(value)?.to_lowercase();
    let (body, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let (units, places) = body.split_once('.').unwrap_or((body, ""));
    let digits: BigInt = format!("{units}{places}").parse().ok()?;
    Some(whole(digits) * ten_to(exponent.parse::<i32>().ok()? - places.len() as i32))
}
