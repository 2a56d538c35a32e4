//! When in a cycle a cohort's states count.

use strum::{IntoStaticStr, VariantArray, VariantNames};

use crate::base::number::Number;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Counting {
    #[default]
    HalfCycle,
    Start,
    End,
}

impl Counting {
    /// How much the shares before a cycle count, and those after it.
    pub(super) fn weights(self) -> [Number; 2] {
        match self {
            Self::HalfCycle => [Number::new(5, 1); 2],
            Self::Start => [Number::ONE, Number::ZERO],
            Self::End => [Number::ZERO, Number::ONE],
        }
    }

    /// For a list to pick from.
    pub fn in_short(self) -> &'static str {
        match self {
            Self::HalfCycle => "Mid-cycle",
            Self::Start => "At the start of a cycle",
            Self::End => "At the end of a cycle",
        }
    }

    pub fn described(self) -> &'static str {
        match self {
            Self::HalfCycle => "half at the start and half at the end of each cycle",
            Self::Start => "at the start of each cycle",
            Self::End => "at the end of each cycle",
        }
    }
}
