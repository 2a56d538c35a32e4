//! Units in the text of a cell: finding them, taking them off and putting them on.

use super::typed::{Reader, amount};
use crate::base::number::Number;
use crate::base::number::typed::{CURRENCY_SIGNS, DecimalMark, is_currency};
use crate::kinds::rules::shown;

/// Words that belong to a range, and so end a unit.
const JOINTS: [&str; 11] = ["to", "and", "or", "à", "et", "ou", "hasta", "en", "bis", "und", "oder"];

/// Whether a text starts with one. Spanish has three that are also units, as in `5 y`.
fn starts_with_a_joint(text: &str) -> bool {
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    let next = rest.trim_start().trim_start_matches(CURRENCY_SIGNS);
    let goes_on = next.starts_with(|c: char| c.is_ascii_digit())
        || ["más", "mas", "menos"].iter().any(|word| next.starts_with(word));
    JOINTS.contains(&word.to_lowercase().as_str())
        || (["a", "o", "y"].contains(&word) && rest.starts_with(' ') && goes_on)
}

/// A percent sign or a currency, anywhere in a cell.
pub fn sign_in(typed: &str) -> Option<&str> {
    let sign = typed.matches(|c| c == '%' || CURRENCY_SIGNS.contains(&c)).next();
    sign.or_else(|| typed.split(|c: char| !c.is_alphabetic()).find(|word| is_currency(word)))
}

/// The words that `after`, which follows a number, starts with, if they are a unit such as kg or working days.
fn words_at(after: &str) -> Option<&str> {
    let rest = after.trim_start_matches(['+', ' ', ')', ']']);
    let letters = &rest[..rest.find(|c: char| !c.is_alphabetic() && !" ²³°".contains(c)).unwrap_or(rest.len())];
    let mut starts = std::iter::once(0).chain(letters.match_indices(' ').map(|(at, _)| at + 1));
    let end = starts.find(|&at| starts_with_a_joint(&rest[at..])).unwrap_or(letters.len());
    let length = letters[..end].trim_end().len();
    // The 2 of m2 and the point of pcs. belong to the unit.
    let ending = match rest.as_bytes()[length..] {
        _ if length == 0 => 0,
        [b'2' | b'3'] | [b'2' | b'3', b' ' | b'-' | b'.', ..] | [b'.'] | [b'.', b' ' | b'-', ..] => 1,
        [b'0'..=b'9', ..] => return None,
        _ => 0,
    };
    let unit = &rest[..length + ending];
    Some(unit).filter(|unit| !unit.is_empty() && amount(&format!("1{unit}")).is_none())
}

/// The unit in words after each number that has one: `1-9 units`, `10+ units`, `5 kg or more`.
pub fn words_in(typed: &str) -> impl Iterator<Item = &str> {
    shown::numbers(typed).filter_map(|span| words_at(&typed[span.end..]))
}

pub fn are_alike(a: &str, b: &str) -> bool {
    let singular = |unit: &str| {
        let unit = unit
            .trim_end_matches('.')
            .to_lowercase()
            .replace("ies", "y")
            .replace("people", "person")
            .replace("children", "child");
        if unit.len() > 2 { unit.trim_end_matches('s').trim_end_matches('e').to_owned() } else { unit }
    };
    singular(a) == singular(b)
}

/// A cell without `unit` after its numbers.
pub fn without_words(typed: &str, unit: &str) -> String {
    let (mut bare, mut done) = (String::new(), 0);
    for span in shown::numbers(typed) {
        if span.start < done {
            continue;
        }
        let after = &typed[span.end..];
        if let Some(own) = words_at(after).filter(|own| are_alike(own, unit)) {
            let start = span.end + after.find(own).unwrap_or_default();
            bare += typed[done..start].trim_end();
            done = start + own.len();
        }
    }
    bare + &typed[done..]
}

/// What a cell says in a column of this unit: 3 is 3% among percentages, and 5 kg is 5 among kilograms.
pub fn spelled_out(reader: Reader, typed: &str, unit: &str) -> String {
    let spelled = match unit {
        "" => return typed.into(),
        "%" => shown::with_each_number(typed, |digits, after| {
            format!("{digits}{}", if after.trim_start().starts_with('%') { "" } else { "%" })
        }),
        _ => without_words(typed, unit),
    };
    if reader.plain_test(spelled.trim()).is_some() { spelled } else { typed.into() }
}

/// FEEL that holds only numbers, as percentages to edit.
pub fn as_percentages(feel: &str, mark: DecimalMark) -> Option<String> {
    let percent = |digits: &str, _: &str| {
        let percent = Number::read(digits).ok().and_then(|read| read.value.shifted(2).ok());
        let text = percent.map_or(digits.into(), |percent| format!("{percent}%"));
        if mark == DecimalMark::Comma { text.replace('.', ",") } else { text }
    };
    if shown::is_plain(feel) { Some(shown::with_each_number(feel, percent)) } else { None }
}
