//! What to do: by the draws where there are any, and otherwise by the base case.

use super::{Analysis, Effectiveness, NodeKind, Simulation, Step};
use crate::base::number::{Computed, Number};

/// A branch of the first decision.
pub struct Standing {
    pub branch: usize,
    pub rank: usize,
    pub value: Number,
}

impl Analysis {
    /// Whether it is one decision with nothing after it, given as `options`.
    pub fn is_flat_estimate(&self) -> bool {
        self.tree.is_estimate && self.tree.nodes.len() == 1
    }

    /// Whether no outcome on the way to a node is impossible.
    fn is_possible(&self, node: usize) -> bool {
        self.tree.route(node).into_iter().all(|branch| self.rollback.probabilities[branch].is_positive())
    }

    /// Whether a strategy makes a best choice of the base case wherever it can come to one.
    pub(super) fn base_case_agrees_with(&self, strategy: usize) -> bool {
        let agrees = |&branch: &usize| self.is_kept(branch) || !self.is_possible(self.tree.branches[branch].node);
        self.strategies[strategy].choices.iter().all(agrees)
    }

    /// If not, the switch points are changes from a choice that was not made, and would mislead.
    pub(super) fn advises_base_policy(&self) -> bool {
        let Some(simulation) = &self.simulation else { return true };
        self.policy.iter().all(|step| self.strategies[simulation.best()].choices.contains(&step.choice))
    }

    /// The one to follow, where they are listed.
    pub fn best_strategy(&self) -> Option<usize> {
        let is_chosen = |&branch: &usize| self.rollback.choices[self.tree.branches[branch].node] == branch;
        let of_base_case = || self.strategies.iter().position(|strategy| strategy.choices.iter().all(is_chosen));
        self.simulation.as_ref().map(Simulation::best).or_else(of_base_case)
    }

    /// What to do at each decision that can be reached.
    pub fn advice(&self) -> Vec<Step> {
        let Some(simulation) = &self.simulation else { return self.policy.clone() };
        let node_of = |branch: usize| self.tree.branches[branch].node;
        let step = |&choice: &usize| {
            let rivals =
                simulation.order[1..simulation.leaders].iter().flat_map(|&other| &self.strategies[other].choices);
            let mut tied_with: Vec<usize> =
                rivals.copied().filter(|&other| other != choice && node_of(other) == node_of(choice)).collect();
            tied_with.sort_unstable();
            tied_with.dedup();
            Step { node: node_of(choice), choice, tied_with }
        };
        self.strategies[simulation.best()]
            .choices
            .iter()
            .filter(|&&choice| self.is_possible(node_of(choice)))
            .map(step)
            .collect()
    }

    /// The branches of the first decision, best first.
    pub fn standings(&self) -> Computed<Vec<Standing>> {
        if self.tree.nodes[0].kind != NodeKind::Decision {
            return Ok(Vec::new());
        }
        let Some(simulation) = &self.simulation else {
            let first = self.tree.nodes[0].branches.clone();
            let places = self.rollback.scale.tolerance().rank(&self.rollback.gains[first.clone()]);
            let standing = |branch: usize, rank| Ok(Standing { branch, rank, value: self.rollback.value_of(branch)? });
            return places.into_iter().map(|place| standing(first.start + place.index, place.rank)).collect();
        };
        let mut standings: Vec<Standing> = Vec::new();
        for (place, &strategy) in simulation.order.iter().enumerate() {
            let branch = self.strategies[strategy].choices[0];
            if standings.iter().all(|earlier| earlier.branch != branch) {
                let rank = if place < simulation.leaders { 1 } else { standings.len() + 1 };
                standings.push(Standing { branch, rank, value: simulation.strategies[strategy].merit().value });
            }
        }
        Ok(standings)
    }

    /// Empty unless the model has a price.
    pub fn advised_effectiveness(&self) -> &[Effectiveness] {
        self.simulation.as_ref().map_or(&self.effectiveness, |simulation| &simulation.effectiveness)
    }
}
