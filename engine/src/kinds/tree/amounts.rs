//! What a branch, a state or a transition brings.

use crate::base::number::{Computed, Number};
use crate::expression::Formula;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Amounts<T> {
    /// The payoff; or, in a model with a price, the cost.
    pub money: T,
    /// 0 in a model with no price.
    pub effect: T,
}

impl<T> Amounts<T> {
    pub fn both(&self) -> [&T; 2] {
        [&self.money, &self.effect]
    }
}

impl Amounts<Formula> {
    pub const NOTHING: Self = Self { money: Formula::Constant(Number::ZERO), effect: Formula::Constant(Number::ZERO) };
}

impl Amounts<Number> {
    /// The payoff; or, at a price, the net benefit.
    #[inline]
    pub fn worth(self, price: Option<Number>) -> Computed {
        price.map_or(Ok(self.money), |price| price.times(self.effect)?.minus(self.money))
    }
}
