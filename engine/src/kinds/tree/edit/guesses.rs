//! A guess that is typed where an amount or a probability goes.
//!
//! Only a variable can be drawn, so it becomes one, and the field names it. The field goes on showing the guess.

use super::formulas::FORMULA_FIELDS;
use super::{correlations, variables};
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

/// For a part of the model that is about to go.
pub(super) fn release_under(document: &mut Document, part: &str) {
    let entered = document.beside("entered").as_object().into_iter().flatten();
    let is_inside = |path: &str| path.strip_prefix(part).is_some_and(|rest| rest.starts_with('/'));
    let paths: Vec<String> =
        entered.filter(|(path, typed)| *typed == MARK && is_inside(path)).map(|(path, _)| path.clone()).collect();
    paths.iter().for_each(|path| release(document, path));
}
