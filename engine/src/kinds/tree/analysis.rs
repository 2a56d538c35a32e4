//! A tree, solved: the best policy, what it may lead to, and what would change it.

use super::{Coverage, Ranges, Rollback, Swing, Tree, read, sensitivity};
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number};
use crate::base::words::quoted_list;
use crate::base::work::Work;
use crate::uncertain::Figures;

/// A utility makes every rollback dearer. The budget follows this far, so that a small tree keeps its analysis.
const BUDGET_FOR_RISK: usize = 8;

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
    pub coverage: Coverage,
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
    /// The budget is for the sensitivity analysis.
    pub fn of_model(model: &Object, work: Work, notes: &mut Notes) -> Result<Self> {
        Self::of(read::tree(model, notes)?, model, work, notes)
    }

    /// For a tree that was read from `model`.
    pub fn of(tree: Tree, model: &Object, work: Work, notes: &mut Notes) -> Result<Self> {
        let rollback = tree.roll_back_checked()?;
        let ranges = Ranges::read(model, &tree, &rollback, notes)?;
        note_unused_variables(&tree, notes);
        let factor = if tree.attitude.risk_tolerance.is_some() { BUDGET_FOR_RISK } else { 1 };
        let work = work.with_budget(work.budget.saturating_mul(factor).min(limits::WORK.most));
        let (swings, coverage) = sensitivity::sweep(&tree, &ranges, &rollback, work, notes)?;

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
        Ok(Self { tree, rollback, policy, reach, risk_profile, expected_value, ranges, swings, coverage })
    }

    /// The first decision, if the tree begins with one.
    pub fn first_step(&self) -> Option<&Step> {
        self.policy.first().filter(|step| step.node == 0)
    }

    /// Whether a branch is a best one at its decision, tied or not. Every chance branch is.
    pub fn is_kept(&self, branch: usize) -> bool {
        self.tree.is_kept(&self.rollback, branch)
    }

    /// For writing what any branch is worth or pays.
    pub fn amounts(&self) -> Figures {
        let totals = (0..self.tree.branches.len()).filter_map(|branch| self.rollback.value_of(branch).ok());
        let whole = self.rollback.value().into_iter().chain([self.expected_value]);
        Figures::new(&self.tree.unit, totals.chain(whole).chain(self.rollback.payoffs.iter().copied()))
    }

    /// For writing the chance of any branch or outcome.
    pub fn chances(&self) -> Figures {
        let of_branches = self.reach.iter().flatten().chain(&self.rollback.probabilities).copied();
        Figures::chances(of_branches.chain(self.risk_profile.iter().map(|prospect| prospect.probability)))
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
    if profile.first().map(|outcome| outcome.payoff) > profile.last().map(|outcome| outcome.payoff) {
        profile.reverse();
    }
    Ok(profile)
}
