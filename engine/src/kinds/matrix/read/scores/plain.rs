//! Scores read straight from their JSON text. Building a tree of them first takes longer than the maths.
//!
//! This takes only a full table of short decimals in the order of the options and criteria, and gives up on all else.

use crate::base::number::Number;
use crate::kinds::matrix::Criterion;

pub fn fill(criteria: &mut [Criterion], options: &[String], text: &str) -> Option<()> {
    let needs_escapes = |name: &String| name.bytes().any(|byte| byte < b' ' || byte == b'"' || byte == b'\\');
    if options.iter().chain(criteria.iter().map(|criterion| &criterion.name)).any(needs_escapes) {
        return None;
    }
    criteria.iter_mut().for_each(|criterion| criterion.values.reserve_exact(options.len()));
    let mut rest = text;
    for (row, option) in options.iter().enumerate() {
        rest = after_key(rest, row, option)?;
        for (column, criterion) in criteria.iter_mut().enumerate() {
            let (value, after) = number(after_key(rest, column, &criterion.name)?)?;
            criterion.values.push(value);
            rest = after;
        }
        rest = after_sign(rest, '}')?;
    }
    after_sign(rest, '}')?.is_empty().then_some(())
}

#[inline]
fn after_spaces(text: &str) -> &str {
    let spaces = text.bytes().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r')).count();
    &text[spaces..]
}

#[inline]
fn after_sign(text: &str, sign: char) -> Option<&str> {
    after_spaces(text).strip_prefix(sign).map(after_spaces)
}

/// Past the opening of an object's member at `index`, if it has this name.
#[inline]
fn after_key<'a>(text: &'a str, index: usize, name: &str) -> Option<&'a str> {
    let member = if index == 0 { after_sign(text, '{') } else { after_sign(text, ',') };
    after_sign(member?.strip_prefix('"')?.strip_prefix(name)?.strip_prefix('"')?, ':')
}

/// A decimal with no exponent, in quotes or not, and the text after it.
fn number(text: &str) -> Option<(Number, &str)> {
    let (quoted, text) = (text.starts_with('"'), text.strip_prefix('"').unwrap_or(text));
    let (written, rest) =
        text.split_at(text.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-')).count());
    let digits = written.strip_prefix('-').unwrap_or(written).as_bytes();
    let is_json = !matches!(digits, [b'.', ..] | [.., b'.'] | [b'0', b'0'..=b'9', ..]);
    let read = Number::read(written).ok().filter(|read| is_json && !read.rounded)?;
    Some((read.value, if quoted { rest.strip_prefix('"')? } else { rest }))
}
