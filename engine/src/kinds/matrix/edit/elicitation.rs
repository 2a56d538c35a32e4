//! The answers from which a matrix's weights, or the scores on a matter of taste, were derived.
//!
//! `elicitation.weights`, `elicitation.within.<category>` and `elicitation.scores.<criterion>` each hold arguments of
//! `derive_weights`.

use serde_json::{Value, json};

use super::weights::{self, Share};
use super::{SCALING, TABLE, categories, scores};
use crate::base::error::{Error, Result};
use crate::base::field::Field;
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number};
use crate::base::words::{and_list, quoted};
use crate::document::Document;
use crate::document::table::Axis;
use crate::expression::Formula;
use crate::kinds::matrix::weights::{Weights, ahp};
use crate::kinds::matrix::{Direction, fields, score_path};

/// What is being asked about.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Subject {
    /// Those of the criteria and categories at the top.
    Weights,
    /// Those of what is directly in the category of this name.
    WeightsIn(String),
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
    pub fn is_weights(&self) -> bool {
        !matches!(self, Self::Scores(_))
    }

    fn keys(&self) -> Vec<&str> {
        match self {
            Self::Weights => vec!["elicitation", "weights"],
            Self::WeightsIn(category) => vec!["elicitation", "within", category],
            Self::Scores(criterion) => vec!["elicitation", "scores", criterion],
        }
    }

    /// The name of each thing that is compared, and where its figure goes.
    fn places(&self, document: &Document) -> Vec<(String, String)> {
        let category = match self {
            Self::Weights => None,
            Self::WeightsIn(category) => Some(category),
            Self::Scores(criterion) => {
                let place = |option: &String| (option.clone(), score_path(option, criterion));
                return TABLE.names(document, Axis::Rows).iter().map(place).collect();
            }
        };
        let rows = weights::shares(document);
        let is_sibling = |row: &&Share| row.parent.map(|parent| &rows[parent].name) == category;
        let siblings = weighed(document, &rows).filter(is_sibling);
        siblings.map(|row| (row.name.clone(), fields::WEIGHT.within(&row.record))).collect()
    }
}

/// All but the figures that are meant to have no weight: a price to divide by, a budget's, and a formula's inputs.
fn weighed<'a>(document: &'a Document, rows: &'a [Share]) -> impl Iterator<Item = &'a Share> {
    let (price, has_formulas) = (document.price(), document.criteria().any(|own| own.has(fields::FORMULA)));
    rows.iter().filter(move |row| {
        let view = document.criterion_at(row.record.clone());
        let is_a_figure =
            view.has(fields::BUDGET) || (has_formulas && row.criterion.is_some() && !view.has(fields::FORMULA));
        price.as_ref() != Some(&row.name) && !(is_a_figure && view.weight() == Some(Number::ZERO))
    })
}

/// The sets of siblings that have weights to set, from the top down. Never empty.
pub fn rounds(document: &Document) -> Vec<Subject> {
    let rows = weights::shares(document);
    let mut parents: Vec<Option<usize>> = weighed(document, &rows).map(|row| row.parent).collect();
    parents.sort_unstable();
    let sets = parents.chunk_by(PartialEq::eq).filter(|siblings| siblings.len() > 1);
    let subject =
        |set: &[Option<usize>]| set[0].map_or(Subject::Weights, |at| Subject::WeightsIn(rows[at].name.clone()));
    Some(sets.map(subject).collect::<Vec<_>>()).filter(|all| !all.is_empty()).unwrap_or(vec![Subject::Weights])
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
    subject.keys().into_iter().fold(document.as_value(), |parent, key| &parent[key])
}

pub fn has_answers(document: &Document, subject: &Subject) -> bool {
    answers(document, subject).is_object()
}

pub fn interview(document: &Document, subject: &Subject) -> Interview {
    let names: Vec<String> = subject.places(document).into_iter().map(|(name, _)| name).collect();
    let answers = answers(document, subject);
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
    document.set_beside_at(&subject.keys(), Some(interview.arguments(None)));
}

/// Asks in the other way, by order or by pairs. The answers so far are set aside, and come back with their way.
pub fn switch_way(document: &mut Document, subject: &Subject) {
    let (present, mut keys) = (interview(document, subject), subject.keys());
    keys.insert(1, "aside");
    let other = keys.iter().fold(document.as_value(), |parent, key| &parent[key]).clone();
    let is_the_other_way = other.is_object() && (other["method"] == "roc") != present.is_by_order;
    let fresh =
        Interview { is_by_order: !present.is_by_order, pairs: Vec::new(), order: Vec::new(), ..present.clone() };
    document.set_beside_at(&keys, Some(present.arguments(None)).filter(|_| present.first_unanswered() > 0));
    document.set_beside_at(&subject.keys(), Some(if is_the_other_way { other } else { fresh.arguments(None) }));
}

/// Where each derived figure goes, and what it is: a percentage to three digits.
fn derived(document: &Document, subject: &Subject, weights: &Weights) -> Computed<Vec<(String, Number)>> {
    let places = subject.places(document);
    let path = |name: &String| places.iter().find(|(known, _)| known == name).map(|(_, path)| path.clone());
    let placed = weights.names.iter().zip(&weights.shares).filter_map(|(name, share)| Some((path(name)?, share)));
    placed.map(|(path, share)| Ok((path, share.shifted(2)?.significant(3)))).collect()
}

/// Whether the model holds what these answers give.
pub fn follows(document: &Document, subject: &Subject, weights: &Weights) -> bool {
    derived(document, subject, weights)
        .is_ok_and(|all| all.iter().all(|(path, value)| document.number(path) == Some(*value)))
}

/// The settings of a criterion that are in the terms of its scores, and what people call them.
const IN_ITS_TERMS: [(Field, &str); 8] = [
    (fields::REQUIRE, "must-have"),
    (fields::SCALE, "scale"),
    (fields::BUDGET, "budget"),
    (fields::PREFERENCE, "preference function"),
    (fields::Q, "indifference threshold"),
    (fields::P, "preference threshold"),
    (fields::VETO, "veto"),
    (fields::BOUNDS, "bounds"),
];

/// Tells which settings adopting these scores would drop, if any.
pub fn what_would_go(document: &Document, subject: &Subject) -> Option<String> {
    let Subject::Scores(name) = subject else { return None };
    let criterion = document.criterion(TABLE.position(document, Axis::Columns, name)?);
    let gone = and_list(IN_ITS_TERMS.into_iter().filter(|(field, _)| criterion.has(*field)).map(|(_, noun)| noun));
    let options = if criterion.has(fields::REQUIRE) { " An option that it ruled out comes back." } else { "" };
    (!gone.is_empty()).then(|| {
        format!("These scores are on a scale of their own, so using them drops the {gone} of {name}.{options}")
    })
}

pub fn adopt(document: &mut Document, subject: &Subject, weights: &Weights) -> Result<()> {
    match subject {
        Subject::Weights => {}
        // Percentages in a category that takes their total would make it outweigh the rest.
        Subject::WeightsIn(category) => categories::pin_weight(document, category)?,
        Subject::Scores(criterion) => start_afresh(document, criterion)?,
    }
    for (path, value) in derived(document, subject, weights)? {
        scores::set_score(document, &path, &value.to_string(), &value.to_string());
    }
    Ok(())
}

/// The better option will have the higher figure, on a scale of its own.
fn start_afresh(document: &mut Document, name: &str) -> Result<()> {
    let Some(index) = TABLE.position(document, Axis::Columns, name) else {
        return Err(Error::invalid(format!("There is no criterion {} any more.", quoted(name)), "Start again."));
    };
    let members = document.beside(fields::MEMBERS.key).as_array().into_iter().flatten();
    let tables = members.map(|member| &member["scores"]).chain([document.beside(fields::AGREED.key)]);
    if tables.filter_map(Value::as_object).flat_map(|rows| rows.values()).any(|row| !row[name].is_null()) {
        let message =
            format!("Members have scored {} on its present scale, which these scores are not on.", quoted(name));
        return Err(Error::invalid(message, "Add a new criterion, and score that by comparing."));
    }
    let record = document.criterion(index).record;
    for field in IN_ITS_TERMS.into_iter().map(|(field, _)| field).chain([fields::UNIT, fields::FORMULA]) {
        let path = field.within(&record);
        document.set(&path, None);
        document.move_entered(|entered| (!entered.starts_with(&format!("{path}/"))).then(|| entered.to_owned()));
    }
    document.set_text(&fields::DIRECTION.within(&record), Direction::Benefit.name());
    if document.text(SCALING) == "none" {
        document.set_text(SCALING, "");
    }
    Ok(())
}
