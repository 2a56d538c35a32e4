//! Which weightings to try, and how many.

use strum::{IntoStaticStr, VariantArray};

use crate::base::number::Number;

pub const USUAL_ITERATIONS: usize = 10_000;
pub const USUAL_VARIATION: Number = Number::new(2, 1);

#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Sampling {
    Around,
    Ordered,
    Any,
    /// The weights stay as they are, and only uncertain cells are drawn.
    Fixed,
}

impl Sampling {
    pub fn weightings(self) -> &'static str {
        ["nearby weightings", "weightings in the same order", "all weightings", "draws at these weights"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Plan {
    pub sampling: Sampling,
    pub variation: Number,
    pub iterations: usize,
    pub seed: u64,
}

impl Default for Plan {
    fn default() -> Self {
        Self { sampling: Sampling::Around, variation: USUAL_VARIATION, iterations: USUAL_ITERATIONS, seed: 0 }
    }
}
