//! Choosing a set of options under budgets and rules.

mod answer;
pub mod edit;
mod explain;
mod frontier;
mod measures;
mod outline;
mod plan;
mod read;
mod solver;

pub use answer::{Portfolio, Spending};
pub use explain::Overview;
pub use frontier::{Frontier, Point};
pub use outline::OfDocument;
pub use plan::Plan;
