//! DMN's types and allowed values as JSON Schema.

use serde_json::{Value as Json, json};

use super::errors::unsupported;
use super::xml::{self, Element};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::words::quoted;
use crate::expression::{Names, Shape, Tests, Value};

/// Deeper than this, a type is taken to contain itself.
const DEEPEST: usize = 24;

pub struct Types<'a> {
    definitions: Element<'a>,
    /// Types that use each other can unfold into more fields than the file has bytes.
    unfolded: usize,
}

fn built_in(name: &str) -> Option<Json> {
    Some(match name {
        "string" | "boolean" | "number" | "integer" => json!({"type": name}),
        "long" | "int" => json!({"type": "integer"}),
        "double" | "decimal" => json!({"type": "number"}),
        "date" => json!({"type": "string", "format": "date"}),
        "dateTime" | "date and time" => json!({"type": "string", "format": "date-time"}),
        "list" => json!({"type": "array"}),
        "context" => json!({"type": "object"}),
        "Any" | "any" | "" => json!({}),
        _ => return None,
    })
}

impl<'a> Types<'a> {
    pub fn of(definitions: Element<'a>) -> Self {
        Self { definitions, unfolded: 0 }
    }

    /// The type that an element's `typeRef` names, or any.
    pub fn referred(&mut self, element: Option<Element>) -> Result<Json> {
        self.named(element.and_then(|element| element.attribute("typeRef")).unwrap_or_default(), 0)
    }

    fn named(&mut self, reference: &str, depth: usize) -> Result<Json> {
        let local = reference.rsplit([':', '}']).next().unwrap_or_default().trim();
        let item = xml::children(self.definitions, "itemDefinition").find(|item| xml::name(*item) == Some(local));
        match (built_in(local.strip_prefix("feel.").unwrap_or(local)), item) {
            (_, Some(item)) if !reference.starts_with("feel:") && depth < DEEPEST => self.defined(item, depth + 1),
            (Some(schema), _) => Ok(schema),
            (_, Some(_)) => Err(unsupported(&format!("the recursive type {}", quoted(local)), "Flatten it.")),
            _ => Err(unsupported(
                &format!("the type {}", quoted(reference)),
                "Use string, number, boolean, date, date and time, or an item definition in the same file.",
            )),
        }
    }

    fn defined(&mut self, item: Element, depth: usize) -> Result<Json> {
        self.unfolded += 1;
        limits::FIELDS.check(self.unfolded, "")?;
        if xml::child(item, "functionItem").is_some() {
            return Err(unsupported("a functionItem", "Remove the function type."));
        }
        let mut schema = self.named(&xml::child(item, "typeRef").and_then(xml::content).unwrap_or_default(), depth)?;
        for component in xml::children(item, "itemComponent") {
            schema["type"] = "object".into();
            schema["properties"][xml::name(component).unwrap_or_default()] = self.defined(component, depth + 1)?;
        }
        restrict(&mut schema, xml::child(item, "allowedValues"))?;
        if item.attribute("isCollection") == Some("true") {
            schema = json!({"type": "array", "items": schema});
        }
        restrict(&mut schema, xml::child(item, "typeConstraint"))?;
        Ok(schema)
    }
}

/// Narrows a schema to a list of values, or to one range of numbers.
pub fn restrict(schema: &mut Json, allowed: Option<Element>) -> Result<()> {
    let Some(text) = allowed.and_then(xml::feel) else { return Ok(()) };
    let what = format!("the allowed values {}", quoted(&text));
    let tests = Tests::parse(&text, &Shape::Any, &Names::default()).map_err(|fault| fault.about(&what))?;
    match tests.as_keywords() {
        Some(keywords) => {
            let may_be_null = keywords.iter().any(|(_, values)| values.items().iter().any(Value::is_null));
            keywords.into_iter().for_each(|(keyword, value)| schema[keyword] = value.to_json());
            if may_be_null {
                allow_null(schema);
            }
            Ok(())
        }
        None => Err(unsupported(&what, "Use a list of values, or one range of numbers.")),
    }
}

pub fn allow_null(schema: &mut Json) {
    if let Some(only) = schema["type"].as_str() {
        schema["type"] = json!([only, "null"]);
    }
    if let Some(Json::Array(allowed)) = schema.get_mut("enum")
        && !allowed.contains(&Json::Null)
    {
        allowed.push(Json::Null);
    }
}
