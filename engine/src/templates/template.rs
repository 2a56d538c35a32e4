//! The templates, which are the files of `assets/templates/`, and how a question finds its own.

use serde::Deserialize;
use serde_json::Value;

use crate::document::Document;

/// Beside the model: the id of the template that it began from.
pub(super) const TEMPLATE: &str = "template";
const LONGEST_QUESTION: usize = 300;

/// The texts are kept apart from the list, so that the page's first screen can load without them.
macro_rules! templates {
    ($(($id:literal, $title:literal)),* $(,)?) => {
        /// Each id with its title. The last is for any other question.
        pub static TEMPLATES: [(&str, &str); [$($id),*].len()] = [$(($id, $title)),*];

        fn text_of(id: &str) -> Option<&'static str> {
            match id {
                $($id => Some(include_str!(concat!("../../assets/templates/", $id, ".json"))),)*
                _ => None,
            }
        }
    };
}

templates![
    ("job", "A job"),
    ("home", "A home"),
    ("car", "A car"),
    ("laptop", "A laptop or phone"),
    ("school", "A school or course"),
    ("trip", "A holiday"),
    ("hire", "A hire"),
    ("vendor", "A vendor"),
    ("database", "A database"),
    ("framework", "A framework"),
    ("build-or-buy", "Build or buy"),
    ("backlog", "A backlog"),
    ("tender", "A tender"),
    ("general", "Something else"),
];

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Template {
    #[serde(skip)]
    pub id: &'static str,
    pub question: String,
    /// Each is one word, or several that must all be there.
    words: Vec<String>,
    /// Those that other questions have too.
    weaker_words: Vec<String>,
    /// What one option is called.
    pub option: String,
    pub(super) options: Vec<String>,
    /// As a matrix has them.
    pub(super) criteria: Vec<Value>,
    predictions: Vec<Prediction>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
struct Prediction {
    prediction_type: String,
    predicted_value: String,
}

impl Template {
    /// Its file.
    pub fn text(id: &str) -> Option<&'static str> {
        text_of(id)
    }

    pub fn named(id: &str) -> Option<Self> {
        let (id, _) = TEMPLATES.iter().find(|(own, _)| *own == id)?;
        Some(Self { id, ..serde_json::from_str(text_of(id)?).ok()? })
    }

    /// The one whose words fit best. Of two that fit alike, the one that the question names first.
    pub fn for_question(question: &str) -> Self {
        let question = question.to_lowercase();
        let words: Vec<&str> = question.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let all = TEMPLATES.iter().filter_map(|(id, _)| Self::named(id));
        // Where nothing fits, the last of equals is taken.
        all.max_by_key(|template| template.fit(&words)).unwrap_or_default()
    }

    /// How well, and then how early in the question.
    fn fit(&self, words: &[&str]) -> (usize, usize) {
        let place = |own: &str| {
            let is_it = |word: &&str| ["", "s", "es"].iter().any(|ending| word.strip_suffix(ending) == Some(own));
            words.iter().position(is_it)
        };
        let found = |phrase: &String| phrase.split(' ').map(place).collect::<Option<Vec<_>>>()?.into_iter().min();
        let strong = self.words.iter().filter_map(|phrase| Some((2 + phrase.split(' ').count(), found(phrase)?)));
        let weak = self.weaker_words.iter().filter_map(|word| Some((1, found(word)?)));
        strong.chain(weak).map(|(strength, place)| (strength, words.len() - place)).max().unwrap_or_default()
    }
}

/// Whether text is a line of words, and so no table, link or document.
pub fn is_a_question(text: &str) -> bool {
    let text = text.trim();
    let is_one_line = !text.contains('\n') || (text.ends_with('?') && text.lines().count() == 2);
    is_one_line
        && text.chars().count() <= LONGEST_QUESTION
        && text.contains(char::is_alphabetic)
        && !text.contains(['\t', '|'])
        && !text.contains("://")
        && !text.starts_with(['{', '[', '<', '#'])
}

/// What to predict of a decision that began from a template: each kind of prediction, with words to change.
pub fn suggested_predictions(document: &Document) -> Vec<(String, String)> {
    let template = document.beside(TEMPLATE).as_str().and_then(Template::named).unwrap_or_default();
    template.predictions.into_iter().map(|own| (own.prediction_type, own.predicted_value)).collect()
}
