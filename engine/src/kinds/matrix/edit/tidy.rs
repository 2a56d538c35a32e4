//! The written form of a matrix.

use serde_json::{Value, json};

use crate::base::field::{self, tidy_name, tidy_number};
use crate::base::json::{self, Object};
use crate::document::Document;
use crate::kinds::matrix::{fields, read};

/// Brings any shape that the tools accept into the written form: options as names, scores as
/// `{option: {criterion: value}}`, decimals as strings. What it cannot make sense of stays as it is.
pub(crate) fn tidy(document: &mut Document) {
    let model = document.model_mut();
    read::unpack(model);
    for criterion in model.get_mut("criteria").and_then(Value::as_array_mut).into_iter().flatten() {
        field::tidy(criterion, &fields::CRITERION);
    }
    if !are_scores_written(model) {
        let Some(scores) = merged_scores(model) else { return };
        model.insert("scores".into(), scores.into());
    }
    for option in model.get_mut("options").and_then(Value::as_array_mut).into_iter().flatten() {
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

/// Most are, and merging a large table anew would hold up the page.
fn are_scores_written(model: &Object) -> bool {
    let is_trimmed = |name: &str| name.trim().len() == name.len();
    let is_written = |cells: &Object| cells.iter().all(|(name, score)| is_trimmed(name) && !score.is_number());
    let is_row = |(name, cells): (&String, &Value)| is_trimmed(name) && cells.as_object().is_some_and(is_written);
    let mut options = model.get("options").and_then(Value::as_array).into_iter().flatten();
    options.all(|option| option["scores"].is_null())
        && model.get("scores").and_then(Value::as_object).is_some_and(|rows| rows.iter().all(is_row))
}

fn merged_scores(model: &Object) -> Option<Object> {
    fn named_row(row: &Value) -> Option<(&str, &Value)> {
        Some((row.get("option").or(row.get("name"))?.as_str()?, &row["scores"]))
    }
    let options = model.get("options").and_then(Value::as_array).into_iter().flatten();
    let mut rows: Vec<_> =
        options.filter(|option| !option["scores"].is_null()).map(named_row).collect::<Option<_>>()?;
    match json::given(model, "scores") {
        Some(Value::Object(listed)) => rows.extend(listed.iter().map(|(name, cells)| (name.as_str(), cells))),
        Some(listed) => rows.extend(listed.as_array()?.iter().map(named_row).collect::<Option<Vec<_>>>()?),
        None => {}
    }
    let mut merged = Object::new();
    for (option, cells) in rows {
        let row = merged.entry(option.trim()).or_insert_with(|| json!({}));
        for (criterion, value) in cells.as_object()? {
            row[criterion.trim()] = value.clone();
            tidy_number(&mut row[criterion.trim()]);
        }
    }
    Some(merged)
}
