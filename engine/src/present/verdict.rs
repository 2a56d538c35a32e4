//! What every kind of decision answers with.

use std::fmt::{self, Display};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Verdict {
    /// What to choose, and why.
    pub choice: String,
    /// What would change that.
    pub caveat: String,
    pub firmness: Firmness,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Firmness {
    Clear,
    Close,
    Tie,
    /// A warning comes first.
    Doubtful,
    /// Rules are not a choice: their checks pass, or find something.
    Sound,
    Flawed,
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.choice, self.caveat)
    }
}
