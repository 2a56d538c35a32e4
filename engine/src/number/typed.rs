//! Numbers as people type them: `$1,200`, `1.200,50 €`, `41%`, `1.2k`, `1/3`, `(30)`, `Yes`.

use serde_json::json;

use super::Number;
use crate::error::{Error, ErrorKind};

pub const CURRENCY_SIGNS: [char; 12] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺', '₪', '₫', '฿', '￥'];
const CURRENCY_WORDS: [&str; 22] = [
    "usd", "eur", "gbp", "jpy", "chf", "cad", "aud", "nzd", "cny", "inr", "sek", "nok", "dkk", "pln", "czk", "brl",
    "mxn", "zar", "kr", "kr.", "zł", "rs",
];
const YES: [&str; 7] = ["yes", "y", "true", "✓", "✔", "✔\u{fe0f}", "✅"];
const NO: [&str; 6] = ["no", "n", "false", "✗", "✘", "❌"];
const GROUP_SPACES: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

/// What a text is worth under each decimal mark. At least one reading exists.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Typed {
    with_point: Option<Number>,
    with_comma: Option<Number>,
    /// A currency, `%`, a word such as `GB`, or nothing. A percentage keeps its digits: 41% is 41.
    pub unit: String,
    pub is_yes_or_no: bool,
}

impl Typed {
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim();
        if let Ok(plain) = Number::read(text)
            && !text.contains('.')
        {
            return Some(Self::certain(plain.value));
        }
        let lower = text.to_lowercase();
        if YES.contains(&lower.as_str()) || NO.contains(&lower.as_str()) {
            let value = Number::from(usize::from(YES.contains(&lower.as_str())));
            return Some(Self { is_yes_or_no: true, ..Self::certain(value) });
        }
        if let Some((top, bottom)) = text.split_once('/') {
            let [top, bottom] = [top, bottom].map(|part| Number::read(part.trim()).ok());
            if let (Some(top), Some(bottom)) = (top, bottom) {
                return top.value.over(bottom.value).ok().map(Self::certain);
            }
        }
        match text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')) {
            Some(inner) => Self::read_amount(&format!("-{inner}")),
            None => Self::read_amount(text),
        }
    }

    fn certain(value: Number) -> Self {
        Self { with_point: Some(value), with_comma: Some(value), unit: String::new(), is_yes_or_no: false }
    }

    fn read_amount(text: &str) -> Option<Self> {
        let text = text.replace(['−', '–'], "-");
        let Some(first_digit) = text.find(|c: char| c.is_ascii_digit()) else { return Self::accounting_zero(&text) };
        let starts_with_mark = text[..first_digit].ends_with(['.', ',']);
        let start = first_digit - usize::from(starts_with_mark);
        let end = text.rfind(|c: char| c.is_ascii_digit())? + 1;
        let (negative, currency) = read_prefix(&text[..start])?;
        let (shift, unit) = read_suffix(text[end..].trim(), currency)?;
        let [with_point, with_comma] = [('.', ','), (',', '.')].map(|(mark, separator)| {
            let value = read_digits(&text[start..end], mark, separator)?.shifted(shift).ok()?;
            Some(if negative { -value } else { value })
        });
        with_point.or(with_comma)?;
        Some(Self { with_point, with_comma, unit, is_yes_or_no: false })
    }

    /// A spreadsheet's accounting format shows 0 as `$ -` or `- €`.
    fn accounting_zero(text: &str) -> Option<Self> {
        let currency = text.strip_suffix('-').or(text.strip_prefix('-'))?.trim();
        is_currency(currency).then(|| Self { unit: currency.into(), ..Self::certain(Number::ZERO) })
    }

    /// The only reading there is, or else the one under `mark`.
    pub fn value(&self, mark: DecimalMark) -> Number {
        match mark {
            DecimalMark::Point => self.with_point.or(self.with_comma),
            DecimalMark::Comma => self.with_comma.or(self.with_point),
        }
        .unwrap_or_default()
    }

    /// The mark that this text shows its writer to use: `0,5` shows a comma, `1,200` shows nothing.
    pub fn proves(&self) -> Option<DecimalMark> {
        match (self.with_point, self.with_comma) {
            (Some(_), None) => Some(DecimalMark::Point),
            (None, Some(_)) => Some(DecimalMark::Comma),
            _ => None,
        }
    }

    pub fn is_ambiguous(&self) -> bool {
        self.value(DecimalMark::Point) != self.value(DecimalMark::Comma)
    }

    /// The question that settles an ambiguous `text`. `subject` says which cell it is.
    pub fn ask_mark(&self, subject: &str, text: &str) -> Error {
        let [point, comma] = [DecimalMark::Point, DecimalMark::Comma].map(|mark| self.value(mark));
        let hint = "Write the numbers without thousands separators, or give decimal_mark.";
        Error::new(ErrorKind::AmbiguousTable, format!("{subject} could be {point} or {comma}."), hint)
            .or_choose(format!("{text} is {point}"), json!({"decimal_mark": "."}))
            .or_choose(format!("{text} is {comma}"), json!({"decimal_mark": ","}))
    }

    /// Why this cannot be compared as it stands with numbers typed in `unit`.
    pub fn misfit(&self, unit: &str) -> Option<String> {
        let value = self.value(DecimalMark::Point);
        if !self.unit.is_empty() && !unit.is_empty() && !self.unit.eq_ignore_ascii_case(unit) {
            Some(format!("is not in {unit} like the others"))
        } else if unit == "%" && self.unit.is_empty() && value.is_positive() && value < Number::ONE {
            Some("may be a fraction or a percentage".into())
        } else {
            None
        }
    }

    pub fn is_money(&self) -> bool {
        is_currency(&self.unit)
    }
}

pub fn is_currency(text: &str) -> bool {
    match text.strip_suffix(CURRENCY_SIGNS) {
        Some(country) => country.len() <= 2 && country.bytes().all(|byte| byte.is_ascii_uppercase()),
        None => CURRENCY_WORDS.contains(&text.to_lowercase().as_str()),
    }
}

/// A sign and a currency, in either order.
fn read_prefix(prefix: &str) -> Option<(bool, &str)> {
    let currency = prefix.trim_matches(|c: char| c == '-' || c == '+' || c.is_whitespace());
    let is_sound = prefix.matches(['-', '+']).count() <= 1 && (currency.is_empty() || is_currency(currency));
    is_sound.then_some((prefix.contains('-'), currency))
}

/// A multiplier, as a power of ten, and the unit.
fn read_suffix(suffix: &str, currency: &str) -> Option<(i32, String)> {
    let multipliers = [("thousand", 3), ("million", 6), ("billion", 9), ("bn", 9), ("k", 3), ("K", 3), ("M", 6)];
    // Without a currency these are as likely to be metres and bytes.
    let money_multipliers = [("m", 6), ("B", 9), ("b", 9)];
    let multiplied = multipliers.iter().chain(&money_multipliers).find_map(|multiplier| {
        let rest = suffix.strip_prefix(multiplier.0)?.trim_start();
        let is_plain = rest.is_empty() && (!currency.is_empty() || multipliers.contains(multiplier));
        (is_plain || is_currency(rest)).then_some((multiplier.1, rest))
    });
    let (shift, unit) = multiplied.unwrap_or((0, suffix));
    let is_word = unit.starts_with(|c: char| c.is_alphabetic() || c == '°')
        && unit.chars().all(|c| c.is_alphabetic() || "°/²³".contains(c));
    match unit {
        // A mark with nothing after it is a number still being typed.
        "" | "." | "," => Some((shift, currency.to_owned())),
        _ if !currency.is_empty() => unit.starts_with('/').then(|| (shift, format!("{currency}{unit}"))),
        _ => (unit == "%" || is_word || is_currency(unit)).then(|| (shift, unit.to_owned())),
    }
}

fn read_digits(digits: &str, mark: char, separator: char) -> Option<Number> {
    let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
    let groups: Vec<&str> = whole.split(|c| c == separator || GROUP_SPACES.contains(&c)).collect();
    if let [first, middle @ .., last] = groups.as_slice() {
        // Groups of two are how lakhs and crores are written.
        let even_middle = [2, 3].iter().any(|size| middle.iter().all(|group| group.len() == *size));
        if !(1..=3).contains(&first.len()) || first.starts_with('0') || last.len() != 3 || !even_middle {
            return None;
        }
    }
    let plain = if fraction.is_empty() { groups.concat() } else { format!("{}.{fraction}", groups.concat()) };
    Number::read(&plain).ok().map(|read| read.value)
}

#[cfg(test)]
mod tests {
    use super::super::n;
    use super::*;

    #[test]
    fn everyday_forms_are_read() {
        for (text, value, unit) in [
            ("$1,200", "1200", "$"),
            ("-$1,849.99", "-1849.99", "$"),
            (" $ 4.20 ", "4.2", "$"),
            ("1.475,00\u{a0}€", "1475", "€"),
            ("CHF 1'250.50", "1250.5", "CHF"),
            ("1 200,5", "1200.5", ""),
            ("12,34,567", "1234567", ""),
            ("41%", "41", "%"),
            ("1.2k", "1200", ""),
            ("$1.5m", "1500000", "$"),
            ("1.5 m", "1.5", "m"),
            ("2 kg", "2", "kg"),
            ("$20/mo", "20", "$/mo"),
            ("27,5", "27.5", ""),
            ("0,125", "0.125", ""),
            (".5", "0.5", ""),
            ("(30)", "-30", ""),
            (" $ -   ", "0", "$"),
            ("-   €", "0", "€"),
            ("−2", "-2", ""),
            ("1/4", "0.25", ""),
            ("1.5E+3", "1500", ""),
            ("TRUE", "1", ""),
            ("no", "0", ""),
        ] {
            let typed = Typed::read(text).expect(text);
            assert_eq!((typed.value(DecimalMark::Point), typed.unit.as_str()), (n(value), unit), "{text}");
        }
    }

    #[test]
    fn three_digits_after_one_mark_can_mean_two_things() {
        let typed = Typed::read("1.250").unwrap();
        assert!(typed.is_ambiguous());
        assert_eq!((typed.value(DecimalMark::Point), typed.value(DecimalMark::Comma)), (n("1.25"), n("1250")));
    }

    #[test]
    fn what_is_not_one_number_is_refused() {
        for text in [
            "", "3-4", "3 4", "3 to 4", "<5", "~5", "5+", "5?", "n/a", "1,2,3", "1/0", "p95", "--1", "1/2/2026",
            "(-3)", "-", "$", "-$-",
        ] {
            assert_eq!(Typed::read(text), None, "{text}");
        }
    }
}
