//! The answers from which a matrix's weights, or the scores on a matter of taste, were derived.
//!
//! `elicitation.weights` and `elicitation.scores.<criterion>` each hold arguments of `derive_weights`.

use serde_json::{Value, json};

use super::{TABLE, criterion_path};
use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number};
use crate::document::Document;
use crate::document::table::Axis;
use crate::expression::Formula;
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
            return json!({"method": "roc", "criteria": self.order.iter().copied().chain(rest).map(|it| name(&it)).collect::<Value>()});
        }
        let comparison = |([a, b], ratio): &([usize; 2], Option<String>)| {
            Some(json!({"a": name(a), "b": name(b), "ratio": ratio.as_deref().or(unanswered)?}))
        };
        json!({"method": "ahp", "criteria": self.names, "comparisons": self.pairs.iter().filter_map(comparison).collect::<Value>()})
    }

    /// With the pairs not yet answered taken as equal.
    pub fn weights(&self) -> Result<Weights> {
        Weights::derive(self.arguments(Some("1")).as_object().unwrap_or(&Default::default()), &mut Notes::default())
    }
}

impl Document {
    fn answers(&self, subject: &Subject) -> &Value {
        match subject {
            Subject::Weights => &self.root["elicitation"]["weights"],
            Subject::Scores(criterion) => &self.root["elicitation"]["scores"][criterion],
        }
    }

    pub fn has_answers(&self, subject: &Subject) -> bool {
        self.answers(subject).is_object()
    }

    pub fn interview(&self, subject: &Subject) -> Interview {
        let (names, answers) = (TABLE.names(self, subject.axis()), self.answers(subject));
        let is_by_order = answers["method"] == "roc" || names.len() > Interview::MOST_IN_PAIRS;
        let listed = |key: &str| answers[key].as_array().map_or(&[][..], Vec::as_slice);
        let answer = |a: usize, b: usize| {
            let given =
                |a: usize, b: usize| listed("comparisons").iter().find(|it| it["a"] == names[a] && it["b"] == names[b]);
            let ratio = |comparison: &Value| crate::base::json::text_of(&comparison["ratio"]).map(str::to_owned);
            given(a, b)
                .map(|it| ([a, b], ratio(it)))
                .or(given(b, a).map(|it| ([b, a], ratio(it))))
                .unwrap_or(([a, b], None))
        };
        let count = if is_by_order { 0 } else { names.len() };
        let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))).map(|(a, b)| answer(a, b)).collect();
        let placed = listed("criteria").iter().filter(|_| answers["method"] == "roc");
        let order = placed.filter_map(|name| names.iter().position(|it| name == it)).collect();
        Interview { names, is_by_order, pairs, order }
    }

    pub fn keep_answers(&mut self, subject: &Subject, interview: &Interview) {
        let keys = match subject {
            Subject::Weights => vec!["elicitation".into(), "weights".into()],
            Subject::Scores(criterion) => vec!["elicitation".into(), "scores".into(), criterion.clone()],
        };
        crate::document::edit::set_within(&mut self.root, &keys, Some(interview.arguments(None)));
    }

    /// Where each derived figure goes, and what it is: a percentage to three digits.
    fn derived(&self, subject: &Subject, weights: &Weights) -> Computed<Vec<(String, Number)>> {
        let (names, criteria) = (TABLE.names(self, subject.axis()), TABLE.names(self, Axis::Columns));
        let path = |name: &String| {
            let index = names.iter().position(|it| it == name)?;
            Some(match subject {
                Subject::Weights => criterion_path(index, "weight"),
                Subject::Scores(criterion) => {
                    TABLE.cell_path(self, index, criteria.iter().position(|it| it == criterion)?)
                }
            })
        };
        let placed = weights.names.iter().zip(&weights.shares).filter_map(|(name, share)| Some((path(name)?, share)));
        placed.map(|(path, share)| Ok((path, share.shifted(2)?.significant(3)))).collect()
    }

    /// Whether the model holds what these answers give.
    pub fn follows(&self, subject: &Subject, weights: &Weights) -> bool {
        self.derived(subject, weights)
            .is_ok_and(|all| all.iter().all(|(path, value)| self.number(path) == Some(*value)))
    }

    pub fn adopt(&mut self, subject: &Subject, weights: &Weights) -> Result<()> {
        self.derived(subject, weights)?.iter().for_each(|(path, value)| self.set_text(path, &value.to_string()));
        if let Subject::Scores(criterion) = subject
            && let Some(index) = TABLE.names(self, Axis::Columns).iter().position(|it| it == criterion)
        {
            // The better option has the higher figure, which is on a scale of its own.
            self.set_text(&criterion_path(index, "direction"), "benefit");
            self.set_text(&criterion_path(index, "unit"), "");
            if self.text("/method_options/normalization") == "none" {
                self.set_text("/method_options/normalization", "");
            }
        }
        Ok(())
    }

    /// Follows the renaming or removal of an option or a criterion.
    pub(crate) fn rename_in_answers(&mut self, axis: Axis, old: &str, new: Option<&str>) {
        let rename = |answers: &mut Value| {
            for (list, places) in [("criteria", &[""][..]), ("comparisons", &["/a", "/b"])] {
                let Some(items) = answers.get_mut(list).and_then(Value::as_array_mut) else { continue };
                for place in places {
                    match new {
                        Some(new) => items
                            .iter_mut()
                            .filter_map(|it| it.pointer_mut(place))
                            .filter(|it| *it == old)
                            .for_each(|it| *it = new.into()),
                        None => items.retain(|it| it.pointer(place).is_none_or(|name| name != old)),
                    }
                }
            }
        };
        if axis == Axis::Columns {
            self.root.pointer_mut("/elicitation/weights").map(rename);
        }
        match self.root.pointer_mut("/elicitation/scores").and_then(Value::as_object_mut) {
            Some(by_criterion) if axis == Axis::Columns => {
                crate::document::edit::rename_in_place(by_criterion, old, new)
            }
            Some(by_criterion) => by_criterion.values_mut().for_each(rename),
            None => {}
        }
    }
}
