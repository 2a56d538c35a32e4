//! The subset of JSON Schema that `docs/rules.md` lists.
//!
//! It is our own because checking also fills in defaults, drops undeclared keys and reads dates.

mod check;
mod read;
mod sample;

use std::cmp::Ordering;
use std::sync::Arc;

use regex_lite::Regex;

pub use check::{Checker, Problem};
pub use read::published;

use serde::{Deserialize, Serialize};

use crate::base::number::Number;
use crate::expression::{Fields, Names, Shape, Value};

#[derive(Debug, Clone, Default)]
pub struct Schema {
    /// Empty for any.
    types: Vec<Type>,
    date_format: Option<Kind>,
    /// `None` if it declares none, and then keeps all.
    pub properties: Option<Vec<Property>>,
    /// For the keys that it keeps without declaring them.
    others: Option<Box<Schema>>,
    items: Option<Box<Schema>>,
    any_of: Vec<Schema>,
    pub allowed: Option<Vec<Value>>,
    pub default: Option<Value>,
    pub bounds: Vec<Bound>,
    pub multiple_of: Option<Number>,
    /// What its numbers are shown in; empty if nothing.
    pub unit: String,
    /// The fewest and the most characters, and the same for items.
    length: [Option<usize>; 2],
    count: [Option<usize>; 2],
    has_unique_items: bool,
    pattern: Option<Regex>,
}

#[derive(Debug, Clone)]
pub struct Property {
    pub name: Arc<str>,
    pub schema: Schema,
    /// A default makes it optional.
    pub is_required: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Bound {
    pub limit: Number,
    /// The side of the limit that values must be on.
    side: Ordering,
    is_inclusive: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Type {
    String,
    Number,
    Integer,
    Boolean,
    Object,
    Array,
    Null,
}

/// A schema as a form and a table see it: one kind of value, leaving null aside.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    Text,
    Number,
    Whole,
    YesOrNo,
    Date,
    DateTime,
    #[default]
    Other,
}

impl Kind {
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Whole)
    }
}

impl Schema {
    pub fn fields(&self) -> &[Property] {
        self.properties.as_deref().unwrap_or_default()
    }

    pub fn field(&self, name: &str) -> Option<&Property> {
        self.fields().iter().find(|property| *property.name == *name)
    }

    fn only_type(&self) -> Option<Type> {
        let mut types = self.types.iter().copied().filter(|kind| *kind != Type::Null);
        types.next().filter(|_| types.next().is_none())
    }

    pub fn kind(&self) -> Kind {
        match self.only_type() {
            Some(Type::String) => self.date_format.unwrap_or(Kind::Text),
            Some(Type::Number) => Kind::Number,
            Some(Type::Integer) => Kind::Whole,
            Some(Type::Boolean) => Kind::YesOrNo,
            _ => Kind::Other,
        }
    }

    pub fn shape(&self) -> Shape {
        match (self.kind(), self.only_type()) {
            (Kind::Text, _) => Shape::Text,
            (Kind::Number | Kind::Whole, _) => Shape::Number,
            (Kind::YesOrNo, _) => Shape::Boolean,
            (Kind::Date | Kind::DateTime, _) => Shape::Date,
            (_, Some(Type::Array)) => {
                Shape::List(Arc::new(self.items.as_ref().map_or(Shape::Any, |items| items.shape())))
            }
            (_, Some(Type::Object)) => Shape::Record(Arc::new(Fields {
                known: Names::with_shapes(self.field_shapes()),
                is_open: self.properties.is_none() || self.others.is_some(),
            })),
            _ => Shape::Any,
        }
    }

    pub fn field_shapes(&self) -> Vec<(String, Shape)> {
        self.fields().iter().map(|property| (property.name.to_string(), property.schema.shape())).collect()
    }

    /// Each field that is not itself made of fields, by its names from the top, and whether it must be given.
    pub fn leaves(&self) -> Vec<(Vec<&str>, &Schema, bool)> {
        let mut leaves = Vec::new();
        for Property { name, schema, is_required } in self.fields() {
            let inner = if schema.fields().is_empty() { vec![(Vec::new(), schema, true)] } else { schema.leaves() };
            leaves.extend(inner.into_iter().map(|(path, leaf, is_needed)| {
                ([&**name].into_iter().chain(path).collect(), leaf, is_needed && *is_required)
            }));
        }
        leaves
    }
}
