//! Knowing a name again where somebody has typed it a little differently.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

#[derive(Default)]
pub struct Spellings {
    exact: BTreeSet<String>,
    /// `None` where two names fold alike, so that neither is guessed at.
    folded: BTreeMap<String, Option<String>>,
}

fn folded(name: &str) -> String {
    name.nfkc().collect::<String>().trim_end_matches('.').to_lowercase()
}

impl Spellings {
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut spellings = Self::default();
        names.into_iter().for_each(|name| spellings.add(name));
        spellings
    }

    pub fn add(&mut self, name: &str) {
        if self.exact.insert(name.into()) {
            self.folded.entry(folded(name)).and_modify(|known| *known = None).or_insert(Some(name.into()));
        }
    }

    pub fn find(&self, typed: &str) -> Option<&str> {
        self.exact.get(typed).or_else(|| self.folded.get(&folded(typed))?.as_ref()).map(String::as_str)
    }

    /// An unknown name stays as it is, for the reader to refuse.
    pub fn meant(&self, typed: &str) -> String {
        self.find(typed).unwrap_or(typed).into()
    }
}
