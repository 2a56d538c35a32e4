//! Strategies by cost and effect: which are worth their price at any price, and what each step up costs.

use std::cmp::Reverse;

use strum::{IntoStaticStr, VariantArray};

use super::amounts::Amounts;
use crate::base::number::{Computed, Number, Scale};

#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    Frontier,
    /// A cheaper one has as much effect.
    Dominated,
    /// A mix of two others gives its effect for less.
    ExtendedDominated,
}

/// A row of the table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Effectiveness {
    pub strategy: usize,
    pub cost: Number,
    pub effect: Number,
    pub net_benefit: Number,
    pub status: Status,
    /// From the row before it on the frontier.
    pub increment: Option<Increment>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Increment {
    pub from: usize,
    pub cost: Number,
    pub effect: Number,
    /// The ICER.
    pub ratio: Number,
}

/// Values near 1, with those that agree to so many places made equal.
fn levelled(values: impl Iterator<Item = Number> + Clone, places: u32) -> Computed<Vec<Number>> {
    let scale = Scale::of(values.clone());
    values.map(|value| scale.down(value).map(|value| value.rounded(places))).collect()
}

impl Effectiveness {
    /// By rising cost, then falling effect. The amounts are trusted to so many digits of the largest.
    pub(super) fn table(amounts: &[Amounts<Number>], price: Number, digits: u32) -> Computed<Vec<Self>> {
        let costs = levelled(amounts.iter().map(|amounts| amounts.money), digits)?;
        let effects = levelled(amounts.iter().map(|amounts| amounts.effect), digits)?;
        let mut order: Vec<usize> = (0..amounts.len()).collect();
        order.sort_by_key(|&strategy| (costs[strategy], Reverse(effects[strategy])));

        let noise = Number::new(4, digits);
        let is_above_line = |from: usize, own: usize, to: usize| {
            let gap = |values: &[Number], strategy: usize| values[strategy].minus(values[from]);
            let excess =
                gap(&costs, own)?.times(gap(&effects, to)?)?.minus(gap(&costs, to)?.times(gap(&effects, own)?)?)?;
            Computed::Ok(excess > noise.times(gap(&costs, to)?.plus(gap(&effects, to)?)?)?)
        };
        let (mut statuses, mut frontier) = (vec![Status::Dominated; amounts.len()], Vec::<usize>::new());
        for &next in &order {
            if frontier.last().is_some_and(|&last| effects[last] >= effects[next]) {
                continue;
            }
            while let [.., from, last] = frontier[..]
                && is_above_line(from, last, next)?
            {
                statuses[last] = Status::ExtendedDominated;
                frontier.pop();
            }
            statuses[next] = Status::Frontier;
            frontier.push(next);
        }

        let increment = |pair: &[usize]| {
            let (from, to) = (amounts[pair[0]], amounts[pair[1]]);
            let (cost, effect) = (to.money.minus(from.money)?, to.effect.minus(from.effect)?);
            Computed::Ok(Increment { from: pair[0], cost, effect, ratio: cost.over(effect)? })
        };
        let row = |strategy: usize| {
            let own = amounts[strategy];
            let increment = frontier.windows(2).find(|pair| pair[1] == strategy).map(increment).transpose()?;
            let (net_benefit, status) = (own.worth(Some(price))?, statuses[strategy]);
            Ok(Self { strategy, cost: own.money, effect: own.effect, net_benefit, status, increment })
        };
        order.into_iter().map(row).collect()
    }
}
