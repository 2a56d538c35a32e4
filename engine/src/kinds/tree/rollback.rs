//! Rolling a tree back from its leaves: the best branch at each decision, and what every node is worth.

use super::{NodeKind, Tree};
use crate::base::error::{ErrorKind, Result};
use crate::base::faults::Faults;
use crate::base::number::{Computed, Number, Scale};
use crate::expression::Value;
use crate::uncertain::Objective;

/// Every value is a path total: it counts the payoffs on the way to it too.
#[derive(Debug, Clone)]
pub struct Rollback {
    pub values: Vec<Value>,
    pub price: Option<Number>,
    /// For each branch; 1 unless it is under a chance.
    pub probabilities: Vec<Number>,
    /// At a price, net benefits.
    pub payoffs: Vec<Number>,
    /// For each decision, its first best branch.
    pub choices: Vec<usize>,
    /// For each branch, what taking it is worth, as a gain in the working range.
    pub(super) gains: Vec<Number>,
    pub(super) root_gain: Number,
    pub(super) scale: Scale,
    objective: Objective,
}

impl Tree {
    /// The tree as it is given. Unlike `roll_back`, this goes on to find the faults after the first.
    pub(super) fn roll_back_checked(&self) -> Result<Rollback> {
        self.roll_back(&[]).map_err(|first| {
            let mut faults = Faults::default();
            let variables = faults.read(|| self.variables.values(&[]));
            self.check_values(variables, &mut faults);
            let mut error = faults.finish().err().filter(|all| all.path == first.path).unwrap_or(first);
            if self.has_guesses() && matches!(error.kind, ErrorKind::OutOfRange | ErrorKind::InvalidExpression) {
                error.hint += " The base case has every guess at its mean, so a formula must work there too. To draw one \
                    of some figures, list them in discrete itself.";
            }
            error
        })
    }

    /// With some variables set to other values.
    pub fn roll_back(&self, overrides: &[(usize, Number)]) -> Result<Rollback> {
        let mut exactly = self.exactly(self.variables.values(overrides)?);
        let (price, settled) = (self.settle_price(&mut exactly)?, self.settle(&mut exactly)?);
        let payoffs = settled.amounts.into_iter().map(|amounts| amounts.worth(price)).collect::<Computed<_>>()?;
        Ok(Rollback { values: exactly.values, price, ..self.roll_back_from(settled.probabilities, payoffs)? })
    }

    /// With these probabilities and payoffs, and no values of variables.
    pub(super) fn roll_back_from(&self, probabilities: Vec<Number>, payoffs: Vec<Number>) -> Computed<Rollback> {
        let mut totals = Vec::<Number>::with_capacity(payoffs.len());
        for (branch, payoff) in self.branches.iter().zip(&payoffs) {
            let so_far = self.nodes[branch.node].after.map_or(Number::ZERO, |after| totals[after]);
            totals.push(so_far.plus(*payoff)?);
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
                NodeKind::Markov => own[0],
                NodeKind::Chance => self
                    .attitude
                    .worth(probabilities[node.branches.clone()].iter().copied().zip(own.iter().copied()), scale)?,
            };
            *node.after.map_or(&mut root_gain, |branch| &mut gains[branch]) = gain;
        }
        Ok(Rollback {
            values: Vec::new(),
            price: None,
            probabilities,
            payoffs,
            choices,
            gains,
            root_gain,
            scale,
            objective,
        })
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
        self.nodes[node].kind != NodeKind::Decision || rollback.are_level(rollback.choices[node], branch)
    }

    /// Whether a branch can be taken once its node is reached.
    pub(super) fn is_followed(&self, rollback: &Rollback, branch: usize) -> bool {
        let node = self.branches[branch].node;
        match self.nodes[node].kind {
            NodeKind::Decision => rollback.choices[node] == branch,
            NodeKind::Chance | NodeKind::Markov => rollback.probabilities[branch].is_positive(),
        }
    }
}

impl Rollback {
    /// 0 for one that is not a single number.
    pub fn variable(&self, slot: usize) -> Number {
        self.values[slot].number().unwrap_or_default()
    }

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
