//! Numbers as text: plain for programs, grouped and rounded for people.

use std::fmt;
use std::fmt::Display;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use super::tens::MOST_PLACES;
use super::{Number, units};
use crate::base::alarm;

/// Plain decimal form: no exponent, no trailing zeros, no `-0`.
impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.plain(&mut [0; LONGEST]))
    }
}

/// A sign, a zero, a point and every place.
const LONGEST: usize = 3 + MOST_PLACES as usize;

impl Number {
    /// A full reply writes a hundred thousand numbers, so this asks for no memory.
    fn plain_bytes(self, buffer: &mut [u8; LONGEST]) -> &[u8] {
        alarm::checkpoint();
        let (mut buffer_of_digits, places) = (itoa::Buffer::new(), self.0.scale() as usize);
        let mantissa = self.0.mantissa().unsigned_abs();
        let digits = match u64::try_from(mantissa) {
            Ok(short) => buffer_of_digits.format(short),
            Err(_) => buffer_of_digits.format(mantissa),
        };
        let (whole, fraction) = digits.as_bytes().split_at(digits.len().saturating_sub(places));
        let kept = &fraction[..fraction.iter().rposition(|digit| *digit != b'0').map_or(0, |last| last + 1)];
        buffer.fill(b'0');
        let start = usize::from(self.is_negative());
        buffer[..start].fill(b'-');
        buffer[start..start + whole.len()].copy_from_slice(whole);
        let mut length = start + whole.len().max(1);
        if !kept.is_empty() {
            buffer[length] = b'.';
            length += 1 + places - fraction.len() + kept.len();
            buffer[length - kept.len()..length].copy_from_slice(kept);
        }
        &buffer[..length]
    }

    fn plain(self, buffer: &mut [u8; LONGEST]) -> &str {
        str::from_utf8(self.plain_bytes(buffer)).unwrap_or_default()
    }

    /// As `Display` has it.
    pub fn write_to(self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(self.plain_bytes(&mut [0; LONGEST]));
    }
}

/// A JSON number with every digit.
impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(self.plain(&mut [0; LONGEST]))
            .map_err(serde::ser::Error::custom)?
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = Self::read(serde_json::Number::deserialize(deserializer)?.as_str());
        Ok(read.map_err(|_| serde::de::Error::custom("a number that cannot be held"))?.value)
    }
}

/// Serialises as a string, which no client rounds to a float.
#[derive(Debug, Clone, Copy)]
pub struct Exact(pub Number);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.plain(&mut [0; LONGEST]))
    }
}

impl Number {
    /// With thousands separators and exactly this many decimals.
    pub fn fixed(self, places: u32) -> String {
        let rounded = self.rounded(places);
        let plain = rounded.abs().to_string();
        let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
        let mut text = String::from(if rounded.is_negative() { "-" } else { "" });
        for (index, digit) in whole.chars().enumerate() {
            if index > 0 && (whole.len() - index).is_multiple_of(3) {
                text.push(',');
            }
            text.push(digit);
        }
        if places > 0 {
            text.push_str(&format!(".{fraction:0<width$}", width = places as usize));
        }
        text
    }

    /// With thousands separators and every digit.
    pub fn grouped(self) -> String {
        self.fixed(self.places())
    }

    /// To four digits, or all before the point: 22,500, 2,933, 72.61, 0.3333.
    pub fn brief(self) -> String {
        self.significant(4).grouped()
    }

    /// A probability as a percentage that never rounds to 0% or 100% unless it is that.
    pub fn chance(self) -> String {
        let ends = [Self::ZERO, Self::ONE].map(|end| places_to_tell_apart(self.settled(), end, 2));
        self.percent(ends[0].max(ends[1]) - 2)
    }

    /// A share of 1 as a percentage with this many decimals.
    pub fn percent(self, places: u32) -> String {
        format!("{}%", self.shifted(2).unwrap_or(self).fixed(places))
    }

    /// `$1,200`, `41%`, `14 h`, `$12/user`.
    pub fn with_unit(self, unit: &str) -> String {
        self.fixed_with_unit(self.places(), unit)
    }

    /// The same with exactly this many decimals.
    pub fn fixed_with_unit(self, places: u32, unit: &str) -> String {
        let figure = self.fixed(places);
        match unit.split_at(unit.find('/').unwrap_or(unit.len())) {
            ("" | "%" | units::TIMES, _) => figure + unit,
            (sign, rate) if sign.ends_with(units::CURRENCY_SIGNS) => {
                format!("{}{sign}{}{rate}", if figure.starts_with('-') { "-" } else { "" }, self.abs().fixed(places))
            }
            _ => format!("{figure} {unit}"),
        }
    }
}

/// The fewest decimals, from `least` up, at which two different numbers do not print alike.
pub fn places_to_tell_apart(a: Number, b: Number, least: u32) -> u32 {
    (least..=MOST_PLACES).find(|&places| a.rounded(places) != b.rounded(places)).unwrap_or(least)
}

/// The fewest decimals, from `least` up, at which no two different values print alike.
pub fn places_to_tell_all_apart(values: impl IntoIterator<Item = Number>, least: u32) -> u32 {
    let mut values: Vec<Number> = values.into_iter().collect();
    values.sort_unstable();
    values.dedup();
    let differ = |places: &u32| values.windows(2).all(|pair| pair[0].rounded(*places) != pair[1].rounded(*places));
    (least..=MOST_PLACES).find(differ).unwrap_or(least)
}

/// Two numbers in brief, with more digits if that is what it takes to tell them apart.
pub fn brief_pair(a: Number, b: Number) -> [String; 2] {
    if a.brief() != b.brief() {
        return [a.brief(), b.brief()];
    }
    let places = places_to_tell_apart(a, b, a.significant(4).places());
    [a, b].map(|value| value.rounded(places).grouped())
}

#[cfg(test)]
mod tests {
    use super::super::n;
    use super::*;

    #[test]
    fn people_get_separators_and_units() {
        assert_eq!(n("-1234567.005").fixed(2), "-1,234,567.01");
        assert_eq!(n("-0.001").fixed(2), "0.00");
        assert_eq!(n("3.8").fixed(2), "3.80");
        assert_eq!(n("0.2195").percent(0), "22%");
        assert_eq!(n("-1200").with_unit("$"), "-$1,200");
        assert_eq!(n("14").with_unit("h"), "14 h");
    }

    #[test]
    fn a_narrow_lead_gets_more_decimals() {
        assert_eq!(places_to_tell_apart(n("0.5001"), n("0.5"), 2), 4);
        assert_eq!(places_to_tell_apart(n("0.5"), n("0.5"), 2), 2);
    }
}
