//! Whether a node is a choice, an event or a cohort.

use strum::{IntoStaticStr, VariantArray, VariantNames};

#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum NodeKind {
    Decision,
    Chance,
    Markov,
}

impl NodeKind {
    /// What its branches are called until they are named.
    pub fn branch_noun(self) -> &'static str {
        if self == Self::Decision { "Option" } else { "Outcome" }
    }

    /// Decisions and chances alternate.
    pub fn other(self) -> Self {
        if self == Self::Decision { Self::Chance } else { Self::Decision }
    }
}
