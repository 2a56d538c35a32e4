//! The charts of a decision tree.

mod acceptability;
mod distribution;
mod drawing;
mod effectiveness;
mod indented;
mod information;
mod layout;
mod map;
mod node_shape;
mod policy;
mod risk_profile;
mod tornado;
mod trace;

pub use acceptability::acceptability;
pub use distribution::{distribution, guesses, spreads};
pub use drawing::{drawing, drawing_within};
pub use effectiveness::{cost_effectiveness, icers};
pub use information::{information, signals};
pub use map::map;
pub use policy::{options, policy};
pub use risk_profile::{outcomes, risk_profile};
pub use tornado::{swings, tornado};
pub use trace::{cohort_name, states, trace};
