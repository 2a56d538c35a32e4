//! What the page shows of a rule set: its checks, a form made from its inputs, and the result of a case.

mod checks;
mod form;
mod graph;
mod impact;
mod trial;

pub use checks::{AskChecks, Checks, Found};
pub use form::{Case, FormField, read_answer};
pub use graph::{AskGraph, Drawing, Shape};
pub use impact::{AskImpact, Effects};
pub use trial::{AskTrial, Mark, NewTest, NodeValue, Standing, Trial};
