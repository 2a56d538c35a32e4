//! What trees and payoff tables share: probabilities, the attitude to risk, and how amounts are written.

mod attitude;
mod figures;
mod odds;
mod unit;

pub use attitude::{Attitude, Objective};
pub use figures::Figures;
pub use odds::{Odds, Probability};
pub use unit::{Unit, UnitReader};
