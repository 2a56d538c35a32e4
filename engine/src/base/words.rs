//! Small pieces of English that messages and explanations share.

use super::alarm;
use std::borrow::Borrow;
use std::collections::BTreeMap;

const LONGEST_QUOTE: usize = 60;
const LONGEST_LIST: usize = 8;

/// Users' text in quotes, cut short so that a message stays readable.
pub fn quoted(text: &str) -> String {
    alarm::checkpoint();
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => ["\"", text, "\""].concat(),
    }
}

/// "A", "A and B", "A, B and C"; a long list ends in "and 4 more".
pub fn and_list<S: Borrow<str>>(items: impl IntoIterator<Item = S>) -> String {
    list(items, "and")
}

pub fn or_list<S: Borrow<str>>(items: impl IntoIterator<Item = S>) -> String {
    list(items, "or")
}

fn list<S: Borrow<str>>(items: impl IntoIterator<Item = S>, joint: &str) -> String {
    let mut items = items.into_iter();
    let mut named: Vec<S> = items.by_ref().take(LONGEST_LIST).collect();
    match items.count() {
        0 => match named.pop() {
            Some(last) if !named.is_empty() => [&named.join(", "), joint, last.borrow()].join(" "),
            Some(only) => only.borrow().to_owned(),
            None => String::new(),
        },
        more => format!("{} {joint} {more} more", named.join(", ")),
    }
}

pub fn quoted_list<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    and_list(items.into_iter().map(|item| quoted(item.as_ref())))
}

/// "1 option", "3 options".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn lower_first(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// A label inside a sentence: "Walk away" becomes "walk away", but "Plan B" stays.
pub fn in_a_sentence(label: &str) -> String {
    let mut later = label.chars().skip(1).peekable();
    let is_plain_phrase = later.peek().is_some_and(|c| c.is_lowercase()) && !later.any(char::is_uppercase);
    if is_plain_phrase { label.to_lowercase() } else { label.to_owned() }
}

/// The start of a text as the stem of a file's name: its letters and digits, in lower case, with dashes between words.
pub fn slug(text: &str) -> String {
    let text = text.to_lowercase();
    let joined =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    joined[..joined.floor_char_boundary(72)].trim_end_matches('-').into()
}

/// The start of a file's name that is safe on every system: no path, and never a name that Windows reserves.
pub fn file_stem(text: &str, noun: &str) -> String {
    let stem = slug(text);
    let is_reserved =
        ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.trim_end_matches(|c: char| c.is_numeric()));
    match stem.as_str() {
        "" => noun.into(),
        _ if is_reserved => format!("{noun}-{stem}"),
        _ => stem,
    }
}

/// At most `bytes` of it, with an ellipsis if there was more.
pub fn shortened(text: &str, bytes: usize) -> String {
    if text.len() <= bytes { text.into() } else { format!("{}…", &text[..text.floor_char_boundary(bytes)]) }
}

/// Users' text as one line of Markdown that shows just that text.
pub fn markdown_text(text: &str) -> String {
    let line = text
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let mut escaped = String::new();
    for (at, c) in line.char_indices() {
        let starts_a_block = (at == 0 && "+-=".contains(c))
            || (at == digits && at > 0 && ".)".contains(c) && line[at + 1..].starts_with(' '));
        match c {
            '<' => escaped.push_str("&lt;"),
            _ if starts_a_block || "\\`*_[]>|#&~$".contains(c) => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// The known name that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > 4 * LONGEST_QUOTE {
        return None;
    }
    let word = word.to_lowercase();
    let allowed = word.chars().count().div_ceil(3);
    known
        .into_iter()
        .filter(|name| name.len().abs_diff(word.len()) <= 4 * allowed)
        .map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

/// `Did you mean "x"? ` or nothing, to open a hint with.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, known).map(|name| format!("Did you mean {}? ", quoted(name))).unwrap_or_default()
}

/// `base`, or else it with the first number after `joint` that makes it free. For names that may not have brackets.
pub fn first_free(base: &str, joint: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|copy| format!("{base}{joint}{copy}"));
    [base.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

/// Hands out names that differ from each other: "A", then "A (2)".
#[derive(Default)]
pub struct UniqueNames {
    /// Each name in use, with the last number tried for its copies.
    taken: BTreeMap<String, usize>,
}

impl UniqueNames {
    pub fn of<'a>(wanted: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let mut names = Self::default();
        wanted.into_iter().map(|name| names.claim(name)).collect()
    }

    pub fn claim(&mut self, wanted: &str) -> String {
        let wanted = Some(wanted.trim()).filter(|name| !name.is_empty()).unwrap_or("Unnamed");
        let mut name = wanted.to_owned();
        while self.taken.contains_key(&name) {
            name = format!(
                "{wanted} ({})",
                self.taken.entry(wanted.to_owned()).and_modify(|copy| *copy += 1).or_default()
            );
        }
        self.taken.insert(name.clone(), 1);
        name
    }
}

/// From the names that are in use already.
impl<S: Into<String>> FromIterator<S> for UniqueNames {
    fn from_iter<I: IntoIterator<Item = S>>(taken: I) -> Self {
        Self { taken: taken.into_iter().map(|name| (name.into(), 1)).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_as_english() {
        assert_eq!(and_list(["A"]), "A");
        assert_eq!(and_list(["A", "B", "C"]), "A, B and C");
        assert_eq!(and_list((1..=11).map(|n| n.to_string())), "1, 2, 3, 4, 5, 6, 7, 8 and 3 more");
    }

    #[test]
    fn only_a_near_name_is_suggested() {
        assert_eq!(nearest("direktion", ["name", "direction"]), Some("direction"));
        assert_eq!(nearest("colour", ["name", "direction"]), None);
    }
}
