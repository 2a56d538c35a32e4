//! Chooses the most valuable set of items under budgets and rules. It knows whole numbers, and no names.
//!
//! Floats guide the search. They take only `+ - * /`, so they are the same on every host. A branch is given up only
//! on a bound that allows for their rounding, and a set is accepted only after a check in whole numbers.

mod choices;
mod effort;
mod frontier;
mod problem;
mod relaxation;
mod search;
mod tableau;
mod whole;

pub use effort::Effort;
pub use frontier::MOST_POINTS;
pub use problem::{Budget, Measure, Problem, Rules, Set};
pub use whole::Whole;
