//! A value in a document, and the same value in two versions of it.

use serde_json::Value;

use crate::base::error::pointer;
use crate::base::json::{self, Object};
use crate::base::number::Number;
use crate::base::number::typed::Typed;
use crate::base::words::UniqueNames;
use crate::document::{Document, Kind};
use crate::kinds::matrix::fields::{HIGH, LOW, VALUE};
use crate::kinds::matrix::notation::scale_text;

const MODEL: &str = "/model";

#[derive(Clone)]
pub struct Place<'a> {
    pub document: &'a Document,
    /// From the top of the document.
    path: String,
    /// Null if there is nothing there.
    pub value: &'a Value,
}

/// The old and the new.
#[derive(Clone)]
pub struct Pair<'a>(pub [Place<'a>; 2]);

/// Things that are known by their names, which are unique.
pub type Named<'a> = Vec<(String, Place<'a>)>;

impl<'a> Place<'a> {
    pub fn whole(document: &'a Document) -> Self {
        Self { document, path: String::new(), value: document.as_value() }
    }

    pub fn model_of(document: &'a Document) -> Self {
        Self::whole(document).key("model")
    }

    pub fn key(&self, key: &str) -> Self {
        Self { document: self.document, path: pointer(&self.path, key), value: &self.value[key] }
    }

    pub fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.value.as_object().into_iter().flat_map(Object::keys).map(String::as_str)
    }

    /// The parts of an object, by their keys.
    pub fn entries(&self) -> Named<'a> {
        self.keys().map(|key| (key.into(), self.key(key))).collect()
    }

    /// The items of a list, each of which is a name or has one.
    pub fn items(&self) -> Named<'a> {
        self.items_by(|item| json::text_of(item.get("name").unwrap_or(item)).unwrap_or_default().into())
    }

    pub fn items_by(&self, name: impl Fn(&Value) -> String) -> Named<'a> {
        let mut names = UniqueNames::default();
        let items = self.value.as_array().into_iter().flatten().enumerate().filter(|(_, item)| !item.is_null());
        let place = |index, value| Self { document: self.document, path: format!("{}/{index}", self.path), value };
        items.map(|(index, item)| (names.claim(&name(item)), place(index, item))).collect()
    }

    /// In a rule set, `5` and `"5"` differ, and so do nothing and `""`.
    fn is_strict(&self) -> bool {
        self.document.kind() == Kind::Rules && self.path.starts_with(MODEL)
    }

    pub fn is_empty(&self) -> bool {
        self.value.is_null() || (self.value == "" && !self.is_strict())
    }

    /// The keys that lead to an object in a matrix; none for anything else.
    fn route(&self) -> Vec<&str> {
        let is_one = self.value.is_object() && self.document.kind() == Kind::Matrix;
        if is_one { self.path.split('/').skip(1).collect() } else { Vec::new() }
    }

    /// Whether it is a score with a range or a note.
    pub fn is_a_cell(&self) -> bool {
        matches!(self.route()[..], ["model", "scores", _, _] | ["agreed", _, _] | ["members", _, "scores", _, _])
    }

    /// Whether it is an object that people type as one line.
    fn is_one_line(&self) -> bool {
        self.is_a_cell() || matches!(self.route()[..], ["model", "criteria", .., "scale"])
    }

    pub fn has_parts(&self) -> bool {
        self.value.is_object() && !self.is_one_line()
    }

    /// Of a cell, what it says without its note and its source.
    pub fn score(&self) -> Self {
        if self.is_a_cell() && self.value.get(VALUE.key).is_some() { self.key(VALUE.key) } else { self.clone() }
    }

    /// A number as it was typed, and text in quotes unless it has its own.
    pub fn shown(&self) -> String {
        if self.is_a_cell() {
            let [low, high] = [LOW, HIGH].map(|end| self.key(end.key).shown());
            return if self.value.get(VALUE.key).is_some() { self.score().shown() } else { format!("{low}..{high}") };
        }
        if self.is_one_line() {
            return format!("\"{}\"", scale_text(self.value));
        }
        let text = match self.path.strip_prefix(MODEL).filter(|_| !self.is_strict()) {
            Some(path) => self.document.typed_number(path),
            None => json::written(self.value),
        };
        let is_a_figure = !self.is_strict() && Typed::read(&text).is_some();
        if !self.value.is_string() || is_a_figure || text.contains('"') { text } else { format!("\"{text}\"") }
    }
}

impl<'a> Pair<'a> {
    pub fn key(&self, key: &str) -> Self {
        self.keys([key, key])
    }

    /// For what may have been renamed.
    pub fn keys(&self, [old, new]: [&str; 2]) -> Self {
        Self([self.0[0].key(old), self.0[1].key(new)])
    }

    pub fn each<T>(&self, of: impl Fn(&Place<'a>) -> T) -> [T; 2] {
        self.0.each_ref().map(of)
    }

    /// The keys of the new one, and then those that only the old one has.
    pub fn all_keys(&self) -> impl Iterator<Item = &'a str> {
        let [old, new] = &self.0;
        new.keys().chain(old.keys().filter(|key| new.value.get(key).is_none()))
    }

    pub fn is_same(&self) -> bool {
        are_the_same(self.0[0].value, self.0[1].value, self.0[0].is_strict())
    }

    pub fn is_same_but_for(&self, keys: &[&str]) -> bool {
        match self.each(|place| place.value.is_object()) {
            [true, true] => self.all_keys().all(|key| keys.contains(&key) || self.key(key).is_same()),
            _ => self.is_same(),
        }
    }
}

/// Numbers go by their value, and objects by their keys in any order.
pub fn are_the_same(old: &Value, new: &Value, is_strict: bool) -> bool {
    let number = |value: &Value| Number::read(json::text_of(value).filter(|_| value.is_number() || !is_strict)?).ok();
    match (old, new) {
        (Value::Object(a), Value::Object(b)) => {
            let added = b.keys().filter(|key| !a.contains_key(*key));
            a.keys().chain(added).all(|key| are_the_same(&old[key], &new[key], is_strict))
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_the_same(a, b, is_strict))
        }
        _ if old == new => true,
        _ if !is_strict && [old, new].iter().all(|value| value.is_null() || *value == "") => true,
        _ => number(old).is_some_and(|old| Some(old) == number(new)),
    }
}
