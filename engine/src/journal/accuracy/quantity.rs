//! The quantities in a line of text: `p99 < 200ms` has one, since `p99` is a label.

use std::cmp::Ordering::{self, Greater, Less};
use std::ops::Range;

use super::units::{self, Unit};
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};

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
    (
        "under,below,less than,fewer than,lower than,shorter than,smaller than,cheaper than,sub-,sub,\
        unter,weniger als,moins de,sous,menos de",
        (Less, false),
    ),
    ("at most,up to,within,max,max.,maximum,höchstens,maximal,bis zu,bis,au plus,jusqu'à,hasta,máximo", (Less, true)),
    (
        "over,above,more than,greater than,higher than,longer than,larger than,exceed,exceeds,exceeding,\
        über,Über,mehr als,plus de,más de",
        (Greater, false),
    ),
    ("at least,minimum,min,mindestens,wenigstens,au moins,al menos,mínimo", (Greater, true)),
];
const WORDS_AFTER: [(&str, Bound); 2] = [
    ("or less,or fewer,or lower,or under,at most,max", (Less, true)),
    ("or more,or higher,at least,minimum", (Greater, true)),
];

#[derive(Debug, Clone)]
pub struct Quantity {
    /// As written, with its bound and unit.
    pub text: String,
    pub value: Number,
    pub unit: Unit,
    /// The side on which the actual value must be, and whether this value itself will do.
    pub bound: Option<Bound>,
    /// As in "at 1,000 users" or "over 30 days".
    pub is_setting: bool,
    /// The 99 of the nearest p99 before it.
    pub percentile: Option<String>,
    pub is_in_a_range: bool,
    /// Whether it is written with a plus or a minus.
    pub is_signed: bool,
    /// As in "profit ($300)", where the brackets may be an accountant's or an aside's.
    pub may_be_negative: bool,
}

/// `text` without one of these comma-separated phrases at its end.
fn before_phrase<'a>(text: &'a str, phrases: &str) -> Option<&'a str> {
    phrases.split(',').find_map(|phrase| {
        let (rest, end) = text.split_at_checked(text.len().checked_sub(phrase.len())?)?;
        (end.eq_ignore_ascii_case(phrase) && !rest.ends_with(char::is_alphanumeric)).then_some(rest)
    })
}

/// The bound that `before` ends with, and what comes before it. `better` is the side that is good, if that is known.
fn bound_before(mut before: &str, better: Option<Ordering>) -> Option<(Bound, &str)> {
    for _ in 0..2 {
        before = before.trim_end_matches([' ', '~', ':', '≈']);
        before = before_phrase(before, "about,around,roughly,approx,approx.,approximately,of").unwrap_or(before);
    }
    let before = before.trim_end();
    if let Some((rest, bound)) = SYMBOLS.iter().find_map(|(symbol, bound)| Some((before.strip_suffix(symbol)?, *bound)))
    {
        // An arrow is no comparison.
        return (!rest.ends_with(['-', '='])).then_some((bound, rest));
    }
    let by_merit = better.into_iter().flat_map(|side| {
        [("faster than,better than", (side, false)), ("slower than,worse than", (side.reverse(), false))]
    });
    let (rest, (side, is_inclusive)) = WORDS_BEFORE
        .into_iter()
        .chain(by_merit)
        .find_map(|(words, bound)| Some((before_phrase(before, words)?, bound)))?;
    // "No" must stand right before it, since "no request over 2 s" and "no outage within 30 days" differ.
    let clause = rest.rsplit([',', ';']).next().unwrap_or_default().to_lowercase();
    let negates = |(back, word): (usize, &str)| {
        ["not", "never", "cannot", "without", "nicht", "nie", "pas"].contains(&word)
            || word.ends_with("n't")
            || word.ends_with("n’t")
            || (word == "no" && (back == 0 || side == Greater))
    };
    let is_negated = clause.split_whitespace().rev().take(3).enumerate().any(negates);
    Some(if is_negated { ((side.reverse(), !is_inclusive), rest) } else { ((side, is_inclusive), rest) })
}

/// How long the number is that `text` starts with: digits, with single marks or thousands' spaces between them.
fn number_length(text: &str, may_have_spaces: bool) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(text);
    loop {
        let rest = &text[end..];
        let marks = [".", ",", "_", "e", "E", "e-", "e+"].into_iter().filter_map(|mark| rest.strip_prefix(mark));
        let spaced =
            rest.strip_prefix([' ', '\u{a0}', '\u{202f}', '\'']).filter(|after| digits(after) == 3 && may_have_spaces);
        match marks.chain(spaced).find(|after| digits(after) > 0) {
            Some(after) => end = text.len() - after.len() + digits(after),
            None => return end,
        }
    }
}

fn percentile(before: &str) -> Option<String> {
    let words = before.split(|c: char| !c.is_alphanumeric() && c != '.').rev();
    let named = words.filter_map(|word| {
        if word == "median" { Some("50") } else { word.strip_prefix(['p', 'P']).or(word.strip_suffix("th")) }
    });
    named.map(|digits| digits.trim_end_matches('.')).find(|digits| Number::read(digits).is_ok()).map(str::to_owned)
}

fn is_part_of_a_date(before: &str, digits: &str, after: &str) -> bool {
    let is_month = |word: Option<&str>| {
        word.is_some_and(|word| MONTHS.split_whitespace().any(|month| month.eq_ignore_ascii_case(word)))
    };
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

/// `mark` starts the decimals, unless a number in the text shows that the other one does.
pub fn quantities(text: &str, mark: DecimalMark) -> Vec<Quantity> {
    let numbers = text.split(|c: char| !c.is_alphanumeric() && !".,".contains(c)).take(8 * MOST_QUANTITIES);
    let mark =
        numbers.into_iter().find_map(|word| Typed::read(word.trim_matches(['.', ',']))?.proves()).unwrap_or(mark);
    let text = &text.replace("zero ", "0 ").replace("Zero ", "0 ");
    let (mut found, mut at, mut last_end) = (Vec::<Quantity>::new(), 0, 0);
    while found.len() < MOST_QUANTITIES
        && let Some(offset) = text[at..].find(|c: char| c.is_ascii_digit())
    {
        let is_bare_fraction =
            text[..at + offset].strip_suffix('.').is_some_and(|before| !before.ends_with(char::is_alphanumeric))
                && offset > 0;
        let start = at + offset - usize::from(is_bare_fraction);
        let follows_a_letter = text[..start].ends_with(char::is_alphabetic);
        at += offset + number_length(&text[at + offset..], !follows_a_letter);
        let Some((mut quantity, span)) = read(text, start..at, last_end, mark) else {
            // The rest of a label, a date or a time is no quantity either.
            let joints = if follows_a_letter { "." } else { "-:/." };
            at += text[at..].find(|c: char| !c.is_alphanumeric() && !joints.contains(c)).unwrap_or(text.len() - at);
            continue;
        };
        let between = text[last_end..span.start.max(last_end)].trim();
        (at, last_end) = (span.end, span.end);
        if let Some(earlier) = found.last_mut().filter(|_| quantity.bound.is_none()) {
            // 2 h 45 min
            if let Some(seconds) = earlier
                .in_seconds()
                .zip(quantity.in_seconds())
                .filter(|_| between.is_empty())
                .and_then(|(a, b)| a.plus(b).ok())
            {
                (earlier.value, earlier.unit, earlier.text) =
                    (seconds, Unit::SECOND, format!("{} {}", earlier.text, quantity.text));
                continue;
            }
            let is_range = earlier.bound.is_none() && ["-", "–", "to", "..", "and"].contains(&between);
            (earlier.is_in_a_range, quantity.is_in_a_range) = (is_range, is_range);
        }
        quantity.is_setting |=
            !found.is_empty() && quantity.unit.is_time() && between.is_empty() && quantity.text.starts_with("over");
        found.push(quantity);
    }
    found
}

impl Quantity {
    fn in_seconds(&self) -> Option<Number> {
        self.value.times(self.unit.seconds()?).ok()
    }
}

/// The quantity round some digits, and its bytes. The last one ended at `last_end`.
fn read(text: &str, digits: Range<usize>, last_end: usize, mark: DecimalMark) -> Option<(Quantity, Range<usize>)> {
    let Range { start, end } = digits;
    let (digits, (currency, before)) = (&text[start..end], units::currency_before(&text[..start]));
    let is_label = before.strip_suffix('-').unwrap_or(before).ends_with(|c: char| c.is_alphabetic() || c == '_')
        && currency.is_none()
        && before_phrase(before, "sub-").is_none()
        && !(last_end > 0 && before.len() <= last_end + 1);
    if is_label || is_part_of_a_date(before, digits, &text[end..]) {
        return None;
    }
    let joins_a_range = |rest: &str| last_end > 0 && text[last_end.min(rest.len())..rest.len()].trim().is_empty();
    let unsigned =
        before.strip_suffix('-').filter(|rest| !rest.ends_with(char::is_alphanumeric) && !joins_a_range(rest));
    let is_signed = unsigned.is_some() || before.ends_with('+');
    let before = unsigned.or(before.strip_suffix('+')).unwrap_or(before);
    let (shift, unit, after) = units::read(&text[end..], currency)?;
    let value = Typed::read(&digits.replace('_', ""))?.value(mark).shifted(shift).ok()?;
    let better = unit.better_side();
    let (bound, before) = bound_before(before, better).map_or((None, before), |(bound, rest)| (Some(bound), rest));
    let trailing = |(words, bound): (&str, Bound)| {
        words.split(',').any(|word| after.trim_start().starts_with(word)).then_some(bound)
    };
    let trailing =
        WORDS_AFTER.into_iter().chain(better.map(|side| ("or better,or faster", (side, true)))).find_map(trailing);
    let bound = bound.or(trailing).or(text[end..text.len() - after.len()].contains('+').then_some((Greater, true)));
    // Redis 7
    let is_a_version = bound.is_none()
        && unit.is_a_count()
        && before.split_whitespace().next_back().is_some_and(|word| word.starts_with(char::is_uppercase));
    let is_setting =
        is_a_version || before_phrase(before.trim_end(), "at,with,in,for,across,during,after,on,@").is_some();
    let (span, percentile) = (before.len()..text.len() - after.len(), percentile(&text[last_end.min(start)..start]));
    let is_bracketed = bound.is_none() && before.ends_with('(') && after.starts_with(')');
    let is_negative_as_typed = is_bracketed && Typed::read(text).is_some_and(|whole| whole.value(mark).is_negative());
    let quantity = Quantity {
        text: text[span.clone()].trim().into(),
        value: if unsigned.is_some() || is_negative_as_typed { -value } else { value },
        may_be_negative: is_bracketed && !is_negative_as_typed && !unit.is_physical(),
        is_signed: is_signed || is_negative_as_typed,
        is_in_a_range: false,
        unit,
        bound,
        is_setting,
        percentile,
    };
    Some((quantity, span))
}
