//! The charts of a decision tree.

mod drawing;
mod layout;
mod map;
mod policy;
mod risk_profile;
mod tornado;

pub use drawing::drawing;
pub use map::map;
pub use policy::policy;
pub use risk_profile::{outcomes, risk_profile};
pub use tornado::{swings, tornado};
