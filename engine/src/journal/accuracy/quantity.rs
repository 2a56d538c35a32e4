//! The quantities in a line of text: `p99 < 200ms` has one, since `p99` is a label.

use std::cmp::Ordering::{self, Greater, Less};

use super::units::{self, Unit};
use crate::number::Number;
use crate::number::typed::{DecimalMark, Typed};

/// No prediction has more, and so a long text takes no long time.
const MOST_QUANTITIES: usize = 32;
const MONTHS: &str = "jan january feb february mar march apr april may jun june jul july aug august sep sept september \
    oct october nov november dec december";

type Bound = (Ordering, bool);

const SYMBOLS: [(&str, Bound); 6] = [
    ("<=", (Less, true)),
    (">=", (Greater, true)),
    ("≤", (Less, true)),
    ("≥", (Greater, true)),
    ("<", (Less, false)),
    (">", (Greater, false)),
];
const WORDS_BEFORE: [(&str, Bound); 4] = [
    ("under,below,less than,fewer than,lower than,sub-,sub", (Less, false)),
    ("at most,up to,within,max,maximum", (Less, true)),
    ("over,above,more than,greater than,higher than,exceed,exceeds", (Greater, false)),
    ("at least,minimum", (Greater, true)),
];
const WORDS_AFTER: [(&str, Bound); 2] =
    [("or less,or fewer,or lower,at most", (Less, true)), ("or more,or higher,at least", (Greater, true))];

#[derive(Debug, Clone)]
pub struct Quantity {
    /// As written, with its bound and unit.
    pub text: String,
    pub value: Number,
    pub unit: Unit,
    /// The side on which the actual value must be, and whether this value itself will do.
    pub bound: Option<Bound>,
    pub has_symbol: bool,
    pub is_in_a_range: bool,
}

/// `text` without one of these comma-separated phrases at its end.
fn before_phrase<'a>(text: &'a str, phrases: &str) -> Option<&'a str> {
    phrases.split(',').find_map(|phrase| {
        let (rest, end) = text.split_at_checked(text.len().checked_sub(phrase.len())?)?;
        (end.eq_ignore_ascii_case(phrase) && !rest.ends_with(char::is_alphanumeric)).then_some(rest)
    })
}

/// The bound that `before` ends with, whether it is a symbol, and what comes before it.
fn bound_before(before: &str) -> Option<(Bound, bool, &str)> {
    if let Some((rest, bound)) = SYMBOLS.iter().find_map(|(symbol, bound)| Some((before.strip_suffix(symbol)?, *bound)))
    {
        // An arrow is no comparison.
        return (!rest.ends_with(['-', '='])).then_some((bound, true, rest));
    }
    let (rest, (side, is_inclusive)) =
        WORDS_BEFORE.iter().find_map(|(words, bound)| Some((before_phrase(before, words)?, *bound)))?;
    Some(match before_phrase(rest.trim_end(), "no,not,never,not go,never goes,not be") {
        Some(rest) => ((side.reverse(), !is_inclusive), false, rest),
        None => ((side, is_inclusive), false, rest),
    })
}

/// How long the number is that `text` starts with: digits, with single marks or thousands' spaces between them.
fn number_length(text: &str, may_have_spaces: bool) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(text);
    loop {
        let rest = &text[end..];
        let after_mark = rest.strip_prefix(['.', ',']).filter(|after| digits(after) > 0);
        match after_mark.or(rest
            .strip_prefix([' ', '\u{a0}', '\u{202f}', '\''])
            .filter(|after| digits(after) == 3 && may_have_spaces))
        {
            Some(after) => end = text.len() - after.len() + digits(after),
            None => return end,
        }
    }
}

fn is_part_of_a_date(before: &str, digits: &str, after: &str) -> bool {
    let is_month =
        |word: Option<&str>| word.is_some_and(|word| MONTHS.split_whitespace().any(|it| it.eq_ignore_ascii_case(word)));
    let goes_on = |text: &str, joint: char| {
        text.strip_prefix(joint).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_year = digits.len() == 4 && digits.starts_with("20");
    (is_year
        && (goes_on(after, '-')
            || (before_phrase(before.trim_end(), "by,in,since,until").is_some()
                && !after.trim_start().starts_with(char::is_alphabetic))))
        || goes_on(after, ':')
        || goes_on(after, '/')
        || (!before.ends_with(['<', '>'])
            && is_month(after.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()))
            && after.starts_with(' '))
        || is_month(before.split_whitespace().next_back())
}

pub fn quantities(text: &str) -> Vec<Quantity> {
    let (mut found, mut at, mut last_end) = (Vec::<Quantity>::new(), 0, 0);
    while found.len() < MOST_QUANTITIES
        && let Some(offset) = text[at..].find(|c: char| c.is_ascii_digit())
    {
        let is_bare_fraction =
            text[..at + offset].strip_suffix('.').is_some_and(|it| !it.ends_with(char::is_alphanumeric)) && offset > 0;
        let start = at + offset - usize::from(is_bare_fraction);
        at += offset + number_length(&text[at + offset..], !text[..start].ends_with(char::is_alphabetic));
        let Some((mut quantity, span)) = read(text, start, at, last_end) else {
            // The rest of a label, a date or a time is no quantity either.
            at += text[at..].find(|c: char| !c.is_alphanumeric() && !"-:/.".contains(c)).unwrap_or(text.len() - at);
            continue;
        };
        if let Some(earlier) = found
            .last_mut()
            .filter(|_| ["-", "–", "to", "..", "and"].contains(&text[last_end..span.start.max(last_end)].trim()))
        {
            let is_range = earlier.bound.is_none() && quantity.bound.is_none();
            (earlier.is_in_a_range, quantity.is_in_a_range) = (is_range, is_range);
        }
        (at, last_end) = (span.end, span.end);
        found.push(quantity);
    }
    found
}

/// The quantity round the digits from `start` to `end`, and its bytes. The last one ended at `last_end`.
fn read(text: &str, start: usize, end: usize, last_end: usize) -> Option<(Quantity, std::ops::Range<usize>)> {
    let (digits, (currency, before)) = (&text[start..end], units::currency_before(&text[..start]));
    let is_label = before.strip_suffix('-').unwrap_or(before).ends_with(|c: char| c.is_alphabetic() || c == '_')
        && currency.is_none()
        && before_phrase(before, "sub-").is_none()
        && !(last_end > 0 && before.len() <= last_end + 1);
    if is_label || is_part_of_a_date(before, digits, &text[end..]) {
        return None;
    }
    let unsigned = before.strip_suffix(['-', '−']).filter(|rest| {
        !rest.ends_with(char::is_alphanumeric)
            && (last_end == 0 || !text[last_end.min(rest.len())..rest.len()].trim().is_empty())
    });
    let before = unsigned.or(before.strip_suffix('+')).unwrap_or(before);
    let (shift, unit, after) = units::read(&text[end..], currency)?;
    let value = Typed::read(digits)?.value(DecimalMark::Point).shifted(shift).ok()?;
    let (mut bound, has_symbol, before) =
        bound_before(before.trim_end()).map_or((None, false, before), |it| (Some(it.0), it.1, it.2));
    let trailing = |(words, bound): &(&str, Bound)| {
        words.split(',').any(|it| after.trim_start().starts_with(it)).then_some(*bound)
    };
    bound = bound
        .or(WORDS_AFTER.iter().find_map(trailing))
        .or(text[end..text.len() - after.len()].contains('+').then_some((Greater, true)));
    let span = before.len()..text.len() - after.len();
    let value = if unsigned.is_some() { -value } else { value };
    Some((
        Quantity { text: text[span.clone()].trim().into(), value, unit, bound, has_symbol, is_in_a_range: false },
        span,
    ))
}
