//! The bounds that a score can be held to.

use crate::base::number::Number;

/// Inclusive bounds on a criterion's score.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Requirement {
    pub min: Option<Number>,
    pub max: Option<Number>,
}
