//! Working out every probability and amount of a tree, in decimals or for draws.

use super::amounts::Amounts;
use super::cycles::Cycles;
use super::fields::{EFFECT, PROBABILITY, WILLINGNESS_TO_PAY};
use super::{Branch, Node, NodeKind, Tree};
use crate::base::error::{Error, Result};
use crate::base::faults::Faults;
use crate::base::field::Field;
use crate::base::number::Number;
use crate::expression::{Formula, Value};
use crate::uncertain::{Exactly, Odds, Reckoner};

/// For each branch.
pub struct Settled<Q> {
    /// 1 unless it is under a chance.
    pub probabilities: Vec<Q>,
    pub amounts: Vec<Amounts<Q>>,
}

impl Tree {
    /// The Markov nodes, depth first.
    pub fn cohorts(&self) -> impl Iterator<Item = Cycles<'_>> {
        (0..self.nodes.len()).filter_map(|node| self.cycles(node))
    }

    fn cycles(&self, node: usize) -> Option<Cycles<'_>> {
        self.nodes[node].cohort.as_deref().map(|cohort| Cycles { tree: self, node, cohort })
    }

    /// What a field of a branch is called, and its path.
    fn field(&self, field: Field, branch: usize) -> (String, String) {
        let Branch { name, node, .. } = &self.branches[branch];
        (self.describe_field(field.key, name, *node), field.within(&self.branch_path(branch)))
    }

    /// `field` gives what one of the two is called, and its path.
    #[inline]
    pub(super) fn amounts<R: Reckoner>(
        &self,
        reckoner: &mut R,
        given: &Amounts<Formula>,
        field: impl Fn(Field) -> (String, String),
    ) -> Result<Amounts<R::Quantity>> {
        Ok(Amounts {
            money: reckoner.amount(&given.money, || field(self.money_field()))?,
            effect: reckoner.amount(&given.effect, || field(EFFECT))?,
        })
    }

    #[inline]
    fn settle_branch<R: Reckoner>(&self, reckoner: &mut R, branch: usize) -> Result<Amounts<R::Quantity>> {
        match self.cycles(self.branches[branch].node) {
            Some(cycles) => cycles.run(reckoner, |_| {}),
            None => self.amounts(reckoner, &self.branches[branch].amounts, |field| self.field(field, branch)),
        }
    }

    /// Appends the probabilities of a node's branches, if it is a chance.
    fn settle_odds<R: Reckoner>(&self, reckoner: &mut R, node: usize, into: &mut Vec<R::Quantity>) -> Result<()> {
        let Node { kind: NodeKind::Chance, branches, .. } = &self.nodes[node] else { return Ok(()) };
        let all = || format!("the probabilities at {}", self.describe_node(node));
        let odds = Odds { all: &all, one: &|nth| self.field(PROBABILITY, branches.start + nth) };
        reckoner.odds(self.branches[branches.clone()].iter().map(|branch| &branch.probability), &odds, into)
    }

    pub(super) fn settle<R: Reckoner>(&self, reckoner: &mut R) -> Result<Settled<R::Quantity>> {
        let count = self.branches.len();
        let mut settled = Settled { probabilities: Vec::with_capacity(count), amounts: Vec::with_capacity(count) };
        let certain = Number::ONE.into();
        for (index, node) in self.nodes.iter().enumerate() {
            self.settle_odds(reckoner, index, &mut settled.probabilities)?;
            settled.probabilities.resize(node.branches.end, certain);
            for branch in node.branches.clone() {
                settled.amounts.push(self.settle_branch(reckoner, branch)?);
            }
        }
        Ok(settled)
    }

    pub(super) fn exactly(&self, values: Vec<Value>) -> Exactly<'_> {
        Exactly { variables: &self.variables, values }
    }

    /// The willingness to pay, if the model has one.
    pub(super) fn settle_price(&self, exactly: &mut Exactly) -> Result<Option<Number>> {
        let Some(formula) = &self.price else { return Ok(None) };
        let price = exactly.amount(formula, || ("the willingness to pay".into(), WILLINGNESS_TO_PAY.path()))?;
        if price.is_negative() {
            let message = format!("The willingness to pay cannot be {}.", price.reported());
            let hint = "Use 0 or more. If the effect is a harm, give it as a negative amount.";
            return Err(Error::invalid(message, hint).at(WILLINGNESS_TO_PAY.path()));
        }
        Ok(Some(price))
    }

    /// Every fault that a rollback would stop at. With no variables to go by, only plain numbers are checked.
    pub(super) fn check_values(&self, variables: Option<Vec<Value>>, faults: &mut Faults) {
        let has_variables = variables.is_some();
        let is_known = |formula: &Formula| has_variables || formula.slots().next().is_none();
        let exactly = &mut self.exactly(variables.unwrap_or_default());
        if self.price.iter().all(is_known) {
            faults.read(|| self.settle_price(exactly));
        }
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| !node.branches.is_empty()) {
            // Reading may have stopped before it had all the branches.
            let Some(branches) = self.branches.get(node.branches.clone()) else { return };
            if branches.iter().filter_map(|branch| branch.probability.formula()).all(is_known) {
                faults.read(|| self.settle_odds(exactly, index, &mut Vec::new()));
            }
            let is_cohort_known = node.cohort.iter().flat_map(|cohort| cohort.formulas()).all(is_known);
            for branch in node.branches.clone().filter(|_| is_cohort_known) {
                if self.branches[branch].amounts.both().into_iter().all(is_known) {
                    faults.read(|| self.settle_branch(exactly, branch));
                }
            }
        }
    }
}
