//! What trees and payoff tables share: probabilities, variables and their draws, the attitude to risk, and how
//! amounts are written.

pub mod amounts;
mod attitude;
mod compiler;
mod distribution;
pub mod draws;
pub mod fields;
mod figures;
mod objective;
mod odds;
mod reckoner;
mod unit;
mod variables;

pub use attitude::Attitude;
pub use compiler::Compiler;
pub use distribution::Distribution;
pub use figures::Figures;
pub use objective::Objective;
pub use odds::{Odds, Probability};
pub use reckoner::{Exactly, Reckoner};
pub use unit::{Unit, UnitReader};
pub use variables::{Timed, Variables};
