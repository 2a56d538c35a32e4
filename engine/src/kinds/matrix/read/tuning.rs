//! The settings of particular methods: those in `method_options`, and those on each criterion.

use super::range::read_range;
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::field::Field;
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{and_list, did_you_mean, quoted, quoted_list};
use crate::document::nested_list::Item;
use crate::kinds::matrix::fields::{BOUNDS, FUNCTION, P, PREFERENCE, PREFERENCE_PARTS, PRICE, Q, S, VETO};
use crate::kinds::matrix::flat::Parameters;
use crate::kinds::matrix::methods::{METHODS, Method};
use crate::kinds::matrix::tuning::{PREFERENCE_FUNCTIONS, Preference, Thresholds, Tuning};
use crate::kinds::matrix::{Criterion, Normalization};

fn parameter_keys() -> impl Iterator<Item = &'static str> {
    METHODS.iter().flat_map(|method| method.parameters).map(|parameter| parameter.key)
}

pub fn method_option_keys() -> Vec<&'static str> {
    parameter_keys().chain(["normalization", PRICE.key]).collect()
}

pub fn method_options(model: &Object, method: &Method, notes: &mut Notes) -> Result<(Normalization, Parameters)> {
    let Some(value) = json::given(model, "method_options") else { return Ok(Default::default()) };
    let settings = json::object(value, "method_options", r#"{"normalization": "min_max"}"#)?;
    json::note_unknown_keys(settings, &method_option_keys(), "method_options", notes);
    let normalization = json::keyword(settings, "normalization", &Normalization::names())?;
    if let Some(ignored) = normalization.filter(|_| method.normalization.is_some()) {
        notes.add(format!(
            "{} scales scores its own way, so normalization {} is not used.",
            method.title,
            ignored.name()
        ));
    }
    let mut parameters = Parameters::new();
    for key in parameter_keys() {
        let Some(value) = json::optional_number(settings, key, || key.into(), notes)? else { continue };
        if value.is_negative() || value > Number::ONE {
            return Err(
                Error::invalid(format!("{key} cannot be {value}."), "Use a number from 0 to 1.").at(format!("/{key}"))
            );
        }
        note_if_unused(key, method, notes);
        parameters.insert(key, value);
    }
    Ok((normalization.unwrap_or_default(), parameters))
}

/// The criterion that holds the prices, if the method takes one.
pub fn price(model: &Object, method: &Method, criteria: &[Criterion], notes: &mut Notes) -> Result<Option<usize>> {
    let given = model.get("method_options").and_then(|settings| json::text_of(&settings[PRICE.key])).map(str::trim);
    let given = given.filter(|name| !name.is_empty());
    if !method.takes_a_price {
        notes.extend(given.map(|_| format!("{} does not use price, which is for a price per point.", method.title)));
        return Ok(None);
    }
    let is_fit = |criterion: &&Criterion| criterion.parent.is_none() && criterion.levels().is_empty();
    let names = || criteria.iter().filter(is_fit).map(|criterion| criterion.name.as_str());
    let hint = format!("Name a criterion of numbers outside any category, from {}.", quoted_list(names()));
    let found = given.and_then(|name| criteria.iter().position(|criterion| criterion.name == name));
    let error = match (given, found) {
        (_, Some(index)) if is_fit(&&criteria[index]) => return Ok(found),
        (None, _) => Error::missing(format!("{} needs to be told which criterion is the price.", method.title), hint),
        (Some(name), Some(_)) => Error::invalid(format!("{} cannot be the price.", quoted(name)), hint),
        (Some(name), None) => Error::new(
            ErrorKind::UnknownName,
            format!("The price, {}, is not among the criteria that have scores.", quoted(name)),
            did_you_mean(name, names()) + &hint,
        ),
    };
    Err(error.at(PRICE.within("/method_options")))
}

fn note_if_unused(key: &str, method: &Method, notes: &mut Notes) {
    let reads = |method: &Method| {
        method.criterion_keys.contains(&key) || method.parameters.iter().any(|parameter| parameter.key == key)
    };
    if !reads(method) {
        let users = and_list(METHODS.into_iter().filter(|method| reads(method)).map(|method| method.title));
        notes.add(format!("{} does not use {key}, which is for {users}.", method.title));
    }
}

/// Says which settings of the criteria the method passes over, and which it had to assume.
pub fn note_criterion_settings(records: &[Item], method: &Method, notes: &mut Notes) {
    let criteria = || records.iter().filter(|record| !record.is_group).map(|record| record.value);
    for key in METHODS
        .iter()
        .flat_map(|method| method.criterion_keys)
        .filter(|key| criteria().any(|criterion| !criterion[key].is_null()))
    {
        note_if_unused(key, method, notes);
    }
    let keys = method.criterion_keys;
    let bare = criteria().filter(|criterion| !keys.is_empty() && keys.iter().all(|key| criterion[key].is_null()));
    let bare = bare.filter(|criterion| keys != ["bounds"] || criterion["scale"].is_null());
    let bare = and_list(bare.filter_map(|criterion| json::text_of(&criterion["name"])));
    if !bare.is_empty() {
        notes.add(match keys {
            ["bounds"] => format!("No bounds are set for {bare}, so the options' own range is used."),
            _ => format!("No thresholds are set for {bare}, so any gap counts in full."),
        });
    }
}

pub fn of_criterion(criterion: &Cursor, owner: &str, notes: &mut Notes) -> Tuning {
    Tuning {
        bounds: read_range(criterion, BOUNDS, &format!("the bounds of {owner}"), owner, notes),
        preference: preference(criterion, owner, notes),
        thresholds: thresholds(criterion, owner, notes),
    }
}

fn gap(record: &Cursor, field: Field, owner: &str, notes: &mut Notes) -> Result<Option<Number>> {
    let key = field.key;
    match record.optional_number(field, || format!("the {key} of {owner}"), notes)? {
        Some(gap) if gap.is_negative() => {
            let hint = "A threshold is the size of a gap, so use 0 or more, whichever direction is better.";
            Err(record.fault(field, Error::invalid(format!("The {key} of {owner} is {gap}."), hint)))
        }
        gap => Ok(gap),
    }
}

fn check_order(record: &Cursor, q: Number, p: Number, owner: &str) -> Result<()> {
    let message =
        || format!("For {owner}, the gap that counts in full (p, {p}) is under the gap that is ignored (q, {q}).");
    if q <= p { Ok(()) } else { Err(record.fault(P, Error::invalid(message(), "Make p at least q."))) }
}

fn thresholds(criterion: &Cursor, owner: &str, notes: &mut Notes) -> Result<Thresholds> {
    let q = gap(criterion, Q, owner, notes)?.unwrap_or_default();
    let p = gap(criterion, P, owner, notes)?.unwrap_or(q);
    check_order(criterion, q, p, owner)?;
    match gap(criterion, VETO, owner, notes)? {
        Some(veto) if veto <= p => {
            let message = format!("The veto of {owner}, {veto}, is not above the gap that counts in full (p, {p}).");
            Err(criterion.fault(VETO, Error::invalid(message, "Raise the veto, or leave it out.")))
        }
        veto => Ok(Thresholds { q, p, veto }),
    }
}

fn preference(criterion: &Cursor, owner: &str, notes: &mut Notes) -> Result<Preference> {
    let what = format!("the preference of {owner}");
    let Some(given) = criterion.inner(PREFERENCE, &what, r#"{"function": "linear", "q": 5, "p": 20}"#)? else {
        return Tuning::default().preference;
    };
    let function = given.keyword(FUNCTION, &PREFERENCE_FUNCTIONS.map(|function| (function.0, function)))?;
    let (name, _, needed) = function.unwrap_or(PREFERENCE_FUNCTIONS[0]);
    let is_unused = |field: &Field| !needed.contains(field) && given.get(*field).is_some();
    let unused = and_list([Q, P, S].into_iter().filter(is_unused).map(|field| field.key));
    if !unused.is_empty() {
        notes.add(format!("The {name} preference of {owner} does not use {unused}."));
    }
    given.note_all_but(&PREFERENCE_PARTS, &what, notes);
    let mut read = |field: Field| {
        if !needed.contains(&field) {
            return Ok(None);
        }
        let message = format!("The {name} preference of {owner} needs {}.", field.key);
        let missing = given.fault(field, Error::missing(message, "Give it, in that criterion's units."));
        gap(&given, field, owner, notes)?.ok_or(missing).map(Some)
    };
    let q = read(Q)?.unwrap_or_default();
    let p = read(P)?.unwrap_or(q);
    check_order(&given, q, p, owner)?;
    match read(S)? {
        Some(s) if s.is_zero() => {
            Err(given.fault(S, Error::invalid(format!("The s of {owner} is 0."), "Use a gap above 0.")))
        }
        Some(s) => Ok(Preference::Gaussian { s }),
        None => Ok(Preference::Pieces { q, p, is_ramp: name != "level" }),
    }
}
