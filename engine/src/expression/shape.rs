//! What is known of a value before it is computed, so that a misspelt field or a mismatch is refused at once.

use std::mem::discriminant;
use std::sync::Arc;

use super::{Names, Operator, Step, Term, Value};

#[derive(Debug, Clone, Default)]
pub enum Shape {
    #[default]
    Any,
    Null,
    Boolean,
    Number,
    Text,
    Date,
    Duration,
    List(Arc<Shape>),
    Record(Arc<Fields>),
}

#[derive(Debug, Clone, Default)]
pub struct Fields {
    pub known: Names,
    /// Whether it may have others.
    pub is_open: bool,
}

impl Shape {
    /// The outermost kind of a value, with nothing of its insides.
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Boolean(_) => Self::Boolean,
            Value::Number(_) => Self::Number,
            Value::Text(_) => Self::Text,
            Value::Date(_) => Self::Date,
            Value::Duration(_) => Self::Duration,
            Value::List(_) => Self::List(Arc::default()),
            Value::Record(_) => Self::Record(Arc::new(Fields { known: Names::default(), is_open: true })),
        }
    }

    pub fn noun(&self) -> &'static str {
        match self {
            Self::Any => "a value",
            Self::Null => "null",
            Self::Boolean => "true or false",
            Self::Number => "a number",
            Self::Text => "text",
            Self::Date => "a date",
            Self::Duration => "a duration",
            Self::List(_) => "a list",
            Self::Record(_) => "an object",
        }
    }

    /// Whether values of the two can ever be equal.
    pub fn may_equal(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Any | Self::Null, _) | (_, Self::Any | Self::Null) => true,
            (Self::Date, Self::Text) | (Self::Text, Self::Date) => true,
            _ => discriminant(self) == discriminant(other),
        }
    }

    /// The fields of a record, or of each record in a list.
    pub(super) fn fields(&self) -> Option<&Fields> {
        match self {
            Self::Record(fields) => Some(fields),
            Self::List(item) => item.fields(),
            _ => None,
        }
    }

    pub(super) fn after(&self, step: &Step) -> Self {
        match (self, step) {
            (Self::List(item), Step::Index(_)) => Self::clone(item),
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
            Self::In(..) => Shape::Boolean,
            Self::List(_) => Shape::List(Arc::default()),
            Self::Call(function, _) => function.gives.clone(),
            Self::Path(start, steps) => steps.iter().fold(start.shape(names), |shape, step| shape.after(step)),
            Self::Chain(first, rest) => match rest[0].0 {
                Operator::Add | Operator::Subtract => match first.shape(names) {
                    Shape::Number => Shape::Number,
                    _ => Shape::Any,
                },
                Operator::Multiply | Operator::Divide | Operator::Power => Shape::Number,
                _ => Shape::Boolean,
            },
            Self::Subject | Self::If(_) | Self::Record(_) | Self::Range(_) => Shape::Any,
        }
    }
}
