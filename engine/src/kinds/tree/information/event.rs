//! An event: all the chance nodes of one name.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::number::{Number, Tolerance};
use crate::base::words::{did_you_mean, quoted, quoted_list};
use crate::kinds::tree::{NodeKind, Rollback, Tree};

pub(super) struct Event<'a> {
    pub name: &'a str,
    /// As the first of its nodes lists them.
    pub outcomes: Vec<&'a str>,
    pub chances: Vec<Number>,
    /// Every branch of its nodes, with the outcome that it is.
    pub branches: Vec<(usize, usize)>,
}

fn place(tree: &Tree, node: usize) -> String {
    let route = tree.route_names(node);
    // Not `quoted`, which would cut a long route short of its last names.
    if route.is_empty() { "at the start".into() } else { format!("after \"{}\"", route.join(" › ")) }
}

fn unknown(name: &str, tree: &Tree) -> Error {
    let chances = tree.nodes.iter().filter(|node| node.kind == NodeKind::Chance && !node.name.is_empty());
    let names: BTreeSet<&str> = chances.map(|node| node.name.as_str()).collect();
    let known = match tree.variables.scope.slot(name) {
        Some(_) => "That is a variable. If it is drawn, the simulation says what learning it is worth.".into(),
        None if names.is_empty() => "Give a chance node that name.".into(),
        None => format!("{}The events are {}.", did_you_mean(name, names.iter().copied()), quoted_list(&names)),
    };
    Error::new(ErrorKind::UnknownName, format!("There is no chance node {}.", quoted(name)), known)
}

impl<'a> Event<'a> {
    pub fn find(name: &'a str, tree: &'a Tree, base: &Rollback) -> Result<Self> {
        let is_it = |node: &usize| tree.nodes[*node].kind == NodeKind::Chance && tree.nodes[*node].name == name;
        let nodes: Vec<usize> = (0..tree.nodes.len()).filter(is_it).collect();
        if nodes.is_empty() || name.is_empty() {
            return Err(unknown(name, tree));
        }
        Self::of(&nodes, tree, base)
    }

    /// One with no name is an event by itself.
    pub fn at(node: usize, tree: &'a Tree, base: &Rollback) -> Result<Self> {
        match tree.nodes[node].name.as_str() {
            "" => Self::of(&[node], tree, base),
            name => Self::find(name, tree, base),
        }
    }

    /// `nodes` are ascending.
    fn of(nodes: &[usize], tree: &'a Tree, base: &Rollback) -> Result<Self> {
        let (first, is_it) = (nodes[0], |node: &usize| nodes.binary_search(node).is_ok());
        let name = tree.nodes[first].name.as_str();
        let own = tree.nodes[first].branches.clone();
        let outcomes: Vec<&str> = tree.branches[own.clone()].iter().map(|branch| branch.name.as_str()).collect();
        let places: BTreeMap<&str, usize> = outcomes.iter().copied().zip(0..).collect();
        let mut event = Self { name, outcomes, chances: base.probabilities[own].to_vec(), branches: Vec::new() };
        for &node in nodes {
            let conflict = |other: usize, problem: &str| {
                let message = format!("{} {problem}: {} and {}.", quoted(name), place(tree, other), place(tree, node));
                let hint = "Chance nodes of one name are one event. Give them the same branches and probabilities, or \
                    rename one.";
                Error::invalid(message, hint)
            };
            if let Some(earlier) = tree.route(node).into_iter().map(|branch| tree.branches[branch].node).find(is_it) {
                return Err(conflict(earlier, "happens twice on one path"));
            }
            let branches = tree.nodes[node].branches.clone();
            let outcomes = branches.clone().map(|branch| places.get(tree.branches[branch].name.as_str()).copied());
            let outcomes = outcomes.collect::<Option<Vec<_>>>().filter(|outcomes| outcomes.len() == places.len());
            for (branch, outcome) in branches.zip(outcomes.ok_or_else(|| conflict(first, "has different branches"))?) {
                if !Tolerance::UNIT.equal(base.probabilities[branch], event.chances[outcome]) {
                    return Err(conflict(first, "has different probabilities"));
                }
                event.branches.push((branch, outcome));
            }
        }
        Ok(event)
    }
}
