//! What a part of a formula comes to while it is compiled.

use std::rc::Rc;

use super::Float;
use crate::base::error::ErrorKind;
use crate::expression::{Evaluated, Fault, Value};

#[derive(Debug, Clone, PartialEq)]
pub enum Symbol {
    /// The same in every draw, and exact.
    Known(Value),
    Number(Float),
    Truth(Float),
    /// Some of its items are not known.
    List(Rc<[Symbol]>),
}

impl Symbol {
    /// It fails only the draws that use it.
    pub const FAILED: Self = Self::Number(Float::NO_ANSWER);

    pub(super) fn known(&self) -> Option<&Value> {
        if let Self::Known(value) = self { Some(value) } else { None }
    }

    pub(super) fn list(items: Vec<Self>) -> Self {
        let values = items.iter().map(|item| item.known().cloned()).collect::<Option<_>>();
        values.map_or_else(|| Self::List(items.into()), |values| Self::Known(Value::List(values)))
    }

    /// No answer, unless it is a number.
    pub fn number(&self) -> Float {
        match self {
            Self::Known(Value::Number(number)) => (*number).into(),
            Self::Number(float) => *float,
            _ => Float::NO_ANSWER,
        }
    }

    /// No answer, unless it is true or false.
    pub(super) fn truth(&self) -> Float {
        match self {
            Self::Known(Value::Boolean(true)) => Float::ONE,
            Self::Known(Value::Boolean(false)) => Float::ZERO,
            Self::Truth(float) => *float,
            _ => Float::NO_ANSWER,
        }
    }

    pub(super) fn is_truth(&self) -> bool {
        matches!(self, Self::Truth(_) | Self::Known(Value::Boolean(_)))
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_) | Self::Known(Value::List(_)))
    }

    /// A list's items. Anything else is a list of one.
    pub fn items(&self) -> Rc<[Self]> {
        match self {
            Self::List(items) => items.clone(),
            Self::Known(value) => value.items().iter().cloned().map(Self::Known).collect(),
            other => [other.clone()].into(),
        }
    }
}

impl From<Evaluated> for Symbol {
    fn from(value: Evaluated) -> Self {
        value.map_or(Self::FAILED, Self::Known)
    }
}

/// `what` completes "uses … with a drawn value".
pub(super) fn cannot_be_drawn(what: &str) -> Fault {
    let hint = "Draws work on numbers, lists of a fixed length, and true or false. Rewrite it with those, or set \
        iterations to 0 for the base case alone.";
    Fault::new(format!("uses {what} with a drawn value"), hint).of_kind(ErrorKind::Unsupported)
}
