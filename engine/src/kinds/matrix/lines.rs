//! The options' merits as one typed weight moves, wherever that is in the tree of criteria.

use super::Analysis;
use super::flat::Matrix;
use super::methods::{Linear, WeightLine};
use super::weight_tree::Dial;
use crate::base::number::{Arithmetic, Computed, Number};
use crate::base::work::Work;

impl Analysis {
    /// The line's weights are in units of the total of the node's pool.
    pub(super) fn line(&self, node: usize) -> Computed<Box<dyn WeightLine + '_>> {
        let dial = &self.dials[node];
        if node < self.shares.len() && dial.pool.node.is_none() {
            return self.scoring.along(node);
        }
        let (none, all) = (self.shares_at(node, Number::ZERO)?, self.shares_at(node, Number::ONE)?);
        let Some(linear) = self.scoring.linear() else {
            let matrix = self.ranked.resolve(&self.dials).map_err(|_| Arithmetic::Undefined)?;
            return Ok(Box::new(Rescored { matrix, others: Number::ONE.minus(dial.present)?, ends: [none, all] }));
        };
        let merits_under = |shares: &[Number]| {
            let changes = dial.pool.leaves.clone().map(|leaf| shares[leaf].minus(self.shares[leaf]));
            let changes = changes.collect::<Computed<Vec<_>>>()?;
            let terms = &linear.terms[dial.pool.leaves.clone()];
            let merit = |(option, merit): (usize, &Number)| {
                merit.plus(Number::dot(terms.iter().zip(&changes).map(|(terms, change)| (terms[option], *change)))?)
            };
            linear.merits.iter().enumerate().map(merit).collect::<Computed<Vec<_>>>()
        };
        let (ends, shares) =
            (vec![merits_under(&none)?, merits_under(&all)?], [Number::ONE.minus(dial.present)?, dial.present]);
        Ok(Box::new(Blend(Linear::new(ends, &shares, linear.tolerance)?)))
    }

    /// Every criterion's share of the whole, when a node has this part of its pool.
    fn shares_at(&self, node: usize, part: Number) -> Computed<Vec<Number>> {
        let Dial { pool, present, .. } = &self.dials[node];
        let (own, mut shares) = (self.ranked.leaves_of(node), self.shares.clone());
        let others = Number::ONE.minus(part)?.over(Number::ONE.minus(*present)?).unwrap_or_default();
        for leaf in pool.leaves.clone().filter(|leaf| !own.contains(leaf)) {
            shares[leaf] = shares[leaf].times(others)?;
        }
        for (leaf, within) in own.zip(self.ranked.shares_within(node, &self.dials)?) {
            shares[leaf] = pool.global.times(part)?.times(within)?;
        }
        Ok(shares)
    }

    /// Whether moving a node's weight can change nothing, or is not allowed.
    pub fn is_stuck(&self, node: usize) -> bool {
        let (own, pool) = (self.ranked.leaves_of(node), self.dials[node].pool.leaves.clone());
        let is_alone = !pool.into_iter().any(|leaf| !own.contains(&leaf) && self.dials[leaf].counts);
        is_alone || (node < self.shares.len() && !self.ranked.can_weigh(node))
    }
}

/// Where merits are weighted sums, they are a blend of those with none of the pool on a node and those with all of it.
struct Blend(Linear);

impl WeightLine for Blend {
    fn merits_at(&self, weight: Number, options: &[usize]) -> Computed<Vec<Number>> {
        self.0.along(1)?.merits_at(weight, options)
    }

    fn level_at(&self, a: usize, b: usize) -> Computed<[Option<Number>; 2]> {
        self.0.along(1)?.level_at(a, b)
    }
}

/// Under other methods the shares are such a blend, and the matrix is scored afresh.
struct Rescored<'a> {
    matrix: Matrix<'a>,
    /// The weight of the rest of the pool.
    others: Number,
    ends: [Vec<Number>; 2],
}

impl WeightLine for Rescored<'_> {
    fn merits_at(&self, weight: Number, options: &[usize]) -> Computed<Vec<Number>> {
        let part = weight.over(self.others.plus(weight)?)?;
        let blend = |(none, all): (&Number, &Number)| none.plus(all.minus(*none)?.times(part)?);
        let shares = self.ends[0].iter().zip(&self.ends[1]).map(blend).collect::<Computed<Vec<_>>>()?;
        let mut matrix = self.matrix.clone();
        matrix.criteria.to_mut().iter_mut().zip(&shares).for_each(|(criterion, share)| criterion.weight = *share);
        let scoring = (matrix.method.score)(&matrix, &shares, Work::FULL).map_err(|_| Arithmetic::Undefined)?;
        Ok(options.iter().map(|&option| scoring.merits()[option]).collect())
    }
}
