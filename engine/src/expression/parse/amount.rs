//! Amounts inside an expression, read as a cell alone would read them: `20k`, `$30,000`, `1.5M €`.

use super::{Parsed, Parser};
use crate::base::number::Number;
use crate::base::number::typed::{CURRENCY_SIGNS, DecimalMark, Typed};
use crate::base::words::quoted;
use crate::expression::Fault;
use crate::expression::scan::is_word_character;

/// How many bytes the digits at the start of `text` take, with any of these marks between them.
fn digits_length(text: &str, marks: &[u8]) -> usize {
    let bytes = text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    (0..bytes.len()).take_while(|&at| is_digit(at) || (marks.contains(&bytes[at]) && is_digit(at + 1))).count()
}

/// Where the word or currency sign that follows `end` ends.
fn end_of_next_word(text: &str, end: usize) -> Option<usize> {
    let rest = text[end..].trim_start_matches([' ', '\u{a0}']);
    let after = rest.strip_prefix(CURRENCY_SIGNS).unwrap_or_else(|| rest.trim_start_matches(is_word_character));
    (after.len() < rest.len()).then(|| text.len() - after.len())
}

/// Whether a comma after this text would part the items of a list or the arguments of a call.
fn opens_a_list(before: &str) -> bool {
    let mut brackets = Vec::new();
    for (at, c) in before.char_indices() {
        match c {
            '(' => brackets.push(before[..at].trim_end().ends_with(is_word_character)),
            '[' | '{' => brackets.push(true),
            ')' | ']' | '}' => drop(brackets.pop()),
            _ => {}
        }
    }
    brackets.last() == Some(&true)
}

/// In a list a comma parts the items, yet nobody writes 0 as the `000` of `[1,000, 2]`.
fn refuse_parted_thousands(digits: &str) -> Parsed<()> {
    if !digits.contains(",0") || Typed::read(digits).is_none_or(|typed| typed.proves() == Some(DecimalMark::Comma)) {
        return Ok(());
    }
    let problem = format!("has {digits} where a comma parts one value from the next");
    Err(Fault::new(problem, format!("Write it without commas, as {}.", digits.replace(',', ""))))
}

impl Parser<'_> {
    /// After an opening bracket. Alone `($300)` is a loss, so in a formula its sign would be a guess.
    pub(super) fn refuse_money_in_brackets(&self) -> Parsed<()> {
        let Some((inside, _)) = self.scanner.rest().split_once(')').filter(|_| self.is_quantity) else { return Ok(()) };
        let inside = inside.trim();
        if inside.contains(['-', '−', '+', '(']) || !Typed::read(inside).is_some_and(|typed| typed.is_money()) {
            return Ok(());
        }
        let problem = format!("has ({inside}), which could be a loss or a gain");
        Err(Fault::new(problem, format!("Write -{inside} for a loss, or {inside} with no brackets.")))
    }

    /// Takes an amount if one comes next that is more than a plain number. Each of these is an error in FEEL itself.
    pub(super) fn amount(&mut self) -> Parsed<Option<Number>> {
        let text = self.scanner.rest();
        let digits = text.strip_prefix(CURRENCY_SIGNS).map_or(text, str::trim_start);
        let (start, plain) = (text.len() - digits.len(), digits_length(digits, b"."));
        if plain == 0 {
            return Ok(None);
        }
        let grouped = digits_length(digits, b".,");
        let may_group = start > 0 || (grouped > plain && self.is_quantity && !opens_a_list(self.scanner.before()));
        if self.is_quantity && !may_group && grouped > plain {
            refuse_parted_thousands(&digits[..grouped])?;
        }
        let digits_end = start + if may_group { grouped } else { plain };
        let suffixes = std::iter::successors(end_of_next_word(text, digits_end), |&end| end_of_next_word(text, end));
        let is_a_name = |end: &usize| self.names.slot(text[digits_end..*end].trim()).is_some();
        let mut ends: Vec<usize> = suffixes.take(2).take_while(|end| !is_a_name(end)).collect();
        ends.reverse();
        ends.extend(may_group.then_some(digits_end));
        let read = |end: usize| {
            // An exponent is the plain number's own.
            let typed = Typed::read(&text[..end]).filter(|_| Number::read(&text[..end]).is_err() || may_group)?;
            let has_decimal_comma = !typed.is_money() && typed.proves() == Some(DecimalMark::Comma);
            ((typed.unit.is_empty() || typed.is_money()) && !has_decimal_comma).then_some((end, typed))
        };
        let Some((end, typed)) = ends.into_iter().find_map(read) else { return Ok(None) };
        let [point, comma] = [DecimalMark::Point, DecimalMark::Comma].map(|mark| typed.value(mark));
        if typed.is_money() && point < comma {
            let problem = format!("has {}, which could be {point} or {comma}", quoted(&text[..end]));
            return Err(Fault::new(problem, "Write the one that you mean, without the currency."));
        }
        self.has_grouped_digits |= may_group && !typed.is_money();
        self.scanner.take(end);
        Ok(Some(point))
    }
}
