//! Lengths of time as people type them: `45 min`, `1h30`, `2 days 4 hours`, `1:30`.

use super::Number;

const MINUTE: i64 = 60_000;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
/// Each unit in milliseconds, with its names, the usual one first. A month is a twelfth of 365 days.
const UNITS: [(i64, &str); 8] = [
    (1, "ms|msec|millisecond|milliseconds"),
    (1_000, "s|sec|secs|second|seconds|sek|sekunde|sekunden|seconde|secondes|seg|segundo|segundos"),
    (MINUTE, "min|m|mn|mins|minute|minutes|minuten|minuto|minutos"),
    (HOUR, "h|hr|hrs|hour|hours|std|stunde|stunden|heure|heures|hora|horas"),
    (DAY, "days|d|day|tag|tage|tagen|jour|jours|día|días|dia|dias"),
    (7 * DAY, "weeks|wk|wks|week|woche|wochen|semaine|semaines|semana|semanas"),
    (365 * DAY / 12, "months|mo|mos|month|monat|monate|monaten|mois|mes|meses"),
    (365 * DAY, "years|yr|yrs|year|jahr|jahre|jahren|an|ans|année|années|año|años"),
];

/// Smaller units come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimeUnit(usize);

impl TimeUnit {
    const SECONDS: Self = Self(1);
    const MINUTES: Self = Self(2);
    const HOURS: Self = Self(3);

    /// `m` is minutes here, so ask only where the other figures are times.
    pub fn named(name: &str) -> Option<Self> {
        let name =
            Some(name).filter(|name| name.starts_with(char::is_alphabetic))?.trim_end_matches('.').to_lowercase();
        UNITS.iter().position(|(_, names)| names.split('|').any(|known| known == name)).map(Self)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..UNITS.len()).map(Self)
    }

    pub fn name(self) -> &'static str {
        UNITS[self.0].1.split('|').next().unwrap_or_default()
    }

    /// `count` of this unit in another, to twelve digits.
    pub fn convert(self, count: Number, into: Self) -> Option<Number> {
        if self == into {
            return Some(count);
        }
        let [from, into] = [self, into].map(|unit| Number::whole(UNITS[unit.0].0));
        Some(count.times(from).ok()?.over(into).ok()?.significant(12))
    }
}

/// A time in several parts, as a count of the smallest.
pub fn read(text: &str) -> Option<(Number, TimeUnit)> {
    let parts = if text.contains(':') { clock_parts(text)? } else { named_parts(text)? };
    let [_, .., (_, smallest)] = parts[..] else { return None };
    if !parts.is_sorted_by(|(_, earlier), (_, later)| earlier > later) {
        return None;
    }
    let counts = parts.iter().map(|(count, unit)| unit.convert(*count, smallest));
    Some((Number::sum(counts.collect::<Option<Vec<_>>>()?).ok()?, smallest))
}

fn whole(digits: &str) -> Option<Number> {
    digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+')).map(|count| Number::new(count, 0))
}

/// Minutes or seconds that go without their unit. `16:9` is a ratio.
fn sixtieths(digits: &str) -> Option<Number> {
    whole(digits).filter(|count| digits.len() == 2 && *count < Number::new(60, 0))
}

/// `1:30` and `1:30:15` begin with hours, and `1:30 min` with minutes.
fn clock_parts(text: &str) -> Option<Vec<(Number, TimeUnit)>> {
    let (digits, name) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let first = if name.is_empty() { TimeUnit::HOURS } else { TimeUnit::named(name)? };
    let part = |(index, digits): (usize, &str)| {
        let unit = TimeUnit(first.0.checked_sub(index)?);
        let count = if index == 0 { whole(digits)? } else { sixtieths(digits)? };
        (TimeUnit::SECONDS..=TimeUnit::HOURS).contains(&unit).then_some((count, unit))
    };
    digits.trim_end().split(':').enumerate().map(part).collect()
}

fn named_parts(mut text: &str) -> Option<Vec<(Number, TimeUnit)>> {
    // 1m50 is a height.
    if text.trim_matches(|c: char| !c.is_alphabetic()) == "m" {
        return None;
    }
    let mut parts: Vec<(Number, TimeUnit)> = Vec::new();
    while !text.is_empty() && parts.len() < UNITS.len() {
        let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let (name, rest) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        parts.push(match (name.trim(), parts.last().map(|(_, unit)| *unit)) {
            ("", Some(TimeUnit::HOURS)) => (sixtieths(digits)?, TimeUnit::MINUTES),
            ("", Some(TimeUnit::MINUTES)) => (sixtieths(digits)?, TimeUnit::SECONDS),
            // After years, it is months.
            ("m", Some(before)) if before > TimeUnit::HOURS => return None,
            (name, _) => (whole(digits)?, TimeUnit::named(name)?),
        });
        text = rest;
    }
    text.is_empty().then_some(parts)
}
