//! A guess that is typed where an amount or a probability goes.
//!
//! Only a variable can be drawn, so it becomes one, and the field names it. The field goes on showing the guess.

use serde_json::Value;

use super::formulas::FORMULA_FIELDS;
use super::{correlations, variables};
use crate::base::error::pointer;
use crate::base::field::Field;
use crate::base::number::typed::DecimalMark;
use crate::base::words::first_free;
use crate::document::Document;
use crate::expression::Definition;
use crate::kinds::tree::fields::{NAME, TO};
use crate::kinds::tree::{OPTIONS_PATH, ROOT_PATH};

/// What `entered` holds for such a field.
const MARK: &str = "a guess";

/// The variable that was made for the field at `path`, while the field still names it.
fn own_variable(document: &Document, path: &str) -> Option<String> {
    let name = document.entered(path).filter(|entered| *entered == MARK).map(|_| document.text(path))?;
    document.get(&variables::value_path(&name)).map(|_| name)
}

/// The path of what a field shows: its own, or that of its guess.
pub fn shown_path(document: &Document, path: &str) -> String {
    own_variable(document, path).map_or_else(|| path.to_owned(), |name| variables::value_path(&name))
}

/// `the payoff of Buy`. `None` for a path that takes no formula.
fn name_for(document: &Document, path: &str) -> Option<String> {
    let (record, key) =
        path.rsplit_once('/').filter(|_| path.starts_with(ROOT_PATH) || path.starts_with(OPTIONS_PATH))?;
    let field = FORMULA_FIELDS.iter().find(|field| field.key == key)?;
    let owner = match record.rsplit_once("/transitions/") {
        Some((state, _)) => {
            format!("{} becoming {}", document.text(&NAME.within(state)), document.text(&TO.within(record)))
        }
        None => document.text(&NAME.within(record)),
    };
    let words = |text: &str| {
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    };
    let (field, owner) = (words(field.key), words(&owner));
    Some(if owner.is_empty() { format!("the {field}") } else { format!("the {field} of {owner}") })
}

/// Stores `typed` if it is a guess in such a field. If not, the field's earlier guess goes, and the caller stores it.
pub(crate) fn enter(document: &mut Document, path: &str, typed: &str, mark: DecimalMark) -> bool {
    let Some(wanted) = name_for(document, path) else { return false };
    let may_be_one = typed.contains('(') || typed.contains(" to");
    let names = if may_be_one { variables::names(document) } else { Vec::new() };
    // With a decimal comma, the parser stops before it gets to the word.
    let plain = if mark == DecimalMark::Comma && !typed.contains('(') { typed.replace(',', "") } else { typed.into() };
    if !may_be_one || !Definition::is_begun(&plain, &variables::scope(&names)) {
        release(document, path);
        return false;
    }
    let is_taken = |name: &str| names.iter().any(|taken| taken == name) && variables::is_used(document, name);
    let name = own_variable(document, path).unwrap_or_else(|| first_free(&wanted, " ", is_taken));
    document.enter_formula(&variables::value_path(&name), typed, mark);
    document.set_typed(path, &name, MARK);
    true
}

/// Empties a field that has a guess, and removes the variable unless something else needs it.
fn release(document: &mut Document, path: &str) {
    let Some(name) = own_variable(document, path) else { return };
    document.set(path, None);
    if !variables::is_used(document, &name) && !correlations::has(document, &name) {
        variables::remove(document, &name);
    }
}

/// The fields that have a guess, in a part of the model.
fn paths_under(document: &Document, part: &str) -> Vec<String> {
    let entered = document.beside("entered").as_object().into_iter().flatten();
    let is_inside = |path: &str| path.strip_prefix(part).is_some_and(|rest| rest.starts_with('/'));
    entered.filter(|(path, typed)| *typed == MARK && is_inside(path)).map(|(path, _)| path.clone()).collect()
}

/// For a part of the model that is about to go.
pub(super) fn release_under(document: &mut Document, part: &str) {
    paths_under(document, part).iter().for_each(|path| release(document, path));
}

/// The same for one field, wherever it is.
pub(super) fn release_each(document: &mut Document, field: Field) {
    paths_under(document, "")
        .iter()
        .filter(|path| path.ends_with(&field.path()))
        .for_each(|path| release(document, path));
}

/// Removes a variable, and empties any field that it was made for.
pub fn remove_variable(document: &mut Document, name: &str) {
    for path in paths_under(document, "") {
        if document.text(&path) == name {
            document.set(&path, None);
        }
    }
    variables::remove(document, name);
}

/// After a renaming, each variable that still has the name that it was given gets the one that it would get now.
pub(super) fn follow_names(document: &mut Document) {
    for path in paths_under(document, "") {
        let (Some(name), Some(wanted)) = (own_variable(document, &path), name_for(document, &path)) else { continue };
        let is_given = FORMULA_FIELDS.iter().any(|field| name.starts_with(&format!("the {} of ", field.key)));
        let new =
            first_free(&wanted, " ", |other| other != name && document.get(&variables::value_path(other)).is_some());
        if is_given && new != name {
            variables::rename(document, &name, &new);
        }
    }
}

/// Puts the guesses themselves into a copy of a part, so that what is pasted gets variables of its own.
pub(super) fn write_out(document: &Document, part: &str, copy: &mut Value) {
    for path in paths_under(document, part) {
        if let Some(field) = copy.pointer_mut(&path[part.len()..]) {
            *field = document.text(&shown_path(document, &path)).into();
        }
    }
}

/// Makes a variable of each guess in a part that has been pasted.
pub(super) fn take_in(document: &mut Document, part: &str) {
    let inner: Vec<String> = match document.get(part) {
        Some(Value::Object(record)) => record.keys().map(|key| pointer(part, key)).collect(),
        Some(Value::Array(items)) => (0..items.len()).map(|index| format!("{part}/{index}")).collect(),
        Some(Value::String(text)) if own_variable(document, part).is_none() => {
            enter(document, part, &text.clone(), DecimalMark::Point);
            return;
        }
        _ => return,
    };
    inner.iter().for_each(|path| take_in(document, path));
}
