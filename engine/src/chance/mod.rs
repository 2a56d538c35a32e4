//! What trees and payoff tables share: probabilities, and the attitude to risk.

mod attitude;
mod odds;

pub use attitude::{Attitude, Objective};
pub use odds::{Odds, Probability};
