//! The rows, columns and cells of a decision table.

use std::sync::Arc;

use super::Template;
use crate::expression::{Expression, Names, Shape, Tests, Value};

/// A key of `when`, shared by the rules that use it.
#[derive(Debug)]
pub struct Column {
    pub text: String,
    /// That of its input; empty if there is none.
    pub unit: String,
    pub(super) expression: Expression,
}

#[derive(Debug)]
pub struct Rule {
    pub id: String,
    /// A row with no conditions and no outputs yet, which never matches.
    pub is_blank: bool,
    /// Without those that admit anything.
    pub cells: Vec<RuleCell>,
    pub condition: Option<Box<(String, Expression)>>,
    pub(super) emit: Emit,
    pub(super) explain: Option<Template>,
}

#[derive(Debug)]
pub struct RuleCell {
    pub column: usize,
    pub text: String,
    pub(super) tests: Tests,
}

pub(super) type Emit = Vec<(Arc<str>, Expression)>;

pub(super) fn constants(emit: &Emit) -> Vec<(&str, &Value)> {
    emit.iter().filter_map(|(name, expression)| Some((&**name, expression.as_constant()?))).collect()
}

impl Rule {
    /// The outputs that are written as plain values.
    pub fn constants(&self) -> Vec<(&str, &Value)> {
        constants(&self.emit)
    }
}

impl Column {
    pub fn shape(&self, names: &Names) -> Shape {
        self.expression.shape(names)
    }
}
