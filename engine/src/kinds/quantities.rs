//! Typing into a tree or a payoff table, where a number is read with an eye on those beside it.

use std::borrow::Cow;

use serde_json::Value;

use super::payoffs;
use super::tree::edit::{guesses, variables};
use super::tree::fields::{COST, DISCOUNT_RATE, PAYOFF, WILLINGNESS_TO_PAY};
use super::tree::{self, OPTIONS_PATH, ROOT_PATH};
use crate::base::error::{Error, ErrorKind};
use crate::base::json;
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed, is_currency};
use crate::document::edit::one_number;
use crate::document::{Document, Kind};
use crate::uncertain::Unit;
use crate::uncertain::fields::{EXPONENTIAL, FUNCTION, RISK_TOLERANCE, UNIT, UTILITY};

/// How many neighbours show what a column holds. Asking all would make pasting a block quadratic.
const NEIGHBOURS: usize = 50;

fn is_payoff(path: &str) -> bool {
    let is_in_a_tree = path.starts_with(ROOT_PATH) || path.starts_with(OPTIONS_PATH);
    path.starts_with("/payoffs/") || (is_in_a_tree && [PAYOFF, COST].iter().any(|money| path.ends_with(&money.path())))
}

fn is_amount(path: &str) -> bool {
    is_payoff(path)
        || [payoffs::fields::TEST_COST.path(), WILLINGNESS_TO_PAY.path(), tolerance_path()]
            .iter()
            .any(|own| own == path)
}

fn is_percentage(value: &Value) -> bool {
    Unit::written_in(value) == Unit::Percentage
}

fn is_something(value: &&Value) -> bool {
    !value.is_null() && Typed::read(&json::written(value)).is_none_or(|read| !read.value(DecimalMark::Point).is_zero())
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(|object| object.values()))
}

/// As `enter_formula`, but a 3 among percentages is 3%, an amount's unit becomes the model's, and a guess in a tree
/// becomes a variable.
pub fn enter(document: &mut Document, path: &str, typed: &str, mark: DecimalMark) {
    if guesses::enter(document, path, typed, mark) {
        return;
    }
    let bare = one_number(typed).filter(|read| read.unit.is_empty()).map(|read| read.value(mark));
    match bare {
        Some(number) if takes_as_percentage(document, path, number) => {
            document.set_typed(path, &format!("{number}%"), typed)
        }
        _ if is_amount(path) => enter_amount(document, path, typed, mark),
        _ => document.enter_formula(path, typed, mark),
    }
}

pub fn tolerance_path() -> String {
    RISK_TOLERANCE.within(&UTILITY.path())
}

/// Clearing it removes the utility.
pub fn enter_tolerance(document: &mut Document, typed: &str, mark: DecimalMark) {
    document.set_text(&FUNCTION.within(&UTILITY.path()), if typed.trim().is_empty() { "" } else { EXPONENTIAL });
    enter(document, &tolerance_path(), typed, mark);
}

/// Under 1, a bare number is the fraction that it looks like.
fn takes_as_percentage(document: &Document, path: &str, number: Number) -> bool {
    if number.abs() < Number::ONE {
        return false;
    }
    if let Some((name, _)) = path.strip_prefix("/ranges/").and_then(|rest| rest.rsplit_once('/')) {
        return number != Number::ONE && document.get(&format!("/variables/{name}")).is_some_and(is_percentage);
    }
    if path.starts_with(tree::edit::root(document)) && path.ends_with(DISCOUNT_RATE.key) {
        return true;
    }
    if is_payoff(path) {
        let others: Vec<&Value> = other_payoffs(document, path).take(NEIGHBOURS).collect();
        return !others.is_empty() && others.into_iter().all(is_percentage);
    }
    let own = document.get(path).unwrap_or_default();
    chances_beside(document, path)
        .into_iter()
        .any(|other| !std::ptr::eq(other, own) && is_something(&other) && is_percentage(other))
}

/// The probabilities that add up to 1 with the one at `path`, if it is one.
fn chances_beside<'a>(document: &'a Document, path: &str) -> Vec<&'a Value> {
    let (list, field) = match path.strip_prefix("/signals/") {
        Some(cell) => (Some(payoffs::edit::SIGNALS), cell.find('/').map_or("", |at| &cell[at..])),
        None => {
            let item = path.strip_suffix("/probability").and_then(|item| item.rsplit_once('/'));
            (item.map(|(list, _)| list), "/probability")
        }
    };
    let list = list.and_then(|list| document.get(list)).unwrap_or_default();
    items(list).take(NEIGHBOURS).filter_map(|item| item.pointer(field)).collect()
}

/// Every payoff that is not zero, other than the one at `path`.
fn other_payoffs<'a>(document: &'a Document, path: &str) -> impl Iterator<Item = &'a Value> {
    let own = document.get(path).unwrap_or_default();
    let cells = items(document.get(payoffs::edit::TABLE.cells).unwrap_or_default()).flat_map(items);
    let of_branches = tree::edit::all_records(document).flat_map(|record| [&record[PAYOFF.key], &record[COST.key]]);
    cells.chain(of_branches).filter(move |payoff| !std::ptr::eq(*payoff, own)).filter(is_something)
}

/// A currency may join bare numbers. A word is the unit only of the first amount, as `5 mil` may not be 5.
fn enter_amount(document: &mut Document, path: &str, typed: &str, mark: DecimalMark) {
    let read = one_number(typed);
    let own = read.as_ref().map(|read| read.unit.clone()).unwrap_or_default();
    let mut unit = self::unit(document);
    let is_alone = || other_payoffs(document, path).next().is_none();
    let sets_the_unit = match own.as_str() {
        own if own == unit => false,
        "" | "%" => one_number(&document.typed_number(path)).is_some_and(|was| was.unit == unit) && is_alone(),
        _ if read.as_ref().is_some_and(Typed::is_money) => unit.is_empty() || is_alone(),
        // In a tree, `10 t` is on its way to being a guess.
        "t" if document.kind() == Kind::Tree => false,
        word => word != "x" && document.get(&variables::value_path(word)).is_none() && is_alone(),
    };
    if sets_the_unit {
        unit = if own == "%" { String::new() } else { own };
        document.set_text(&UNIT.path(), &unit);
    }
    match read.map(|read| read.in_unit(&unit)) {
        Some(read) if read.unit == unit => document.set_typed(path, &read.value(mark).to_string(), typed),
        // Kept with its currency, for the reader to refuse.
        Some(read) if read.is_money() => {
            document.set_typed(path, &Unit::Named(read.unit.clone()).write(read.value(mark)), typed)
        }
        _ => document.enter_formula(path, typed, mark),
    }
}

/// Each amount or variable that is stored without the unit that it was typed in: its path, and that unit.
fn typed_units(document: &Document) -> impl Iterator<Item = (&str, String)> {
    let paths = document.beside("entered").as_object().into_iter().flat_map(|entered| entered.keys());
    let paths = paths.filter(|path| is_amount(path) || path.starts_with("/variables/"));
    paths.filter(|path| document.number(path).is_some()).filter_map(|path| {
        let read = one_number(&document.typed_number(path)).filter(|read| !read.unit.is_empty())?;
        Some((path.as_str(), read.unit))
    })
}

/// Empty if the model has none.
pub fn unit(document: &Document) -> String {
    document.text(&UNIT.path())
}

/// Amounts that were typed in the earlier unit become plain numbers.
pub fn set_unit(document: &mut Document, unit: &str) {
    let earlier = self::unit(document);
    let outdated = typed_units(document).filter(|(_, typed)| *typed == earlier && typed != unit.trim());
    for path in outdated.map(|(path, _)| path.to_owned()).collect::<Vec<_>>() {
        document.remember(&path, None);
    }
    document.set_text(&UNIT.path(), unit);
}

/// Writes into the model the currencies that only its typed text has, where they say more than the model's unit.
pub(crate) fn spell_out_currencies(counted: &mut Cow<Document>, typed: &Document) {
    let unit = unit(typed);
    // A variable may be a price and not a payoff. An amount in another currency is for the reader to refuse.
    for (path, currency) in typed_units(typed).filter(|(_, unit)| is_currency(unit)) {
        let says_more = path.starts_with("/variables/") || (currency != unit && is_currency(&unit));
        if let Some(number) = typed.number(path).filter(|_| says_more) {
            counted.to_mut().set_text(path, &Unit::Named(currency).write(number));
        }
    }
}

/// Probabilities may fail to add up because a blank row, which was to take the rest, does not count.
pub(crate) fn hint_at_blank_rows(document: &Document, counted: &Document, mut error: Error) -> Error {
    let rests = |document: &Document| document.beside("model").to_string().matches("\"rest\"").count();
    if error.kind == ErrorKind::InvalidProbability && rests(counted) < rests(document) {
        error.hint += " A blank row does not count until it has a name.";
    }
    error
}
