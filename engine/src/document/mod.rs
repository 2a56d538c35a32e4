//! The saved form of a decision. Its model may be unfinished, and keys unknown to us survive.

pub mod backup;
pub(crate) mod edit;
pub mod embedded;
mod format;
pub mod link;
mod nested;
pub mod nested_list;
pub mod patch;
pub mod table;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use strum::{IntoStaticStr, VariantArray};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::number::Number;

/// Of links and back-ups, which only wrap documents. A document has its own: see `format`.
pub const VERSION: usize = 1;
pub const FILE_ENDING: &str = ".weighpoint.json";
/// Beside the model: what an imported table said, and the warnings that the person chose to live with.
pub(crate) const SHEET: &str = "sheet";
pub(crate) const SETTLED: &str = "settled";
const SHAPE: &str = r#"{"weighpoint": 1, "kind": "matrix", "title": "", "model": {}}"#;

#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Matrix,
    Tree,
    Payoffs,
    Rules,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Document {
    kind: Kind,
    /// Always an object, whose `model` is an object. Its version stays the first: the true one is found on writing.
    root: Value,
}

impl Serialize for Document {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_newer = match self.kind {
            Kind::Matrix => format::is_a_scorecard(&self.root),
            Kind::Tree => format::is_a_newer_tree(&self.root["model"]),
            Kind::Rules => format::is_a_newer_rule_set(&self.root["model"]),
            Kind::Payoffs => false,
        };
        let needed = is_newer.then(|| Value::from(format::NEWEST));
        let version = |key: &str| needed.as_ref().filter(|_| key == "weighpoint");
        serializer.collect_map(self.whole().iter().map(|(key, value)| (key, version(key).unwrap_or(value))))
    }
}

impl Document {
    pub fn new(kind: Kind, title: &str, model: Object) -> Self {
        let mut root = json!({"weighpoint": format::FIRST, "kind": kind.name(), "title": title, "notes": ""});
        root["model"] = model.into();
        Self { kind, root }
    }

    pub fn parse(text: &str) -> Result<Self> {
        Self::from_value(json::parse(text)?)
    }

    pub fn from_value(mut root: Value) -> Result<Self> {
        let invalid = |message: &str, path: &str| {
            Error::new(ErrorKind::InvalidDocument, message, format!("A document looks like {SHAPE}.")).at(path)
        };
        let version = root.get("weighpoint").and_then(json::text_of).and_then(|text| Number::read(text).ok());
        let (Some(object), Some(version)) = (root.as_object(), version) else {
            return Err(invalid("This is not a Weighpoint document: it has no format version.", "/weighpoint"));
        };
        if version.value.to_count().is_none_or(|version| !(format::FIRST..=format::NEWEST).contains(&version)) {
            return Err(unsupported_version("document", &version.value.to_string(), format::NEWEST).at("/weighpoint"));
        }
        let kind = json::keyword(object, "kind", &Kind::names())?;
        let kind = kind.ok_or_else(|| invalid("The document does not say what kind it is.", "/kind"))?;
        if !root["model"].is_object() {
            return Err(invalid("The document has no model.", "/model"));
        }
        if version.value != format::FIRST.into() {
            root["weighpoint"] = format::FIRST.into();
        }
        Ok(Self { kind, root })
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Whether a matrix has anything that the first format did not.
    pub(crate) fn is_a_scorecard(&self) -> bool {
        format::is_a_scorecard(&self.root)
    }

    pub fn title(&self) -> &str {
        self.root["title"].as_str().unwrap_or_default()
    }

    pub fn set_title(&mut self, title: &str) {
        self.root["title"] = title.into();
    }

    pub fn notes(&self) -> &str {
        self.root["notes"].as_str().unwrap_or_default()
    }

    pub fn set_notes(&mut self, notes: &str) {
        self.root["notes"] = notes.into();
    }

    /// What `context` says of the decision, which no tool reads: a heading and lines of text for each key.
    pub fn background(&self) -> Vec<(String, String)> {
        let fact = |(key, value): (&String, &Value)| {
            let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            (
                crate::base::words::capitalized(&key.replace('_', " ")),
                items.iter().filter_map(json::text_of).collect::<Vec<_>>().join("\n"),
            )
        };
        self.root["context"].as_object().into_iter().flatten().map(fact).filter(|(_, text)| !text.is_empty()).collect()
    }

    pub fn set_context(&mut self, context: Value) {
        self.root["context"] = context;
    }

    /// What is kept beside the model under this key; null if nothing is.
    pub fn beside(&self, key: &str) -> &Value {
        &self.root[key]
    }

    pub fn set_beside(&mut self, key: &str, value: Option<Value>) {
        self.set_beside_at(&[key], value);
    }

    /// Makes the objects above the value. `None` removes it, and any object that this empties.
    pub(crate) fn set_beside_at(&mut self, keys: &[&str], value: Option<Value>) {
        nested::set_within(&mut self.root, keys, value);
    }

    pub(crate) fn beside_mut(&mut self, key: &str) -> Option<&mut Value> {
        self.root.get_mut(key)
    }

    /// The model with all that is beside it.
    pub(crate) fn whole(&self) -> &Object {
        self.root.as_object().unwrap_or_else(|| unreachable!("checked when the document was made"))
    }

    pub(crate) fn as_value(&self) -> &Value {
        &self.root
    }

    /// A stored rule set's place in the order of definition.
    pub fn position(&self) -> u64 {
        self.root["position"].as_u64().unwrap_or(0)
    }

    pub fn set_position(&mut self, position: u64) {
        self.root["position"] = position.into();
    }

    pub fn model(&self) -> &Object {
        self.root["model"].as_object().unwrap_or_else(|| unreachable!("checked when the document was made"))
    }

    pub fn model_mut(&mut self) -> &mut Object {
        self.root["model"].as_object_mut().unwrap_or_else(|| unreachable!("checked when the document was made"))
    }

    /// Takes the model of `other`, with its kind, typed text and warnings, and keeps the title, notes and the rest.
    pub fn take_model(&mut self, mut other: Self) {
        self.kind = other.kind;
        if let (Some(own), Some(theirs)) = (self.root.as_object_mut(), other.root.as_object_mut()) {
            let of_the_model = ["entered", SHEET, SETTLED];
            own.retain(|key, _| !of_the_model.contains(&key.as_str()));
            own.extend(
                ["kind", "model"].into_iter().chain(of_the_model).filter_map(|key| theirs.shift_remove_entry(key)),
            );
        }
    }

    pub fn to_json(&self) -> String {
        // Not `to_string`, which goes through a formatter a few bytes at a time.
        serde_json::to_string(self).unwrap_or_else(|_| self.root.to_string())
    }

    /// Not indented after all, if that would make it too long to open again.
    pub fn to_indented_json(&self) -> String {
        let indented = serde_json::to_string_pretty(self).ok().filter(|text| text.len() < limits::DOCUMENT_BYTES.most);
        indented.map_or_else(|| self.to_json(), |text| text + "\n")
    }

    /// Refuses a document that could not be opened again once saved.
    pub fn check_size(&self) -> Result<()> {
        json::check_size(&self.to_json())
    }

    /// The start of a name for the document's files that is safe on every system.
    pub fn file_stem(&self) -> String {
        crate::base::words::file_stem(self.title(), "decision")
    }

    pub fn file_name(&self) -> String {
        self.file_stem() + FILE_ENDING
    }
}

fn unsupported_version(what: &str, version: &str, newest: usize) -> Error {
    Error::new(
        ErrorKind::UnsupportedVersion,
        format!("This {what} is in format version {version}, and this Weighpoint reads none after {newest}."),
        "Open it with a newer Weighpoint. Nothing in it was changed.",
    )
}
