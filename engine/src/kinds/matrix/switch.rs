//! A weight at which the winner changes.

use crate::base::number::Number;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct BreakEven {
    pub below: Option<Switch>,
    pub above: Option<Switch>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Switch {
    pub node: usize,
    /// The weight as it would be typed, the others staying as they are.
    pub weight: Number,
    /// Its share of its pool then.
    pub share: Number,
    pub rival: usize,
    /// Whether the rival stays level past it, as it can under methods that count or place.
    pub only_ties: bool,
}

impl BreakEven {
    pub fn switches(self) -> impl Iterator<Item = Switch> {
        self.below.into_iter().chain(self.above)
    }
}
