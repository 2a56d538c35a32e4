//! The written form of a matrix.

use serde_json::{Value, json};

use super::panel::is_pooled;
use crate::base::field::{self, tidy_name, tidy_number};
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::document::Document;
use crate::kinds::matrix::fields::{AGGREGATION, AGREED, CRITERIA, CRITERION, MEMBERS, OPTIONS, PANEL, SCALE, SCORES};
use crate::kinds::matrix::notation;
use crate::kinds::matrix::read::{
    self,
    scores::rows::{self, Row},
};

/// Brings any shape that the tools accept into the written form: options as names, scores as
/// `{option: {criterion: value}}`, decimals as strings. What it cannot make sense of stays as it is.
pub(crate) fn tidy(document: &mut Document) {
    lift_pooled_members(document);
    let model = document.model_mut();
    read::unpack(model);
    notation::expand(model);
    tidy_criteria(model);
    if !are_scores_written(model) {
        let Some(scores) = merged_scores(model) else { return };
        model.insert(SCORES.key.into(), scores.into());
    }
    for option in json::items_mut(model, OPTIONS.key) {
        if let Some(object) = option.as_object_mut() {
            object.shift_remove("scores");
            if object.len() == 1 && object.contains_key("name") {
                *option = option["name"].take();
            }
        }
        match option.get_mut("name") {
            Some(name) => tidy_name(name),
            None => tidy_name(option),
        }
    }
}

/// Tools take members among the fields of the model, and a document keeps them beside it.
fn lift_pooled_members(document: &mut Document) {
    if is_pooled(document.model()) && document.beside(MEMBERS.key).is_null() {
        field::unpack_parts(document.model_mut(), &PANEL);
        for field in [MEMBERS, AGGREGATION] {
            let value = document.model_mut().shift_remove(field.key);
            document.set_beside(field.key, value);
        }
    }
    let is_table = |scores: &Value| scores.as_object().is_some_and(|rows| rows.values().all(Value::is_object));
    if is_pooled(document.whole()) && document.model().get(AGREED.key).is_some_and(is_table) {
        let agreed = document.model_mut().shift_remove(AGREED.key).unwrap_or_default();
        for (option, cells) in agreed.as_object().into_iter().flatten() {
            for (criterion, cell) in cells.as_object().into_iter().flatten() {
                document.set_beside_at(&[AGREED.key, option, criterion], Some(cell.clone()));
            }
        }
    }
}

fn tidy_criteria(parent: &mut Object) {
    for criterion in json::items_mut(parent, CRITERIA.key) {
        field::tidy(criterion, &CRITERION);
        if let Some(criterion) = criterion.as_object_mut() {
            criterion.get_mut(SCALE.key).map(tidy_numbers);
            tidy_criteria(criterion);
        }
    }
}

fn tidy_numbers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(tidy_numbers),
        Value::Object(parts) => parts.values_mut().for_each(tidy_numbers),
        _ => tidy_number(value),
    }
}

/// Most are, and merging a large table anew would hold up the page.
fn are_scores_written(model: &Object) -> bool {
    let is_trimmed = |name: &str| name.trim().len() == name.len();
    let has_numbers =
        |cell: &Value| cell.is_number() || cell.as_object().is_some_and(|parts| parts.values().any(Value::is_number));
    let is_written = |cells: &Object| cells.iter().all(|(name, cell)| is_trimmed(name) && !has_numbers(cell));
    let is_row = |(name, cells): (&String, &Value)| is_trimmed(name) && cells.as_object().is_some_and(is_written);
    let mut options = model.get(OPTIONS.key).and_then(Value::as_array).into_iter().flatten();
    options.all(|option| option["scores"].is_null())
        && model.get(SCORES.key).and_then(Value::as_object).is_some_and(|rows| rows.iter().all(is_row))
}

/// `None` if a row is too odd to place, so that the reader can say what is wrong with it.
fn merged_scores(model: &Object) -> Option<Object> {
    let options = model.get(OPTIONS.key).and_then(Value::as_array).into_iter().flatten();
    let listed = rows::of_table(model.get(SCORES.key).unwrap_or_default(), &mut Notes::default()).ok()?;
    let mut merged = Object::new();
    for Row { option, cells, .. } in options.filter_map(|option| rows::of_option(option, "")).chain(listed) {
        let row = merged.entry(option?).or_insert_with(|| json!({}));
        for (criterion, value) in cells.as_object()? {
            row[criterion.trim()] = value.clone();
            tidy_numbers(&mut row[criterion.trim()]);
        }
    }
    Some(merged)
}
