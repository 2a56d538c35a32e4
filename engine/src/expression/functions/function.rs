//! A row of the tables of functions.

use crate::expression::{Evaluated, Shape, Value};

#[derive(Debug)]
pub struct Function {
    /// Its name and parameters. `?` marks an optional one, and `…` any number more.
    pub signature: &'static str,
    pub gives: Shape,
    /// Units of `limits::WORK`.
    pub cost: usize,
    /// Most functions give null if they are given one.
    takes_null: bool,
    /// Is given as many values as the signature allows.
    apply: fn(&[Value]) -> Evaluated,
}

pub(super) const fn function(signature: &'static str, gives: Shape, apply: fn(&[Value]) -> Evaluated) -> Function {
    Function { signature, gives, cost: 1, takes_null: false, apply }
}

impl Function {
    pub(super) const fn costing(mut self, cost: usize) -> Self {
        self.cost = cost;
        self
    }

    pub(super) const fn taking_null(mut self) -> Self {
        self.takes_null = true;
        self
    }

    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
    }

    pub fn takes(&self, count: usize) -> bool {
        let marks = |mark: char| self.signature.matches(mark).count();
        let listed = marks(',') + 1;
        count >= listed - marks('?') - marks('…') && (count <= listed || marks('…') > 0)
    }

    /// Whether it is how a date or a duration is written.
    pub fn reads_a_literal(&self) -> bool {
        matches!(self.gives, Shape::Date | Shape::Duration)
    }

    pub fn call(&self, values: &[Value]) -> Evaluated {
        if !self.takes_null && values.iter().any(Value::is_null) { Ok(Value::Null) } else { (self.apply)(values) }
    }
}
