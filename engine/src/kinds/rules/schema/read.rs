//! JSON into a `Schema`. A keyword that would go unchecked is refused by name.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use regex_lite::RegexBuilder;
use serde_json::{Value as Json, json};

use super::{Bound, Checker, Kind, Property, Schema, Type};
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::faults;
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::{did_you_mean, quoted};
use crate::expression::Value;
use crate::kinds::rules::shown::UNIT_KEYWORD;

pub(super) const TYPES: [(&str, Type); 7] = [
    ("string", Type::String),
    ("number", Type::Number),
    ("integer", Type::Integer),
    ("boolean", Type::Boolean),
    ("object", Type::Object),
    ("array", Type::Array),
    ("null", Type::Null),
];
const BOUNDS: [(&str, Ordering, bool); 4] = [
    ("minimum", Ordering::Greater, true),
    ("exclusiveMinimum", Ordering::Greater, false),
    ("maximum", Ordering::Less, true),
    ("exclusiveMaximum", Ordering::Less, false),
];
const KEYWORDS: &str = "type properties required additionalProperties items anyOf enum const default format minimum \
    maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength pattern minItems maxItems uniqueItems";
const ANNOTATIONS: &str = "$schema $id $comment title description examples deprecated readOnly writeOnly";

impl Schema {
    /// Paths in errors start at `json`.
    pub fn read(json: &Json, notes: &mut Notes) -> Result<Self> {
        let object = match json {
            Json::Bool(true) => return Ok(Self::default()),
            other => json::object(other, "a schema", r#"{"type": "number"}"#)?,
        };
        check_keywords(object)?;
        let mut schema = Self { types: read_types(object)?, ..Self::default() };
        schema.unit = object.get(UNIT_KEYWORD).and_then(Json::as_str).unwrap_or_default().into();
        schema.example = match object.get("format").and_then(Json::as_str) {
            Some("time") => "09:30",
            Some("duration") => "P30D or P1Y6M",
            _ => "",
        };
        schema.is_seldom_null = object.get(super::SELDOM_NULL).is_some_and(|flag| flag == true);
        schema.read_limits(object, notes)?;
        schema.read_parts(object, notes)?;
        schema.read_allowed(object)?;
        if let Some(default) = object.get("default") {
            let mut checker = Checker::default();
            let value = checker.check(&schema, default);
            if let Some(problem) = checker.problems.first() {
                let message = format!("The default {} does not fit its schema: {problem}.", json::shown(default));
                return Err(Error::invalid(message, "Change one of the two.").at("/default"));
            }
            schema.default = Some(value);
        }
        Ok(schema)
    }

    fn read_limits(&mut self, object: &Object, notes: &mut Notes) -> Result<()> {
        let mut number = |key: &str| {
            let read = json::given(object, key).map(|value| json::number(value, || format!("the {key}"), notes));
            read.transpose().map_err(|error| error.at(pointer("", key)))
        };
        for (key, side, is_inclusive) in BOUNDS {
            self.bounds.extend(number(key)?.map(|limit| Bound { limit, side, is_inclusive }));
        }
        self.multiple_of = number("multipleOf")?;
        if self.multiple_of.is_some_and(|step| !step.is_positive()) {
            return Err(Error::invalid("multipleOf is not above 0.", "Use a step such as 0.01.").at("/multipleOf"));
        }
        let count = |key| json::whole_number(object, key, 0..=u32::MAX as usize);
        self.length = [count("minLength")?, count("maxLength")?];
        self.count = [count("minItems")?, count("maxItems")?];
        self.has_unique_items = json::flag(object, "uniqueItems")?;
        if let Some(pattern) = json::optional_text(object, "pattern")? {
            let built = RegexBuilder::new(pattern).size_limit(limits::PATTERN_BYTES).build();
            self.pattern = Some(built.map_err(|fault| {
                let message = format!("The pattern {} cannot be used: {fault}.", quoted(pattern));
                Error::invalid(message, limits::PATTERN_HINT).at("/pattern")
            })?);
        }
        match json::optional_text(object, "format")? {
            Some("date") => self.date_format = Some(Kind::Date),
            Some("date-time") => self.date_format = Some(Kind::DateTime),
            Some(other) => {
                notes.add(format!("The format {} is not checked; only date and date-time are.", quoted(other)))
            }
            None => {}
        }
        Ok(())
    }

    fn read_parts(&mut self, object: &Object, notes: &mut Notes) -> Result<()> {
        let mut part = |json: &Json, path: &str| Self::read(json, notes).map_err(|error| error.under(path));
        let required = read_required(object)?;
        if let Some(declared) = json::given(object, "properties") {
            let shape = r#"{"total": {"type": "number"}}"#;
            let declared = json::object(declared, "properties", shape).map_err(|error| error.at("/properties"))?;
            limits::FIELDS.check(declared.len(), "/properties")?;
            let property = |(name, json): (&String, _)| {
                let schema = part(json, &pointer("/properties", name))?;
                let is_required = required.contains(name.as_str()) && schema.default.is_none();
                Ok(Property { name: name.as_str().into(), schema, is_required })
            };
            self.properties = Some(faults::collect(declared.iter().map(property))?);
        }
        match json::given(object, "additionalProperties") {
            Some(Json::Bool(false)) => _ = self.properties.get_or_insert_default(),
            Some(others) => self.others = Some(Box::new(part(others, "/additionalProperties")?)),
            None => {}
        }
        self.items = json::given(object, "items").map(|items| part(items, "/items").map(Box::new)).transpose()?;
        if json::given(object, "anyOf").is_some() {
            let choices = json::required_list(object, "anyOf", r#"[{"type": "number"}, {"type": "null"}]"#)?;
            let choices = choices.iter().enumerate().map(|(index, json)| part(json, &format!("/anyOf/{index}")));
            self.any_of = choices.collect::<Result<_>>()?;
            self.take_nullable_choice(object);
        }
        Ok(())
    }

    /// "This or null" is how generators write a nullable field, and as one schema it can be analysed.
    fn take_nullable_choice(&mut self, object: &Object) {
        let is_alone = object.keys().all(|key| ["anyOf", "default"].contains(&key.as_str()) || is_annotation(key));
        if let [choice, null] = self.any_of.as_slice()
            && null.types == [Type::Null]
            && choice.only_type().is_some()
            && is_alone
        {
            *self = choice.clone();
            self.types.push(Type::Null);
            self.allowed.iter_mut().for_each(|allowed| allowed.push(Value::Null));
        }
    }

    fn read_allowed(&mut self, object: &Object) -> Result<()> {
        let listed = match (object.get("const"), json::given(object, "enum")) {
            (Some(only), _) => std::slice::from_ref(only),
            (_, Some(Json::Array(listed))) if !listed.is_empty() => listed,
            (_, Some(_)) => {
                return Err(Error::invalid("enum lists no values.", "Write it as [\"EU\", \"UK\"].").at("/enum"));
            }
            _ => return Ok(()),
        };
        if self.types.is_empty() {
            self.types = TYPES.map(|(_, kind)| kind).into_iter().filter(|kind| *kind != Type::Integer).collect();
            self.types.retain(|kind| listed.iter().any(|value| kind.fits(value)));
        }
        // A listed value that breaks another keyword is simply never valid.
        self.allowed = Some(listed.iter().filter_map(|value| self.valid(value)).collect());
        if self.allowed.as_ref().is_some_and(Vec::is_empty) {
            return Err(Error::invalid("None of the allowed values fits the field's type.", "Change one of the two.")
                .at("/enum"));
        }
        Ok(())
    }
}

fn is_annotation(key: &str) -> bool {
    key.starts_with("x-") || ANNOTATIONS.split(' ').any(|known| known == key)
}

fn check_keywords(object: &Object) -> Result<()> {
    let known = KEYWORDS.split_whitespace();
    let Some(key) = object.keys().find(|key| !is_annotation(key) && !known.clone().any(|keyword| keyword == *key))
    else {
        return Ok(());
    };
    let hint =
        format!("{}The keywords are {}.", did_you_mean(key, known.clone()), known.collect::<Vec<_>>().join(", "));
    let message = format!("The schema keyword {} is not supported.", quoted(key));
    Err(Error::new(ErrorKind::Unsupported, message, hint).at(pointer("", key)))
}

fn read_types(object: &Object) -> Result<Vec<Type>> {
    let named = match json::given(object, "type") {
        Some(Json::Array(named)) => named,
        Some(one) => std::slice::from_ref(one),
        None if object.contains_key("properties") => return Ok(vec![Type::Object]),
        None => &[],
    };
    let read = |name: &Json| {
        TYPES.iter().find(|(known, _)| name == known).map(|(_, kind)| *kind).ok_or_else(|| {
            let hint = format!("Use one of {}.", TYPES.map(|(known, _)| known).join(", "));
            Error::invalid(format!("A type cannot be {}.", json::shown(name)), hint).at("/type")
        })
    };
    named.iter().map(read).collect()
}

fn read_required(object: &Object) -> Result<BTreeSet<&str>> {
    let Some(required) = json::given(object, "required") else { return Ok(BTreeSet::new()) };
    let names: Option<BTreeSet<&str>> = required.as_array().and_then(|names| names.iter().map(Json::as_str).collect());
    let names = names.ok_or_else(|| {
        Error::invalid("required is not a list of names.", "Put it beside properties, as in [\"total\"].")
            .at("/required")
    })?;
    let declared = object.get("properties").and_then(Json::as_object);
    match names.iter().find(|name| !declared.is_some_and(|declared| declared.contains_key(**name))) {
        Some(name) => {
            let hint = did_you_mean(name, declared.into_iter().flat_map(Object::keys).map(String::as_str));
            let message = format!("{} is required, but not declared.", quoted(name));
            Err(Error::new(ErrorKind::UnknownName, message, hint + "Add it to properties.").at("/required"))
        }
        None => Ok(names),
    }
}

/// A schema as clients get it: draft-07, saying outright what checking does.
pub fn published(schema: Option<&Json>) -> Json {
    let mut published = json!({"$schema": "http://json-schema.org/draft-07/schema#", "type": "object"});
    for (key, value) in schema.and_then(Json::as_object).into_iter().flatten().filter(|(key, _)| *key != "$schema") {
        published[key] = value.clone();
    }
    close(&mut published);
    published
}

fn close(schema: &mut Json) {
    let Some(object) = schema.as_object_mut() else { return };
    if let Some(declared) = object.get("properties").cloned() {
        object.entry("additionalProperties").or_insert(false.into());
        if let Some(Json::Array(required)) = object.get_mut("required") {
            required.retain(|name| declared[name.as_str().unwrap_or_default()].get("default").is_none());
        }
    }
    object.retain(|key, value| key != "required" || *value != json!([]));
    for (key, value) in object {
        match (key.as_str(), value) {
            ("properties", Json::Object(parts)) => parts.values_mut().for_each(close),
            ("anyOf", Json::Array(parts)) => parts.iter_mut().for_each(close),
            ("items" | "additionalProperties", part) => close(part),
            _ => {}
        }
    }
}
