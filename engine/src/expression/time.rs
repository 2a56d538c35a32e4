//! Dates, times of day on them, and the lengths of time between them, as ISO 8601 writes them.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use chrono::{Datelike, FixedOffset, Months, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike};

const DAY_SECONDS: i64 = 86_400;

/// A date, perhaps with a time and an offset. Without one it compares as if at midnight, or in UTC.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Moment {
    pub local: NaiveDateTime,
    pub has_time: bool,
    offset: Option<FixedOffset>,
}

/// FEEL's two kinds of duration, which do not convert into each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Period {
    Months(i32),
    Exact(TimeDelta),
}

/// The number that `text` holds in exactly `width` digits.
fn digits(text: &str, width: usize) -> Option<u32> {
    Some(text).filter(|text| text.len() == width && text.bytes().all(|byte| byte.is_ascii_digit()))?.parse().ok()
}

fn read_time(text: &str) -> Option<NaiveTime> {
    let (clock, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let mut parts = clock.splitn(3, ':').map(|part| digits(part, 2));
    let nanoseconds = digits(&format!("{fraction:0<9.9}"), 9).filter(|_| !fraction.is_empty())?;
    NaiveTime::from_hms_nano_opt(parts.next()??, parts.next()??, parts.next().unwrap_or(Some(0))?, nanoseconds)
}

fn read_offset(text: &str) -> Option<FixedOffset> {
    let (sign, rest) = text.split_at(1);
    if sign.eq_ignore_ascii_case("z") {
        return FixedOffset::east_opt(0).filter(|_| rest.is_empty());
    }
    let (hours, minutes) = rest.split_at_checked(2)?;
    let minutes = if minutes.is_empty() { 0 } else { digits(minutes.strip_prefix(':').unwrap_or(minutes), 2)? };
    let seconds = (digits(hours, 2)? * 3_600 + Some(minutes).filter(|minutes| *minutes < 60)? * 60) as i32;
    FixedOffset::east_opt(if sign == "-" { -seconds } else { seconds })
}

fn to_the_second(time: NaiveDateTime) -> String {
    format!("{:?}T{:02}:{:02}:{:02}", time.date(), time.hour(), time.minute(), time.second())
}

impl Moment {
    pub fn day(date: NaiveDate) -> Self {
        Self { local: date.into(), has_time: false, offset: None }
    }

    pub fn read(text: &str) -> Option<Self> {
        let (date, rest) = text.split_at_checked(10)?;
        let mut parts = date.split('-');
        let [year, month, day] = [4, 2, 2].map(|width| digits(parts.next()?, width));
        let date = NaiveDate::from_ymd_opt(year? as i32, month?, day?)?;
        if rest.is_empty() {
            return Some(Self::day(date));
        }
        let rest = rest.strip_prefix(['T', 't', ' '])?;
        let (time, offset) = rest.split_at(rest.find(['Z', 'z', '+', '-']).unwrap_or(rest.len()));
        let offset = if offset.is_empty() { None } else { Some(read_offset(offset)?) };
        Some(Self { local: date.and_time(read_time(time)?), has_time: true, offset })
    }

    /// In UTC.
    pub fn instant(self) -> NaiveDateTime {
        self.offset.and_then(|offset| self.local.checked_sub_offset(offset)).unwrap_or(self.local)
    }

    /// Takes the offset of `other` if it has none of its own.
    pub fn or_in_zone_of(self, other: Option<Self>) -> Self {
        Self { offset: self.offset.or(other.and_then(|other| other.offset)), ..self }
    }

    /// `2026-03-01T09:30:00.123456+01:00`
    pub fn stamp(self) -> String {
        let offset = self.offset.map_or("+00:00".into(), |offset| format!("{offset:?}"));
        format!("{}.{:06}{offset}", to_the_second(self.local), self.local.nanosecond() / 1_000)
    }

    /// `2026-03-01T09:30:00.123Z`
    pub fn in_utc_milliseconds(self) -> String {
        format!("{}.{:03}Z", to_the_second(self.instant()), self.local.nanosecond() / 1_000_000)
    }

    /// `None` outside the years 0 to 9999.
    pub fn plus(self, period: Period) -> Option<Self> {
        let local = match period {
            Period::Months(count) if count < 0 => self.local.checked_sub_months(Months::new(count.unsigned_abs())),
            Period::Months(count) => self.local.checked_add_months(Months::new(count.unsigned_abs())),
            Period::Exact(length) => self.local.checked_add_signed(length),
        };
        let local = local.filter(|local| (0..=9_999).contains(&local.year()))?;
        Some(if self.has_time { Self { local, ..self } } else { Self::day(local.date()) })
    }

    /// The whole months from this to `end`.
    pub fn months_until(self, end: Self) -> i32 {
        let [from, to] =
            [self, end].map(|moment| (moment.local.year() * 12 + moment.local.month0() as i32, moment.local.day()));
        let months = to.0 - from.0;
        months - i32::from(months > 0 && to.1 < from.1) + i32::from(months < 0 && to.1 > from.1)
    }
}

impl Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.offset {
            _ if !self.has_time => write!(f, "{:?}", self.local.date()),
            None => write!(f, "{:?}", self.local),
            Some(offset) if offset.local_minus_utc() == 0 => write!(f, "{:?}Z", self.local),
            Some(offset) => write!(f, "{:?}{offset:?}", self.local),
        }
    }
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

    /// `P1Y6M`, or `P2W`, `P30D`, `PT1H30M`.
    pub fn read(text: &str) -> Option<Self> {
        let body = text.strip_prefix('-').unwrap_or(text).strip_prefix('P').filter(|body| body.len() > 1)?;
        let (days, clock) = body.split_once('T').unwrap_or((body, ""));
        let period = match total(body, &[('Y', 12), ('M', 1)]) {
            Some(months) => Self::Months(months.try_into().ok()?),
            None => {
                let days = total(days, &[('W', 7 * DAY_SECONDS), ('D', DAY_SECONDS)])?;
                Self::Exact(TimeDelta::try_seconds(days + total(clock, &[('H', 3_600), ('M', 60), ('S', 1)])?)?)
            }
        };
        Some(if text.starts_with('-') { -period } else { period })
    }

    pub fn order(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Months(a), Self::Months(b)) => Some(a.cmp(&b)),
            (Self::Exact(a), Self::Exact(b)) => Some(a.cmp(&b)),
            _ => None,
        }
    }

    /// Each part by its name and its letter, largest first.
    pub fn parts(self) -> Vec<(&'static str, char, i64)> {
        match self {
            Self::Months(count) => vec![("years", 'Y', (count / 12).into()), ("months", 'M', (count % 12).into())],
            Self::Exact(length) => vec![
                ("days", 'D', length.num_days()),
                ("hours", 'H', length.num_hours() % 24),
                ("minutes", 'M', length.num_minutes() % 60),
                ("seconds", 'S', length.num_seconds() % 60),
            ],
        }
    }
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
        let written = |parts: &[(&str, char, i64)]| -> String {
            parts
                .iter()
                .filter(|part| part.2 != 0)
                .map(|(_, letter, count)| format!("{}{letter}", count.abs()))
                .collect()
        };
        let sign = if parts.iter().any(|part| part.2 < 0) { "-" } else { "" };
        let (calendar, clock) = parts.split_at(if matches!(self, Self::Months(_)) { 2 } else { 1 });
        match (written(calendar).as_str(), written(clock).as_str()) {
            ("", "") => write!(f, "P0{}", calendar[calendar.len() - 1].1),
            (calendar, "") => write!(f, "{sign}P{calendar}"),
            (calendar, clock) => write!(f, "{sign}P{calendar}T{clock}"),
        }
    }
}
