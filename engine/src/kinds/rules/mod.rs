//! Business rules as data: a decision table between an input schema and an output schema.

mod analysis;
pub mod edit;
mod evaluate;
mod findings;
mod hit_policy;
mod kind;
mod outline;
mod read;
mod saved_tests;
pub mod schema;
pub mod sheet;
pub mod shown;
mod sieve;
mod template;

use std::sync::Arc;

pub use analysis::Analysis;
pub use evaluate::{Evaluation, Status, Step};
pub use findings::{Finding, Flaw};
pub use hit_policy::HitPolicy;
pub(crate) use kind::RulesKind;
pub use read::{PROFILE, input_names, unpack};
pub use saved_tests::{SavedTest, TestResult};
pub use template::Template;

use crate::expression::{Expression, Names, Tests, Value};
use schema::Schema;

/// Checked and parsed, so that evaluating it parses nothing.
#[derive(Debug)]
pub struct RuleSet {
    pub id: String,
    pub version: String,
    pub input: Schema,
    pub output: Schema,
    profile_schema: Schema,
    /// The default profile, checked; `None` if each call must bring one.
    profile: Option<Value>,
    pub policy: HitPolicy,
    /// The inputs in the schema's order, and then the profile.
    names: Names,
    pub columns: Vec<Column>,
    pub rules: Vec<Rule>,
    sieve: sieve::Sieve,
    default: Option<Emit>,
    pub tests: Vec<SavedTest>,
}

/// A key of `when`, shared by the rules that use it.
#[derive(Debug)]
pub struct Column {
    pub text: String,
    /// That of its input; empty if there is none.
    pub unit: String,
    expression: Expression,
}

#[derive(Debug)]
pub struct Rule {
    pub id: String,
    /// A row with no conditions and no outputs yet, which never matches.
    pub is_blank: bool,
    /// Without those that admit anything.
    pub cells: Vec<RuleCell>,
    pub condition: Option<Box<(String, Expression)>>,
    emit: Emit,
    explain: Option<Template>,
}

#[derive(Debug)]
pub struct RuleCell {
    pub column: usize,
    pub text: String,
    tests: Tests,
}

type Emit = Vec<(Arc<str>, Expression)>;
