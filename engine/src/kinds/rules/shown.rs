//! Values and tests as people wrote them: 8% for 0.08, $10.50 for 10.5, Yes for true.

use std::ops::Range;

use crate::base::number::Number;
use crate::base::number::typed::is_currency;
use crate::expression::Value;

/// The keyword of a field's schema that gives its unit. It changes no value: a percentage is still a fraction.
pub const UNIT_KEYWORD: &str = "x-shown-in";

pub fn number(number: Number, unit: &str) -> String {
    match unit {
        "" => number.to_string(),
        "%" => number.shifted(2).map_or(number.to_string(), |percent| percent.with_unit(unit)),
        _ if number.places() == 1 && is_currency(unit) => {
            number.with_unit(unit).replacen(&number.abs().grouped(), &number.abs().fixed(2), 1)
        }
        _ => number.with_unit(unit),
    }
}

pub fn value(value: &Value, unit: &str) -> String {
    match value {
        Value::Number(own) => number(*own, unit),
        Value::Boolean(truth) => if *truth { "Yes" } else { "No" }.into(),
        other => other.shown(),
    }
}

/// A cell's FEEL, with the unit on each number if it holds nothing but numbers.
pub fn test(feel: &str, unit: &str) -> String {
    match feel {
        "true" | "false" => value(&Value::Boolean(feel == "true"), unit),
        _ if unit.is_empty() || !is_plain(feel) => feel.into(),
        _ => with_each_number(feel, |digits, _| {
            Number::read(digits).map_or(digits.into(), |read| number(read.value, unit))
        }),
    }
}

/// Whether FEEL is made of numbers, comparisons and ranges alone.
pub fn is_plain(feel: &str) -> bool {
    let mut spans = numbers(feel).peekable();
    let is_between = |span: Range<usize>| feel[span.end..].trim_start().starts_with(['-', '+']);
    let is_a_mark = |c: char| c.is_ascii_digit() || " .,-<>=![]()".contains(c);
    spans.peek().is_some() && !spans.any(is_between) && feel.trim_start_matches("not").chars().all(is_a_mark)
}

/// Where each run of digits is, with the single points and commas inside it.
pub fn numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let is_digit = move |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = (at..bytes.len()).find(|at| is_digit(*at))?;
        at = start;
        while is_digit(at) || (matches!(bytes.get(at), Some(b'.' | b',')) && is_digit(at + 1)) {
            at += 1;
        }
        Some(start..at)
    })
}

/// `text` with each number rewritten, given its digits and all that follows them.
pub fn with_each_number(text: &str, rewrite: impl Fn(&str, &str) -> String) -> String {
    let (mut rewritten, mut done) = (String::new(), 0);
    for span in numbers(text) {
        rewritten += &text[done..span.start];
        done = span.end;
        rewritten += &rewrite(&text[span], &text[done..]);
    }
    rewritten + &text[done..]
}
