//! Pieces of input schemas, within what MCP clients take: an object at the root, no references,
//! one `type` to a schema, no `null` and no `format`.

use serde_json::{Value, json};

use crate::base::field::{Field, Holds, Listing};
use crate::base::keyword::Keyword;
use crate::document::patch::Operation;

/// `json!` would copy `value`, at every level, and a server's start waits for that.
fn of_type(name: &str, key: &str, value: Value) -> Value {
    Value::from_iter([("type", name.into()), (key, value)])
}

pub fn object(properties: impl IntoIterator<Item = (&'static str, Value)>, required: &[&str]) -> Value {
    let mut schema = of_type("object", "properties", properties.into_iter().collect());
    if !required.is_empty() {
        schema["required"] = json!(required);
    }
    schema
}

/// An object with the fields of a table.
pub fn record(fields: &[Field]) -> Value {
    let required = fields.iter().filter(|field| field.listing == Listing::Required).map(|field| field.key);
    object(properties(fields), &required.collect::<Vec<_>>())
}

pub fn properties(fields: &[Field]) -> impl Iterator<Item = (&'static str, Value)> {
    fields.iter().filter(|field| field.listing != Listing::Unlisted).map(|field| match field.about {
        "" => (field.key, holding(field.holds)),
        about => (field.key, described(about, holding(field.holds))),
    })
}

pub fn holding(holds: Holds) -> Value {
    match holds {
        Holds::Text => json!({"type": "string"}),
        Holds::Name | Holds::Number => number(),
        Holds::Figure => json!({"type": "number"}),
        Holds::Count => or_text([json!({"type": "integer"})]),
        Holds::Flag => json!({"type": "boolean"}),
        Holds::OneOf(words) => of_type("string", "enum", words.into()),
        Holds::Record(fields) => record(fields),
        Holds::List(items) => list(holding(*items)),
        Holds::ByName(values) => by_name(holding(*values)),
        Holds::Object => json!({"type": "object"}),
        Holds::OrText(shapes) => or_text(shapes.iter().copied().map(holding)),
    }
}

/// Of several shapes the first is described, since Vertex AI refuses anything beside `anyOf`.
pub fn described(description: &str, mut schema: Value) -> Value {
    match schema.get_mut("anyOf") {
        Some(shapes) => shapes[0]["description"] = description.into(),
        None => schema["description"] = description.into(),
    }
    schema
}

pub fn text(description: &str) -> Value {
    json!({"type": "string", "description": description})
}

pub fn one_of<T>(description: &str, words: &[(&str, T)]) -> Value {
    json!({
        "type": "string",
        "enum": words.iter().map(|(word, _)| *word).collect::<Value>(),
        "description": description,
    })
}

pub fn flag(description: &str) -> Value {
    json!({"type": "boolean", "description": description})
}

pub fn list(items: Value) -> Value {
    of_type("array", "items", items)
}

/// An object whose keys are names.
pub fn by_name(values: Value) -> Value {
    of_type("object", "additionalProperties", values)
}

/// Any of these shapes, or a string: a name, a decimal with all its digits, or the shape as JSON text.
pub fn or_text(shapes: impl IntoIterator<Item = Value>) -> Value {
    Value::from_iter([("anyOf", shapes.into_iter().chain([json!({"type": "string"})]).collect::<Value>())])
}

pub fn number() -> Value {
    or_text([json!({"type": "number"})])
}

pub fn whole_number(description: &str) -> Value {
    described(description, or_text([json!({"type": "integer"})]))
}

/// A document: an object, or text.
pub fn document(description: &str) -> Value {
    described(description, or_text([json!({"type": "object"})]))
}

/// A JSON Patch.
pub fn patch(description: &str) -> Value {
    let kinds = ["object", "number", "boolean"].map(|kind| json!({"type": kind}));
    let step = [
        ("op", json!({"type": "string", "enum": Operation::all().map(Operation::name).collect::<Value>()})),
        ("path", text("Such as /model/criteria/0/weight, or by name: /model/criteria/Price/weight.")),
        ("value", or_text(kinds.into_iter().chain([list(or_text([json!({"type": "object"})]))]))),
        ("from", json!({"type": "string"})),
    ];
    described(description, or_text([list(object(step, &["op", "path"]))]))
}
