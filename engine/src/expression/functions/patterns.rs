//! Regular expressions. The small library that runs them knows only ASCII, so for any other text a pattern first has
//! its classes spelt out.

use std::rc::Rc;

use regex_lite::{Regex, RegexBuilder};

use super::Function;
use super::function::{Given, function};
use crate::base::limits;
use crate::expression::operators::made_text;
use crate::expression::{Evaluated, Fault, Shape, Value, world};

/// In steps.
const COMPILING: usize = 2_000;
const MOST_REMEMBERED: usize = 32;
/// XPath names blocks of Unicode, where the library has only scripts. These are the blocks that are no script.
const BLOCKS: [(&str, &str); 6] = [
    ("IsBasicLatin", r"\x00-\x7F"),
    ("IsLatin-1Supplement", r"\x80-\xFF"),
    ("IsLatinExtended-A", r"\u0100-\u017F"),
    ("IsLatinExtended-B", r"\u0180-\u024F"),
    ("IsCurrencySymbols", r"\u20A0-\u20CF"),
    ("IsCJKUnifiedIdeographs", r"\u4E00-\u9FFF"),
];

pub static ALL: [Function; 4] = [
    function("extract(string, pattern)", Shape::Any, |values| {
        let (text, pattern) = (values[0].text()?, pattern(values, None)?);
        let pay = searching_again(values, &pattern, text);
        let found = pattern.find_iter(text).map(|found| pay(found.end()).map(|()| found.as_str().into()));
        Ok(Value::List(found.collect::<Evaluated<_>>()?))
    })
    .costing(100),
    function("matches(input, pattern, flags?)", Shape::Boolean, matches).costing(100).taking_null_in_dmn(),
    function("replace(input, pattern, replacement, flags?)", Shape::Text, replace).costing(100).taking_null_in_dmn(),
    function("split(string, delimiter)", Shape::Any, split).costing(100),
];

/// A pattern of XPath, which the standard uses, as the library writes it.
fn from_xpath(pattern: &str, flags: &str) -> Result<String, String> {
    if let Some(unknown) = flags.chars().find(|flag| !"smixq".contains(*flag)) {
        return Err(format!("the flags are s, m, i, x and q, not {unknown:?}"));
    }
    let (mut written, mut classes, mut is_escaped) = (String::new(), 0usize, false);
    for c in pattern.chars().filter(|_| !flags.contains('q')) {
        match c {
            ' ' | '\t' | '\n' | '\r' if flags.contains('x') && classes == 0 => continue,
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = true,
            '[' => {
                written.extend((classes > 0 && written.ends_with('-') && !written.ends_with(r"\-")).then_some('-'));
                classes += 1;
            }
            ']' => classes = classes.saturating_sub(1),
            '.' if classes == 0 && !flags.contains('s') => {
                written.push_str(r"[^\n\r]");
                continue;
            }
            _ => {}
        }
        written.push(c);
    }
    for (block, range) in BLOCKS {
        written = written.replace(&format!(r"\p{{{block}}}"), &format!("[{range}]"));
        written = written.replace(&format!(r"\P{{{block}}}"), &format!("[^{range}]"));
    }
    let written = if flags.contains('q') { regex_lite::escape(pattern) } else { written };
    Ok(with_flags(&written, &flags.replace(['x', 'q'], "")))
}

fn with_flags(pattern: &str, flags: &str) -> String {
    if flags.is_empty() { pattern.into() } else { format!("(?{flags}){pattern}") }
}

fn compile(source: &str, needs_alphabets: bool) -> Result<Regex, String> {
    let (source, most) = match needs_alphabets {
        true => {
            let tables = world::tables().ok_or("the tables of Unicode are not loaded")?;
            (&*(tables.plain_pattern)(source)?, limits::UNICODE_PATTERN_BYTES)
        }
        false => (source, limits::PATTERN_BYTES),
    };
    RegexBuilder::new(source).size_limit(most).build().map_err(|fault| fault.to_string())
}

/// The second value, ready to search the first.
fn pattern(values: &Given, flags: Option<&Value>) -> Evaluated<Rc<Regex>> {
    let (text, written, flags) = (values[0].text()?, values[1].text()?, flags.map_or(Ok(""), Value::text)?);
    let unusable =
        |why| Fault::new(format!("has the unusable pattern {} ({why})", values[1].shown()), limits::PATTERN_HINT);
    let source =
        if values.is_dmn() { from_xpath(written, flags).map_err(unusable)? } else { with_flags(written, flags) };
    let has = |marks: &[&str]| marks.iter().any(|mark| source.contains(mark));
    let depends_on_the_alphabet = has(&[r"\w", r"\W", r"\d", r"\D", r"\s", r"\S", "(?"]);
    let is_plain = text.is_ascii() && source.is_ascii();
    let needs_alphabets = has(&[r"\p", r"\P", "--[", "[["]) || (depends_on_the_alphabet && !is_plain);
    values.evaluator.spend_anyway(text.len().saturating_mul(source.len()) / 16)?;
    let (mut remembered, key) = (values.evaluator.patterns.borrow_mut(), (source, needs_alphabets));
    if let Some(known) = remembered.get(&key) {
        return Ok(known.clone());
    }
    values.evaluator.spend(if needs_alphabets { 10 * COMPILING } else { COMPILING })?;
    let compiled = Rc::new(compile(&key.0, needs_alphabets).map_err(unusable)?);
    if remembered.len() < MOST_REMEMBERED {
        remembered.insert(key, compiled.clone());
    }
    Ok(compiled)
}

/// Pays for a match that ends at some place. Where a part that repeats may fail after a shorter way has matched, as in
/// `a.*b|a`, each search may have read all the rest of the text.
fn searching_again<'a>(values: &'a Given, pattern: &Regex, text: &'a str) -> impl Fn(usize) -> Evaluated<()> + 'a {
    const BYTES_IN_A_STEP: usize = 4;
    let has = |marks: &[&str]| marks.iter().any(|mark| pattern.as_str().contains(mark));
    let may_read_on = has(&["*", "+", ",}"]) && has(&["|", ")?", ")*", ")+", "){"]);
    move |end| values.evaluator.spend_anyway(1 + if may_read_on { (text.len() - end) / BYTES_IN_A_STEP } else { 0 })
}

fn split(values: &Given) -> Evaluated {
    let (text, pattern) = (values[0].text()?, pattern(values, None)?);
    let (pay, mut parts, mut start) = (searching_again(values, &pattern, text), Vec::new(), 0);
    for found in pattern.find_iter(text) {
        pay(found.end())?;
        parts.push(Value::from(&text[start..found.start()]));
        start = found.end();
    }
    parts.push(text[start..].into());
    Ok(Value::List(parts.into()))
}

fn matches(values: &Given) -> Evaluated {
    let (text, pattern) = (values[0].text()?, pattern(values, values.optional(2))?);
    // In XPath no line starts after a final line break.
    let is_past_the_lines =
        |start| values.is_dmn() && start == text.len() && text.ends_with('\n') && pattern.as_str().contains('^');
    Ok(Value::Boolean(pattern.find(text).is_some_and(|found| !is_past_the_lines(found.start()))))
}

/// FEEL's $1a is group 1 and a letter, where the library would look for a group named 1a.
fn replacement(written: &str, is_dmn: bool) -> String {
    let grouped =
        |text: &str| (0..10).fold(text.to_owned(), |text, n| text.replace(&format!("${n}"), &format!("${{{n}}}")));
    let unescaped = |text: &str| text.split(r"\$").map(grouped).collect::<Vec<_>>().join("$$");
    if is_dmn { written.split(r"\\").map(unescaped).collect::<Vec<_>>().join(r"\") } else { grouped(written) }
}

fn replace(values: &Given) -> Evaluated {
    let (text, pattern) = (values[0].text()?, pattern(values, values.optional(3))?);
    let replacement = replacement(values[2].text()?, values.is_dmn());
    let (pay, mut replaced, mut copied) = (searching_again(values, &pattern, text), String::new(), 0);
    for captures in pattern.captures_iter(text) {
        let Some(found) = captures.get(0) else { continue };
        let most = found.len().saturating_mul(replacement.matches('$').count());
        Fault::unless_within(&limits::COMPUTED_LENGTH, replaced.len().saturating_add(most))?;
        pay(found.end())?;
        values.evaluator.spend(replacement.len() / 16)?;
        replaced.push_str(&text[copied..found.start()]);
        captures.expand(&replacement, &mut replaced);
        copied = found.end();
    }
    made_text(replaced + &text[copied..])
}
