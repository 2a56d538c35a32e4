//! One definition of each field of a model. Readers, the written form, warnings and schemas all go by it.

use serde_json::Value;

use super::error::pointer;
use super::json::{self, Object};
use super::number::Number;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Field {
    pub key: &'static str,
    pub holds: Holds,
    pub listing: Listing,
    /// What a tool's schema says of it; perhaps nothing.
    pub about: &'static str,
    /// Other keys that people and agents try for it. One of them changes the meaning, so to ignore it is a warning.
    pub mistaken_as: &'static [&'static str],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Text,
    /// Text, or a number that stands as a name.
    Name,
    /// A decimal, or a formula where the kind has those.
    Number,
    /// A JSON number alone, as one of the shapes of `OrText`.
    Figure,
    /// A whole number.
    Count,
    Flag,
    OneOf(&'static [&'static str]),
    Record(&'static [Field]),
    List(&'static Holds),
    /// An object whose keys are the user's names.
    ByName(&'static Holds),
    /// An object that its own reader looks into.
    Object,
    /// One of these shapes, or text: a name, or the shape as JSON, which is how some clients send it.
    OrText(&'static [Holds]),
}

/// How a tool's schema lists a field.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    Required,
    Optional,
    /// It is read, but few need it, and every agent pays for the length of a schema.
    Unlisted,
}

impl Field {
    pub const fn new(key: &'static str, holds: Holds) -> Self {
        Self { key, holds, listing: Listing::Optional, about: "", mistaken_as: &[] }
    }

    pub const fn required(self) -> Self {
        Self { listing: Listing::Required, ..self }
    }

    pub const fn unlisted(self) -> Self {
        Self { listing: Listing::Unlisted, ..self }
    }

    pub const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    pub const fn mistaken_as(self, mistaken_as: &'static [&'static str]) -> Self {
        Self { mistaken_as, ..self }
    }

    /// Its path, for a field of a model.
    pub fn path(self) -> String {
        self.within("")
    }

    /// Its path in the record at `parent`.
    pub fn within(self, parent: &str) -> String {
        pointer(parent, self.key)
    }
}

pub fn keys(fields: &[Field]) -> Vec<&'static str> {
    fields.iter().map(|field| field.key).collect()
}

/// Reads a record, and the objects in it, where a client sent them as JSON text.
pub fn unpack(record: &mut Value, fields: &[Field]) {
    json::unpack(record);
    if let Value::Object(record) = record {
        unpack_parts(record, fields);
    }
}

pub fn unpack_parts(record: &mut Object, fields: &[Field]) {
    let is_plain = |holds| {
        matches!(holds, Holds::Text | Holds::Name | Holds::Number | Holds::Count | Holds::Flag | Holds::OneOf(_))
    };
    for field in fields.iter().filter(|field| !is_plain(field.holds)) {
        record.get_mut(field.key).map(json::unpack);
    }
}

/// Brings a record into the written form: names trimmed, and decimals as strings.
pub fn tidy(record: &mut Value, fields: &[Field]) {
    for field in fields {
        match (record.get_mut(field.key), field.holds) {
            (Some(value), Holds::Name) => tidy_name(value),
            (Some(value), Holds::Number) => tidy_number(value),
            (Some(value), Holds::Record(inner)) => tidy(value, inner),
            _ => {}
        }
    }
}

pub fn tidy_name(name: &mut Value) {
    tidy_number(name);
    if let Value::String(text) = name {
        *text = text.trim().to_owned();
    }
}

pub fn tidy_number(value: &mut Value) {
    if let Value::Number(digits) = value {
        let exact = Number::read(digits.as_str()).ok().filter(|read| !read.rounded);
        *value = exact.map_or_else(|| digits.to_string(), |read| read.value.to_string()).into();
    }
}
