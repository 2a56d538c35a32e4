//! A tree's complete plans: each has a choice at every decision that its own choices lead to.

use super::amounts::Amounts;
use super::settle::Settled;
use super::{NodeKind, Tree};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::number::{Computed, Number};
use crate::base::words::UniqueNames;
use crate::uncertain::Reckoner;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Strategy {
    pub name: String,
    /// Branches, depth first.
    pub choices: Vec<usize>,
}

/// Something that each strategy has, and that is built up from the leaves.
pub(super) trait Fold {
    type Value: Clone;

    fn at_an_end(&self) -> Self::Value;

    /// That of a branch, from that of what follows it.
    fn through(&mut self, branch: usize, after: Self::Value) -> Computed<Self::Value>;

    /// That of some outcomes of a chance together with one more.
    fn beside(&mut self, earlier: Self::Value, next: &Self::Value) -> Computed<Self::Value>;
}

impl Tree {
    /// For each strategy from a node on, in document order with earlier decisions changing slowest.
    pub(super) fn fold<F: Fold>(&self, node: usize, fold: &mut F) -> Computed<Vec<F::Value>> {
        let mut values: Vec<F::Value> = Vec::new();
        for branch in self.nodes[node].branches.clone() {
            let after = self.branches[branch].then.map(|next| self.fold(next, fold)).transpose()?;
            let after = after.unwrap_or_else(|| vec![fold.at_an_end()]);
            let own = after.into_iter().map(|after| fold.through(branch, after)).collect::<Computed<Vec<_>>>()?;
            if self.nodes[node].kind == NodeKind::Decision || values.is_empty() {
                values.extend(own);
            } else {
                let pairs = values.into_iter().flat_map(|earlier| std::iter::repeat_n(earlier, own.len()).zip(&own));
                values = pairs.map(|(earlier, next)| fold.beside(earlier, next)).collect::<Computed<_>>()?;
            }
        }
        Ok(values)
    }

    fn count_strategies(&self) -> usize {
        let mut counts = vec![1usize; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let after =
                self.branches[node.branches.clone()].iter().map(|branch| branch.then.map_or(1, |next| counts[next]));
            counts[index] = match node.kind {
                NodeKind::Decision => after.fold(0, usize::saturating_add),
                NodeKind::Chance | NodeKind::Markov => after.fold(1, usize::saturating_mul),
            };
        }
        counts[0]
    }

    pub(super) fn strategies(&self) -> Result<Vec<Strategy>> {
        limits::STRATEGIES.check(self.count_strategies(), &self.node_path(0))?;
        let mut names = UniqueNames::default();
        let strategy = |choices: Vec<usize>| Strategy { name: names.claim(&self.strategy_name(&choices)), choices };
        Ok(self.fold(0, &mut Choices(self))?.into_iter().map(strategy).collect())
    }

    pub(super) fn strategy_name(&self, choices: &[usize]) -> String {
        match (choices, self.nodes[0].name.as_str()) {
            ([], "") => "The model".into(),
            ([], root) => root.into(),
            _ => choices.iter().map(|&branch| self.branches[branch].name.as_str()).collect::<Vec<_>>().join(" / "),
        }
    }

    /// The expected amounts of each strategy.
    pub(super) fn expectations<R: Reckoner>(
        &self,
        reckoner: &mut R,
        settled: &Settled<R::Quantity>,
    ) -> Computed<Vec<Amounts<R::Quantity>>> {
        self.fold(0, &mut Expectation { reckoner, settled })
    }
}

struct Choices<'a>(&'a Tree);

impl Fold for Choices<'_> {
    type Value = Vec<usize>;

    fn at_an_end(&self) -> Vec<usize> {
        Vec::new()
    }

    fn through(&mut self, branch: usize, mut after: Vec<usize>) -> Computed<Vec<usize>> {
        if self.0.nodes[self.0.branches[branch].node].kind == NodeKind::Decision {
            after.insert(0, branch);
        }
        Ok(after)
    }

    fn beside(&mut self, mut earlier: Vec<usize>, next: &Vec<usize>) -> Computed<Vec<usize>> {
        earlier.extend(next);
        Ok(earlier)
    }
}

struct Expectation<'a, R: Reckoner> {
    reckoner: &'a mut R,
    settled: &'a Settled<R::Quantity>,
}

impl<R: Reckoner> Expectation<'_, R> {
    /// `weight` times the sum of the two.
    fn add(&mut self, weight: R::Quantity, [a, b]: [Amounts<R::Quantity>; 2]) -> Computed<Amounts<R::Quantity>> {
        Ok(Amounts {
            money: self.reckoner.dot([(weight, a.money), (weight, b.money)])?,
            effect: self.reckoner.dot([(weight, a.effect), (weight, b.effect)])?,
        })
    }
}

impl<R: Reckoner> Fold for Expectation<'_, R> {
    type Value = Amounts<R::Quantity>;

    fn at_an_end(&self) -> Self::Value {
        Amounts { money: Number::ZERO.into(), effect: Number::ZERO.into() }
    }

    fn through(&mut self, branch: usize, after: Self::Value) -> Computed<Self::Value> {
        self.add(self.settled.probabilities[branch], [self.settled.amounts[branch], after])
    }

    fn beside(&mut self, earlier: Self::Value, next: &Self::Value) -> Computed<Self::Value> {
        self.add(Number::ONE.into(), [earlier, *next])
    }
}
