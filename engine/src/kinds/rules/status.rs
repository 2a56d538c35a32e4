//! How an evaluation ends, and how each rule fares in it.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::schema::Schema;
use super::shown;
use crate::expression::Value;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Status {
    #[default]
    Ok,
    NoMatch,
    InvalidInput,
    InvalidOutput,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Matched,
    /// By its place in the rule's cells.
    FailedCell(u32),
    FailedCondition,
    Blank,
}

impl Status {
    /// A result in a few words: `fee $4.90`, `no match`. `schema` has the units.
    pub fn outcome(self, data: &Value, schema: &Schema) -> String {
        let listed = |output: &Value| match output {
            Value::Record(fields) if fields.is_empty() => "no outputs".into(),
            Value::Record(fields) => {
                let unit = |name| schema.field(name).map_or("", |field| &field.schema.unit);
                let named = fields.iter().map(|(name, value)| format!("{name} {}", shown::value(value, unit(name))));
                named.collect::<Vec<_>>().join(", ")
            }
            Value::Null => "a match".into(),
            other => other.shown(),
        };
        match self {
            Self::Ok => data.items().iter().map(listed).collect::<Vec<_>>().join("; "),
            Self::NoMatch => "no match".into(),
            Self::InvalidInput => "an invalid input".into(),
            Self::InvalidOutput => "an invalid output".into(),
        }
    }
}
