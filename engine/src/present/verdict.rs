//! What every kind of decision answers with.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::base::warning::{self, Warning};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// What to choose, and why.
    pub choice: String,
    /// What would change that.
    pub caveat: String,
    pub firmness: Firmness,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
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

/// A verdict, with the reasons to doubt it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conclusion {
    pub verdict: Verdict,
    /// Gravest first. They are shown above the verdict.
    #[serde(with = "warning::with_cures")]
    pub warnings: Vec<Warning>,
}

impl From<Verdict> for Conclusion {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, warnings: Vec::new() }
    }
}

impl Conclusion {
    /// For where the verdict stands alone: it is led by the first warning, if there is one.
    pub fn warned(&self) -> Verdict {
        let Self { verdict, warnings } = self;
        Verdict {
            choice: warning::leading(warnings, &verdict.choice),
            caveat: verdict.caveat.clone(),
            firmness: if warnings.is_empty() { verdict.firmness } else { Firmness::Doubtful },
        }
    }
}
