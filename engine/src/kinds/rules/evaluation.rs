//! What became of one case.

use std::sync::Arc;

use super::schema::Problem;
use super::{Status, Step};
use crate::base::error::Error;
use crate::expression::{Hit, Value};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Evaluation {
    pub status: Status,
    /// Null unless the status is OK.
    pub data: Value,
    pub explanation: String,
    /// One for each rule tried, from the first.
    pub steps: Vec<Step>,
    /// Each rule that matched, with its explanation.
    pub matches: Vec<(usize, String)>,
    /// The rules whose outputs are in `data`. None are if it is the default.
    pub winners: Vec<usize>,
    /// The rule that could not be worked out.
    pub broken_rule: Option<usize>,
    /// What each column held, if it was worked out.
    pub seen: Vec<Option<Value>>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<String>,
    /// Of a model, which has no rules of its own: its inputs and decisions, in the order in which they got values.
    pub trace: Vec<Worked>,
    /// In steps of `limits::STEPS`.
    pub spent: usize,
    /// The limit that ended it, if one did.
    pub exceeded: Option<Box<Error>>,
}

/// An input or a decision of a model, with its value.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Worked {
    /// Its place in the graph.
    pub node: usize,
    pub name: Arc<str>,
    pub is_a_decision: bool,
    /// Whether the caller passed it.
    pub is_given: bool,
    pub value: Value,
    /// Why it has that value.
    pub reason: String,
    pub hits: Vec<Hit>,
    pub mistakes: Vec<Error>,
}

impl Evaluation {
    /// The decisions that were worked out, without the inputs.
    pub fn decisions(&self) -> impl Iterator<Item = &Worked> {
        self.trace.iter().filter(|worked| worked.is_a_decision)
    }

    /// Of a model: each rule that fired, as `band: 2`.
    pub fn fired(&self) -> impl Iterator<Item = String> {
        self.decisions().flat_map(|worked| worked.own_rules().map(|(_, id)| format!("{}: {id}", worked.name)))
    }
}

impl Worked {
    /// The rules that fired in the table which is the whole of the decision.
    pub fn own_rules(&self) -> impl Iterator<Item = &(usize, Arc<str>)> {
        self.hits.iter().filter(|hit| hit.table.is_empty()).flat_map(|hit| &hit.rules)
    }
}
