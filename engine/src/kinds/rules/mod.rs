//! Business rules as data: a decision table between an input schema and an output schema.

mod analysis;
mod bare_values;
pub mod edit;
mod evaluate;
pub mod fields;
mod findings;
mod hit_policy;
mod kind;
mod outline;
mod read;
mod rule;
mod rule_set;
mod saved_tests;
pub mod schema;
pub mod sheet;
pub mod shown;
mod sieve;
mod status;
mod template;
mod test_result;

pub use analysis::Analysis;
pub use evaluate::Evaluation;
pub use findings::{Finding, Flaw};
pub use hit_policy::HitPolicy;
pub(crate) use kind::RulesKind;
pub use read::input_names;
pub use rule::{Column, Rule, RuleCell};
pub use rule_set::{PROFILE, RuleSet};
pub use saved_tests::SavedTest;
pub use status::{Status, Step};
pub use template::Template;
pub use test_result::TestResult;
