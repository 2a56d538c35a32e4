//! JSON Patch (RFC 6902) on a whole document. It is our own, because removing a key must keep the others in order.

use serde_json::Value;
use strum::{IntoStaticStr, VariantArray};

use super::{Document, nested_list};
use crate::base::error::{Error, Result, pointer};
use crate::base::keyword::Keyword;
use crate::base::words::{did_you_mean, quoted};
use crate::base::{json, limits};
use crate::expression;

#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Operation {
    Add,
    Remove,
    Replace,
    Move,
    Copy,
    Test,
}

/// For a path that looks for a criterion in the wrong list: its name, and the path that would reach it.
fn in_its_category(root: &Value, path: &str) -> Option<(String, String)> {
    const LIST: &str = "/model/criteria";
    let lists = path.starts_with(LIST).then(|| path.match_indices("/criteria/"))?;
    let mut steps =
        lists.map(|(at, mark)| at + mark.len()).map(|at| (at, path[at..].find('/').map_or(path.len(), |end| at + end)));
    let (start, end) = steps.find(|&(_, end)| root.pointer(&path[..end]).is_none())?;
    let name = path[start..end].replace("~1", "/").replace("~0", "~");
    let items = nested_list::items(root.pointer(LIST), LIST, Some("criteria"));
    let found = items.iter().find(|item| item.value["name"] == name)?;
    let on_the_way = items.iter().filter(|item| format!("{}/", found.path).starts_with(&format!("{}/", item.path)));
    let step = |way: String, item: &nested_list::Item| {
        pointer(&format!("{way}/criteria"), &json::written(&item.value["name"]))
    };
    Some((name, on_the_way.fold("/model".into(), step) + &path[end..]))
}

fn missing(root: &Value, path: &str) -> Error {
    if let Some((name, right)) = in_its_category(root, path) {
        let message = format!("{} is not in that list. A path goes through each category around it.", quoted(&name));
        return Error::invalid(message, format!("Use {right}."));
    }
    let (parent, key) = path.rsplit_once('/').unwrap_or_default();
    let keys = root.pointer(parent).and_then(Value::as_object).into_iter().flat_map(|object| object.keys());
    let hint = "Paths start at the document, as in /model/criteria/0/weight, and lists count from 0. add sets a \
        key that is not there yet.";
    Error::invalid(format!("There is nothing at {}.", quoted(path)), did_you_mean(key, keys.map(String::as_str)) + hint)
}

/// An item of a list may be given by its name or id, as in `/model/criteria/Price/weight`.
fn by_index(root: &Value, path: &str) -> String {
    let mut place = Some(root);
    let step = |(at, key): (usize, &str)| {
        if at == 0 {
            return key.to_owned();
        }
        let name = key.replace("~1", "/").replace("~0", "~");
        let is_named = |item: &Value| [item, &item["name"], &item["id"]].iter().any(|own| **own == name);
        let items = place.and_then(Value::as_array).filter(|_| key.parse::<usize>().is_err() && key != "-");
        let key = items.and_then(|items| items.iter().position(is_named)).map_or(key.into(), |index| index.to_string());
        place = place.and_then(|parent| parent.pointer(&format!("/{key}")));
        key
    };
    path.split('/').enumerate().map(step).collect::<Vec<_>>().join("/")
}

fn split(path: &str) -> (&str, String) {
    let (parent, key) = path.rsplit_once('/').unwrap_or(("?", ""));
    (parent, key.replace("~1", "/").replace("~0", "~"))
}

fn insert(root: &mut Value, path: &str, value: Value) -> Option<()> {
    let (parent, key) = split(path);
    if path.is_empty() {
        *root = value;
        return Some(());
    }
    match root.pointer_mut(parent)? {
        Value::Object(object) => _ = object.insert(key, value),
        Value::Array(items) if key == "-" => items.push(value),
        Value::Array(items) => items.insert(key.parse().ok().filter(|index| *index <= items.len())?, value),
        _ => return None,
    }
    Some(())
}

fn take(root: &mut Value, path: &str) -> Option<Value> {
    let (parent, key) = root.pointer(path).map(|_| split(path))?;
    match root.pointer_mut(parent)? {
        Value::Array(items) => Some(items.remove(key.parse().ok()?)),
        other => other.as_object_mut()?.shift_remove(&key),
    }
}

/// `copied` counts the bytes that copies and moves have handled, which could otherwise grow without bound.
fn apply(root: &mut Value, step: &Value, copied: &mut usize) -> Result<()> {
    let step = json::object(step, "a step of a patch", r#"{"op": "replace", "path": "/title", "value": "New"}"#)?;
    let absent = |key: &str| {
        Error::missing(format!("The step has no {key}."), "See JSON Patch, RFC 6902.").at(format!("/{key}"))
    };
    let pointer = |key| json::optional_text(step, key)?.ok_or_else(|| absent(key));
    let operation = json::keyword(step, "op", &Operation::names())?.ok_or_else(|| absent("op"))?;
    let given_path = pointer("path")?;
    let value = match operation {
        Operation::Remove => Value::Null,
        Operation::Move | Operation::Copy => {
            let from = &by_index(root, pointer("from")?);
            let value = if operation == Operation::Move { take(root, from) } else { root.pointer(from).cloned() };
            let value = value.ok_or_else(|| missing(root, from).at("/from"))?;
            let text = value.to_string();
            *copied += text.len();
            limits::INPUT_BYTES.check(*copied, "")?;
            json::parse(&text)?
        }
        _ => step.get("value").cloned().ok_or_else(|| absent("value"))?,
    };
    if given_path.matches('/').count() > limits::JSON_DEPTH.most {
        return Err(limits::JSON_DEPTH.exceeded().at("/path"));
    }
    let path = &by_index(root, given_path);
    let done = match operation {
        Operation::Remove => take(root, path).map(drop),
        Operation::Replace => root.pointer_mut(path).map(|old| *old = value),
        Operation::Test => {
            let [found, wanted] =
                [root.pointer(path), Some(&value)].map(|json| expression::Value::from_json(json?).ok());
            if found.as_ref().zip(wanted).is_some_and(|(found, wanted)| !found.equals(&wanted)) {
                let message =
                    format!("The test of {} failed: it holds {}.", quoted(path), found.unwrap_or_default().shown());
                return Err(Error::invalid(message, "Read the document again.").at("/value"));
            }
            found.map(drop)
        }
        _ => insert(root, path, value),
    };
    done.ok_or_else(|| missing(root, path).at("/path"))
}

impl Document {
    /// All of the steps, or none.
    pub fn patched(&self, steps: &[Value]) -> Result<Self> {
        let (mut root, mut copied) = (self.root.clone(), 0);
        for (index, step) in steps.iter().enumerate() {
            apply(&mut root, step, &mut copied).map_err(|error| error.under(&format!("/{index}")))?;
        }
        // Through text, so that it is within the limits of what can be opened again.
        Self::parse(&root.to_string()).map_err(|error| error.at(""))
    }
}
