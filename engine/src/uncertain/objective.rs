//! Whether payoffs are gains or costs.

use strum::{IntoStaticStr, VariantArray, VariantNames};

use crate::base::number::Number;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Objective {
    #[default]
    Maximize,
    Minimize,
}

impl Objective {
    /// A payoff as a gain, of which more is better; and a gain as a payoff again.
    pub fn orient(self, value: Number) -> Number {
        if self == Self::Minimize { -value } else { value }
    }
}
