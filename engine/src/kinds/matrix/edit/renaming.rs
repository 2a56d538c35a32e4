//! What is kept beside a matrix under the names of its options and criteria follows those names.

use serde_json::Value;

use super::lists::{MIXES, REVERSALS, STRETCHES, WINNERS, kept_list, set_list};
use crate::document::Document;
use crate::document::edit::rename_in_place;
use crate::document::table::Axis;

/// With no `new` name, the option or criterion has been removed.
pub(super) fn follow(document: &mut Document, axis: Axis, old: &str, new: Option<&str>) {
    let members = document.beside_mut("members").and_then(Value::as_array_mut);
    for member in members.into_iter().flatten() {
        rename_in_member(member, axis, old, new);
    }
    if let Some(elicitation) = document.beside_mut("elicitation") {
        rename_in_elicitation(elicitation, axis, old, new);
    }
    rename_in_warnings(document, axis, old, new);
}

fn rename_key(object: Option<&mut Value>, old: &str, new: Option<&str>) {
    if let Some(Value::Object(object)) = object {
        rename_in_place(object, old, new);
    }
}

fn values_mut(object: Option<&mut Value>) -> impl Iterator<Item = &mut Value> {
    object.and_then(Value::as_object_mut).into_iter().flat_map(|object| object.values_mut())
}

fn rename_in_member(member: &mut Value, axis: Axis, old: &str, new: Option<&str>) {
    if axis == Axis::Rows {
        return rename_key(member.get_mut("scores"), old, new);
    }
    rename_key(member.get_mut("weights"), old, new);
    for row in values_mut(member.get_mut("scores")) {
        rename_key(Some(row), old, new);
    }
}

fn rename_in_elicitation(elicitation: &mut Value, axis: Axis, old: &str, new: Option<&str>) {
    if axis == Axis::Rows {
        return values_mut(elicitation.get_mut("scores")).for_each(|answers| rename_in_answers(answers, old, new));
    }
    rename_key(elicitation.get_mut("scores"), old, new);
    if let Some(answers) = elicitation.get_mut("weights") {
        rename_in_answers(answers, old, new);
    }
}

fn rename_in_answers(answers: &mut Value, old: &str, new: Option<&str>) {
    for (list, place) in [("criteria", ""), ("comparisons", "/a"), ("comparisons", "/b")] {
        let Some(Value::Array(items)) = answers.get_mut(list) else { continue };
        items.retain_mut(|item| match (item.pointer_mut(place).filter(|name| *name == old), new) {
            (Some(name), Some(new)) => {
                *name = new.into();
                true
            }
            (found, _) => found.is_none(),
        });
    }
}

fn rename_in_warnings(document: &mut Document, axis: Axis, old: &str, new: Option<&str>) {
    for &list in if axis == Axis::Rows { &[WINNERS, REVERSALS][..] } else { &[MIXES, STRETCHES] } {
        if kept_list(document, list).iter().any(|name| name == old) {
            let renamed = |name: &Value| if name == old { new.map(Value::from) } else { Some(name.clone()) };
            set_list(document, list, kept_list(document, list).iter().filter_map(renamed).collect());
        }
    }
}
