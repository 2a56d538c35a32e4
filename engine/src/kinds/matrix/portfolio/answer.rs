//! The best set of a plan.

use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::solver::{Effort, Set, Whole};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::number::{Computed, Number, Rounding};
use crate::base::work::Work;

pub struct Portfolio {
    pub(super) plan: Plan,
    pub(super) set: Set,
    /// What it leaves of each budget, as the solver counts.
    pub(super) room: Vec<Whole>,
    pub value: Number,
    pub spending: Vec<Spending>,
    /// `None` if the set is proved the best. Otherwise no set is worth more.
    pub upper_bound: Option<Number>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Spending {
    pub criterion: String,
    pub unit: String,
    pub budget: Number,
    pub used: Number,
}

impl Spending {
    /// From 0 to 1.
    pub fn share(&self) -> Number {
        self.used.over(self.budget).unwrap_or(Number::ONE)
    }

    /// "$400 of $410".
    pub fn in_words(&self) -> String {
        format!("{} of {}", amount(self.used, &self.unit), amount(self.budget, &self.unit))
    }
}

/// A cost as people read it: all that they may have typed, but not a third to the last place.
pub(super) fn amount(amount: Number, unit: &str) -> String {
    if amount == amount.significant(18) { amount } else { amount.significant(6) }.with_unit(unit)
}

/// Runs a search with the steps that `work` allows.
pub(super) fn with_effort<T>(work: Work, search: impl FnOnce(&mut Effort) -> T) -> Computed<T> {
    let steps = (work.budget.min(limits::WORK.most) as u64 * limits::SEARCH_STEPS_IN_A_UNIT).max(1);
    let report = |spent: u64| work.reach((spent.min(steps) * 100 / steps) as usize, 100).is_ok();
    let found = search(&mut Effort::new(steps, &report));
    work.go_on().map(|()| found)
}

impl Portfolio {
    pub fn of(plan: Plan, work: Work) -> Result<Self> {
        let best = with_effort(work, |effort| plan.problem.best(effort))?;
        let value = plan.value(&best.set)?;
        let upper_bound = match best.ceiling {
            Some(ceiling) => Some(plan.bound(ceiling)?.max(value)),
            None => (!best.is_proved).then_some(value),
        };
        let spending = |(place, &(index, budget)): (usize, &(usize, Number))| {
            let (criterion, used) = (&plan.model.criteria[index], plan.used(place, &best.set)?.min(budget));
            Ok(Spending { criterion: criterion.name.clone(), unit: criterion.unit.clone(), budget, used })
        };
        let spending = plan.budgets.iter().enumerate().map(spending).collect::<Computed<_>>()?;
        let room = plan.limits.iter().map(|budget| budget.limit - budget.costs.total(&best.set)).collect();
        Ok(Self { plan, set: best.set, room, value, spending, upper_bound })
    }

    /// In the model's order.
    pub fn selected(&self) -> Vec<String> {
        self.plan.names(&self.set)
    }
}

impl Plan {
    /// In the user's units, from a multiple of the greatest value either side of 0. It is rounded up.
    fn bound(&self, multiple: f64) -> Computed {
        let largest = self.merits.iter().map(|merit| merit.abs()).max().unwrap_or_default();
        let all = Number::sum(self.merits.iter().copied().filter(|merit| merit.is_positive()))?;
        let billionths = (multiple.min(self.merits.len() as f64) * 1e9).ceil() as i64 + 1;
        let bound = Number::whole(billionths).shifted(-9)?.times(largest)?.min(all);
        self.scale.up(bound.rounded_by(Rounding::Ceiling, 9)?)
    }
}
