//! The parts of a matrix in one form for each meaning, so that they can be compared and hashed. Any may be unfinished.

use serde_json::{Value, json};

use crate::base::field::Field;
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::number::Number;
use crate::kinds::matrix::fields::{
    BOUNDS, BUDGET, DIRECTION, FORMULA, METHOD, METHOD_OPTIONS, NOTE, P, PREFERENCE, PRICE, Q, REQUIRE, SCALE, SOURCE,
    VALUE, VETO,
};
use crate::kinds::matrix::{Normalization, notation, read};

/// What decides how a criterion counts, but for its weight; each with what people call it.
pub const SETTINGS: [(Field, &str); 10] = [
    (DIRECTION, "direction"),
    (SCALE, "scale"),
    (REQUIRE, "must-have"),
    (FORMULA, "formula"),
    (BUDGET, "budget"),
    (PREFERENCE, "preference"),
    (Q, "indifference gap"),
    (P, "preference gap"),
    (VETO, "veto"),
    (BOUNDS, "bounds"),
];

/// With numbers as plain decimals in strings, texts trimmed, keys sorted, and null for whatever is empty.
pub fn figures(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(figures).collect(),
        Value::Object(parts) => sorted(parts.iter().map(|(key, part)| (key.as_str(), figures(part)))),
        _ => match json::text_of(value).map(str::trim) {
            Some("") => Value::Null,
            Some(text) => Number::read(text).map_or_else(|_| text.into(), |read| read.value.to_string().into()),
            None => value.clone(),
        },
    }
}

/// An object without the parts that are null, or null if that is all of them.
pub fn sorted<'a>(parts: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let given = parts.into_iter().filter(|(_, part)| !part.is_null());
    let mut object: Object = given.map(|(key, part)| (key.trim().to_owned(), part)).collect();
    object.sort_keys();
    if object.is_empty() { Value::Null } else { object.into() }
}

/// An object, even for a bare score. Null for an empty cell.
pub fn cell(given: &Value, levels: &[&str]) -> Value {
    let expanded = given.as_str().and_then(|text| notation::cell_from_text(text, levels));
    let Some(parts) = expanded.as_ref().unwrap_or(given).as_object() else {
        return sorted([(VALUE.key, figures(given))]);
    };
    let part = |key: &str, part: &Value| match [NOTE.key, SOURCE.key].contains(&key) && !part.is_null() {
        true => Some(json::written(part).trim()).filter(|words| !words.is_empty()).into(),
        false => figures(part),
    };
    sorted(parts.iter().map(|(key, value)| (key.as_str(), part(key, value))))
}

/// One of the `SETTINGS` of a criterion's or a category's record.
pub fn setting(record: &Value, field: Field) -> Value {
    let given = &record[field.key];
    if field.key == DIRECTION.key {
        // A fixed scale has its own direction.
        let direction = record.as_object().and_then(read::direction).map(|direction| direction.name().into());
        return if record[SCALE.key].is_object() { Value::Null } else { direction.unwrap_or_else(|| figures(given)) };
    }
    match given.as_str().filter(|_| field.key == FORMULA.key) {
        Some(formula) => figures(&formula.split_whitespace().collect::<Vec<_>>().join(" ").into()),
        None => figures(given),
    }
}

/// The method with the settings that it reads, the usual ones included.
pub fn method(model: &Object) -> Value {
    let Ok(method) = read::method(model) else { return figures(model.get(METHOD.key).unwrap_or_default()) };
    let options = model.get(METHOD_OPTIONS.key).unwrap_or_default();
    let or_usual =
        |key: &str, usual: String| Some(figures(&options[key])).filter(|own| !own.is_null()).unwrap_or(usual.into());
    let parameters = method
        .parameters
        .iter()
        .map(|parameter| (parameter.key, or_usual(parameter.key, parameter.default.to_string())));
    let normalization = json::written(&or_usual("normalization", Normalization::MinMax.name().into())).to_lowercase();
    let own = [
        ("name", json!(method.name)),
        ("normalization", json!(method.normalization.is_none().then_some(normalization))),
        (PRICE.key, json!(method.takes_a_price.then(|| figures(&options[PRICE.key])))),
    ];
    sorted(own.into_iter().chain(parameters))
}
