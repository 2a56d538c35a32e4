//! What the page shows of a rule set: its checks, a form made from its inputs, and the result of a case.

mod checks;
mod form;
mod trial;

pub use checks::{AskChecks, Checks};
pub use form::{Case, FormField, read_answer};
pub use trial::{AskTrial, Mark, NewTest, Standing, Trial};
