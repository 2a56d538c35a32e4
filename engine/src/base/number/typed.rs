//! Numbers as people type them: `$1,200`, `1.200,50 €`, `41%`, `1.2k`, `1/3`, `(30)`, `1h30`, `Yes`.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Number;
use super::duration::{self, TimeUnit};
pub use super::units::{CURRENCY_SIGNS, is_currency, sign_of};
use super::units::{read_prefix, read_suffix, with_superscripts};
use crate::base::error::{Error, ErrorKind};

const YES: &str = "yes|y|true|✓|✔|✔\u{fe0f}|✅|ja|wahr|oui|vrai|sí|si\u{301}|si|verdadero";
const NO: &str = "no|n|false|✗|✘|❌|nein|falsch|non|faux|falso";
const GROUP_SPACES: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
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
    /// As in `950k`.
    is_multiplied: bool,
}

impl Typed {
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim();
        if let Ok(plain) = Number::read(text)
            && !text.contains('.')
        {
            return Some(Self::certain(plain.value));
        }
        let text: &str = &text.chars().map(plain_character).collect::<String>();
        if !text.contains(|c: char| c.is_ascii_digit()) {
            return Self::yes_or_no(text).or_else(|| Self::accounting_zero(text));
        }
        if let Some((count, unit)) = duration::read(text) {
            return Some(Self { unit: unit.name().into(), ..Self::certain(count) });
        }
        if let Some((top, bottom)) = text.split_once('/') {
            let [top, bottom] = [top, bottom].map(|part| Number::read(part.trim()).ok());
            if let (Some(top), Some(bottom)) = (top, bottom) {
                return top.value.over(bottom.value).ok().map(Self::certain);
            }
        }
        let text = without_brackets(text).unwrap_or_else(|| text.into());
        Self::read_amount(&with_superscripts(with_cents(&text).unwrap_or(text)))
    }

    fn yes_or_no(text: &str) -> Option<Self> {
        let lower = text.to_lowercase();
        let value = [NO, YES].iter().position(|words| words.split('|').any(|word| word == lower))?;
        Some(Self { is_yes_or_no: true, ..Self::certain(value.into()) })
    }

    pub(crate) fn certain(value: Number) -> Self {
        Self {
            with_point: Some(value),
            with_comma: Some(value),
            unit: String::new(),
            is_yes_or_no: false,
            is_multiplied: false,
        }
    }

    fn read_amount(text: &str) -> Option<Self> {
        let first_digit = text.find(|c: char| c.is_ascii_digit())?;
        let starts_with_mark = text[..first_digit].ends_with(['.', ',']);
        let start = first_digit - usize::from(starts_with_mark);
        let end = text.rfind(|c: char| c.is_ascii_digit())? + 1;
        let (negative, leading_unit) = read_prefix(&text[..start])?;
        let (shift, unit) = read_suffix(text[end..].trim(), leading_unit)?;
        let [with_point, with_comma] = [('.', ','), (',', '.')].map(|(mark, separator)| {
            let value = read_digits(&text[start..end], mark, separator)?.shifted(shift).ok()?;
            Some(if negative { -value } else { value })
        });
        with_point.or(with_comma)?;
        Some(Self { with_point, with_comma, unit, is_yes_or_no: false, is_multiplied: shift != 0 })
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
        } else if unit == "m" && self.unit.is_empty() && (self.is_multiplied || value.abs() >= 10_000.into()) {
            Some("stands beside a figure in m, and that may mean metres or million (M)".into())
        } else {
            None
        }
    }

    pub fn is_money(&self) -> bool {
        is_currency(&self.unit)
    }

    /// The currency of a sum or of a rate such as `$12 per user`.
    pub fn currency(&self) -> Option<&str> {
        self.unit.split('/').next().filter(|first| is_currency(first))
    }

    /// The same length of time in another unit. Anything else stays as it is.
    pub fn in_unit(self, unit: &str) -> Self {
        // Alone, m is as likely to be metres.
        let target = TimeUnit::named(unit).filter(|_| !unit.eq_ignore_ascii_case("m"));
        let converted = TimeUnit::named(&self.unit).zip(target).and_then(|(from, into)| {
            let convert = |reading: Option<Number>| reading.and_then(|count| from.convert(count, into));
            let (with_point, with_comma) = (convert(self.with_point), convert(self.with_comma));
            with_point.or(with_comma)?;
            Some(Self { with_point, with_comma, unit: unit.into(), ..self })
        });
        converted.unwrap_or(self)
    }

    /// Brings a column of times, such as `45 min`, `1h30` and `2 h`, to the smallest unit among them.
    /// A column with any other unit stays as it is.
    pub fn bring_to_one_unit<'a>(column: impl IntoIterator<Item = &'a mut Self>) {
        let measured: Vec<&mut Self> = column.into_iter().filter(|cell| !cell.unit.is_empty()).collect();
        if measured.iter().all(|cell| cell.unit.eq_ignore_ascii_case(&measured[0].unit)) {
            return;
        }
        let units: Option<Vec<TimeUnit>> = measured.iter().map(|cell| TimeUnit::named(&cell.unit)).collect();
        if let Some(smallest) = units.into_iter().flatten().min() {
            measured.into_iter().for_each(|cell| *cell = cell.clone().in_unit(smallest.name()));
        }
    }

    /// Whether a model may hold `number` for this: under either decimal mark, and in any unit if it is a time.
    pub fn may_be_stored_as(&self, number: Number) -> bool {
        let is_time_in = |own: TimeUnit, count| TimeUnit::all().any(|unit| own.convert(count, unit) == Some(number));
        let mut readings = self.with_point.into_iter().chain(self.with_comma);
        readings.any(|value| value == number || TimeUnit::named(&self.unit).is_some_and(|own| is_time_in(own, value)))
    }
}

/// Full-width characters as their usual forms, and every dash as a minus.
pub fn plain_character(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!')).unwrap_or(c),
        '\u{3000}' => ' ',
        '−' | '–' => '-',
        _ => c,
    }
}

/// Accountants write a loss in brackets, with the currency inside or outside them.
fn without_brackets(text: &str) -> Option<String> {
    let (before, rest) = text.split_once('(')?;
    let (inner, after) = rest.split_once(')')?;
    let outside = format!("{before}{after}");
    let is_amount = ["", "%"].contains(&outside.trim()) || is_currency(outside.trim());
    is_amount.then(|| format!("-{before}{inner}{after}"))
}

/// `1.200,-` has no cents.
fn with_cents(text: &str) -> Option<String> {
    let (whole, rest) = text.split_at(text.rfind(|c: char| c.is_ascii_digit())? + 1);
    let after = rest.strip_prefix([',', '.'])?.strip_prefix('-')?.trim_start_matches('-');
    Some(format!("{whole}{}00{after}", &rest[..1]))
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
            ("100k msg/s", "100000", "msg/s"),
            ("2.5 million users", "2500000", "users"),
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
            ("Ja", "1", ""),
            ("NEIN", "0", ""),
            ("Oui", "1", ""),
            ("non", "0", ""),
            ("Sí", "1", ""),
            ("55 sq ft", "55", "sq ft"),
            ("1,200 sq. ft.", "1200", "sq ft"),
            ("55 m2", "55", "m²"),
            ("55m²", "55", "m²"),
            ("12,50 €/m2", "12.5", "€/m²"),
            ("120 g CO2/km", "120", "g CO₂/km"),
            ("$12 per user", "12", "$/user"),
            ("$12/user/month", "12", "$/user/month"),
            ("$12 / user per month", "12", "$/user/month"),
            ("$1.2k a year", "1200", "$/year"),
            ("12 €/Monat", "12", "€/Monat"),
            ("12 € pro Monat", "12", "€/Monat"),
            ("3 per day", "3", "per day"),
            ("5 per cent", "5", "%"),
            ("2 Std.", "2", "Std"),
            ("1h30", "90", "min"),
            ("1h 30min", "90", "min"),
            ("1 h 5 m", "65", "min"),
            ("2 days 4 hours", "52", "h"),
            ("1:30", "90", "min"),
            ("08:30", "510", "min"),
            ("1:30 h", "90", "min"),
            ("3:20 min", "200", "s"),
            ("1:00:30", "3630", "s"),
            ("１２", "12", ""),
            ("－１，２００．５％", "-1200.5", "%"),
            ("＄３", "3", "$"),
            ("3×", "3", "x"),
            ("3x", "3", "x"),
            ("×3", "3", "x"),
            ("x 1.5", "1.5", "x"),
            ("1.200,- €", "1200", "€"),
            ("CHF 45.–", "45", "CHF"),
            ("$ (1,300)", "-1300", "$"),
            ("(300) €", "-300", "€"),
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

    fn column(texts: &[&str]) -> Vec<String> {
        let mut cells: Vec<Typed> = texts.iter().map(|text| Typed::read(text).expect(text)).collect();
        Typed::bring_to_one_unit(&mut cells);
        cells.iter().map(|cell| cell.value(DecimalMark::Point).with_unit(&cell.unit)).collect()
    }

    #[test]
    fn a_column_of_times_comes_to_one_unit() {
        assert_eq!(column(&["45m", "1h30", "2 h", "0:50"]), ["45 min", "90 min", "120 min", "50 min"]);
        assert_eq!(column(&["1 year", "18 months"]), ["12 months", "18 months"]);
        assert_eq!(column(&["1 hour", "1.5 hours"]), ["1 h", "1.5 h"]);
        assert_eq!(column(&["5 m", "2 km", "1 h"]), ["5 m", "2 km", "1 h"]);
        assert_eq!(column(&["5 m", "7 m"]), ["5 m", "7 m"]);
        assert_eq!(column(&["$12 per user", "3x"]), ["$12/user", "3x"]);
    }

    #[test]
    fn prose_that_starts_with_a_number_is_refused() {
        for text in [
            "2 knots in the wood",
            "5 - Good",
            "4 (12)",
            "5 ✅",
            "3 very good",
            "2 per the manual",
            "1 a lot",
            "16:9",
            "1:75",
            "9:30 am",
            "1m50",
            "30min 1h",
            "X3",
            "3x4",
            "x3 kg",
            "$5 off",
            "(3) good",
            "2 of 3",
        ] {
            assert_eq!(Typed::read(text), None, "{text}");
        }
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
