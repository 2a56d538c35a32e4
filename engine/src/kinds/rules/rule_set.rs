//! A rule set, ready to evaluate.

use super::rule::{Emit, constants};
use super::schema::Schema;
use super::sieve::Sieve;
use super::{Column, HitPolicy, Rule, SavedTest};
use crate::expression::{Names, Shape, Value};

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
    pub(crate) names: Names,
    pub columns: Vec<Column>,
    pub rules: Vec<Rule>,
    pub(super) sieve: Sieve,
    pub(super) default: Option<Emit>,
    pub tests: Vec<SavedTest>,
}

impl RuleSet {
    pub fn default_profile(&self) -> Option<&Value> {
        self.profile.as_ref()
    }

    /// Of the outputs for when no rule matches, those that are written as plain values.
    pub fn default_constants(&self) -> Vec<(&str, &Value)> {
        self.default.as_ref().map(constants).unwrap_or_default()
    }

    pub(super) fn profile_shape(&self) -> Shape {
        self.names.slot(PROFILE).map_or(Shape::Any, |slot| self.names.shape(slot))
    }
}
