//! A document of the kind `rules`, ready to decide: one table, or a model of several decisions.

use std::ops::Deref;
use std::sync::Arc;

use super::model::{self, Asked, Body, Case, Form, Graph, Node, Role, Source};
use super::schema::Leaf;
use super::{Evaluation, RuleSet, Status};
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::words::quoted_list;
use crate::expression::Value;

#[derive(Debug)]
pub struct Rules {
    /// For a model this has no rules: only its id, inputs, profile and tests, and an output for each decision.
    set: RuleSet,
    pub graph: Option<Arc<Graph>>,
}

impl Deref for Rules {
    type Target = RuleSet;

    fn deref(&self) -> &RuleSet {
        &self.set
    }
}

impl Rules {
    pub fn read(model: &Object, notes: &mut Notes) -> Result<Self> {
        let (set, graph) = match Form::of(model) {
            Form::Table => return RuleSet::read(model, notes).map(|set| Self { set, graph: None }),
            Form::Chain => model::read_chain(model, notes)?,
            Form::Dmn => model::read_dmn(model, notes)?,
        };
        Ok(Self { set, graph: Some(Arc::new(graph)) })
    }

    /// Units of `limits::WORK` for one case, apart from the steps that it turns out to take.
    pub fn size(&self) -> usize {
        let of_a_table = |set: &RuleSet| set.rules.len() + set.columns.len() + set.input.fields().len();
        let of_a_node = |node: &Node| 1 + if let Body::Table(set) = &node.body { of_a_table(set) } else { 0 };
        of_a_table(self) + self.graph.iter().flat_map(|graph| &graph.nodes).map(of_a_node).sum::<usize>()
    }

    /// Only the lack of a profile is an error. All else is a status.
    pub fn evaluate(&self, case: Case) -> Result<Evaluation> {
        match &self.graph {
            Some(graph) => self.evaluate_part(case, Asked::Decisions(&graph.tops)),
            None => self.set.evaluate_table(case.input, case.profile),
        }
    }

    /// For a model.
    pub fn evaluate_part(&self, case: Case, asked: Asked) -> Result<Evaluation> {
        self.set.check_has_a_profile(case.profile)?;
        Ok(self.graph.as_ref().map(|graph| model::run(&self.set, graph, case, asked)).unwrap_or_default())
    }
}

/// What a caller's id stands for.
#[derive(Clone, Copy)]
pub struct Decider<'a> {
    pub rules: &'a Rules,
    /// Of a table that came with a DMN model: that model, which works out the decisions that the table needs.
    pub model: Option<&'a Rules>,
    /// The one decision that is meant, if `rules` is a model and not all of it is.
    pub only: Option<usize>,
}

impl<'a> Decider<'a> {
    pub fn of(rules: &'a Rules) -> Self {
        Self { rules, model: None, only: None }
    }

    /// The decisions of a model that are its answer.
    pub fn targets(&self) -> &[usize] {
        match &self.rules.graph {
            Some(graph) if self.only.is_none() => &graph.tops,
            _ => self.only.as_slice(),
        }
    }

    /// The table's inputs that are decisions of its model, and that model.
    fn derived(self) -> Option<(Vec<&'a Source>, &'a Rules, &'a Graph)> {
        let (model, graph) = (self.model?, self.model?.graph.as_deref()?);
        let own = graph.own(Role::Decision).find(|(_, node)| *node.name == *self.rules.id)?.1;
        let is_derived = |source: &&Source| {
            !graph.nodes[source.node].is_asked_for() && self.rules.input.field(&source.name).is_some()
        };
        Some((own.sources.iter().filter(is_derived).collect(), model, graph))
            .filter(|(all, ..): &(Vec<_>, _, _)| !all.is_empty())
    }

    /// Each input that is no object, with whether a case must have it.
    pub fn inputs(self) -> Vec<Leaf<'a>> {
        let needed = |rules: &'a Rules, graph: &Graph, targets: &[usize]| {
            let is_needed = graph.needed_for(targets, |_| false);
            let names: Vec<&str> =
                graph.nodes.iter().zip(is_needed).filter(|(_, is)| *is).map(|(node, _)| &*node.own_name).collect();
            rules.input.leaves().into_iter().filter(|(path, ..)| names.contains(&path[0])).collect::<Vec<_>>()
        };
        let mut leaves = match (&self.rules.graph, self.only) {
            (Some(graph), Some(only)) => needed(self.rules, graph, &[only]),
            _ => self.rules.input.leaves(),
        };
        if let Some((derived, model, graph)) = self.derived() {
            leaves
                .iter_mut()
                .for_each(|(path, _, is_required)| *is_required &= derived.iter().all(|own| *own.name != *path[0]));
            let earlier = needed(model, graph, &derived.iter().map(|source| source.node).collect::<Vec<_>>());
            let others = earlier.into_iter().filter(|(path, ..)| self.rules.input.field(path[0]).is_none());
            leaves.extend(others.map(|(path, schema, _)| (path, schema, false)));
        }
        leaves
    }

    pub fn evaluate(self, case: Case) -> Result<Evaluation> {
        if self.only.is_some() {
            return self.rules.evaluate_part(case, Asked::Decisions(self.targets()));
        }
        let Some((mut missing, model, graph)) = self.derived() else { return self.rules.evaluate(case) };
        missing.retain(|source| !case.input.contains_key(&*source.name));
        let is_of_the_model = |key: &str| graph.nodes.iter().any(|node| *node.own_name == *key);
        let part = |keeps: &dyn Fn(&str) -> bool| -> Object {
            case.input.iter().filter(|(key, _)| keeps(key)).map(|(key, json)| (key.clone(), json.clone())).collect()
        };
        let targets: Vec<usize> = missing.iter().map(|source| source.node).collect();
        let earlier = model.evaluate_part(
            Case { input: &part(&is_of_the_model), profile: None, ..case },
            Asked::Decisions(&targets),
        )?;
        // A decision that went without one of its inputs would hand on a guess.
        let lacking = earlier.trace.iter().filter(|worked| worked.is_given).flat_map(|worked| &worked.mistakes).next();
        if let Some(cause) = earlier.exceeded.as_deref().or(lacking) {
            let wanted = quoted_list(missing.iter().map(|source| &source.name));
            let explanation = format!("{wanted} was not given, and could not be worked out. {cause}");
            return Ok(Evaluation {
                status: Status::InvalidInput,
                explanation,
                data: Value::Null,
                warnings: Vec::new(),
                ..earlier
            });
        }
        let mut values = vec![Value::Null; graph.nodes.len()];
        earlier.trace.iter().for_each(|worked| values[worked.node] = worked.value.clone());
        let mut input = part(&|key| self.rules.input.field(key).is_some() || !is_of_the_model(key));
        input.extend(missing.iter().map(|source| (source.name.to_string(), source.value(&values).to_json())));
        let own = self.rules.evaluate(Case { input: &input, ..case })?;
        Ok(Evaluation {
            warnings: [earlier.warnings, own.warnings].concat(),
            trace: earlier.trace,
            spent: earlier.spent + own.spent,
            ..own
        })
    }
}
