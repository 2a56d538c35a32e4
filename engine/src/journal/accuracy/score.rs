//! A score, and how it was reached.

/// A missed bound is never a success, however near.
pub const MOST_FOR_A_MISS: usize = 89;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Accuracy {
    /// From 0 to 100.
    pub score: usize,
    /// How it was computed, if it was.
    pub working: Option<String>,
}

impl Accuracy {
    pub fn source(&self) -> &'static str {
        if self.working.is_some() { "computed" } else { "supplied" }
    }
}
