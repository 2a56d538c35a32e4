//! What trees and payoff tables share: probabilities, the attitude to risk, and how amounts are written.

pub mod amounts;
mod attitude;
pub mod fields;
mod figures;
mod objective;
mod odds;
mod unit;

pub use attitude::Attitude;
pub use figures::Figures;
pub use objective::Objective;
pub use odds::{Odds, Probability};
pub use unit::{Unit, UnitReader};
