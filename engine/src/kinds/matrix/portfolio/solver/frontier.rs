//! The best value at every cost, with the first budget lifted.

use super::effort::Effort;
use super::problem::{Problem, Set};
use super::whole::Whole;

pub const MOST_POINTS: usize = 200;
/// The spaces between the budgets that stand in for a frontier that is too long.
const SPACES: u16 = 20;

pub struct Frontier {
    /// Cheapest first. Each costs more than the last, and is worth more.
    pub sets: Vec<Set>,
    pub is_complete: bool,
    /// Whether each is proved the best at its cost.
    pub is_proved: bool,
}

impl Problem {
    pub fn frontier(&self, effort: &mut Effort) -> Frontier {
        let costs = &self.budgets[0].costs;
        let any_cost = costs.amounts.iter().copied().sum();
        let top = effort.part(4, |effort| self.best_within(any_cost, self.least.clone(), effort));
        if let Some(sets) = top.is_proved.then(|| effort.part(2, |effort| self.every_point(&top.set, effort))).flatten()
        {
            return Frontier { sets, is_complete: true, is_proved: true };
        }
        let (least, most) = (costs.total(&self.least), costs.total(&top.set));
        let (mut found, mut is_proved) = (Vec::<Set>::new(), top.is_proved);
        for space in 0..SPACES {
            let limit = least + (most - least).times(space).over(SPACES) + costs.tie;
            let start = found.last().unwrap_or(&self.least).clone();
            // Most take far less than an equal part, so each may have more.
            let parts = u64::from(SPACES - space).div_ceil(3) + 1;
            let best = effort.part(parts, |effort| self.best_within(limit, start, effort));
            is_proved &= best.is_proved;
            found.push(best.set);
        }
        found.push(top.set);
        Frontier { sets: self.undominated(found), is_complete: false, is_proved }
    }

    /// From the cheap end, where few items fit, so that a frontier that is too long is soon known to be.
    fn every_point(&self, top: &Set, effort: &mut Effort) -> Option<Vec<Set>> {
        let costs = &self.budgets[0].costs;
        let (mut sets, mut cheapest) = (Vec::new(), self.least.clone());
        while sets.len() < MOST_POINTS {
            let (set, None) = self.most_value(costs.total(&cheapest) + costs.tie, cheapest, effort) else {
                return None;
            };
            let more = self.values.total(&set) + self.values.step();
            if more > self.values.total(top) {
                sets.push(top.clone());
                return Some(sets);
            }
            sets.push(set);
            let (next, true) = self.least_cost(more, top.clone(), effort) else { return None };
            cheapest = next;
        }
        None
    }

    fn undominated(&self, mut sets: Vec<Set>) -> Vec<Set> {
        let pair = |set: &Set| -> (Whole, Whole) { (self.budgets[0].costs.total(set), -self.values.total(set)) };
        sets.sort_by_cached_key(pair);
        sets.dedup_by(|set, cheaper| self.values.total(set) < self.values.total(cheaper) + self.values.step());
        sets
    }
}
