//! A DMN type as JSON Schema, as far as that can say it.

use serde_json::{Value as Json, json};

use crate::expression::{Names, Shape, Tests, Type, TypeDefinition, Value};

/// Types that use each other can unfold into more fields than the file has bytes, or without end.
const MOST_PARTS: usize = 300;
const DEEPEST: usize = 6;

pub(super) fn schema_of(declared: &Type, definitions: &[TypeDefinition]) -> Json {
    unfold(declared, definitions, &mut Vec::new(), &mut 0)
}

/// `within` has the definitions that are being unfolded.
fn unfold(declared: &Type, definitions: &[TypeDefinition], within: &mut Vec<usize>, parts: &mut usize) -> Json {
    let text = |format: &str| json!({"type": "string", "format": format});
    *parts += 1;
    match declared {
        Type::Boolean => json!({"type": "boolean"}),
        Type::Number => json!({"type": "number"}),
        Type::Whole => json!({"type": "integer"}),
        Type::Text => json!({"type": "string"}),
        Type::Date => text("date"),
        Type::DateAndTime => text("date-time"),
        Type::Time => text("time"),
        Type::Months | Type::Exact | Type::Duration => text("duration"),
        Type::List(item) if **item == Type::Any => json!({"type": "array"}),
        Type::List(item) => json!({"type": "array", "items": unfold(item, definitions, within, parts)}),
        Type::Record(fields) if fields.is_empty() || *parts > MOST_PARTS => json!({"type": "object"}),
        Type::Record(fields) => {
            let fields = fields.iter().map(|(name, own)| (&**name, unfold(own, definitions, within, parts)));
            json!({"type": "object", "properties": fields.collect::<Json>()})
        }
        Type::Defined(index) if !within.contains(index) && within.len() < 2 * DEEPEST => {
            within.push(*index);
            let mut schema = unfold(&definitions[*index].base, definitions, within, parts);
            within.pop();
            definitions[*index].allowed.iter().for_each(|(text, _)| restrict(&mut schema, text));
            schema
        }
        _ => json!({}),
    }
}

/// Narrows a schema to a list of values, or to one range of numbers. Other tests are left to the model itself.
pub(super) fn restrict(schema: &mut Json, allowed: &str) {
    let tests = Tests::parse(allowed, &Shape::Any, &Names::default()).ok();
    let keywords = tests.and_then(|tests| tests.as_keywords()).unwrap_or_default();
    let may_be_null = keywords.iter().any(|(_, values)| values.items().iter().any(Value::is_null));
    keywords.into_iter().for_each(|(keyword, value)| schema[keyword] = value.to_json());
    if may_be_null {
        allow_null(schema);
    }
}

pub(super) fn allow_null(schema: &mut Json) {
    if let Some(only) = schema["type"].as_str() {
        schema["type"] = json!([only, "null"]);
    }
    if let Some(Json::Array(allowed)) = schema.get_mut("enum")
        && !allowed.contains(&Json::Null)
    {
        allowed.push(Json::Null);
    }
}

/// The schema at a path, declared if nothing there has a type yet.
pub(super) fn field_at<'a>(whole: &'a mut Json, path: &[&str]) -> Option<&'a mut Json> {
    path.iter().try_fold(whole, |schema, name| {
        if schema.get("type").is_none() {
            // It is known only by the fields that columns use, and may have others.
            *schema = json!({"type": "object", "properties": {}, "additionalProperties": true});
        }
        let is_open = schema.get("additionalProperties").is_some();
        let fields = schema.get_mut("properties")?.as_object_mut()?;
        if is_open { Some(fields.entry(*name).or_insert(json!({}))) } else { fields.get_mut(*name) }
    })
}
