//! Plain decimals as programs write them: `-12.5`, `.5`, `7.`, `2.5E-3`.

use super::Number;
use super::tens::MOST_PLACES;
use crate::base::alarm;

const MOST_DIGITS: i64 = 28;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unreadable {
    NotANumber,
    TooLarge,
    /// Not zero, but it would become zero.
    TooSmall,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Read {
    pub value: Number,
    /// Digits were lost.
    pub rounded: bool,
}

impl Number {
    pub fn read(text: &str) -> Result<Read, Unreadable> {
        alarm::checkpoint();
        let (negative, text) = split_sign(text);
        if let Some((digits, places)) = read_short(text) {
            let value = Self::from_digits(if negative { -digits } else { digits }, -places);
            return value.map(|value| Read { value, rounded: false }).map_err(|_| Unreadable::TooLarge);
        }
        let (body, exponent) = match text.bytes().position(|byte| byte == b'e' || byte == b'E') {
            Some(at) => (&text[..at], read_exponent(&text[at + 1..])?),
            None => (text, 0),
        };
        let (whole, fraction) = body.split_once('.').unwrap_or((body, ""));
        let written = || whole.bytes().chain(fraction.bytes());
        if written().next().is_none() || !written().all(|byte| byte.is_ascii_digit()) {
            return Err(Unreadable::NotANumber);
        }

        let mut digits = written().map(|byte| i128::from(byte - b'0')).skip_while(|digit| *digit == 0);
        let count = digits.clone().count() as i64;
        if count == 0 {
            return Ok(Read { value: Self::ZERO, rounded: false });
        }
        let before_point = count + exponent - fraction.len() as i64;
        let room = MOST_DIGITS.min(before_point + i64::from(MOST_PLACES));
        let kept = usize::try_from(count.min(room)).map_err(|_| Unreadable::TooSmall)?;
        let mut mantissa = digits.by_ref().take(kept).fold(0, |sum, digit| sum * 10 + digit);
        let rounded = digits.clone().any(|digit| digit != 0);
        mantissa += i128::from(digits.next().is_some_and(|digit| digit >= 5));
        if mantissa == 0 {
            return Err(Unreadable::TooSmall);
        }

        let exponent = i32::try_from(before_point - kept as i64).map_err(|_| Unreadable::TooLarge)?;
        let value = Self::from_digits(if negative { -mantissa } else { mantissa }, exponent);
        // Trailing zeros go, so that 0.10 and 0.1 take the same path through every calculation.
        Ok(Read { value: Self(value.map_err(|_| Unreadable::TooLarge)?.0.normalize()), rounded })
    }
}

/// The digits and the places of a number as nearly all are written: short, with no exponent and no trailing zero.
fn read_short(text: &str) -> Option<(i128, i32)> {
    let (mut digits, mut point) = (0u64, None);
    for (index, byte) in Some(text).filter(|text| (1..19).contains(&text.len()))?.bytes().enumerate() {
        match byte {
            b'0'..=b'9' => digits = digits * 10 + u64::from(byte - b'0'),
            b'.' if point.is_none() => point = Some(index),
            _ => return None,
        }
    }
    let places = point.map_or(0, |point| text.len() - point - 1);
    (point.is_none() || (places > 0 && digits % 10 != 0)).then_some((digits.into(), places as i32))
}

fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn read_exponent(text: &str) -> Result<i64, Unreadable> {
    let (negative, digits) = split_sign(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Unreadable::NotANumber);
    }
    let size = i64::from(digits.parse().unwrap_or(u32::MAX));
    Ok(if negative { -size } else { size })
}

/// Whether a text is digits with a point or none between them, and fits. It is far quicker to ask than to read it.
pub fn is_short_decimal(text: &str) -> bool {
    let are_digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    let bytes = text.as_bytes();
    bytes.len() <= 28
        && match bytes.iter().position(|byte| *byte == b'.') {
            Some(point) => are_digits(&bytes[..point]) && are_digits(&bytes[point + 1..]),
            None => are_digits(bytes),
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_read_as_written() {
        for (text, plain, rounded) in [
            ("+4", "4", false),
            ("-.5", "-0.5", false),
            ("7.", "7", false),
            ("0012.500", "12.5", false),
            ("2.5E-3", "0.0025", false),
            ("-0", "0", false),
            ("0e999999999999", "0", false),
            ("9007199254740993", "9007199254740993", false),
            ("1e28", "10000000000000000000000000000", false),
            ("1.000000000000000000000000000000000", "1", false),
            ("0.12345678901234567890123456785", "0.1234567890123456789012345679", true),
            ("5e-29", "0.0000000000000000000000000001", true),
        ] {
            let read = Number::read(text).expect(text);
            assert_eq!((read.value.to_string().as_str(), read.rounded), (plain, rounded), "{text}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", " 1", "1,000", "50%", "NaN", "Infinity", "0x10", "1_000", ".", "-", "1e", "1.2.3", "--1", "١"]
        {
            assert_eq!(Number::read(text), Err(Unreadable::NotANumber), "{text}");
        }
        for text in ["1e1000000", "8e28", "1e99999999999999999999"] {
            assert_eq!(Number::read(text), Err(Unreadable::TooLarge), "{text}");
        }
        for text in ["1e-32", "4e-29", "-1e-99999999999999999999"] {
            assert_eq!(Number::read(text), Err(Unreadable::TooSmall), "{text}");
        }
    }
}
