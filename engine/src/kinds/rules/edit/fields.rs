//! A rule set's inputs and outputs as a form: a name, a kind, the allowed values, and whether each must be given.

use serde_json::{Value, json};

pub use super::column::Side;

use super::typed::Reader;
use super::{RULES, TESTS, decisions, unit_words};
use crate::base::error::{Error, Result, pointer};
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::number::typed::DecimalMark;
use crate::base::words::{first_free, quoted};
use crate::document::Document;
use crate::expression::{Names, Shape, Tests};
use crate::kinds::rules::fields::NAME;
use crate::kinds::rules::schema::{Kind, Schema};
use crate::kinds::rules::shown::UNIT_KEYWORD;

pub const KINDS: [(&str, Kind); 7] = [
    ("Text", Kind::Text),
    ("Number", Kind::Number),
    ("Whole number", Kind::Whole),
    ("Yes or no", Kind::YesOrNo),
    ("Date", Kind::Date),
    ("Date and time", Kind::DateTime),
    ("Other", Kind::Other),
];
const LIMITS: [&str; 5] = ["enum", "minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum"];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Field {
    pub name: String,
    pub kind: Kind,
    /// As it would be typed in a cell; empty for any.
    pub allowed: String,
    pub is_required: bool,
}

pub fn schema_of(kind: Kind) -> Value {
    match kind {
        Kind::Text => json!({"type": "string"}),
        Kind::Number => json!({"type": "number"}),
        Kind::Whole => json!({"type": "integer"}),
        Kind::YesOrNo => json!({"type": "boolean"}),
        Kind::Date => json!({"type": "string", "format": "date"}),
        Kind::DateTime => json!({"type": "string", "format": "date-time"}),
        Kind::Other => json!({}),
    }
}

/// By its type alone, so that a fault elsewhere in a schema does not change how cells are read.
pub fn kind_of(schema: &Value) -> Kind {
    let read = |schema: &Value| Schema::read(schema, &mut Notes::default()).map(|schema| schema.kind());
    read(schema).or_else(|_| read(&json!({"type": schema["type"], "format": schema["format"]}))).unwrap_or(Kind::Other)
}

pub fn all(document: &Document, side: Side) -> Vec<Field> {
    let Some(schema) = document.get(side.path()) else { return Vec::new() };
    let field = |(name, own): (&String, &Value)| Field {
        name: name.clone(),
        kind: kind_of(own),
        allowed: allowed(own),
        is_required: schema["required"].as_array().is_some_and(|names| names.iter().any(|required| required == name)),
    };
    schema["properties"].as_object().into_iter().flatten().map(field).collect()
}

fn allowed(schema: &Value) -> String {
    let [listed, least, above, most, below] = LIMITS.map(|keyword| schema.get(keyword));
    let low = least.map(|bound| ("[", ">=", bound)).or(above.map(|bound| ("(", ">", bound)));
    let high = most.map(|bound| ("]", "<=", bound)).or(below.map(|bound| (")", "<", bound)));
    let feel = match (listed.and_then(Value::as_array), low, high) {
        (Some(listed), ..) => {
            listed.iter().filter(|value| !value.is_null()).map(Value::to_string).collect::<Vec<_>>().join(", ")
        }
        (_, Some(low), Some(high)) => format!("{}{}..{}{}", low.0, low.2, high.2, high.0),
        (_, Some(end), _) | (.., Some(end)) => format!("{} {}", end.1, end.2),
        _ => return String::new(),
    };
    let reader = Reader { kind: kind_of(schema), mark: DecimalMark::Point };
    let percentages = unit_words::as_percentages(&feel, reader.mark).filter(|_| schema[UNIT_KEYWORD] == "%");
    percentages.unwrap_or_else(|| reader.shown(&feel.into(), None, Reader::test))
}

pub fn set_allowed(document: &mut Document, side: Side, field: &Field, typed: &str, mark: DecimalMark) -> Result<()> {
    let (reader, unit) = (Reader { kind: field.kind, mark }, side.column(&field.name, field.kind).unit(document));
    let feel = reader.test(&unit_words::spelled_out(reader, typed, &unit)).unwrap_or_default();
    let tests = Tests::parse(feel.as_str().unwrap_or_default(), &Shape::Any, &Names::default());
    let keywords = tests.ok().and_then(|tests| tests.as_keywords()).ok_or_else(|| {
        let message = format!("{} cannot be the allowed values of {}.", quoted(typed), quoted(&field.name));
        Error::invalid(message, "Give a list such as EU, UK, or for numbers one range such as 1..500 or >= 0.")
    })?;
    if let Some(Value::Object(schema)) = document.get_mut(&side.field_path(&field.name)) {
        schema.retain(|keyword, _| !LIMITS.contains(&keyword.as_str()));
        schema.extend(keywords.into_iter().map(|(keyword, value)| (keyword.to_owned(), value.to_json())));
    }
    Ok(())
}

pub fn set_required(document: &mut Document, side: Side, name: &str, is_required: bool) {
    let path = format!("{}/required", side.path());
    let mut names = document.get(&path).and_then(Value::as_array).cloned().unwrap_or_default();
    names.retain(|required| required != name);
    names.extend(is_required.then(|| name.into()));
    document.set(&path, (!names.is_empty()).then(|| names.into()));
}

/// Returns the name that it got, which is `wanted` unless that is taken.
pub fn add(document: &mut Document, side: Side, wanted: &str, kind: Kind) -> String {
    let is_a_decision = |name: &str| document.items(decisions::DECISIONS).iter().any(|own| own[NAME.key] == name);
    let name = first_free(wanted, " ", |name| document.get(&side.field_path(name)).is_some() || is_a_decision(name));
    document.set(&side.field_path(&name), Some(schema_of(kind)));
    // Saved tests do not have it, and would all fail for that alone.
    set_required(document, side, &name, document.items(TESTS).is_empty());
    name
}

/// Its cells are read again as the new kind, or on the new side.
fn retype(document: &mut Document, field: &Field, from: Side, to: (Side, &str, Kind), mark: DecimalMark) {
    let (old, new) = (from.column(&field.name, field.kind), to.0.column(to.1, to.2));
    for (old_path, new_path) in from.cell_paths(document, &field.name).iter().zip(to.0.cell_paths(document, to.1)) {
        let typed = old.typed(document, old_path, mark);
        new.enter(document, &new_path, &typed, mark);
    }
}

pub fn set_kind(document: &mut Document, side: Side, field: &Field, kind: Kind, mark: DecimalMark) {
    retype(document, field, side, (side, &field.name, kind), mark);
    let (keeps_limits, path) = (field.kind.is_numeric() && kind.is_numeric(), side.field_path(&field.name));
    let allowed_as = |kind: Kind| format!("allowed {:?}", if kind.is_numeric() { Kind::Number } else { kind });
    if !keeps_limits {
        document.set_aside(&path, &allowed_as(field.kind), &field.allowed);
    }
    if let (Some(Value::Object(schema)), Value::Object(new)) = (document.get_mut(&path), schema_of(kind)) {
        schema.retain(|keyword, _| keeps_limits || ["title", "description"].contains(&keyword.as_str()));
        schema.extend(new);
    }
    if let Some(allowed) = document.take_back(&path, &allowed_as(kind)) {
        // It was read as this kind before.
        let _ = set_allowed(document, side, &Field { kind, ..field.clone() }, &allowed, DecimalMark::Point);
    }
}

/// Makes an input an output, or the other way round.
pub fn change_side(document: &mut Document, from: Side, field: &Field, mark: DecimalMark) {
    let to = Side::BOTH[1 - from as usize];
    let name = add(document, to, &field.name, field.kind);
    set_required(document, to, &name, true);
    let schema = document.get(&from.field_path(&field.name)).cloned();
    document.set(&to.field_path(&name), schema);
    retype(document, field, from, (to, &name, field.kind), mark);
    let parts = [from, to].map(|side| ["input", "expect"][side as usize]);
    for test in document.get_mut(TESTS).and_then(Value::as_array_mut).into_iter().flatten() {
        let value = test.get(parts[0]).and_then(|part| part.get(&field.name)).cloned();
        if let (Some(value), Some(Value::Object(part))) = (value, test.get_mut(parts[1])) {
            part.insert(name.clone(), value);
        }
    }
    remove(document, from, &field.name);
}

pub fn remove(document: &mut Document, side: Side, name: &str) {
    set_required(document, side, name, false);
    rekey(document, side, name, None);
    decisions::drop_blank_columns(document, name);
}

pub fn check_new_name(document: &Document, path: &str, name: &str) -> Result<()> {
    decisions::check_is_free(document, name)?;
    match document.get(path) {
        Some(_) => Err(Error::invalid(format!("The name {} is taken.", quoted(name)), "Choose another.")),
        None => Ok(()),
    }
}

/// Renames a decision of a chain, in the others and the saved tests too.
pub fn rename_decision(document: &mut Document, index: usize, new: &str) -> Result<()> {
    let (path, new) = (decisions::path(index), new.trim());
    let old = document.text(&NAME.within(&path));
    check_new_name(document, &Side::Input.field_path(new), new)?;
    decisions::rewrite_uses(document, &old, new);
    decisions::rekey_tests(document, &old, Some(new));
    if document.get(&format!("{path}{RULES}")).is_some() {
        // An only output that had its decision's name keeps it.
        decisions::edit_table(document, &path, &Object::new(), |table| match &all(table, Side::Output)[..] {
            [only] if only.name == old => rename(table, Side::Output, only, new),
            _ => {}
        });
    }
    document.set_text(&NAME.within(&path), new);
    Ok(())
}

/// Renames a field, in the rules and the saved tests too.
pub fn rename(document: &mut Document, side: Side, field: &Field, new: &str) {
    if side == Side::Input {
        decisions::rewrite_uses(document, &field.name, new);
    }
    set_required(document, side, &field.name, false);
    rekey(document, side, &field.name, Some(new));
    set_required(document, side, new, field.is_required);
}

fn rekey(document: &mut Document, side: Side, old: &str, new: Option<&str>) {
    document.rename_key(&format!("{}/properties", side.path()), old, new);
    let part = ["input", "expect"][side as usize];
    for test in document.get_mut(TESTS).and_then(Value::as_array_mut).into_iter().flatten() {
        match test.get_mut(part) {
            Some(Value::Array(outputs)) => outputs.iter_mut().for_each(|output| rename_within(output, old, new)),
            one => one.into_iter().for_each(|output| rename_within(output, old, new)),
        }
    }
    let rules = document.get_mut(RULES).and_then(Value::as_array_mut).into_iter().flatten();
    rules.filter_map(|rule| rule.get_mut(side.rule_key())).for_each(|cells| rename_within(cells, old, new));
    let old_ending = pointer(&format!("/{}", side.rule_key()), old);
    document.move_entered(|path| match path.strip_suffix(&old_ending) {
        Some(rule) => Some(pointer(&format!("{rule}/{}", side.rule_key()), new?)),
        None => Some(path.into()),
    });
    if side == Side::Output {
        document.rename_key("/default", old, new);
    }
}

fn rename_within(object: &mut Value, old: &str, new: Option<&str>) {
    object.as_object_mut().into_iter().for_each(|object| crate::document::edit::rename_in_place(object, old, new));
}
