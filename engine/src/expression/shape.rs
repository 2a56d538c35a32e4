//! What is known of a value before it is computed, so that a misspelt field or a mismatch is refused at once.

use std::mem::discriminant;
use std::sync::Arc;

use super::names::Shape;
use super::term::{Operator, Quantifier, Step, Term};
use super::{Names, Value};

impl Shape {
    pub(super) fn after(&self, step: &Step) -> Self {
        match (self, step) {
            (Self::List(item), Step::Index(_)) => Self::clone(item),
            (Self::List(_), Step::Filter(_)) => self.clone(),
            (Self::List(item), Step::Field(_)) => Self::List(Arc::new(item.after(step))),
            (Self::Record(fields), Step::Field(name)) => {
                fields.known.slot(name).map_or(Self::Any, |slot| fields.known.shape(slot))
            }
            _ => Self::Any,
        }
    }
}

impl Term {
    pub(super) fn shape(&self, names: &Names) -> Shape {
        match self {
            Self::Literal(Value::List(items)) if !items.is_empty() => {
                let first = Shape::of(&items[0]);
                let is_even = items.iter().all(|item| discriminant(item) == discriminant(&items[0]));
                Shape::List(Arc::new(if is_even { first } else { Shape::Any }))
            }
            Self::Literal(value) => Shape::of(value),
            Self::Slot(slot) => names.shape(*slot),
            Self::Negate(term) => term.shape(names),
            Self::In(..) | Self::InstanceOf(..) => Shape::Boolean,
            Self::Loop(looped) if looped.quantifier == Quantifier::For => Shape::List(Arc::default()),
            Self::Loop(_) => Shape::Boolean,
            Self::Range(_) | Self::Beyond(..) => Shape::Range,
            Self::Lambda(_) => Shape::Function,
            Self::List(_) => Shape::List(Arc::default()),
            Self::Call(function, _) => function.gives.clone(),
            Self::Path(start, steps) => steps.iter().fold(start.shape(names), |shape, step| shape.after(step)),
            Self::Chain(first, rest) => match rest[0].0 {
                Operator::Add | Operator::Subtract => match first.shape(names) {
                    Shape::Number => Shape::Number,
                    _ => Shape::Any,
                },
                Operator::Multiply | Operator::Divide => {
                    let mut factors = rest.iter().map(|(_, term)| term).chain([&**first]);
                    let has_duration = factors.any(|factor| matches!(factor.shape(names), Shape::Duration));
                    if has_duration { Shape::Any } else { Shape::Number }
                }
                Operator::Power => Shape::Number,
                _ => Shape::Boolean,
            },
            _ => Shape::Any,
        }
    }
}
