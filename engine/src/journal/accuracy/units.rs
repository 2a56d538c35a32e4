//! The unit after a number, and which units convert into each other.

use std::cmp::Ordering;

use crate::base::number::typed::{CURRENCY_SIGNS, is_currency};
use crate::base::number::{Computed, Number};

/// A unit's names, and its size as digits and a power of ten.
type Row = (&'static str, u32, i32);

const SECONDS: [Row; 8] = [
    ("ns nanosecond", 1, -9),
    ("us µs μs microsecond", 1, -6),
    ("ms msec millisecond", 1, -3),
    ("s sec second", 1, 0),
    ("min minute", 60, 0),
    ("h hr hour", 3_600, 0),
    ("d day", 86_400, 0),
    ("wk week", 604_800, 0),
];
const MONTHS: [Row; 3] = [("mo month", 1, 0), ("quarter", 3, 0), ("y yr year annum", 12, 0)];
const BYTES: [Row; 6] = [
    ("b byte", 1, 0),
    ("kb kilobyte", 1, 3),
    ("mb megabyte", 1, 6),
    ("gb gigabyte", 1, 9),
    ("tb terabyte", 1, 12),
    ("pb petabyte", 1, 15),
];
const BIT_RATES: [Row; 4] = [("bp", 1, 0), ("kbp", 1, 3), ("mbp", 1, 6), ("gbp", 1, 9)];
const BINARY_BYTES: [&str; 4] = ["kib", "mib", "gib", "tib"];
const MULTIPLIERS: [(&str, i32); 9] =
    [("k", 3), ("K", 3), ("thousand", 3), ("M", 6), ("million", 6), ("MM", 6), ("mn", 6), ("bn", 9), ("billion", 9)];
const SAME_CURRENCY: [(&str, &str); 3] = [("$", "usd dollar us$"), ("€", "eur euro"), ("£", "gbp")];
/// Words after a number that are not what it counts.
const NOT_NOUNS: &str =
    "a an and at after before by during each every for from in max minimum of on or over per to under with within";

#[derive(Debug, Clone, PartialEq, Eq)]
enum Dimension {
    Seconds,
    /// Not a fixed number of seconds.
    Months,
    Bytes,
    BitRate,
    Percent,
    Money(String),
    /// What is counted, in the singular; empty if the text does not say.
    Count(String),
}

#[derive(Debug, Clone)]
pub struct Unit {
    dimension: Dimension,
    size: Number,
    /// The user and the month of "$50 per user a month".
    per: Vec<(Dimension, Number)>,
}

impl Dimension {
    fn is_like(&self, other: &Self) -> bool {
        let (Self::Count(a), Self::Count(b)) = (self, other) else { return self == other };
        // req and request are one thing, but g and gallon are not.
        a == b || a.is_empty() || b.is_empty() || (a.len().min(b.len()) > 2 && (a.starts_with(b) || b.starts_with(a)))
    }
}

impl Unit {
    pub const SECOND: Self = Self { dimension: Dimension::Seconds, size: Number::ONE, per: Vec::new() };

    /// Its length, if it is a time or an `m` that stands beside one.
    pub fn seconds(&self) -> Option<Number> {
        match &self.dimension {
            Dimension::Seconds => Some(self.size),
            Dimension::Count(name) if name == "m" => Some(Number::new(60, 0)),
            _ => None,
        }
    }

    pub fn is_time(&self) -> bool {
        matches!(self.dimension, Dimension::Seconds | Dimension::Months)
    }

    pub fn is_a_percentage(&self) -> bool {
        self.dimension == Dimension::Percent
    }

    pub fn is_a_count(&self) -> bool {
        matches!(self.dimension, Dimension::Count(_))
    }

    /// What it counts; empty for any other unit.
    pub fn noun(&self) -> &str {
        if let Dimension::Count(noun) = &self.dimension { noun } else { "" }
    }

    /// A time, a size or a speed, which says by itself what was measured.
    pub fn is_physical(&self) -> bool {
        self.is_time() || matches!(self.dimension, Dimension::Bytes | Dimension::BitRate)
    }

    pub fn has_few_decimals(&self) -> bool {
        self.is_a_count() || matches!(self.dimension, Dimension::Money(_))
    }

    pub fn is_a_rate(&self) -> bool {
        !self.per.is_empty()
    }

    pub fn better_side(&self) -> Option<Ordering> {
        match self.dimension {
            Dimension::Seconds | Dimension::Months | Dimension::Money(_) => Some(Ordering::Less),
            Dimension::BitRate => Some(Ordering::Greater),
            _ => None,
        }
    }

    pub fn goes_with(&self, other: &Self) -> bool {
        let is_alike =
            self.dimension.is_like(&other.dimension) || (self.seconds().is_some() && other.seconds().is_some());
        let pairs_up =
            self.per.len() == other.per.len() && self.per.iter().zip(&other.per).all(|(a, b)| a.0.is_like(&b.0));
        is_alike && (pairs_up || self.per.is_empty() || other.per.is_empty())
    }

    /// What to multiply a value by, so that it compares with one in `other` that is multiplied likewise.
    pub fn factor_beside(&self, other: &Self) -> Computed {
        let size = other.seconds().and(self.seconds()).unwrap_or(self.size);
        other.per.iter().filter(|_| self.is_a_rate()).try_fold(size, |factor, (_, period)| factor.times(*period))
    }
}

fn money(name: &str) -> Option<Dimension> {
    let lower = name.to_lowercase();
    let sign = SAME_CURRENCY
        .iter()
        .find(|(_, names)| names.split(' ').any(|name| name == lower.trim_end_matches('s')))
        .map(|&(sign, _)| sign);
    (sign.is_some() || is_currency(name)).then(|| Dimension::Money(sign.unwrap_or(&lower).into()))
}

/// The currency that `text` ends with, and what comes before it.
pub fn currency_before(text: &str) -> (Option<Unit>, &str) {
    let trimmed = text.trim_end();
    let rest = trimmed.strip_suffix(CURRENCY_SIGNS).unwrap_or(trimmed);
    let named = [rest.trim_end_matches(|c: char| c.is_ascii_uppercase()), rest]
        .into_iter()
        .find_map(|rest| Some((money(&trimmed[rest.len()..])?, rest)));
    named.map_or((None, text), |(dimension, rest)| (Some(Unit { dimension, size: Number::ONE, per: Vec::new() }), rest))
}

/// The next word or sign, and what follows it.
fn word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let sign = text.chars().next().filter(|c| *c == '%' || CURRENCY_SIGNS.contains(c)).map(char::len_utf8);
    let is_a_hyphen =
        |at: usize| at > 0 && text[at..].strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let end = text.char_indices().find(|(at, c)| !c.is_alphabetic() && !is_a_hyphen(*at));
    text.split_at(sign.unwrap_or(end.map_or(text.len(), |(at, _)| at)))
}

fn measure(word: &str) -> Option<(Dimension, Number)> {
    let lower = word.to_lowercase();
    let singular = lower.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(&lower);
    let find = |rows: &[Row]| {
        let (_, digits, power) = rows.iter().find(|row| row.0.split(' ').any(|name| name == singular))?;
        Number::new(*digits, 0).shifted(*power).ok()
    };
    let binary = BINARY_BYTES
        .iter()
        .position(|name| *name == singular || name[..2] == lower)
        .map(|place| Number::whole(1 << (10 * (place + 1))));
    // Mb is bits, but people write mb for bytes.
    let is_bits = word.len() == 2 && word.ends_with('b') && word.starts_with(['M', 'G', 'T']);
    match lower.as_str() {
        "%" | "percent" | "pct" => Some((Dimension::Percent, Number::ONE)),
        _ if lower.ends_with("bps") => Some((Dimension::BitRate, find(&BIT_RATES)?)),
        _ => (find(&SECONDS).map(|size| (Dimension::Seconds, size)))
            .or(find(&MONTHS).map(|size| (Dimension::Months, size)))
            .or(find(&BYTES).or(binary).filter(|_| !is_bits).map(|size| (Dimension::Bytes, size)))
            .or(money(word).map(|money| (money, Number::ONE))),
    }
}

fn counted(word: &str) -> Option<(Dimension, Number)> {
    let lower = word.to_lowercase();
    let is_noun = !word.is_empty() && NOT_NOUNS.split(' ').all(|other| other != lower);
    is_noun.then(|| (Dimension::Count(lower.replace("ies", "y").trim_end_matches('s').into()), Number::ONE))
}

/// From the text after a number: its multiplier as a power of ten, its unit, and the rest. `None` for an ordinal.
pub fn read(text: &str, currency: Option<Unit>) -> Option<(i32, Unit, &str)> {
    let (first, after_first) = word(text);
    if ["st", "nd", "rd", "th"].contains(&first) {
        return None;
    }
    let is_counting = counted(word(after_first).0).is_some();
    let in_context = [("m", 6), ("B", 9), ("b", 9)]
        .into_iter()
        .filter(|(name, _)| currency.is_some() || (*name == "B" && is_counting));
    let multiplier = MULTIPLIERS.into_iter().chain(in_context).find(|(name, _)| *name == first);
    let (shift, rest) = multiplier.map_or((0, text), |(_, shift)| (shift, after_first));
    let rest = rest.strip_prefix('+').unwrap_or(rest);
    let (name, after_name) = word(rest);
    let own = |(dimension, size)| Unit { dimension, size, per: Vec::new() };
    let anything = || own((Dimension::Count(String::new()), Number::ONE));
    let (mut unit, mut rest) = match (currency, measure(name).or_else(|| counted(name))) {
        (Some(_), Some(named @ (Dimension::Money(_), _))) => (own(named), after_name),
        (Some(currency), _) => (currency, rest),
        (None, _) if ["rps", "qps", "tps"].contains(&name.to_lowercase().as_str()) => {
            (Unit { per: vec![(Dimension::Seconds, Number::ONE)], ..anything() }, after_name)
        }
        (None, Some(named)) => (own(named), after_name),
        (None, None) => (anything(), rest),
    };
    // The period may come a word or two later, as in "active users a day".
    fn skipping(text: &str) -> impl Iterator<Item = &str> {
        std::iter::successors(Some(text), |text| {
            Some(word(text)).filter(|(first, _)| counted(first).is_some()).map(|(_, rest)| rest)
        })
    }
    while let Some((per, after)) = skipping(rest).take(3).find_map(denominator) {
        unit.per.push(per);
        rest = after;
    }
    Some((shift, unit, rest))
}

/// "/month", "per 1k requests", "a day" or "annually", and what follows it.
fn denominator(text: &str) -> Option<((Dimension, Number), &str)> {
    let (joint, rest) = text.trim_start().strip_prefix('/').map_or_else(|| word(text), |after| ("/", after));
    let adverbs = [
        ("hourly", "h"),
        ("daily", "d"),
        ("weekly", "wk"),
        ("monthly", "mo"),
        ("yearly", "y"),
        ("annually", "y"),
        ("annual", "y"),
    ];
    match joint {
        "/" | "per" => {
            let rest = rest.trim_start();
            let (digits, rest) =
                rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != ',').unwrap_or(rest.len()));
            let multiplier = MULTIPLIERS.into_iter().find(|(name, _)| *name == word(rest).0);
            let (name, after) = word(if multiplier.is_some() { word(rest).1 } else { rest });
            let count =
                if digits.is_empty() { Number::ONE } else { Number::read(&digits.replace(',', "")).ok()?.value };
            let (dimension, size) =
                measure(name).or_else(|| counted(name)).unwrap_or((Dimension::Count(String::new()), Number::ONE));
            Some(((dimension, size.times(count).ok()?.shifted(multiplier.map_or(0, |(_, shift)| shift)).ok()?), after))
        }
        "a" | "an" | "each" | "every" => Some((measure(word(rest).0)?, word(rest).1)),
        _ => Some((measure(adverbs.iter().find(|(adverb, _)| *adverb == joint)?.1)?, rest)),
    }
}
