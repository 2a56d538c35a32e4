//! What a cell's number format adds to its digits: a currency, a unit, a multiplier such as k, or Yes and No.

use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed, is_currency};

/// In bytes. Anything longer is no unit, and would be copied into every cell.
const LONGEST_UNIT: usize = 64;

#[derive(Debug, Default, PartialEq)]
pub struct Format {
    before: String,
    after: String,
    /// How many places the point moves to the right: 2 in a percentage, and -3 in a figure shown in thousands.
    shift: i32,
}

impl Format {
    /// From Excel's code, such as `"$"0.0,,"M"`. Its first section is the one for positive numbers.
    pub fn from_code(code: &str) -> Self {
        let (mut format, mut has_digits, mut commas) = (Self::default(), false, 0);
        let code = code.strip_prefix("General").map_or(code.into(), |rest| format!("0{rest}"));
        let mut rest = code.as_str();
        while let Some(first) = rest.chars().next().filter(|first| *first != ';') {
            let tail = &rest[first.len_utf8()..];
            let until = |end: char| tail.split_once(end).unwrap_or((tail, ""));
            let next = tail.split_at(tail.chars().next().map_or(0, char::len_utf8));
            let (shown, unread) = match first {
                '"' => until('"'),
                '\\' => next,
                // Padding as wide as the next character.
                '_' | '*' => ("", next.1),
                // A colour, a condition, or a currency with its locale, as in `[$€-407]`.
                '[' => {
                    (until(']').0.strip_prefix('$').and_then(|tag| tag.split('-').next()).unwrap_or(""), until(']').1)
                }
                '0' | '#' | '?' => {
                    (has_digits, commas, format.after) = (true, 0, String::new());
                    ("", tail)
                }
                ',' => {
                    commas += 1;
                    ("", tail)
                }
                '.' | '@' => ("", tail),
                _ => rest.split_at(first.len_utf8()),
            };
            format.shift = if first == '%' { 2 } else { format.shift };
            if has_digits { &mut format.after } else { &mut format.before }.push_str(shown);
            rest = unread;
        }
        // Each comma after the last digit divides by a thousand.
        format.shift -= 3 * commas.min(4);
        format
    }

    /// From the text that a cell with this value shows.
    pub fn from_shown(text: &str, value: Number) -> Self {
        let is_digit = |c: char| c.is_ascii_digit();
        let Some((start, last)) = text.find(is_digit).zip(text.rfind(is_digit)) else {
            return Self { before: text.into(), ..Self::default() };
        };
        let digits = Typed::read(&text[start..=last]);
        let rounds_to_them = |shift: &i32| {
            let readings =
                digits.iter().flat_map(|typed| [DecimalMark::Point, DecimalMark::Comma].map(|mark| typed.value(mark)));
            let mut gaps = readings.filter_map(|shown| value.abs().shifted(*shift).ok()?.minus(shown).ok());
            gaps.any(|gap| gap.abs() <= Number::new(5, 1))
        };
        Self {
            before: text[..start].into(),
            after: text[last + 1..].into(),
            shift: [0, -3, -6, -9, -12].into_iter().find(rounds_to_them).unwrap_or(0),
        }
    }

    pub fn percentage() -> Self {
        Self { after: "%".into(), shift: 2, ..Self::default() }
    }

    /// The number as it would be typed, with all its digits.
    pub fn typed(&self, value: Number) -> String {
        let is_padding = |c: char| c.is_whitespace() || "()+-−".contains(c);
        if self.before.len() + self.after.len() > LONGEST_UNIT {
            return digits(value);
        }
        let (before, after) = (self.before.trim_matches(is_padding), self.after.trim_matches(is_padding));
        if before.is_empty() && after.is_empty() {
            return digits(value);
        }
        if Typed::read(before).is_some_and(|typed| typed.is_yes_or_no) && [Number::ZERO, Number::ONE].contains(&value) {
            return if value.is_zero() { "No" } else { "Yes" }.into();
        }
        let currency = if is_currency(before) { before } else { "" };
        let is_a_word = !after.is_empty() && !after.contains(|c: char| c.is_ascii_digit());
        let shown = value.shifted(self.shift).ok().filter(|_| is_a_word);
        // A multiplier that we do not know, such as Mio., stays as a unit, so that it cannot be mixed with another.
        let attempts = [(currency, after), ("", after.trim_end_matches('.'))];
        let mut texts =
            shown.into_iter().flat_map(|shown| attempts.map(|(currency, after)| joined(currency, shown, after)));
        texts.find(|text| Typed::read(text).is_some()).unwrap_or_else(|| joined(currency, value, ""))
    }
}

/// 1.125 could be over a thousand, but not 1.1250.
fn digits(value: Number) -> String {
    format!("{value}{}", if value.places() == 3 { "0" } else { "" })
}

fn joined(currency: &str, value: Number, after: &str) -> String {
    let gap = if currency.ends_with(|c: char| c.is_alphabetic() || c == '.') { " " } else { "" };
    let is_attached = ["", "%", "k", "K", "M"].contains(&after);
    format!("{currency}{gap}{}{}{after}", digits(value), if is_attached { "" } else { " " })
}

#[cfg(test)]
mod tests {
    use super::Format;
    use crate::base::number::n;

    #[test]
    fn a_number_is_typed_as_its_code_shows_it() {
        for (code, value, typed) in [
            ("General", "1.125", "1.1250"),
            (r#"General" kg""#, "2", "2 kg"),
            ("0.00%", "0.4", "40%"),
            (r#"0"%""#, "45", "45%"),
            ("0.00E+00", "1500", "1500"),
            ("# ?/?", "1.5", "1.5"),
            (r##"_("$"* #,##0.00_);_("$"* \(#,##0.00\)"##, "-1200.5", "$-1200.5"),
            (r"#,##0.00\ [$€-407]", "12", "12 €"),
            (r"[$CHF-807]\ #,##0", "12", "CHF 12"),
            ("[Red][$-409]0.0", "3", "3"),
            (r#""$"0.0"M""#, "1.5", "$1.5M"),
            (r"$0\k", "800", "$800k"),
            (r#"[>=1000000]"$"0.0,,"M";"$"0,"k""#, "812345", "$0.812345M"),
            (r#"0.0," t""#, "1500", "1.5 t"),
            ("$#,##0,", "1500", "$1500"),
            (r#""$"0"/mo""#, "20", "$20 /mo"),
            (r#""€"0.0" Mio.""#, "1.5", "1.5 Mio"),
            (r#"0"/10""#, "7", "7"),
            (r#""Rank "0" ★""#, "2", "2"),
            (r#""Yes";;"No""#, "0", "No"),
        ] {
            assert_eq!(Format::from_code(code).typed(n(value)), typed, "{code}");
        }
    }

    #[test]
    fn the_shown_text_gives_the_same_without_its_rounding() {
        for (shown, value, typed) in [
            ("$1.5M", "1.54", "$1.54M"),
            ("$1.5M", "1540000", "$1.54M"),
            ("-$1,250k", "-1250400", "$-1250.4k"),
            ("1.250 €", "1250", "1250 €"),
            ("($30)", "-30", "$-30"),
            ("1,5", "1.54", "1.54"),
            ("$ -", "0", "$0"),
            ("FALSE", "0", "No"),
        ] {
            assert_eq!(Format::from_shown(shown, n(value)).typed(n(value)), typed, "{shown}");
        }
    }
}
