//! Finding words in any order, in all that is shown of a decision. The index keeps those texts, folded.

use memchr::memmem::Finder;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::{day, markdown, text};
use crate::base::json::{Object, text_of};

/// Beside the problem, the solution and the rejected alternatives, which `keyword` searches too.
const OF_A_DECISION: [&str; 8] =
    ["decision_id", "domain", "technologies", "rationale", "deciders", "consequences", "supersedes", "adr_ref"];
const OF_A_PREDICTION: [&str; 5] = ["prediction_id", "predicted_value", "prediction_type", "topic", "due"];
const OF_AN_OUTCOME: [&str; 5] =
    ["outcome_id", "actual_value", "measurement_source", "validation_status", "accuracy_score"];

/// As texts are compared: in lower case, with each accent written one way.
pub fn folded(text: &str) -> Box<str> {
    if text.is_ascii() { text.to_ascii_lowercase().into() } else { text.to_lowercase().nfc().collect() }
}

/// Appends what is searched of a record of any type.
pub fn add_words(record: &Object, searched: &mut String) {
    let mut add = |words: &str| {
        searched.push('\n');
        let start = searched.len();
        // This runs for each field of a log as it is read, so plain text is folded in place.
        if words.is_ascii() {
            searched.push_str(words);
            searched[start..].make_ascii_lowercase();
        } else {
            searched.push_str(&folded(words));
        }
    };
    let (keys, is_dated): (&[&str], bool) = match text(record, "type") {
        "decision" => (&OF_A_DECISION, true),
        "prediction" => (&OF_A_PREDICTION, false),
        "outcome" => (&OF_AN_OUTCOME, true),
        _ => (&["lesson"], false),
    };
    for (key, value) in record {
        match (key.as_str(), value) {
            ("ts", _) if is_dated => add(day(record)),
            ("confidence", _) => add(&markdown::confidence(record)),
            (key, _) if !keys.contains(&key) => {}
            (_, Value::Array(items)) => items.iter().filter_map(text_of).for_each(&mut add),
            _ => add(text_of(value).unwrap_or_default()),
        }
    }
}

/// The words of a search, each of which may be part of a longer one.
pub struct Words(Vec<Finder<'static>>);

impl Words {
    pub fn of(search: &str) -> Self {
        let search = folded(search);
        let words = search.split(|c: char| c.is_whitespace() || c == '_').filter(|word| !word.is_empty());
        let finder = |word: &str| {
            let bare = word.trim_start_matches(['"', '\'', '“', '(']).trim_end_matches(|c| "\"'”),;:.?!".contains(c));
            Finder::new(if bare.is_empty() { word } else { bare }).into_owned()
        };
        Self(words.map(finder).collect())
    }

    /// Whether each is in `own` or else in one of `others`, which are only looked up if need be.
    pub fn are_in<'a, const N: usize>(&self, own: &str, others: impl Fn() -> [&'a str; N]) -> bool {
        self.0.iter().all(|word| {
            let has = |text: &str| word.find(text.as_bytes()).is_some();
            has(own) || others().into_iter().any(has)
        })
    }
}
