//! What becomes of a cohort in the base case.

use super::amounts::Amounts;
use super::cycles::Cycles;
use crate::base::error::Result;
use crate::base::number::{Computed, Number};
use crate::uncertain::Exactly;

pub struct Course {
    /// The node's own, discounted.
    pub totals: Amounts<Number>,
    /// The shares at the start and after each cycle, in the order of the states.
    pub trace: Vec<Vec<Number>>,
    /// The cycles spent in each state, undiscounted.
    pub times: Vec<Number>,
}

impl Cycles<'_> {
    /// `base` is `Analysis::exactly`, which serves any number of cohorts.
    pub fn course(self, base: &mut Exactly) -> Result<Course> {
        let mut trace = Vec::new();
        let totals = self.run(base, |shares| trace.push(shares.to_vec()))?;
        let [early, late] = self.cohort.counting.weights();
        let time = |state: usize| {
            Number::dot(trace.windows(2).flat_map(|pair| [(early, pair[0][state]), (late, pair[1][state])]))
        };
        let times = (0..self.cohort.states.len()).map(time).collect::<Computed<_>>()?;
        Ok(Course { totals, trace, times })
    }
}

impl Course {
    pub fn last_shares(&self) -> &[Number] {
        self.trace.last().map_or(&[], Vec::as_slice)
    }
}
