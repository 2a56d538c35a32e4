//! What to say when a choice, written in a person's own words, is not the model's.

use unicode_normalization::UnicodeNormalization;

use super::outline::Choices;
use crate::base::words::{and_list, or_list, quoted, quoted_list};

/// A name this short must match in its case too, or the option A would be found in "add a cache".
const SHORT_NAME: usize = 2;

/// With a space on each side of each word. C, C# and C++ differ.
fn spaced(text: &str) -> String {
    let text: String = text.nfc().collect();
    let words = text.split(|c: char| !c.is_alphanumeric() && !"+#".contains(c)).filter(|word| !word.is_empty());
    words.fold(" ".to_owned(), |line, word| line + word + " ")
}

impl Choices {
    /// The best, and those that tie with it.
    pub fn leaders(&self) -> impl Iterator<Item = usize> {
        self.best.into_iter().chain(self.tied.iter().copied())
    }

    /// The option that `chosen` is, or else those whose names are in it.
    pub fn named_in(&self, chosen: &str) -> Vec<usize> {
        let place = |is_it: &dyn Fn(&str) -> bool| self.options.iter().position(|name| is_it(name.trim()));
        let (chosen, lower) = (chosen.trim(), chosen.trim().to_lowercase());
        if let Some(option) = place(&|name| name == chosen).or_else(|| place(&|name| name.to_lowercase() == lower)) {
            return vec![option];
        }
        let (as_written, mut rest) = (spaced(chosen), spaced(&lower));
        // The longest first, so that "Postgres on RDS" does not also name "Postgres".
        let mut names: Vec<(usize, String)> = self.options.iter().map(|name| spaced(name)).enumerate().collect();
        names.sort_by_key(|(_, name)| std::cmp::Reverse(name.len()));
        let mut named = Vec::new();
        for (option, name) in names.iter().filter(|(_, name)| !name.trim().is_empty()) {
            let lower = name.to_lowercase();
            if rest.contains(&lower) && (name.trim().len() > SHORT_NAME || as_written.contains(name)) {
                rest = rest.replace(&lower, " / ");
                named.push(*option);
            }
        }
        named.sort_unstable();
        named
    }

    /// Why an option is ruled out, as part of a sentence; empty if it is not.
    pub fn why_ruled_out(&self, option: usize) -> String {
        and_list(self.failures.iter().filter(|(own, _)| *own == option).map(|(_, why)| why.as_str()))
    }

    /// The set that the model chooses, as a choice is written. `None` if it does not choose a set.
    pub fn set_in_words(&self) -> Option<String> {
        let names: Vec<&str> = self.set.as_ref()?.iter().map(|&option| self.options[option].as_str()).collect();
        Some(if names.is_empty() { "Nothing".into() } else { names.join(", ") })
    }

    fn remark_on_set(&self, set: &[usize], chosen: &str) -> Option<String> {
        if self.set_in_words().as_deref() == Some(chosen.trim()) {
            return None;
        }
        let named = self.named_in(chosen);
        let beyond = |these: &[usize], those: &[usize]| {
            quoted_list(these.iter().filter(|option| !those.contains(option)).map(|&option| &self.options[option]))
        };
        let (added, dropped) = (beyond(&named, set), beyond(set, &named));
        match (added.is_empty(), dropped.is_empty()) {
            (true, true) => None,
            (false, true) => Some(format!("The model's set leaves out {added}.")),
            (true, false) => Some(format!("The model's set has {dropped}, which the choice does not name.")),
            (false, false) => Some(format!("The model's set has {dropped}, and leaves out {added}.")),
        }
    }

    /// `None` if `chosen` is what the model chooses, or the model chooses nothing.
    pub fn remark_on(&self, chosen: &str) -> Option<String> {
        if let Some(set) = &self.set {
            return self.remark_on_set(set, chosen);
        }
        let name = |option: usize| quoted(&self.options[option]);
        let (named, best) = (self.named_in(chosen), or_list(self.leaders().map(name)));
        let is_a_leader = |option: &usize| self.leaders().any(|leader| leader == *option);
        if best.is_empty() || (!named.is_empty() && named.iter().all(is_a_leader)) {
            return None;
        }
        let ruled_out =
            named.iter().map(|option| (*option, self.why_ruled_out(*option))).find(|(_, why)| !why.is_empty());
        let ruled_out = ruled_out.map(|(option, why)| format!("The model rules out {}: {why}. ", name(option)));
        Some(match (&named[..], ruled_out) {
            ([], _) => format!(
                "{} is not among the model's options, which are {}. It chooses {best}.",
                quoted(chosen.trim()),
                quoted_list(&self.options)
            ),
            ([_], Some(ruled_out)) => format!("{ruled_out}It chooses {best}."),
            ([option], None) => format!("The model chooses {best}, not {}.", name(*option)),
            (_, ruled_out) => format!(
                "The choice names {}. {}The model chooses {best}.",
                and_list(named.iter().copied().map(name)),
                ruled_out.unwrap_or_default()
            ),
        })
    }
}
