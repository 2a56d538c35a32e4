//! The format version that a document is written with: the lowest whose readers would not misread it.

use serde_json::Value;

pub const FIRST: usize = 1;
pub const NEWEST: usize = 2;

pub(super) fn of_matrix(root: &Value) -> usize {
    if is_a_scorecard(root) { NEWEST } else { FIRST }
}

/// Whether a matrix has anything that the first version did not.
pub(super) fn is_a_scorecard(root: &Value) -> bool {
    fn items(list: &Value) -> impl Iterator<Item = &Value> {
        let listed = list.as_array().into_iter().flatten();
        listed.chain(list.as_object().into_iter().flat_map(|object| object.values()))
    }
    let has = |record: &Value, keys: &[&str]| keys.iter().any(|key| !record[key].is_null());
    let has_new_cell = |row: &Value| row.is_object() && items(row).any(|cell| cell.is_object() || cell == "?");
    let has_new_cells =
        |scores: &Value| items(scores).any(|row| has_new_cell(if scores.is_array() { &row["scores"] } else { row }));
    let model = &root["model"];
    has(model, &["portfolio"])
        || has(&model["method_options"], &["price"])
        || has(root, &["agreed"])
        || root["aggregation"].as_str().is_some_and(|word| word.trim().eq_ignore_ascii_case("pooled"))
        || items(&model["criteria"]).any(|criterion| has(criterion, &["criteria", "scale", "formula", "budget"]))
        || items(&root["members"]).any(|member| has_new_cells(&member["scores"]))
        || (model["options"].is_array() && has_new_cells(&model["options"]))
        || has_new_cells(&model["scores"])
}
