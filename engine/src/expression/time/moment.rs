//! A date, a time of day, or both.

use std::fmt::{self, Display};

use chrono::{Datelike, Months, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike};

use super::period::{self, Period};
use super::place::{Place, digits};
use crate::base::number::Number;

/// The calendar repeats after this many years, which have this many seconds.
const EON_YEARS: i64 = 100_000;
const EON_SECONDS: i128 = 36_524_250 * 86_400;
const MOST_YEAR: i64 = 999_999_999;
/// A time of day is kept as one on this day, which also settles the offset of its zone.
const CLOCK_DAY: NaiveDate = match NaiveDate::from_ymd_opt(2020, 1, 1) {
    Some(day) => day,
    None => NaiveDate::MIN,
};

/// Without a time or a place it compares as if at midnight, or in UTC.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Moment {
    pub local: NaiveDateTime,
    pub has_time: bool,
    pub place: Place,
    /// Added to the year of `local`, since FEEL's years have nine digits and the library's have six.
    eons: i16,
}

/// A time with its place, and how long after midnight it is. `24:00:00` is a whole day after.
fn read_time(text: &str) -> Option<(TimeDelta, Place)> {
    let (time, place) = text.split_at(text.find(['Z', 'z', '+', '-', '@']).unwrap_or(text.len()));
    let (clock, fraction) = time.split_once('.').unwrap_or((time, "0"));
    let mut parts = clock.splitn(3, ':').map(|part| digits(part, 2));
    let nanoseconds = period::nanoseconds(fraction).filter(|_| !fraction.is_empty())?;
    let since_midnight = match (parts.next()??, parts.next()??, parts.next().unwrap_or(Some(0))?, nanoseconds) {
        (24, 0, 0, 0) => TimeDelta::days(1),
        (hour, minute, second, _) => NaiveTime::from_hms_nano_opt(hour, minute, second, nanoseconds)? - NaiveTime::MIN,
    };
    Some((since_midnight, Place::read(place)?))
}

fn to_the_second(time: NaiveDateTime) -> String {
    format!("{:?}T{:02}:{:02}:{:02}", time.date(), time.hour(), time.minute(), time.second())
}

impl Moment {
    pub fn day(date: NaiveDate) -> Self {
        Self { local: date.into(), has_time: false, place: Place::Local, eons: 0 }
    }

    pub fn of_calendar(year: i64, month: u32, day: u32) -> Option<Self> {
        let date = NaiveDate::from_ymd_opt((year % EON_YEARS) as i32, month, day)?;
        (year.abs() <= MOST_YEAR).then(|| Self { eons: (year / EON_YEARS) as i16, ..Self::day(date) })
    }

    pub fn of_clock(time: NaiveTime, place: Place) -> Option<Self> {
        Self::day(CLOCK_DAY).at(time - NaiveTime::MIN, place)
    }

    /// This day, so long after its midnight.
    pub fn at(self, since_midnight: TimeDelta, place: Place) -> Option<Self> {
        let local = NaiveDateTime::from(self.local.date()).checked_add_signed(since_midnight)?;
        Some(Self { local, has_time: true, place: place.settled(local)?, ..self })
    }

    /// A date alone becomes its midnight.
    pub fn timed(self) -> Self {
        Self { has_time: true, ..self }
    }

    pub fn at_midnight_in_utc(self) -> Option<Self> {
        self.at(TimeDelta::zero(), Place::Offset(0))
    }

    pub fn date(self) -> Self {
        Self { eons: self.eons, ..Self::day(self.local.date()) }
    }

    pub fn time_of_day(self) -> Option<Self> {
        Self::of_clock(self.local.time(), self.place)
    }

    /// A date of the years 0 to 9999, perhaps with a time.
    pub fn read(text: &str) -> Option<Self> {
        Self::read_of_any_year(text).filter(|moment| moment.is_of_usual_years())
    }

    pub fn is_of_usual_years(self) -> bool {
        (0..=9_999).contains(&self.year())
    }

    pub fn read_of_any_year(text: &str) -> Option<Self> {
        let (year, rest) = text.strip_prefix('-').unwrap_or(text).split_once('-')?;
        let is_plain = year.len() == 4 || (year.len() > 4 && !year.starts_with('0'));
        let year = i64::from(digits(year, year.len()).filter(|_| is_plain)?);
        let (month_and_day, rest) = rest.split_at_checked(5)?;
        let (month, day) = month_and_day.split_once('-')?;
        let year = if text.starts_with('-') { -year } else { year };
        let date = Self::of_calendar(year, digits(month, 2)?, digits(day, 2)?)?;
        if rest.is_empty() {
            return Some(date);
        }
        let (since_midnight, place) = read_time(rest.strip_prefix(['T', 't', ' '])?)?;
        date.at(since_midnight, place)
    }

    /// A time of day: `09:30`, `09:30:00.5+01:00`.
    pub fn read_clock(text: &str) -> Option<Self> {
        let (since_midnight, place) = read_time(text)?;
        Self::of_clock(NaiveTime::MIN + since_midnight, place)
    }

    /// The same, or as people also type it: `9:30`.
    pub fn read_typed_clock(text: &str) -> Option<Self> {
        match text.as_bytes() {
            [_, b':', ..] => Self::read_clock(&format!("0{text}")),
            [_, _, b':', ..] => Self::read_clock(text),
            _ => None,
        }
    }

    pub fn year(self) -> i64 {
        i64::from(self.local.year()) + i64::from(self.eons) * EON_YEARS
    }

    pub fn second(self) -> Number {
        period::seconds(self.local.second().into(), self.local.nanosecond() as i32)
    }

    /// In UTC, for one of the usual years.
    pub fn instant(self) -> NaiveDateTime {
        let offset = TimeDelta::seconds(self.place.offset().unwrap_or(0).into());
        self.local.checked_sub_signed(offset).unwrap_or(self.local)
    }

    /// Since the start of 1970 in UTC.
    pub fn nanoseconds(self) -> i128 {
        let seconds = i128::from(self.instant().and_utc().timestamp()) + i128::from(self.eons) * EON_SECONDS;
        seconds * 1_000_000_000 + i128::from(self.local.nanosecond())
    }

    /// Takes the offset of `other` if it has none of its own.
    pub fn or_in_zone_of(self, other: Option<Self>) -> Self {
        let place = other.filter(|_| self.place == Place::Local).map_or(self.place, |other| other.place);
        Self { place, ..self }
    }

    /// The same instant, as the clocks of another place show it.
    pub fn seen_from(self, place: Place) -> Option<Self> {
        let place = place.at_instant(self.instant())?;
        let local = self.instant().checked_add_signed(TimeDelta::seconds(place.offset().unwrap_or(0).into()))?;
        Some(Self { local, place, ..self })
    }

    /// `2026-03-01T09:30:00.123456+01:00`
    pub fn stamp(self) -> String {
        format!("{}.{:06}{}", to_the_second(self.local), self.local.nanosecond() / 1_000, self.place.in_figures())
    }

    /// `2026-03-01T09:30:00.123Z`
    pub fn in_utc_milliseconds(self) -> String {
        format!("{}.{:03}Z", to_the_second(self.instant()), self.local.nanosecond() / 1_000_000)
    }

    /// `None` outside the years 0 to 9999.
    pub fn plus(self, period: Period) -> Option<Self> {
        self.plus_in_any_year(period).filter(|moment| moment.is_of_usual_years())
    }

    /// Months keep the time on the clock, and exact lengths count the hours that pass.
    pub fn plus_in_any_year(self, period: Period) -> Option<Self> {
        let moved = match period {
            Period::Months(count) => {
                let months = Months::new(count.unsigned_abs().try_into().ok()?);
                let shift =
                    if count < 0 { NaiveDateTime::checked_sub_months } else { NaiveDateTime::checked_add_months };
                let local = shift(self.local, months)?;
                Self { local, place: self.place.settled(local)?, ..self }
            }
            Period::Exact(length) => {
                Self { local: self.local.checked_add_signed(length)?, ..self }.seen_from(self.place)?
            }
        };
        Some(if self.has_time { moved } else { moved.date() })
    }

    /// For a time of day, which goes round.
    pub fn plus_on_the_clock(self, period: Period) -> Option<Self> {
        let Period::Exact(length) = period else { return None };
        Self::of_clock(self.local.time() + length, self.place)
    }

    /// The whole months from this to `end`.
    pub fn months_until(self, end: Self) -> i64 {
        let [from, to] =
            [self, end].map(|moment| (moment.year() * 12 + i64::from(moment.local.month0()), moment.local.day()));
        let months = to.0 - from.0;
        months - i64::from(months > 0 && to.1 < from.1) + i64::from(months < 0 && to.1 > from.1)
    }

    /// Without its date.
    pub fn clock(self) -> String {
        format!("{:?}{}", self.local.time(), self.place)
    }
}

impl Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, year) = (if self.year() < 0 { "-" } else { "" }, self.year().abs());
        write!(f, "{sign}{year:04}-{:02}-{:02}", self.local.month(), self.local.day())?;
        if self.has_time { write!(f, "T{}", self.clock()) } else { Ok(()) }
    }
}
