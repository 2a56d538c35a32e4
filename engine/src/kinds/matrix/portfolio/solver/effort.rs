//! Counts the steps of a search, so that it stops at the same place on every host.

/// How many steps go by between two reports.
const STEPS_UNWATCHED: u64 = 200_000;

pub struct Effort<'a> {
    spent: u64,
    /// Where the present part of the work must stop.
    limit: u64,
    next_report: u64,
    /// Is told the steps so far, and says whether to go on.
    report: &'a dyn Fn(u64) -> bool,
    is_cancelled: bool,
}

impl<'a> Effort<'a> {
    /// A step is about one multiplication and addition of floats.
    pub fn new(steps: u64, report: &'a dyn Fn(u64) -> bool) -> Self {
        Self { spent: 0, limit: steps, next_report: 0, report, is_cancelled: false }
    }

    pub(super) fn spend(&mut self, steps: usize) {
        self.spent += steps as u64;
        if self.spent >= self.next_report {
            self.next_report = self.spent + STEPS_UNWATCHED;
            self.is_cancelled = !(self.report)(self.spent);
        }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.is_cancelled || self.spent >= self.limit
    }

    /// Lets `run` have one of so many equal parts of what is left.
    pub(super) fn part<T>(&mut self, parts: u64, run: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.limit;
        self.limit = whole.min(self.spent + whole.saturating_sub(self.spent) / parts);
        let result = run(self);
        self.limit = whole;
        result
    }
}
