//! The unit after a number, and which units convert into each other.

use crate::number::typed::{CURRENCY_SIGNS, is_currency};
use crate::number::{Computed, Number};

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
const BINARY_BYTES: [&str; 4] = ["kib", "mib", "gib", "tib"];
const MULTIPLIERS: [(&str, i32); 7] =
    [("k", 3), ("K", 3), ("thousand", 3), ("M", 6), ("million", 6), ("bn", 9), ("billion", 9)];
const SAME_CURRENCY: [(&str, &str); 3] = [("$", "usd dollar us$"), ("€", "eur euro"), ("£", "gbp")];
/// Words after a number that are not what it counts.
const NOT_NOUNS: &str =
    "a an and at after before by during each every for from in of on or over per to under with within";

#[derive(Debug, Clone, PartialEq, Eq)]
enum Dimension {
    Seconds,
    /// Not a fixed number of seconds.
    Months,
    Bytes,
    Percent,
    Money(String),
    /// What is counted, in the singular; empty if the text does not say.
    Count(String),
}

#[derive(Debug, Clone)]
pub struct Unit {
    dimension: Dimension,
    size: Number,
    /// The month of "$50 a month".
    per: Option<(Dimension, Number)>,
}

impl Unit {
    pub fn goes_with(&self, other: &Self) -> bool {
        let is_alike = match (&self.dimension, &other.dimension) {
            // req and request are one thing, but g and gallon are not.
            (Dimension::Count(a), Dimension::Count(b)) => {
                a == b
                    || a.is_empty()
                    || b.is_empty()
                    || (a.len().min(b.len()) > 2 && (a.starts_with(b) || b.starts_with(a)))
            }
            (a, b) => a == b,
        };
        is_alike && self.per.as_ref().zip(other.per.as_ref()).is_none_or(|(a, b)| a.0 == b.0)
    }

    /// What to multiply a value by, so that it compares with one in `other` that is multiplied likewise.
    pub fn factor_beside(&self, other: &Self) -> Computed {
        self.size.times(self.per.as_ref().and(other.per.as_ref()).map_or(Number::ONE, |(_, period)| *period))
    }
}

fn money(name: &str) -> Option<Dimension> {
    let lower = name.to_lowercase();
    let sign = SAME_CURRENCY
        .iter()
        .find(|(_, names)| names.split(' ').any(|it| it == lower.trim_end_matches('s')))
        .map(|it| it.0);
    (sign.is_some() || is_currency(name)).then(|| Dimension::Money(sign.unwrap_or(&lower).into()))
}

/// The currency that `text` ends with, and what comes before it.
pub fn currency_before(text: &str) -> (Option<Unit>, &str) {
    let trimmed = text.trim_end();
    let rest = trimmed.strip_suffix(CURRENCY_SIGNS).unwrap_or(trimmed);
    let named = [rest.trim_end_matches(|c: char| c.is_ascii_uppercase()), rest]
        .into_iter()
        .find_map(|rest| Some((money(&trimmed[rest.len()..])?, rest)));
    named.map_or((None, text), |(dimension, rest)| (Some(Unit { dimension, size: Number::ONE, per: None }), rest))
}

/// The next word or sign, and what follows it.
fn word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let sign = text.chars().next().filter(|c| *c == '%' || CURRENCY_SIGNS.contains(c)).map(char::len_utf8);
    text.split_at(sign.unwrap_or_else(|| text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len())))
}

fn measure(word: &str) -> Option<(Dimension, Number)> {
    let lower = word.to_lowercase();
    let singular = lower.strip_suffix('s').filter(|it| it.len() > 1).unwrap_or(&lower);
    let find = |rows: &[Row]| {
        let (_, digits, power) = rows.iter().find(|row| row.0.split(' ').any(|name| name == singular))?;
        Number::new(*digits, 0).shifted(*power).ok()
    };
    let binary =
        BINARY_BYTES.iter().position(|name| *name == singular).map(|place| Number::whole(1 << (10 * (place + 1))));
    // Mb is bits, but people write mb for bytes.
    let is_bits = word.len() == 2 && word.ends_with('b') && word.starts_with(['M', 'G', 'T']);
    match lower.as_str() {
        "%" | "percent" | "pct" => Some((Dimension::Percent, Number::ONE)),
        _ => (find(&SECONDS).map(|size| (Dimension::Seconds, size)))
            .or(find(&MONTHS).map(|size| (Dimension::Months, size)))
            .or(find(&BYTES).or(binary).filter(|_| !is_bits).map(|size| (Dimension::Bytes, size)))
            .or(money(word).map(|money| (money, Number::ONE))),
    }
}

fn counted(word: &str) -> Option<(Dimension, Number)> {
    let lower = word.to_lowercase();
    let is_noun = !word.is_empty() && NOT_NOUNS.split(' ').all(|it| it != lower);
    is_noun.then(|| (Dimension::Count(lower.strip_suffix('s').unwrap_or(&lower).into()), Number::ONE))
}

/// From the text after a number: its multiplier as a power of ten, its unit, and the rest. `None` for an ordinal.
pub fn read(text: &str, currency: Option<Unit>) -> Option<(i32, Unit, &str)> {
    let (first, after_first) = word(text);
    if ["st", "nd", "rd", "th"].contains(&first) {
        return None;
    }
    let in_money = [("m", 6), ("B", 9), ("b", 9)].into_iter().filter(|_| currency.is_some());
    let multiplier = MULTIPLIERS.into_iter().chain(in_money).find(|(name, _)| *name == first);
    let (shift, rest) = multiplier.map_or((0, text), |(_, shift)| (shift, after_first));
    let rest = rest.strip_prefix('+').unwrap_or(rest);
    let (name, after_name) = word(rest);
    let own = |(dimension, size)| Unit { dimension, size, per: None };
    let (mut unit, rest) = match (currency, measure(name).or_else(|| counted(name))) {
        (Some(_), Some(named @ (Dimension::Money(_), _))) => (own(named), after_name),
        (Some(currency), _) => (currency, rest),
        (None, _) if name.eq_ignore_ascii_case("rps") => (
            Unit {
                per: Some((Dimension::Seconds, Number::ONE)),
                ..own((Dimension::Count("request".into()), Number::ONE))
            },
            after_name,
        ),
        (None, Some(named)) => (own(named), after_name),
        (None, None) => (own((Dimension::Count(String::new()), Number::ONE)), rest),
    };
    let (joint, after_joint) = rest.trim_start().strip_prefix('/').map_or_else(|| word(rest), |after| ("/", after));
    let (period, after_period) = word(after_joint);
    let adverb = [
        ("hourly", "hour"),
        ("daily", "day"),
        ("weekly", "week"),
        ("monthly", "month"),
        ("yearly", "year"),
        ("annually", "year"),
    ];
    let (per, after) = match joint {
        "/" | "per" => (measure(period).or_else(|| counted(period)), after_period),
        "a" | "an" | "each" | "every" => (measure(period), after_period),
        _ => (adverb.iter().find(|it| it.0 == joint).and_then(|it| measure(it.1)), after_joint),
    };
    let rest = if per.is_some() { after } else { rest };
    unit.per = per.or(unit.per);
    Some((shift, unit, rest))
}
