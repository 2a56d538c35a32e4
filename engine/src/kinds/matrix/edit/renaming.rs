//! What is kept beside a matrix under the names of its options and criteria follows those names.

use serde_json::Value;

use super::lists::{MIXES, REVERSALS, STRAYS, STRETCHES, WINNERS, kept_list, set_list};
use crate::document::Document;
use crate::document::edit::rename_in_place;
use crate::document::nested_list::Item;
use crate::document::table::Axis;
use crate::expression::{Expression, Names};
use crate::kinds::matrix::{fields, read};

/// With no `new` name, the option or criterion has been removed.
pub(super) fn follow(document: &mut Document, axis: Axis, old: &str, new: Option<&str>) {
    let members = document.beside_mut("members").and_then(Value::as_array_mut);
    for member in members.into_iter().flatten() {
        rename_in_member(member, axis, old, new);
    }
    rename_in_scores(document.beside_mut(fields::AGREED.key), axis, old, new);
    match (axis, new) {
        (Axis::Rows, _) => rename_in_portfolio(document, old, new),
        (Axis::Columns, Some(new)) => rename_in_formulas(document, old, new),
        // The reader says which formula still uses it.
        (Axis::Columns, None) => {}
    }
    let price = fields::PRICE.within(&fields::METHOD_OPTIONS.path());
    if axis == Axis::Columns && document.text(&price) == old {
        document.set_text(&price, new.unwrap_or_default());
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
    if axis == Axis::Columns {
        rename_key(member.get_mut("weights"), old, new);
        if let Some(Value::Array(names)) = member.get_mut(fields::WEIGHED_AMONG.key) {
            names.retain(|name| new.is_some() || name != old);
            names.iter_mut().filter(|name| *name == old).for_each(|name| *name = new.into());
        }
    }
    rename_in_scores(member.get_mut("scores"), axis, old, new);
}

fn rename_in_scores(scores: Option<&mut Value>, axis: Axis, old: &str, new: Option<&str>) {
    match axis {
        Axis::Rows => rename_key(scores, old, new),
        Axis::Columns => values_mut(scores).for_each(|row| rename_key(Some(row), old, new)),
    }
}

fn rename_in_portfolio(document: &mut Document, old: &str, new: Option<&str>) {
    fn rename_in_lists(value: &mut Value, old: &str, new: Option<&str>) {
        match value {
            Value::Array(items) => {
                items.retain(|item| new.is_some() || item != old);
                items.iter_mut().for_each(|item| rename_in_lists(item, old, new));
            }
            Value::Object(parts) => parts.values_mut().for_each(|part| rename_in_lists(part, old, new)),
            name if name == old => *name = new.into(),
            _ => {}
        }
    }
    if let Some(portfolio) = document.get_mut(&fields::PORTFOLIO.path()) {
        rename_key(portfolio.get_mut("requires"), old, new);
        rename_in_lists(portfolio, old, new);
    }
}

/// The criterion has its new name already.
fn rename_in_formulas(document: &mut Document, old: &str, new: &str) {
    let records: Vec<_> = read::records(document.model()).into_iter().filter(|record| !record.is_group).collect();
    let known = records.iter().filter_map(|record| record.value[fields::NAME.key].as_str()).filter(|name| *name != new);
    let names = Names::new([old].into_iter().chain(known));
    let renamed = |record: &Item| {
        let text = record.value[fields::FORMULA.key].as_str()?;
        let uses = Expression::parse_quantity(text, &names).ok()?.uses;
        Some((fields::FORMULA.within(&record.path), uses.renamed(text, 0, new)))
    };
    for (path, text) in records.iter().filter_map(renamed).collect::<Vec<_>>() {
        document.set_text(&path, &text);
    }
}

fn rename_in_elicitation(elicitation: &mut Value, axis: Axis, old: &str, new: Option<&str>) {
    if axis == Axis::Rows {
        return values_mut(elicitation.get_mut("scores")).for_each(|answers| rename_in_answers(answers, old, new));
    }
    rename_key(elicitation.get_mut("scores"), old, new);
    rename_key(elicitation.get_mut("within"), old, new);
    values_mut(elicitation.get_mut("within")).for_each(|answers| rename_in_answers(answers, old, new));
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
    for &list in if axis == Axis::Rows { &[WINNERS, REVERSALS][..] } else { &[MIXES, STRAYS, STRETCHES] } {
        if kept_list(document, list).iter().any(|name| name == old) {
            let renamed = |name: &Value| if name == old { new.map(Value::from) } else { Some(name.clone()) };
            set_list(document, list, kept_list(document, list).iter().filter_map(renamed).collect());
        }
    }
}
