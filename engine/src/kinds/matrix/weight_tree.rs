//! What each typed weight comes to: among its siblings, in the whole, and when it alone is moved.

use std::ops::Range;

use super::Model;
use crate::base::number::{Computed, Number, Scale};

/// The weight of one node.
#[derive(Debug, Clone)]
pub struct Dial {
    /// As typed, or else its children's total.
    pub weight: Number,
    /// Its share among its siblings.
    pub local: Number,
    /// Its share of the whole.
    pub global: Number,
    pub pool: Pool,
    /// Its share of its pool.
    pub present: Number,
    /// False if its weight, or that of a category around it, is 0.
    pub counts: bool,
}

/// What a weight gains on as it rises: the nearest category around it that has a typed weight, or else the whole.
/// The categories in between take their children's total, and so rise with it.
#[derive(Debug, Clone)]
pub struct Pool {
    pub node: Option<usize>,
    pub leaves: Range<usize>,
    /// Of the typed weights that share it.
    pub total: Computed,
    /// Its share of the whole.
    pub global: Number,
}

impl Model {
    /// One for each node.
    pub fn dials(&self) -> Computed<Vec<Dial>> {
        let (count, nodes) = (self.criteria.len(), self.nodes());
        let own_weight = |(index, weight)| if self.price() == Some(index) { Number::ZERO } else { weight };
        let mut weights: Vec<Number> =
            self.criteria.iter().map(|criterion| criterion.weight).enumerate().map(own_weight).collect();
        weights.extend(self.categories.iter().map(|category| category.weight.unwrap_or_default()));
        let children = |parent| nodes.iter().copied().filter(move |&node| self.parent_of(node) == parent);
        for (index, _) in self.categories.iter().enumerate().rev().filter(|(_, category)| category.weight.is_none()) {
            weights[count + index] = Number::sum(children(Some(count + index)).map(|child| weights[child]))?;
        }

        let whole = Pool { node: None, leaves: 0..count, total: Ok(Number::ZERO), global: Number::ONE };
        let (local, global, present) = (Number::ONE, Number::ONE, Number::ONE);
        let top = Dial { weight: Number::ONE, local, global, pool: whole, present, counts: true };
        let mut dials = vec![top.clone(); nodes.len()];
        for parent in [None].into_iter().chain((count..nodes.len()).map(Some)) {
            let above = parent.map_or(&top, |parent| &dials[parent]).clone();
            let typed: Vec<Number> = children(parent).map(|child| weights[child]).collect();
            let (pool, part_of_pool) = match parent.and_then(|parent| self.category(parent)) {
                Some(category) if category.weight.is_none() => (above.pool, above.present),
                category => {
                    let leaves = category.map_or(0..count, |category| category.leaves.clone());
                    let total = Number::sum(typed.iter().copied());
                    (Pool { node: parent, leaves, total, global: above.global }, Number::ONE)
                }
            };
            for (child, local) in children(parent).zip(shares_of(&typed)?) {
                dials[child] = Dial {
                    weight: weights[child],
                    local,
                    global: above.global.times(local)?,
                    pool: pool.clone(),
                    present: part_of_pool.times(local)?,
                    counts: above.counts && weights[child].is_positive(),
                };
            }
        }
        Ok(dials)
    }

    /// The share that each of a node's criteria has within it, whatever the node's own weight.
    pub fn shares_within(&self, node: usize, dials: &[Dial]) -> Computed<Vec<Number>> {
        let share = |leaf: usize| {
            let path = std::iter::successors(Some(leaf), |&below| self.parent_of(below));
            path.take_while(|&step| step != node).try_fold(Number::ONE, |share, step| share.times(dials[step].local))
        };
        self.leaves_of(node).map(share).collect()
    }
}

/// Each weight's share of their total, which must be above 0.
pub(super) fn shares_of(weights: &[Number]) -> Computed<Vec<Number>> {
    let scale = Scale::of(weights.iter().copied());
    let scaled = weights.iter().map(|weight| scale.down(*weight)).collect::<Computed<Vec<_>>>()?;
    let total = Number::sum(scaled.iter().copied())?;
    scaled.iter().map(|weight| weight.over(total)).collect()
}
