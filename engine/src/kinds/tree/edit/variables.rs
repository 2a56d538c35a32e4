//! Editing a tree's variables and their ranges.

use serde_json::{Value, json};

use crate::base::error::{Error, Result, pointer};
use crate::base::json::Object;
use crate::base::words::{first_free, quoted};
use crate::document::Document;
use crate::expression::{Expression, Names};
use crate::kinds::tree::ROOT_PATH;
use crate::kinds::tree::fields::{MAP, MAP_SIDES, RANGES, SWEEP_ALL, VARIABLES};
use crate::uncertain::Variables;

pub fn names(document: &Document) -> Vec<String> {
    document.get(&VARIABLES.path()).and_then(Value::as_object).into_iter().flat_map(Object::keys).cloned().collect()
}

pub fn value_path(name: &str) -> String {
    pointer(&VARIABLES.path(), name)
}

pub fn range_path(name: &str) -> String {
    pointer(&RANGES.path(), name)
}

pub fn add(document: &mut Document) {
    let name = first_free("variable", " ", |name| names(document).iter().any(|taken| taken == name));
    document.set(&value_path(&name), Some(json!("0")));
}

pub fn remove(document: &mut Document, name: &str) {
    document.set(&value_path(name), None);
    document.set(&range_path(name), None);
}

/// Call before setting a first range, which would otherwise become the only one swept.
pub fn keep_default_ranges(document: &mut Document) {
    if document.get(&RANGES.path()).is_none() {
        document.set(&SWEEP_ALL.path(), Some(json!(true)));
    }
}

pub fn check_new_name(document: &Document, name: &str) -> Result<()> {
    if names(document).iter().any(|taken| taken == name) {
        return Err(Error::invalid(format!("There is a variable {} already.", quoted(name)), "Choose another name."));
    }
    Variables::check_name(name)
}

/// Renames a variable, and every use of it in a formula that can be read.
pub fn rename(document: &mut Document, old: &str, new: &str) {
    let scope = Names::new(names(document).iter().map(String::as_str));
    let Some(slot) = scope.slot(old) else { return };
    let rewrite = |formula: &mut Value| {
        if let Value::String(text) = formula
            && let Ok(expression) = Expression::parse_quantity(text, &scope)
        {
            *text = expression.uses.renamed(text, slot, new);
        }
    };
    document
        .get_mut(&VARIABLES.path())
        .and_then(Value::as_object_mut)
        .into_iter()
        .flat_map(Object::values_mut)
        .for_each(rewrite);
    let mut nodes: Vec<&mut Value> = document.get_mut(ROOT_PATH).into_iter().collect();
    while let Some(node) = nodes.pop() {
        let branches = node.get_mut("branches").and_then(Value::as_array_mut).into_iter().flatten();
        for (key, value) in branches.filter_map(Value::as_object_mut).flatten() {
            match key.as_str() {
                "probability" | "payoff" => rewrite(value),
                "then" => nodes.push(value),
                _ => {}
            }
        }
    }
    for field in [VARIABLES, RANGES] {
        document.rename_key(&field.path(), old, Some(new));
    }
    for side in MAP_SIDES.map(|side| side.within(&MAP.path())) {
        if document.text(&side) == old {
            document.set_text(&side, new);
        }
    }
}
