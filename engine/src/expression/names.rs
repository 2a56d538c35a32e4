//! The names that an expression may use.

use std::collections::BTreeMap;

use super::scan::{KEYWORDS, is_word_character};

/// Each name's slot is its place in the list that it was made from.
#[derive(Debug, Clone, Default)]
pub struct Names {
    slots: BTreeMap<String, usize>,
    pub(super) most_words: usize,
}

impl Names {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let slots: BTreeMap<String, usize> = names.into_iter().map(str::to_owned).zip(0..).collect();
        Self { most_words: slots.keys().map(|name| name.split(' ').count()).max().unwrap_or(0), slots }
    }

    /// Words of letters, digits and underscores, one space apart, not starting with a digit.
    pub fn is_valid(name: &str) -> bool {
        name.split(' ').all(|word| !word.is_empty() && word.chars().all(is_word_character))
            && !name.starts_with(|c: char| c.is_ascii_digit())
            && !KEYWORDS.contains(&name)
    }

    pub fn slot(&self, name: &str) -> Option<usize> {
        self.slots.get(name).copied()
    }

    pub fn all(&self) -> impl Iterator<Item = &str> + Clone {
        self.slots.keys().map(String::as_str)
    }
}
