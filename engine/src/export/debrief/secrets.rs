//! What a debrief must not give away, and whether people's own words do.

use std::collections::BTreeSet;

use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};

/// Words of a name that say nothing of whose it is.
const COMMON: [&str; 24] = [
    "the",
    "and",
    "for",
    "ltd",
    "limited",
    "inc",
    "llc",
    "plc",
    "gmbh",
    "corp",
    "company",
    "group",
    "systems",
    "services",
    "solutions",
    "partners",
    "option",
    "bid",
    "bidder",
    "vendor",
    "supplier",
    "evaluator",
    "member",
    "rater",
];
const SHORTEST_WORD: usize = 3;
/// A shorter name is too often a part of other words, so it counts only as a word of its own.
const SHORTEST_PART: usize = 5;
/// Smaller figures are ratings, which any note may hold.
const LEAST_FIGURE: Number = Number::new(101, 0);

pub struct Secrets {
    /// The options that the debrief names, in lower case.
    shown: Vec<String>,
    bidders: BTreeSet<String>,
    raters: BTreeSet<String>,
    /// Roles are made of everyday words, so a part of a rater's name counts only as it is written there.
    parts_of_raters: BTreeSet<String>,
    figures: BTreeSet<Number>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// On one line, so that no break or double space hides a name.
fn spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Secrets {
    /// `open` are texts that the debrief shows in any case, whose words are no secret.
    pub fn new(
        shown: &[&str],
        open: &[&str],
        [bidders, raters]: [Vec<&str>; 2],
        figures: impl Iterator<Item = Number>,
    ) -> Self {
        let known: BTreeSet<String> =
            shown.iter().chain(open).flat_map(|text| words(text)).map(str::to_lowercase).collect();
        let is_telling = |word: &&str| {
            let lower = word.to_lowercase();
            word.len() >= SHORTEST_WORD && !COMMON.contains(&lower.as_str()) && !known.contains(&lower)
        };
        let parts = |names: &[&str]| -> BTreeSet<String> {
            names.iter().flat_map(|name| words(name).filter(is_telling)).map(String::from).collect()
        };
        Self {
            shown: shown.iter().map(|name| spaced(name).to_lowercase()).collect(),
            bidders: bidders.iter().map(|name| spaced(name)).chain(parts(&bidders)).collect(),
            raters: raters.iter().map(|name| spaced(name)).collect(),
            parts_of_raters: parts(&raters).into_iter().filter(|part| !part.starts_with(char::is_lowercase)).collect(),
            figures: figures.map(Number::abs).filter(|figure| *figure >= LEAST_FIGURE).collect(),
        }
    }

    /// Whether it names another bidder or a rater, or has another bidder's figure.
    pub fn are_in(&self, text: &str) -> bool {
        self.names_a_bidder(text)
            || self.names_any(&self.raters, text)
            || self.parts_of_raters.iter().any(|part| has_word(text, part))
            || self.has_a_figure(text)
    }

    pub fn names_a_bidder(&self, text: &str) -> bool {
        self.names_any(&self.bidders, text)
    }

    fn names_any(&self, names: &BTreeSet<String>, text: &str) -> bool {
        let (text, lower_text) = (spaced(text), spaced(text).to_lowercase());
        names.iter().any(|name| {
            // The bidder A is not the article.
            if name.len() < SHORTEST_WORD {
                return has_word(&text, name);
            }
            let name = name.to_lowercase();
            // Acme Plus may be named where Acme may not.
            let longer = self.shown.iter().filter(|shown| shown.contains(&name));
            let rest = longer.fold(lower_text.clone(), |rest, shown| rest.replace(shown, " "));
            if name.len() < SHORTEST_PART && name.is_ascii() { has_word(&rest, &name) } else { rest.contains(&name) }
        })
    }

    fn has_a_figure(&self, text: &str) -> bool {
        let is_secret = |figure: &str| {
            let read = Typed::read(figure.trim_matches(|c: char| !c.is_alphanumeric()));
            let marks = [DecimalMark::Point, DecimalMark::Comma];
            read.is_some_and(|read| marks.iter().any(|mark| self.figures.contains(&read.value(*mark).abs())))
        };
        // As in $9k, and as in 9 000.
        let mut runs = text.split(|c: char| !c.is_ascii_digit() && !c.is_whitespace() && !".,'".contains(c));
        text.split_whitespace().any(is_secret)
            || runs.any(|run| is_secret(run) || run.split_whitespace().any(is_secret))
    }
}

fn has_word(text: &str, word: &str) -> bool {
    let is_a_letter = |c: char| c.is_ascii_alphanumeric();
    text.match_indices(word)
        .any(|(at, _)| !text[..at].ends_with(is_a_letter) && !text[at + word.len()..].starts_with(is_a_letter))
}
