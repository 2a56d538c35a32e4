//! How much a long calculation may do, whom it tells how far it is, and whether anybody still wants it.
//!
//! Only the budget shapes a result. Work that is cancelled has none.

use super::alarm;
use super::limits;
use super::number::{Arithmetic, Computed};

#[derive(Clone, Copy)]
pub struct Work<'a> {
    /// In units of `limits::WORK`, for the analyses that may be left out.
    pub budget: usize,
    /// Is told the fraction of the whole job that is done.
    progress: &'a dyn Fn(f64),
    /// Is asked often, so it must be cheap. Once true, it must stay so.
    cancelled: &'a dyn Fn() -> bool,
    /// Where this part starts within the whole job, and how much of that it is.
    start: f64,
    share: f64,
}

impl Work<'static> {
    /// All that one call may do, with nobody watching.
    pub const FULL: Self =
        Self { budget: limits::WORK.most, progress: &|_| {}, cancelled: &|| false, start: 0.0, share: 1.0 };

    /// What a result that follows typing may do.
    pub const LIVE: Self = Self { budget: limits::LIVE_WORK, ..Self::FULL };
}

impl<'a> Work<'a> {
    pub fn watched(self, progress: &'a dyn Fn(f64), cancelled: &'a dyn Fn() -> bool) -> Self {
        Self { progress, cancelled, ..self }
    }

    pub fn with_budget(self, budget: usize) -> Self {
        Self { budget, ..self }
    }

    /// The stage of this work that runs from one percentage to another.
    pub fn stage(self, from: usize, to: usize) -> Self {
        Self { share: self.share * (to - from) as f64 / 100.0, ..self.part(from, 100) }
    }

    /// One of `count` equal parts of this work.
    pub fn part(self, index: usize, count: usize) -> Self {
        let share = self.share / count.max(1) as f64;
        Self { start: self.start + share * index as f64, share, ..self }
    }

    /// Says that `done` of `count` steps are done, and fails if the work is cancelled.
    pub fn reach(self, done: usize, count: usize) -> Computed<()> {
        (self.progress)(self.part(done, count).start);
        self.go_on()
    }

    /// Fails if the work is cancelled. Whoever passes over the faults of a trial must ask this afterwards.
    pub fn go_on(self) -> Computed<()> {
        alarm::checkpoint();
        if (self.cancelled)() { Err(Arithmetic::Cancelled) } else { Ok(()) }
    }
}
