//! A rule set's default profile as named values. Each one's type follows what is typed.

use serde_json::Value;

use super::fields::{kind_of, schema_of};
use super::typed::Reader;
use crate::base::error::pointer;
use crate::base::json::Object;
use crate::base::number::typed::DecimalMark;
use crate::base::words::first_free;
use crate::document::Document;
use crate::kinds::rules::schema::Kind;

const DECLARED: &str = "/profileSchema/properties";
const REQUIRED: &str = "/profileSchema/required";

pub fn path(name: &str) -> String {
    pointer("/profile", name)
}

pub fn names(document: &Document) -> Vec<String> {
    let keys = |path| document.get(path).and_then(Value::as_object).into_iter().flat_map(Object::keys);
    keys(DECLARED)
        .chain(keys("/profile").filter(|name| keys(DECLARED).all(|declared| declared != *name)))
        .cloned()
        .collect()
}

pub fn add(document: &mut Document) {
    let name = first_free("setting", " ", |name| names(document).iter().any(|taken| taken == name));
    enter(document, &name, "0", DecimalMark::Point);
}

fn read(typed: &str, mark: DecimalMark) -> (Kind, Option<Value>) {
    let attempt = |kind| Some((kind, Some(Reader { kind, mark }.value(typed).filter(|value| !value.is_string())?)));
    let found = [Kind::Number, Kind::YesOrNo, Kind::Other].into_iter().find_map(attempt);
    found.unwrap_or((Kind::Text, Reader { kind: Kind::Text, mark }.value(typed)))
}

pub fn typed(document: &Document, name: &str) -> String {
    let stored = document.get(&path(name));
    let agrees = |typed: &&str| {
        [DecimalMark::Point, DecimalMark::Comma].iter().any(|mark| read(typed, *mark).1.as_ref() == stored)
    };
    document.entered(&path(name)).filter(agrees).map_or_else(|| document.text(&path(name)), str::to_owned)
}

pub fn enter(document: &mut Document, name: &str, typed: &str, mark: DecimalMark) {
    let declaration = pointer(DECLARED, name);
    let is_bare =
        |schema: &&Value| [Kind::Number, Kind::YesOrNo, Kind::Text, Kind::Other].map(schema_of).contains(schema);
    // A schema that says more than a type was written on purpose, and stays.
    let value = match document.get(&declaration).filter(|schema| !is_bare(schema)) {
        Some(schema) => Reader { kind: kind_of(schema), mark }.value(typed),
        None => {
            if document.get("/profileSchema").is_none() {
                document.set_text("/profileSchema/type", "object");
                names(document)
                    .iter()
                    .for_each(|other| document.set(&pointer(DECLARED, other), Some(schema_of(Kind::Other))));
            }
            let (kind, value) = read(typed, mark);
            if value.is_some() {
                document.set(&declaration, Some(schema_of(kind)));
            }
            // A caller's profile replaces the whole default one, so it must bring this too.
            rename_required(document, name, Some(name), true);
            value
        }
    };
    document.set(&path(name), value);
    let is_plain = document.text(&path(name)) == typed;
    document.remember(&path(name), (!is_plain).then_some(typed));
}

fn rename_required(document: &mut Document, old: &str, new: Option<&str>, always: bool) {
    let mut names = document.get(REQUIRED).and_then(Value::as_array).cloned().unwrap_or_default();
    let was_required = names.iter().any(|required| required == old);
    names.retain(|required| required != old);
    names.extend(new.filter(|_| always || was_required).map(Value::from));
    document.set(REQUIRED, (!names.is_empty()).then(|| names.into()));
}

/// Renames a setting, in the rules too, or removes it.
pub fn rename(document: &mut Document, old: &str, new: Option<&str>) {
    if let Some(new) = new {
        let others = names(document);
        for part in [super::RULES, "/default"] {
            document.get_mut(part).into_iter().for_each(|part| rewrite(part, old, new, &others));
        }
    }
    rename_required(document, old, new, false);
    [DECLARED, "/profile"].into_iter().for_each(|object| document.rename_key(object, old, new));
}

fn rewrite(value: &mut Value, old: &str, new: &str, all: &[String]) {
    match value {
        Value::String(text) => *text = renamed(text, old, new, all),
        Value::Array(items) => items.iter_mut().for_each(|item| rewrite(item, old, new, all)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| rewrite(field, old, new, all));
            // The key of a condition may be a formula too.
            *fields =
                std::mem::take(fields).into_iter().map(|(key, value)| (renamed(&key, old, new, all), value)).collect();
        }
        _ => {}
    }
}

fn renamed(text: &str, old: &str, new: &str, all: &[String]) -> String {
    let begins_with = |rest: &str, name: &str| {
        rest.strip_prefix(name).is_some_and(|after| !after.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
    };
    let in_backquotes = format!("`{old}`");
    let mut parts: Vec<String> = text.split("profile.").map(str::to_owned).collect();
    for rest in &mut parts[1..] {
        let longest = all.iter().filter(|name| begins_with(rest, name)).max_by_key(|name| name.len());
        let written = if longest.is_some_and(|name| name == old) { old } else { &in_backquotes };
        if let Some(after) = rest.strip_prefix(written) {
            *rest = crate::expression::Names::written(new) + after;
        }
    }
    parts.join("profile.")
}
