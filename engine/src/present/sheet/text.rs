//! Text that a spreadsheet would take for something else gets an apostrophe before it, which reading takes off again.

use crate::base::number::Number;

const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
const MONTHS: &str = "january february march april may june july august september october november december";
/// A spreadsheet rounds a number that has more.
const MOST_DIGITS: usize = 15;

fn is_a_formula(text: &str) -> bool {
    text.starts_with(FORMULA_STARTS)
}

/// Whether it would come back from a spreadsheet as a date, a time or another number.
fn would_be_changed(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let is_a_month = |word: &str| word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_plain = text.len() <= MOST_DIGITS && Number::read(&text).is_ok_and(|read| read.value.to_string() == text);
    // 1.2.3 is a date in much of Europe.
    let is_only_a_version = text.matches('.').count() > 1 && text.split('.').take(2).any(|part| part == "0");
    let is_of_figures = text.contains(|c: char| c.is_ascii_digit())
        && !text.contains("..")
        && !is_only_a_version
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "/-+:,.() ".contains(c))
        && words.all(|word| is_a_month(word) || ["e", "t", "am", "pm"].contains(&word));
    is_of_figures && !is_plain
}

fn marked(text: &str, needs_it: impl Fn(&str) -> bool) -> String {
    format!("{}{text}", if needs_it(text.trim_start_matches('\'')) { "'" } else { "" })
}

/// Text that a spreadsheet will not run as a formula.
pub fn inert(text: &str) -> String {
    marked(text, is_a_formula)
}

/// The same, which it will also save as it was.
pub fn kept_as_text(text: &str) -> String {
    marked(text, |bare| is_a_formula(bare) || would_be_changed(bare))
}

pub fn at(row: &[String], column: usize) -> &str {
    let text = row.get(column).map_or("", String::as_str);
    text.strip_prefix('\'').filter(|rest| kept_as_text(rest) == text).unwrap_or(text)
}

/// A program that writes every number as a float saves level 2 as `2.0`.
pub fn level_in(text: &str) -> Option<usize> {
    Number::read(text.trim()).ok()?.value.to_count()
}
