//! The subset of JSON Schema that `docs/details/rules.md` lists.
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

/// A field that is not itself made of fields, by its names from the top, and whether it must be given.
pub type Leaf<'a> = (Vec<&'a str>, &'a Schema, bool);

pub const SELDOM_NULL: &str = "x-seldom-null";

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
    /// Of a format that is not checked: how it is written. Otherwise empty.
    pub example: &'static str,
    /// Whether null is let in for the sake of a catch-all rule, and is no gap.
    pub is_seldom_null: bool,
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

    pub fn items(&self) -> Option<&Self> {
        self.items.as_deref()
    }

    /// As in `[1..5)` or `>= 0`.
    pub fn bounds_as_a_test(&self) -> Option<String> {
        let [low, high] =
            [Ordering::Greater, Ordering::Less].map(|side| self.bounds.iter().find(|bound| bound.side == side));
        let mark = |bound: &Bound, marks: [&'static str; 2]| marks[usize::from(bound.is_inclusive)];
        Some(match (low, high) {
            (Some(low), Some(high)) => {
                format!("{}{}..{}{}", mark(low, ["(", "["]), low.limit, high.limit, mark(high, [")", "]"]))
            }
            (Some(low), None) => format!("{} {}", mark(low, [">", ">="]), low.limit),
            (None, high) => format!("{} {}", mark(high?, ["<", "<="]), high?.limit),
        })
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

    pub fn leaves(&self) -> Vec<Leaf<'_>> {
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
