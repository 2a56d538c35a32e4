//! A tree's result in words: the plan, what it is worth, its risk, and what would change it.

mod base_case;
mod draws;
mod few_draws;
mod findings;
mod plan;
mod switches;

use super::Analysis;
use crate::base::number::Computed;
use crate::present::verdict::Verdict;

impl Analysis {
    pub fn verdict(&self) -> Computed<Verdict> {
        self.simulation.as_ref().map_or_else(|| self.verdict_of_base_case(), |drawn| Ok(self.verdict_of_draws(drawn)))
    }
}
