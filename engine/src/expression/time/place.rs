//! Where a time is told: nowhere in particular, at an offset from UTC, or in a named zone.

use std::fmt::{self, Display};
use std::sync::{Mutex, PoisonError};

use chrono::NaiveDateTime;

use crate::expression::world;

const DAY_SECONDS: i64 = 86_400;
const MOST_OFFSET_SECONDS: i32 = 18 * 3_600;

/// The names of the zones met so far. A place holds an index, so that a value stays small and can be copied.
static ZONES: Mutex<Vec<String>> = Mutex::new(Vec::new());

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Local,
    /// In seconds ahead of UTC.
    Offset(i32),
    /// With its offset at the time in question.
    Zone(u16, i32),
}

/// The number that `text` holds in exactly `width` digits.
pub(super) fn digits(text: &str, width: usize) -> Option<u32> {
    Some(text).filter(|text| text.len() == width && text.bytes().all(|byte| byte.is_ascii_digit()))?.parse().ok()
}

fn offset_at(zone: &str, unix_time: i64) -> Option<i32> {
    (world::tables()?.zone_offset)(zone, unix_time)
}

impl Place {
    pub fn at_offset(seconds: i64) -> Option<Self> {
        i32::try_from(seconds).ok().filter(|seconds| seconds.abs() <= MOST_OFFSET_SECONDS).map(Self::Offset)
    }

    /// What follows a time: nothing, `Z`, `+01:00` or `@Europe/Paris`. A zone still has to be `settled`.
    pub fn read(text: &str) -> Option<Self> {
        let Some((sign, rest)) = text.split_at_checked(1) else { return text.is_empty().then_some(Self::Local) };
        match sign {
            "Z" | "z" => rest.is_empty().then_some(Self::Offset(0)),
            "@" => Self::named(rest),
            _ => {
                let (hours, rest) = rest.split_at_checked(2)?;
                let rest = Some(rest).filter(|rest| !rest.is_empty()).unwrap_or("00");
                let rest = rest.strip_prefix(':').unwrap_or(rest);
                let (minutes, seconds) = rest.split_once(':').unwrap_or((rest, "00"));
                let sixtieths = |text| digits(text, 2).filter(|count| *count < 60);
                let total = i64::from(digits(hours, 2)? * 3_600 + sixtieths(minutes)? * 60 + sixtieths(seconds)?);
                Self::at_offset(if sign == "-" { -total } else { total })
            }
        }
    }

    pub fn named(zone: &str) -> Option<Self> {
        let offset = offset_at(zone, 0)?;
        let mut zones = ZONES.lock().unwrap_or_else(PoisonError::into_inner);
        let index = zones.iter().position(|known| known == zone).unwrap_or(zones.len());
        let place = Self::Zone(index.try_into().ok()?, offset);
        if index == zones.len() {
            zones.push(zone.into());
        }
        Some(place)
    }

    pub fn zone(self) -> Option<String> {
        let Self::Zone(index, _) = self else { return None };
        ZONES.lock().unwrap_or_else(PoisonError::into_inner).get(usize::from(index)).cloned()
    }

    pub fn offset(self) -> Option<i32> {
        match self {
            Self::Local => None,
            Self::Offset(seconds) | Self::Zone(_, seconds) => Some(seconds),
        }
    }

    /// With the offset that holds at an instant in UTC.
    pub(super) fn at_instant(self, instant: NaiveDateTime) -> Option<Self> {
        let Self::Zone(index, _) = self else { return Some(self) };
        Some(Self::Zone(index, offset_at(&self.zone()?, instant.and_utc().timestamp())?))
    }

    /// With the offset that holds when its clocks show `local`. Where they skip or repeat it, that is the earlier one.
    pub(super) fn settled(self, local: NaiveDateTime) -> Option<Self> {
        let Self::Zone(index, _) = self else { return Some(self) };
        let (zone, shown) = (self.zone()?, local.and_utc().timestamp());
        let (before, after) = (offset_at(&zone, shown - DAY_SECONDS)?, offset_at(&zone, shown + DAY_SECONDS)?);
        let holds = |offset: i32| offset_at(&zone, shown - i64::from(offset)) == Some(offset);
        Some(Self::Zone(index, if before != after && !holds(before) && holds(after) { after } else { before }))
    }

    /// `+01:00`, even for UTC and for a zone.
    pub(super) fn in_figures(self) -> String {
        let offset = self.offset().unwrap_or(0);
        let (sign, size) = (if offset < 0 { '-' } else { '+' }, offset.abs());
        let seconds = if size % 60 == 0 { String::new() } else { format!(":{:02}", size % 60) };
        format!("{sign}{:02}:{:02}{seconds}", size / 3_600, size / 60 % 60)
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Local => Ok(()),
            Self::Offset(0) => f.write_str("Z"),
            Self::Offset(_) => f.write_str(&self.in_figures()),
            Self::Zone(..) => write!(f, "@{}", self.zone().unwrap_or_default()),
        }
    }
}
