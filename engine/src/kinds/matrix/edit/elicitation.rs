//! The answers from which a matrix's weights, or the scores on a matter of taste, were derived.
//!
//! `elicitation.weights` and `elicitation.scores.<criterion>` each hold arguments of `derive_weights`.

use serde_json::{Value, json};

use super::TABLE;
use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number};
use crate::document::Document;
use crate::document::table::Axis;
use crate::expression::Formula;
use crate::kinds::matrix::fields;
use crate::kinds::matrix::weights::{Weights, ahp};

/// What is being asked about.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Subject {
    Weights,
    /// The options' scores on the criterion of this name.
    Scores(String),
}

/// The answers so far about one subject, less any that are about names no longer there.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Interview {
    pub names: Vec<String>,
    /// Whether the questions ask for an order, and not for pairs.
    pub is_by_order: bool,
    /// Each pair of `names`, with its ratio as typed, if it has been answered.
    pub pairs: Vec<([usize; 2], Option<String>)>,
    /// Those that have been put in order, first first.
    pub order: Vec<usize>,
}

impl Subject {
    fn axis(&self) -> Axis {
        if *self == Self::Weights { Axis::Columns } else { Axis::Rows }
    }
}

impl Interview {
    /// With more names than this, pairs are too many to ask.
    pub const MOST_IN_PAIRS: usize = 15;

    pub fn questions(&self) -> usize {
        if self.is_by_order { self.names.len().saturating_sub(1) } else { self.pairs.len() }
    }

    pub fn first_unanswered(&self) -> usize {
        let in_pairs = || self.pairs.iter().position(|(_, ratio)| ratio.is_none()).unwrap_or(self.pairs.len());
        if self.is_by_order { self.order.len().min(self.questions()) } else { in_pairs() }
    }

    pub fn ratio(&self, question: usize) -> Option<Number> {
        Formula::read_constant(&self.pairs[question].1.as_deref()?.into(), String::new, &mut Notes::default()).ok()
    }

    pub fn set_ratio(&mut self, question: usize, pair: [usize; 2], ratio: Number) {
        self.pairs[question] = (pair, Some(ahp::written(ratio)));
    }

    /// Makes `name` the answer to a question of order, which undoes the later ones if it is a change.
    pub fn place(&mut self, question: usize, name: usize) {
        if self.order.get(question) != Some(&name) {
            self.order.truncate(question);
            self.order.push(name);
        }
    }

    fn arguments(&self, unanswered: Option<&str>) -> Value {
        let name = |index: &usize| self.names[*index].as_str();
        if self.is_by_order {
            let is_whole = unanswered.is_some() || self.first_unanswered() == self.questions();
            let rest = (0..self.names.len()).filter(|index| is_whole && !self.order.contains(index));
            return json!({
                "method": "roc",
                "criteria": self.order.iter().copied().chain(rest).map(|index| name(&index)).collect::<Value>(),
            });
        }
        let comparison = |([a, b], ratio): &([usize; 2], Option<String>)| {
            Some(json!({"a": name(a), "b": name(b), "ratio": ratio.as_deref().or(unanswered)?}))
        };
        json!({
            "method": "ahp",
            "criteria": self.names,
            "comparisons": self.pairs.iter().filter_map(comparison).collect::<Value>(),
        })
    }

    /// With the pairs not yet answered taken as equal.
    pub fn weights(&self) -> Result<Weights> {
        Weights::derive(self.arguments(Some("1")).as_object().unwrap_or(&Default::default()), &mut Notes::default())
    }
}

fn answers<'a>(document: &'a Document, subject: &Subject) -> &'a Value {
    match subject {
        Subject::Weights => &document.beside("elicitation")["weights"],
        Subject::Scores(criterion) => &document.beside("elicitation")["scores"][criterion],
    }
}

pub fn has_answers(document: &Document, subject: &Subject) -> bool {
    answers(document, subject).is_object()
}

pub fn interview(document: &Document, subject: &Subject) -> Interview {
    let (names, answers) = (TABLE.names(document, subject.axis()), answers(document, subject));
    let is_by_order = answers["method"] == "roc" || names.len() > Interview::MOST_IN_PAIRS;
    let listed = |key: &str| answers[key].as_array().map_or(&[][..], Vec::as_slice);
    let answer = |a: usize, b: usize| {
        let given = |a: usize, b: usize| {
            listed("comparisons").iter().find(|comparison| comparison["a"] == names[a] && comparison["b"] == names[b])
        };
        let ratio = |comparison: &Value| crate::base::json::text_of(&comparison["ratio"]).map(str::to_owned);
        given(a, b)
            .map(|comparison| ([a, b], ratio(comparison)))
            .or(given(b, a).map(|comparison| ([b, a], ratio(comparison))))
            .unwrap_or(([a, b], None))
    };
    let count = if is_by_order { 0 } else { names.len() };
    let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))).map(|(a, b)| answer(a, b)).collect();
    let placed = listed("criteria").iter().filter(|_| answers["method"] == "roc");
    let order = placed.filter_map(|name| names.iter().position(|known| name == known)).collect();
    Interview { names, is_by_order, pairs, order }
}

pub fn keep_answers(document: &mut Document, subject: &Subject, interview: &Interview) {
    let answers = Some(interview.arguments(None));
    match subject {
        Subject::Weights => document.set_beside_at(&["elicitation", "weights"], answers),
        Subject::Scores(criterion) => document.set_beside_at(&["elicitation", "scores", criterion], answers),
    }
}

/// Where each derived figure goes, and what it is: a percentage to three digits.
fn derived(document: &Document, subject: &Subject, weights: &Weights) -> Computed<Vec<(String, Number)>> {
    let (names, criteria) = (TABLE.names(document, subject.axis()), TABLE.names(document, Axis::Columns));
    let path = |name: &String| {
        let index = names.iter().position(|known| known == name)?;
        Some(match subject {
            Subject::Weights => document.criterion(index).path(fields::WEIGHT),
            Subject::Scores(criterion) => {
                TABLE.cell_path(document, index, criteria.iter().position(|known| known == criterion)?)
            }
        })
    };
    let placed = weights.names.iter().zip(&weights.shares).filter_map(|(name, share)| Some((path(name)?, share)));
    placed.map(|(path, share)| Ok((path, share.shifted(2)?.significant(3)))).collect()
}

/// Whether the model holds what these answers give.
pub fn follows(document: &Document, subject: &Subject, weights: &Weights) -> bool {
    derived(document, subject, weights)
        .is_ok_and(|all| all.iter().all(|(path, value)| document.number(path) == Some(*value)))
}

pub fn adopt(document: &mut Document, subject: &Subject, weights: &Weights) -> Result<()> {
    derived(document, subject, weights)?.iter().for_each(|(path, value)| document.set_text(path, &value.to_string()));
    if let Subject::Scores(criterion) = subject
        && let Some(index) = TABLE.names(document, Axis::Columns).iter().position(|known| known == criterion)
    {
        // The better option has the higher figure, which is on a scale of its own.
        document.set_text(&document.criterion(index).path(fields::DIRECTION), "benefit");
        document.set_text(&document.criterion(index).path(fields::UNIT), "");
        if document.text("/method_options/normalization") == "none" {
            document.set_text("/method_options/normalization", "");
        }
    }
    Ok(())
}
