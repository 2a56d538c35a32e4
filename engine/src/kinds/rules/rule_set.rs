//! A rule set, ready to evaluate.

use super::rule::Emit;
use super::schema::Schema;
use super::sieve::Sieve;
use super::{Column, HitPolicy, Rule, SavedTest};
use crate::expression::{Names, Value};

pub const PROFILE: &str = "profile";

/// Checked and parsed, so that evaluating it parses nothing.
#[derive(Debug)]
pub struct RuleSet {
    pub id: String,
    pub version: String,
    pub input: Schema,
    pub output: Schema,
    pub(super) profile_schema: Schema,
    /// The default profile, checked; `None` if each call must bring one.
    pub(super) profile: Option<Value>,
    pub policy: HitPolicy,
    /// The inputs in the schema's order, and then the profile.
    pub(super) names: Names,
    pub columns: Vec<Column>,
    pub rules: Vec<Rule>,
    pub(super) sieve: Sieve,
    pub(super) default: Option<Emit>,
    pub tests: Vec<SavedTest>,
}
