//! The parts of a result that only some matrices have. Each is empty for a matrix that has no use for it.

mod backlog;
mod categories;
mod remarks;
mod remedies;
mod unknowns;

pub use backlog::backlog;
pub use categories::{categories, subtotals};
pub use remarks::remarks;
pub use remedies::what_it_would_take;
pub use unknowns::{to_find_out, unknowns};
