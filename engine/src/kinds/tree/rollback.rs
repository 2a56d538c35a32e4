//! Rolling a tree back from its leaves: the best branch at each decision, and what every node is worth.

use super::{Branch, Node, NodeKind, Tree};
use crate::base::error::Result;
use crate::base::faults::Faults;
use crate::base::number::{Computed, Number, Scale};
use crate::expression::{Formula, Value};
use crate::uncertain::{Objective, Odds};

/// Every value is a path total: it counts the payoffs on the way to it too.
#[derive(Debug, Clone)]
pub struct Rollback {
    pub variables: Vec<Number>,
    /// For each branch; 1 under a decision.
    pub probabilities: Vec<Number>,
    pub payoffs: Vec<Number>,
    /// For each decision, its first best branch.
    pub choices: Vec<usize>,
    /// For each branch, what taking it is worth, as a gain in the working range.
    pub(super) gains: Vec<Number>,
    root_gain: Number,
    pub(super) scale: Scale,
    objective: Objective,
}

impl Tree {
    /// What a field of a branch is called, and its path.
    fn field(&self, field: &str, branch: usize) -> (String, String) {
        let Branch { name, node, .. } = &self.branches[branch];
        (self.describe_field(field, name, *node), format!("{}/{field}", self.branch_path(branch)))
    }

    /// Appends the probabilities of a node's branches, if it is a chance.
    fn settle_odds(&self, node: usize, variables: &[Value], into: &mut Vec<Number>) -> Result<()> {
        let Node { kind: NodeKind::Chance, branches, .. } = &self.nodes[node] else { return Ok(()) };
        let all = || format!("the probabilities at {}", self.describe_node(node));
        let odds = Odds { all: &all, one: &|nth| self.field("probability", branches.start + nth) };
        odds.settle(self.branches[branches.clone()].iter().map(|branch| &branch.probability), variables, into)
    }

    #[inline]
    fn payoff(&self, branch: usize, variables: &[Value]) -> Result<Number> {
        self.branches[branch].payoff.value(variables).map_err(|fault| {
            let (what, path) = self.field("payoff", branch);
            fault.about(&what).at(path)
        })
    }

    /// Every fault that a rollback would stop at. With no variables to go by, only plain numbers are checked.
    pub(super) fn check_values(&self, variables: Option<&[Value]>, faults: &mut Faults) {
        let is_known = |formula: &Formula| variables.is_some() || formula.slots().next().is_none();
        let values = variables.unwrap_or_default();
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| !node.branches.is_empty()) {
            // Reading may have stopped before it had all the branches.
            let Some(branches) = self.branches.get(node.branches.clone()) else { return };
            if branches.iter().filter_map(|branch| branch.probability.formula()).all(is_known) {
                faults.read(|| self.settle_odds(index, values, &mut Vec::new()));
            }
            for branch in node.branches.clone().filter(|&branch| is_known(&self.branches[branch].payoff)) {
                faults.read(|| self.payoff(branch, values));
            }
        }
    }

    /// The tree as it is given. Unlike `roll_back`, this goes on to find the faults after the first.
    pub(super) fn roll_back_checked(&self) -> Result<Rollback> {
        self.roll_back(&[]).map_err(|first| {
            let mut faults = Faults::default();
            let variables = faults.read(|| self.variables.values(&[]));
            self.check_values(variables.as_deref(), &mut faults);
            faults.finish().err().filter(|all| all.path == first.path).unwrap_or(first)
        })
    }

    /// With some variables set to other values.
    pub fn roll_back(&self, overrides: &[(usize, Number)]) -> Result<Rollback> {
        let variables = self.variables.values(overrides)?;
        let [mut probabilities, mut payoffs, mut totals] =
            [(); 3].map(|()| Vec::<Number>::with_capacity(self.branches.len()));
        for (index, node) in self.nodes.iter().enumerate() {
            self.settle_odds(index, &variables, &mut probabilities)?;
            probabilities.resize(node.branches.end, Number::ONE);
            let so_far = node.after.map_or(Number::ZERO, |branch| totals[branch]);
            for branch in node.branches.clone() {
                let payoff = self.payoff(branch, &variables)?;
                payoffs.push(payoff);
                totals.push(so_far.plus(payoff)?);
            }
        }

        let (scale, objective) = (Scale::of(totals.iter().chain(&payoffs).copied()), self.attitude.objective);
        let mut gains =
            totals.into_iter().map(|total| scale.down(objective.orient(total))).collect::<Computed<Vec<_>>>()?;
        let (mut choices, mut root_gain, tolerance) = (vec![0; self.nodes.len()], Number::ZERO, scale.tolerance());
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let own = &gains[node.branches.clone()];
            let gain = match node.kind {
                NodeKind::Decision => {
                    choices[index] = node.branches.start + tolerance.highest(own)[0];
                    gains[choices[index]]
                }
                NodeKind::Chance => self
                    .attitude
                    .worth(probabilities[node.branches.clone()].iter().copied().zip(own.iter().copied()), scale)?,
            };
            *node.after.map_or(&mut root_gain, |branch| &mut gains[branch]) = gain;
        }
        let variables = variables.iter().filter_map(|value| value.number().ok()).collect();
        Ok(Rollback { variables, probabilities, payoffs, choices, gains, root_gain, scale, objective })
    }

    /// The decisions that a policy can reach, depth first.
    pub(super) fn decisions_reached(&self, rollback: &Rollback) -> Vec<usize> {
        let mut is_reached = vec![true; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            is_reached[index] = node
                .after
                .is_none_or(|branch| is_reached[self.branches[branch].node] && self.is_followed(rollback, branch));
        }
        (0..self.nodes.len()).filter(|&node| is_reached[node] && self.nodes[node].kind == NodeKind::Decision).collect()
    }

    /// Whether a branch is a best one at its decision, tied or not. Every chance branch is.
    pub(super) fn is_kept(&self, rollback: &Rollback, branch: usize) -> bool {
        let node = self.branches[branch].node;
        self.nodes[node].kind == NodeKind::Chance || rollback.are_level(rollback.choices[node], branch)
    }

    /// Whether a branch can be taken once its node is reached.
    pub(super) fn is_followed(&self, rollback: &Rollback, branch: usize) -> bool {
        let node = self.branches[branch].node;
        match self.nodes[node].kind {
            NodeKind::Decision => rollback.choices[node] == branch,
            NodeKind::Chance => rollback.probabilities[branch].is_positive(),
        }
    }
}

impl Rollback {
    /// A gain in the working range as a payoff in the user's units.
    pub(super) fn payoff(&self, gain: Number) -> Computed {
        self.scale.result(self.objective.orient(gain))
    }

    /// The expected value of the tree, or its certainty equivalent under a utility.
    pub fn value(&self) -> Computed {
        self.payoff(self.root_gain)
    }

    pub fn value_of(&self, branch: usize) -> Computed {
        self.payoff(self.gains[branch])
    }

    /// Whether two branches are worth the same.
    pub fn are_level(&self, a: usize, b: usize) -> bool {
        self.scale.tolerance().equal(self.gains[a], self.gains[b])
    }
}
