//! What trees and payoff tables share: formulas, probabilities, and the attitude to risk.

mod attitude;
mod formula;
mod odds;

pub use attitude::{Attitude, Objective};
pub use formula::Formula;
pub use odds::{Odds, Probability};
