use std::collections::BTreeMap;
use std::sync::Arc;

use super::Function;
use super::function::{Given, function};
use crate::base::words::quoted;
use crate::expression::{Evaluated, Fault, Shape, Value};

pub static ALL: [Function; 7] = [
    function("context(entries)", Shape::Any, context),
    function("context merge(contexts)", Shape::Any, |values| {
        let records = values[0].items().iter().map(Value::record).collect::<Evaluated<Vec<_>>>()?;
        Ok(merged(records.into_iter().flatten().cloned()))
    }),
    function("context put(context, key, value) or context put(context, keys, value)", Shape::Any, put).taking_null(),
    function("get entries(m)", Shape::Any, |values| {
        let entry = |(key, value): &(Arc<str>, Value)| {
            Value::Record([("key".into(), Value::Text(key.clone())), ("value".into(), value.clone())].into())
        };
        Ok(Value::List(values[0].record()?.iter().map(entry).collect()))
    }),
    function("get value(m, key)", Shape::Any, |values| {
        let field = |whole: &Value, key: &Value| whole.record().and_then(|_| Ok(whole.field(key.text()?).clone()));
        values[1].items().iter().try_fold(values[0].clone(), |whole, key| field(&whole, key))
    }),
    function("is(value1?, value2?)", Shape::Boolean, |values| {
        let [a, b] = [0, 1].map(|index| values.get(index).unwrap_or(&Value::Null));
        Ok(Value::Boolean(if matches!(a, Value::Record(_)) { a.equals(b) } else { a == b }))
    })
    .taking_null(),
    function("put(context, key, value)", Shape::Any, put).taking_null(),
];

/// A later entry takes the place of an earlier one with its key.
fn merged(entries: impl Iterator<Item = (Arc<str>, Value)>) -> Value {
    let (mut fields, mut places) = (Vec::new(), BTreeMap::new());
    for entry in entries {
        match *places.entry(entry.0.clone()).or_insert(fields.len()) {
            place if place < fields.len() => fields[place] = entry,
            _ => fields.push(entry),
        }
    }
    Value::Record(fields.into())
}

fn context(values: &Given) -> Evaluated {
    let entry = |entry: &Value| match (entry.get("key"), entry.get("value")) {
        (Some(key), Some(value)) => Ok((Arc::from(key.text()?), value.clone())),
        _ => Err(entry.misfit("an object with a key and a value")),
    };
    let entries = values[0].items().iter().map(entry).collect::<Evaluated<Vec<_>>>()?;
    let context = merged(entries.into_iter());
    if context.record()?.len() < values[0].items().len() {
        return Err(Fault::new("gives context a key twice", "Give each key once."));
    }
    Ok(context)
}

fn put(values: &Given) -> Evaluated {
    if values[0].is_null() { Ok(Value::Null) } else { put_under(&values[0], values[1].items(), &values[2]) }
}

fn put_under(context: &Value, keys: &[Value], value: &Value) -> Evaluated {
    let fields = context.record()?;
    let (key, inner) = keys.split_first().ok_or_else(|| Fault::new("gives context put no key", "Give one or more."))?;
    let key = key.text()?;
    let absent = || Fault::new(format!("puts a value under {}, which is not there", quoted(key)), "Put it in first.");
    let value =
        if inner.is_empty() { value.clone() } else { put_under(context.get(key).ok_or_else(absent)?, inner, value)? };
    Ok(merged(fields.iter().cloned().chain([(key.into(), value)])))
}
