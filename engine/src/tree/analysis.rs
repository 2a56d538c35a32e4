//! A tree, solved: the best policy, what it may lead to, and what would change it.

use super::{NodeKind, Ranges, Rollback, Swing, Tree, read, sensitivity};
use crate::error::Result;
use crate::json::Object;
use crate::notes::Notes;
use crate::number::{Computed, Number};
use crate::words::quoted_list;

pub struct Analysis {
    pub tree: Tree,
    pub rollback: Rollback,
    pub policy: Vec<Step>,
    /// For each branch, the chance of taking it under the policy; `None` if the policy never does.
    pub reach: Vec<Option<Number>>,
    /// By rising payoff.
    pub risk_profile: Vec<Prospect>,
    /// Of the policy, whatever it was chosen by.
    pub expected_value: Number,
    pub ranges: Ranges,
    pub swings: Vec<Swing>,
}

/// What to do at one decision that the policy can reach.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    pub node: usize,
    pub choice: usize,
    pub tied_with: Vec<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Prospect {
    pub payoff: Number,
    pub probability: Number,
}

impl Analysis {
    /// `budget`, in units of `limits::WORK`, is for the sensitivity analysis.
    pub fn of_model(model: &Object, budget: usize, notes: &mut Notes) -> Result<Self> {
        let tree = read::tree(model, notes)?;
        let ranges = Ranges::read(model, &tree.variables, notes)?;
        let rollback = tree.roll_back(&[])?;
        note_unused_variables(&tree, notes);
        let swings = sensitivity::sweep(&tree, &ranges, &rollback, budget, notes)?;

        let step = |node: usize| {
            let choice = rollback.choices[node];
            let later = choice + 1..tree.nodes[node].branches.end;
            Step { node, choice, tied_with: later.filter(|&other| rollback.are_level(choice, other)).collect() }
        };
        let policy = tree.decisions_reached(&rollback).into_iter().map(step).collect();
        let reach = reach(&tree, &rollback)?;
        let leaves = (0..tree.branches.len()).filter(|&branch| tree.branches[branch].then.is_none());
        let (gains, chances): (Vec<Number>, Vec<Number>) =
            leaves.filter_map(|leaf| Some((rollback.gains[leaf], reach[leaf]?))).unzip();
        let expected_value = rollback.payoff(Number::dot(gains.iter().copied().zip(chances.iter().copied()))?)?;
        let risk_profile = risk_profile(&rollback, &gains, &chances)?;
        Ok(Self { tree, rollback, policy, reach, risk_profile, expected_value, ranges, swings })
    }

    /// The first decision, if the tree begins with one.
    pub fn first_step(&self) -> Option<&Step> {
        self.policy.first().filter(|step| step.node == 0)
    }

    /// Whether a branch is a best one at its decision, tied or not. Every chance branch is.
    pub fn is_kept(&self, branch: usize) -> bool {
        let node = self.tree.branches[branch].node;
        self.tree.nodes[node].kind == NodeKind::Chance || self.rollback.are_level(self.rollback.choices[node], branch)
    }

    pub fn name(&self, branch: usize) -> &str {
        &self.tree.branches[branch].name
    }
}

fn note_unused_variables(tree: &Tree, notes: &mut Notes) {
    let mut is_used = vec![false; tree.variables.names.len()];
    tree.formulas().flat_map(|formula| formula.slots()).for_each(|slot| is_used[slot] = true);
    let unused =
        quoted_list(tree.variables.names.iter().zip(is_used).filter(|(_, is_used)| !is_used).map(|(name, _)| name));
    if !unused.is_empty() {
        notes.add(format!("Nothing uses {unused}."));
    }
}

fn reach(tree: &Tree, rollback: &Rollback) -> Computed<Vec<Option<Number>>> {
    let mut reach: Vec<Option<Number>> = Vec::with_capacity(tree.branches.len());
    for (index, branch) in tree.branches.iter().enumerate() {
        let of_node = tree.nodes[branch.node].after.map_or(Some(Number::ONE), |after| reach[after]);
        let followed = of_node.filter(|_| tree.is_followed(rollback, index));
        reach.push(followed.map(|chance| chance.times(rollback.probabilities[index])).transpose()?);
    }
    Ok(reach)
}

fn risk_profile(rollback: &Rollback, gains: &[Number], chances: &[Number]) -> Computed<Vec<Prospect>> {
    let places = rollback.scale.tolerance().rank(gains);
    let merged = places.chunk_by(|a, b| a.rank == b.rank).map(|equal| {
        let probability = Number::sum(equal.iter().map(|place| chances[place.index]))?.settled();
        Ok(Prospect { payoff: rollback.payoff(gains[equal[0].index])?, probability })
    });
    let mut profile = merged.collect::<Computed<Vec<_>>>()?;
    if profile.first().map(|it| it.payoff) > profile.last().map(|it| it.payoff) {
        profile.reverse();
    }
    Ok(profile)
}
