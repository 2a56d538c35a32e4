//! Undo and redo, as the document's JSON before each step.

use std::collections::VecDeque;
use std::sync::Arc;

/// The oldest steps go when all together pass this.
const MOST_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct History {
    past: VecDeque<Arc<str>>,
    future: Vec<Arc<str>>,
    /// What is being typed in or dragged. Its changes make one step.
    active_field: Option<String>,
}

impl History {
    pub fn record(&mut self, field: Option<String>, before: impl FnOnce() -> Arc<str>) {
        if field.is_none() || field != self.active_field {
            self.past.push_back(before());
            while self.past.len() > 1 && self.past.iter().map(|step| step.len()).sum::<usize>() > MOST_BYTES {
                self.past.pop_front();
            }
        }
        self.active_field = field;
        self.future.clear();
    }

    pub fn end_step(&mut self) {
        self.active_field = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, present: Arc<str>) -> Option<Arc<str>> {
        self.end_step();
        self.past.pop_back().inspect(|_| self.future.push(present))
    }

    pub fn redo(&mut self, present: Arc<str>) -> Option<Arc<str>> {
        self.end_step();
        self.future.pop().inspect(|_| self.past.push_back(present))
    }
}
