//! What a caller gives a DMN model. JSON has no dates or times, so each value is read by its declared type.

use serde_json::Value as Json;

use super::graph::{Graph, Node};
use crate::base::error::ErrorKind;
use crate::base::json::Object;
use crate::base::words::{did_you_mean, quoted};
use crate::expression::{Evaluated, Evaluator, Fault, Moment, Period, Type, Value};
use crate::kinds::rules::Status;
use crate::kinds::rules::evaluate::Failure;

const MOST_WARNINGS: usize = 20;

/// All of the input as an object, with what it has for each node read as that node's type.
pub(super) fn read(graph: &Graph, input: &Object, warnings: &mut Vec<String>) -> Result<Value, Failure> {
    let mut all = Vec::new();
    for (key, json) in input {
        let unheld = |_| format!("The input {} has a number outside 1e-28 to 7.9e28.", quoted(key));
        let value = Value::from_json(json).map_err(|error| (Status::InvalidInput, unheld(error)))?;
        let is_it = |node: &&Node| {
            *node.own_name == **key
                || node.name.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let node = graph.nodes.iter().filter(is_it).min_by_key(|node| node.role as usize);
        match node.map(|node| node.declared.resolved(&graph.types)) {
            _ if warnings.len() >= MOST_WARNINGS => {}
            Some(Type::Any) => {
                warnings.extend(may_be_misread(graph, json).map(|how| {
                    format!("The input {} has no type, so {how}. Give it a type in the model.", quoted(key))
                }))
            }
            Some(_) => {}
            None => {
                let inputs = graph.nodes.iter().filter(|node| node.is_asked_for()).map(|node| &*node.own_name);
                let warning = format!("The model has no input {}. {}", quoted(key), did_you_mean(key, inputs));
                warnings.push(warning.trim_end().into());
            }
        }
        let read = node.map_or(value.clone(), |node| node.declared.read_into(&value, &graph.types));
        all.push((key.as_str().into(), read));
    }
    Ok(Value::Record(all.into()))
}

/// The first part of a value with no type that an expression may take for something else.
fn may_be_misread(graph: &Graph, json: &Json) -> Option<String> {
    match json {
        // A date by itself is in the same order as its text.
        Json::String(text) if Period::read(text).is_some() || Moment::read(text).is_some_and(|own| own.has_time) => {
            Some(format!("beside other text, {} is text too", quoted(text)))
        }
        Json::Array(items) => may_be_misread(graph, items.first()?),
        Json::Object(fields) => fields.iter().find_map(|(name, json)| match graph.glossary.can_name_field(name) {
            true => may_be_misread(graph, json),
            false => Some(format!("its field {} is read as several words", quoted(name))),
        }),
        _ => None,
    }
}

/// The value for one node. An import's may be under its full name, or within the import's.
pub(super) fn given(node: &Node, input: &Object, evaluator: &Evaluator) -> Evaluated {
    let within = || {
        let prefix = node.name.strip_suffix(&*node.own_name)?.strip_suffix('.')?;
        input.get(prefix)?.get(&*node.own_name)
    };
    let missing =
        || Fault::new("was not given, and so is null", "Give it a value.").of_kind(ErrorKind::MissingParameter);
    let json = input.get(&*node.name).or_else(within).or_else(|| input.get(&*node.own_name)).ok_or_else(missing)?;
    let value = node.declared.read_into(&Value::from_json(json).unwrap_or_default(), evaluator.types);
    // A column's type only says how to read the input. The standard checks those that are declared.
    if node.path.is_empty() { Ok(value) } else { evaluator.typed(value, &node.declared, &|| "a value".into()) }
}
