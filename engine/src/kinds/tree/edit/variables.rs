//! Editing a tree's variables and their ranges.

use serde_json::{Value, json};

use super::correlations;
use super::formulas::for_each_formula;
use crate::base::error::{Error, Result, pointer};
use crate::base::json::{self, Object};
use crate::base::words::{first_free, quoted};
use crate::document::Document;
use crate::expression::{Definition, Names, Uses};
use crate::kinds::tree::fields::{LABELS, MAP, MAP_SIDES, RANGES, SWEEP_ALL, VARIABLES};
use crate::uncertain::Variables;

/// More names than this are a paste gone wrong, and each takes a reading of its formula.
const MOST_MISSING: usize = 20;

pub fn names(document: &Document) -> Vec<String> {
    document.get(&VARIABLES.path()).and_then(Value::as_object).into_iter().flat_map(Object::keys).cloned().collect()
}

pub fn value_path(name: &str) -> String {
    pointer(&VARIABLES.path(), name)
}

pub fn range_path(name: &str) -> String {
    pointer(&RANGES.path(), name)
}

pub fn label_path(name: &str) -> String {
    pointer(&LABELS.path(), name)
}

/// The names that a formula may use. `cycle` comes last, in case there is a cohort.
pub(super) fn scope(names: &[String]) -> Names {
    let cycle = Some(Variables::CYCLE).filter(|cycle| names.iter().all(|name| name != cycle));
    Names::of_variables(names.iter().map(String::as_str).chain(cycle))
}

/// Its value as it is typed, if it is a list in JSON.
pub fn typed_list(document: &Document, name: &str) -> Option<String> {
    document.get(&value_path(name)).filter(|value| value.is_array()).map(json::as_formula)
}

/// Whether it is, or is being typed as, a distribution.
pub fn is_a_guess(document: &Document, name: &str) -> bool {
    let text = document.text(&value_path(name));
    // Few need the list of names, which would make asking of each quadratic.
    Definition::is_begun(&text, &Names::default())
        || (text.contains(" to") && Definition::is_begun(&text, &scope(&names(document))))
}

/// The names that formulas use and that no variable has, in the order of the model.
pub fn missing(document: &Document) -> Vec<String> {
    let mut names = names(document);
    let (known, mut scope) = (names.len(), scope(&names));
    for_each_formula(&mut document.model().clone(), &mut |formula| {
        while names.len() - known < MOST_MISSING
            && let Some(name) = Definition::parse(formula, &scope).err().and_then(|fault| fault.unknown_name())
            && Variables::check_name(&name).is_ok()
            && !names.contains(&name)
        {
            names.push(name);
            scope = self::scope(&names);
        }
    });
    names.split_off(known)
}

/// Each with an empty value, to be typed.
pub fn add_missing(document: &mut Document) {
    missing(document).iter().for_each(|name| document.set(&value_path(name), Some(json!(""))));
}

/// One that cannot be read counts as a use if it has the name anywhere.
pub(super) fn is_used(document: &Document, name: &str) -> bool {
    let (scope, mut is_used) = (scope(&names(document)), false);
    for_each_formula(&mut document.model().clone(), &mut |formula| {
        let uses =
            |read: Definition| read.parts.iter().any(|part| part.uses.slots().any(|slot| scope.name(slot) == name));
        is_used |= formula.contains(name) && Definition::parse(formula, &scope).map_or(true, uses);
    });
    is_used
}

pub fn add(document: &mut Document) {
    let name = first_free("variable", " ", |name| names(document).iter().any(|taken| taken == name));
    document.set(&value_path(&name), Some(json!("0")));
}

pub fn remove(document: &mut Document, name: &str) {
    document.set(&value_path(name), None);
    document.set(&range_path(name), None);
    document.set(&label_path(name), None);
    correlations::follow(document, name, None);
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

/// Renames a variable, and every use of it in a formula.
pub fn rename(document: &mut Document, old: &str, new: &str) {
    let scope = scope(&names(document));
    let Some(slot) = scope.slot(old) else { return };
    for_each_formula(document.model_mut(), &mut |formula| {
        *formula = match Definition::parse(formula, &scope) {
            Ok(read) => read.renamed(formula, slot, new),
            Err(_) => Uses::guessed(formula, &scope).renamed(formula, slot, new),
        };
    });
    correlations::follow(document, old, Some(new));
    for field in [VARIABLES, RANGES, LABELS] {
        document.rename_key(&field.path(), old, Some(new));
    }
    for side in MAP_SIDES.map(|side| side.within(&MAP.path())) {
        if document.text(&side) == old {
            document.set_text(&side, new);
        }
    }
}
