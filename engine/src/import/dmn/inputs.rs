//! The input schema of a decision table: what its decision requires, and what its columns say.

use serde_json::{Value as Json, json};

use super::errors::{invalid, unsupported};
use super::types::{Types, allow_null, restrict};
use super::xml::{self, Element};
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::quoted;
use crate::expression::{Expression, Names, Shape, Tests};

pub fn required_inputs(
    definitions: Element,
    decision: Element,
    types: &mut Types,
    notes: &mut Notes,
) -> Result<Object> {
    let mut inputs = Object::new();
    for requirement in xml::children(decision, "informationRequirement").flat_map(|requirement| requirement.children())
    {
        let Some(link) = requirement.attribute("href") else { continue };
        let source = definitions
            .children()
            .find(|element| element.attribute("id").is_some_and(|id| link.rsplit('#').next() == Some(id)));
        let source =
            source.ok_or_else(|| unsupported(&format!("an import of {}", quoted(link)), "Put it in the same file."))?;
        let variable = xml::child(source, "variable");
        if source.tag_name().name() == "decision" {
            notes.add(format!(
                "Decisions are not chained: {} has the requiredDecision {}, whose result must be passed as an input.",
                quoted(xml::name(decision).unwrap_or_default()),
                quoted(xml::name(source).unwrap_or_default()),
            ));
        }
        // With no variable it is only a box in the diagram, and the table's columns name the inputs.
        if let Some(name) = variable.and_then(|variable| xml::name(variable).or(xml::name(source))) {
            inputs.insert(name.into(), types.referred(variable)?);
        }
    }
    Ok(inputs)
}

/// Declares every name that a table uses, if its decision declares none. Some editors write no input data.
pub fn undeclared_inputs(table: Element, inputs: &mut Object) -> Result<Vec<String>> {
    let (known, mut names) = (inputs.len(), Names::new(inputs.keys().map(String::as_str)));
    let is_self_describing = xml::children(table.parent().unwrap_or(table), "informationRequirement")
        .flat_map(|requirement| requirement.children())
        .all(|required| required.tag_name().name() != "requiredInput")
        || known == 0;
    for element in table.descendants().filter(|_| is_self_describing) {
        let Some(text) = xml::feel(element) else { continue };
        let fault = |names: &Names| match element.tag_name().name() {
            "inputEntry" => Tests::parse(&text, &Shape::Any, names).err(),
            "inputExpression" | "outputEntry" | "defaultOutputEntry" => Expression::parse(&text, names).err(),
            _ => None,
        };
        while let Some(name) =
            fault(&names).and_then(|fault| fault.unknown_name()).filter(|name| !inputs.contains_key(name))
        {
            limits::UNDECLARED_INPUTS.check(inputs.len() + 1, "")?;
            inputs.insert(name, json!({}));
            names = Names::new(inputs.keys().map(String::as_str));
        }
    }
    let is_a_column = |name: &&String| {
        xml::children(table, "input")
            .filter_map(|input| xml::feel(xml::child(input, "inputExpression")?))
            .any(|expression| expression == **name)
    };
    Ok(inputs.keys().skip(known).filter(|name| !is_a_column(name)).cloned().collect())
}

/// Each column's key under `when`. A column that is a plain name or path declares, types and restricts its input.
pub fn input_columns(table: Element, inputs: &mut Object, types: &mut Types) -> Result<Vec<String>> {
    let mut keys: Vec<String> = Vec::new();
    let headings: Vec<String> =
        xml::children(table, "input").filter_map(|input| xml::feel(xml::child(input, "inputExpression")?)).collect();
    for (column, number) in xml::children(table, "input").zip(1..) {
        if let Some(variable) =
            column.attributes().find(|attribute| attribute.name() == "inputVariable" && !attribute.value().is_empty())
        {
            let uses = |entry: Element| xml::feel(entry).is_some_and(|text| text.contains(variable.value()));
            if !headings.iter().any(|heading| heading == variable.value()) && table.descendants().any(uses) {
                return Err(unsupported(
                    &format!("the inputVariable {}", quoted(variable.value())),
                    "Write ? in its place.",
                ));
            }
        }
        let expression = xml::child(column, "inputExpression");
        let missing = || invalid(format!("Input column {number} has no expression."), "Name the input that it tests.");
        let mut key = expression.and_then(xml::feel).ok_or_else(missing)?;
        let names = Names::new(inputs.keys().map(String::as_str));
        let path: Vec<&str> = if inputs.contains_key(&key) { vec![&key] } else { key.split('.').collect() };
        let is_plain = inputs.contains_key(&key)
            || (path.iter().all(|name| Names::is_valid(name))
                && !headings.iter().any(|heading| heading == path[0] && inputs.get(heading) == Some(&json!({})))
                && Expression::parse(&key, &names).map_or(true, |expression| expression.as_path().is_some()));
        if let Some(schema) = is_plain.then(|| field_at(inputs, &path)).flatten() {
            if *schema == json!({}) {
                *schema = types.referred(expression)?;
            }
            // Some editors have one type for both.
            let mut cells = xml::children(table, "rule")
                .filter_map(|rule| xml::feel(xml::children(rule, "inputEntry").nth(number - 1)?));
            if schema["format"] == "date" && cells.any(|cell| cell.contains("date and time(")) {
                schema["format"] = "date-time".into();
            }
            restrict(schema, xml::child(column, "inputValues"))?;
        }
        // The same input may head several columns, and keys may not repeat.
        while keys.contains(&key) {
            key = format!("({key})");
        }
        keys.push(key);
    }
    Ok(keys)
}

/// The schema at a path, declared if nothing there has a type yet.
fn field_at<'a>(inputs: &'a mut Object, path: &[&str]) -> Option<&'a mut Json> {
    path[1..].iter().try_fold(inputs.entry(path[0]).or_insert(json!({})), |schema, name| {
        if schema.get("type").is_none() {
            // It is known only by the fields that columns use, and may have others.
            *schema = json!({"type": "object", "properties": {}, "additionalProperties": true});
        }
        let is_open = schema.get("additionalProperties").is_some();
        let fields = schema.get_mut("properties")?.as_object_mut()?;
        if is_open { Some(fields.entry(*name).or_insert(json!({}))) } else { fields.get_mut(*name) }
    })
}

pub fn mentions_null(test: &str) -> bool {
    test.split('"').step_by(2).any(|code| code.split(|c: char| !c.is_alphanumeric()).any(|word| word == "null"))
}

/// DMN has no optional inputs. One that the table uses is required, unless a rule expects it to be null.
pub fn require_what_is_used(schema: &mut Json, prefix: &str, written: &str, is_tested_for_null: &dyn Fn(&str) -> bool) {
    let mut required = Vec::new();
    for (name, field) in schema.get_mut("properties").and_then(Json::as_object_mut).into_iter().flatten() {
        let path = format!("{prefix}{name}");
        let is_whole_word = |(at, _): (usize, &str)| {
            !written[..at].ends_with(char::is_alphanumeric)
                && !written[at + path.len()..].starts_with(char::is_alphanumeric)
        };
        require_what_is_used(field, &format!("{path}."), written, is_tested_for_null);
        if is_tested_for_null(&path) || !written.match_indices(&path).any(is_whole_word) {
            allow_null(field);
        } else {
            required.push(name.clone());
        }
    }
    if !required.is_empty() {
        schema["required"] = required.into();
    }
}
