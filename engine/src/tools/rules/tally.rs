//! How many inputs ended each way, and how many each rule decided.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::base::keyword::Keyword;
use crate::base::words::{and_list, counted, quoted};
use crate::kinds::rules::{Evaluation, Rules, Status};

pub struct Tally<'a> {
    set: &'a Rules,
    /// One for each input.
    statuses: Vec<Status>,
    /// For each rule, and then for the default.
    hits: Vec<usize>,
    /// Those of a model's tables.
    fired: BTreeMap<String, usize>,
}

impl<'a> Tally<'a> {
    pub fn new(set: &'a Rules) -> Self {
        Self { set, statuses: Vec::new(), hits: vec![0; set.rules.len() + 1], fired: BTreeMap::new() }
    }

    pub fn add(&mut self, evaluation @ Evaluation { status, winners, .. }: &Evaluation) {
        evaluation.fired().for_each(|rule| *self.fired.entry(rule).or_default() += 1);
        self.statuses.push(*status);
        winners.iter().for_each(|rule| self.hits[*rule] += 1);
        self.hits[self.set.rules.len()] +=
            usize::from(*status == Status::Ok && winners.is_empty() && self.set.graph.is_none());
    }

    pub fn count(&self) -> usize {
        self.statuses.len()
    }

    /// Each status that occurs, with the numbers of its inputs, from 1.
    fn groups(&self) -> impl Iterator<Item = (Status, Vec<usize>)> {
        let numbers = |status| (1..).zip(&self.statuses).filter(|(_, own)| **own == status).map(|(at, _)| at).collect();
        Status::all()
            .map(move |status| (status, numbers(status)))
            .filter(|(_, inputs): &(_, Vec<_>)| !inputs.is_empty())
    }

    pub fn by_status(&self) -> Value {
        self.groups().map(|(status, inputs)| (status.name(), inputs.len())).collect()
    }

    pub fn by_rule(&self) -> Value {
        let ids = self.set.rules.iter().map(|rule| rule.id.as_str()).chain(["default"]);
        let mut by_rule = json!({});
        for (id, hits) in self
            .fired
            .iter()
            .map(|(id, hits)| (id.as_str(), hits))
            .chain(ids.zip(&self.hits))
            .filter(|(_, hits)| **hits > 0)
        {
            // A rule may itself be called "default".
            by_rule[id] = (by_rule[id].as_u64().unwrap_or(0) + *hits as u64).into();
        }
        by_rule
    }

    /// It points at the inputs that went wrong, since their results may not be among those `listed`.
    pub fn sentence(&self, listed: usize) -> String {
        let group = |(status, inputs): (Status, Vec<usize>)| {
            let (count, which) = (inputs.len(), if inputs.len() == 1 { "input" } else { "inputs" });
            match status {
                Status::Ok => format!("{count} OK"),
                _ => format!("{count} {} ({which} {})", status.name(), and_list(inputs.iter().map(usize::to_string))),
            }
        };
        let opening = format!("Ran {} on {}", quoted(&self.set.id), counted(self.count(), "input", "inputs"));
        let groups = self.groups().map(group).collect::<Vec<_>>().join(", ");
        match self.count() - listed {
            _ if groups.is_empty() => format!("{opening}."),
            0 => format!("{opening}: {groups}."),
            more => format!("{opening}: {groups}. Raise top to list the other {}.", counted(more, "result", "results")),
        }
    }
}
