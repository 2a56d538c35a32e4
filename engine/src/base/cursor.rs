//! A record that is being read. It knows where it stands, so every fault points at its field.

use serde_json::Value;

use super::error::{Error, Result};
use super::field::{self, Field};
use super::json::{self, Object};
use super::notes::Notes;
use super::number::Number;

pub struct Cursor<'a> {
    pub object: &'a Object,
    pub path: String,
}

impl<'a> Cursor<'a> {
    /// A whole model.
    pub fn root(object: &'a Object) -> Self {
        Self { object, path: String::new() }
    }

    /// For one of very many records, whose reader places a fault with `Error::under` and so builds no path without one.
    pub fn unplaced(value: &'a Value, what: &str, shape: &str) -> Result<Self> {
        json::object(value, what, shape).map(Self::root)
    }

    /// `what` names the record, and `shape` shows what one looks like.
    pub fn open(value: &'a Value, path: String, what: &str, shape: &str) -> Result<Self> {
        match json::object(value, what, shape) {
            Ok(object) => Ok(Self { object, path }),
            Err(error) => Err(error.at(path)),
        }
    }

    /// The record under a field, if one is given.
    pub fn inner(&self, field: Field, what: &str, shape: &str) -> Result<Option<Self>> {
        self.get(field).map(|value| Self::open(value, field.within(&self.path), what, shape)).transpose()
    }

    pub fn note_all_but(&self, fields: &[Field], owner: &str, notes: &mut Notes) {
        json::note_unknown_keys(self.object, &field::keys(fields), owner, notes);
    }

    pub fn get(&self, field: Field) -> Option<&'a Value> {
        json::given(self.object, field.key)
    }

    /// Null if it is not given.
    pub fn value(&self, field: Field) -> &'a Value {
        self.get(field).unwrap_or_default()
    }

    /// One with at least one item.
    pub fn list(&self, field: Field, shape: &str) -> Result<&'a [Value]> {
        json::required_list(self.object, field.key, shape).map_err(|error| self.fault(field, error))
    }

    /// Trimmed; empty unless it is a string or a number.
    pub fn name(&self, field: Field) -> &'a str {
        json::text_of(self.value(field)).unwrap_or_default().trim()
    }

    /// As it was written. Anything but text is a fault.
    pub fn optional_text(&self, field: Field) -> Result<Option<&'a str>> {
        json::optional_text(self.object, field.key).map_err(|error| self.fault(field, error))
    }

    pub fn flag(&self, field: Field) -> Result<bool> {
        json::flag(self.object, field.key).map_err(|error| self.fault(field, error))
    }

    /// Trimmed; empty unless it is a string.
    pub fn text(&self, field: Field) -> &'a str {
        self.get(field).and_then(Value::as_str).unwrap_or_default().trim()
    }

    pub fn number(&self, field: Field, what: impl Fn() -> String, notes: &mut Notes) -> Result<Number> {
        json::number(self.value(field), what, notes).map_err(|error| self.fault(field, error))
    }

    pub fn optional_number(
        &self,
        field: Field,
        what: impl Fn() -> String,
        notes: &mut Notes,
    ) -> Result<Option<Number>> {
        self.get(field).map(|_| self.number(field, what, notes)).transpose()
    }

    pub fn keyword<T: Copy>(&self, field: Field, words: &[(&str, T)]) -> Result<Option<T>> {
        json::keyword(self.object, field.key, words).map_err(|error| self.fault(field, error))
    }

    /// Reads a field with `read`, if it is given.
    pub fn read<T>(&self, field: Field, read: impl FnOnce(&'a Value) -> Result<T>) -> Result<Option<T>> {
        self.get(field).map(read).transpose().map_err(|error| self.fault(field, error))
    }

    pub fn fault(&self, field: Field, error: Error) -> Error {
        error.at(field.within(&self.path))
    }
}
