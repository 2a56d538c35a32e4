//! A length of time.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use chrono::TimeDelta;

use super::place::digits;
use crate::base::number::Number;

const DAY_SECONDS: i64 = 86_400;
const BILLION: i128 = 1_000_000_000;

/// FEEL's two kinds of duration, which do not convert into each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Period {
    Months(i64),
    Exact(TimeDelta),
}

/// The nanoseconds in the digits after a decimal point. Any past the ninth are dropped.
pub(super) fn nanoseconds(fraction: &str) -> Option<u32> {
    digits(&format!("{fraction:0<9.9}"), 9).filter(|_| fraction.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The total of parts such as `2H30M`, given each letter's worth in the order in which they may come.
fn total(mut text: &str, units: &[(char, i64)]) -> Option<i64> {
    let mut sum = 0;
    for (letter, worth) in units {
        if let Some((count, rest)) = text.split_once(*letter) {
            (sum, text) = (sum + i64::from(digits(count, count.len())?) * worth, rest);
        }
    }
    text.is_empty().then_some(sum)
}

impl Period {
    pub fn days(count: i32) -> Self {
        Self::Exact(TimeDelta::days(count.into()))
    }

    pub fn of_nanoseconds(count: i128) -> Option<Self> {
        let seconds = count.div_euclid(BILLION).try_into().ok()?;
        TimeDelta::new(seconds, count.rem_euclid(BILLION) as u32).map(Self::Exact)
    }

    /// `P1Y6M`, or `P2W`, `P30D`, `PT1H30M`, `PT0.5S`.
    pub fn read(text: &str) -> Option<Self> {
        let body = text.strip_prefix('-').unwrap_or(text).strip_prefix('P').filter(|body| body.len() > 1)?;
        let (days, clock) = body.split_once('T').unwrap_or((body, ""));
        let period = match total(body, &[('Y', 12), ('M', 1)]) {
            Some(months) => Self::Months(months),
            None => {
                let (clock, fraction) = match clock.split_once('.') {
                    Some((whole, fraction)) => (format!("{whole}S"), nanoseconds(fraction.strip_suffix('S')?)?),
                    None => (clock.to_owned(), 0),
                };
                let days = total(days, &[('W', 7 * DAY_SECONDS), ('D', DAY_SECONDS)])?;
                Self::Exact(TimeDelta::new(days + total(&clock, &[('H', 3_600), ('M', 60), ('S', 1)])?, fraction)?)
            }
        };
        Some(if text.starts_with('-') { -period } else { period })
    }

    pub fn is_like(self, other: Self) -> bool {
        matches!((self, other), (Self::Months(_), Self::Months(_)) | (Self::Exact(_), Self::Exact(_)))
    }

    pub fn order(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Months(a), Self::Months(b)) => Some(a.cmp(&b)),
            (Self::Exact(a), Self::Exact(b)) => Some(a.cmp(&b)),
            _ => None,
        }
    }

    /// In months, or in seconds.
    pub fn size(self) -> Number {
        match self {
            Self::Months(count) => Number::whole(count),
            Self::Exact(length) => seconds(length.num_seconds(), length.subsec_nanos()),
        }
    }

    /// One of the same kind, cut to whole months or nanoseconds.
    pub fn with_size(self, size: Number) -> Option<Self> {
        match self {
            Self::Months(_) => size.in_units(0).try_into().ok().filter(|count| *count > i64::MIN).map(Self::Months),
            Self::Exact(_) => Self::of_nanoseconds(size.in_units(9)),
        }
    }

    /// Each part by its name and its letter, largest first.
    pub fn parts(self) -> Vec<(&'static str, char, Number)> {
        let whole = Number::whole;
        match self {
            Self::Months(count) => vec![("years", 'Y', whole(count / 12)), ("months", 'M', whole(count % 12))],
            Self::Exact(length) => vec![
                ("days", 'D', whole(length.num_days())),
                ("hours", 'H', whole(length.num_hours() % 24)),
                ("minutes", 'M', whole(length.num_minutes() % 60)),
                ("seconds", 'S', seconds(length.num_seconds() % 60, length.subsec_nanos())),
            ],
        }
    }
}

/// Nineteen digits and nine places always fit.
pub(super) fn seconds(whole: i64, nanoseconds: i32) -> Number {
    Number::whole(nanoseconds.into()).shifted(-9).and_then(|part| part.plus(Number::whole(whole))).unwrap_or_default()
}

impl std::ops::Neg for Period {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Months(count) => Self::Months(-count),
            Self::Exact(length) => Self::Exact(-length),
        }
    }
}

impl Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.parts();
        let written = |parts: &[(&str, char, Number)]| -> String {
            let there = parts.iter().filter(|(_, _, count)| !count.is_zero());
            there.map(|(_, letter, count)| format!("{}{letter}", count.abs())).collect()
        };
        let sign = if self.size().is_negative() { "-" } else { "" };
        let (calendar, clock) = parts.split_at(if matches!(self, Self::Months(_)) { 2 } else { 1 });
        match (written(calendar).as_str(), written(clock).as_str()) {
            ("", "") => write!(f, "P0{}", calendar[calendar.len() - 1].1),
            (calendar, "") => write!(f, "{sign}P{calendar}"),
            (calendar, clock) => write!(f, "{sign}P{calendar}T{clock}"),
        }
    }
}
