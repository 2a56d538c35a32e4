//! From JSON arguments to a checked `Table`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::fields::{HURWICZ_ALPHA, MODEL, NAME, OPTIONS, PAYOFFS, PROBABILITY, SIGNALS, STATE, STATES, TEST_COST};
use super::{Distribution, Table, Test, typed};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::faults::{self, Faults};
use crate::base::field::{self, Field};
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::stray_keys::StrayKeys;
use crate::base::warning::Warning;
use crate::base::words::{and_list, counted, quoted, quoted_list};
use crate::expression::Formula;
use crate::uncertain::{Attitude, Odds, UnitReader, amounts};

/// Reads the parts of a model that a client sent as JSON text.
pub fn unpack(model: &mut Object) {
    field::unpack_parts(model, &MODEL);
}

/// For a model that has been unpacked.
pub fn stray_keys(model: &Object) -> Vec<Warning> {
    let mut found = StrayKeys::default();
    found.check(model, "", &MODEL);
    found.check_list(model, STATES.key, &STATE);
    found.warnings
}

pub fn table(model: &Object, notes: &mut Notes) -> Result<Table> {
    amounts::read(model, notes, typed::payoffs, plain_table)
}

fn plain_table(model: &Object, notes: &mut Notes) -> Result<Table> {
    let model = &Cursor::root(model);
    let (option_items, state_items) = faults::both(
        model.list(OPTIONS, r#"["Drill", "Walk away"]"#),
        model.list(STATES, r#"[{"name": "Dry", "probability": 0.5}]"#),
    )?;
    limits::OPTIONS.check(option_items.len(), &OPTIONS.path())?;
    limits::STATES.check(state_items.len(), &STATES.path())?;
    limits::CELLS.check(option_items.len() * state_items.len(), &PAYOFFS.path())?;
    let mut faults = Faults::default();
    let options = names(option_items, OPTIONS, &[NAME], ErrorKind::DuplicateOption, notes, &mut faults);
    let states = names(state_items, STATES, &STATE, ErrorKind::InvalidInput, notes, &mut faults);
    let probabilities = faults.read(|| probabilities(state_items, notes));
    let mut unit = faults.read(|| UnitReader::new(model)).unwrap_or_default();
    let payoffs = faults.read(|| payoffs(model, &options, &states, &mut unit, notes));
    let attitude = faults.read(|| Attitude::read(model, notes)).unwrap_or_default();
    let test = faults.read(|| test(model, &states, notes)).flatten();
    if let Some(test) = &test {
        faults.read(|| model.read(TEST_COST, |cost| unit.see(cost, || "the cost of the test".into())));
        let work = (options.len() * states.len()).saturating_mul(test.signals.len());
        faults.read(|| limits::WORK.check(work, &SIGNALS.path()));
    }
    let has_no_probabilities = matches!(probabilities, Some(None));
    if has_no_probabilities && test.is_some() {
        let message = "A test can only be valued when the states have probabilities.";
        let hint = "Give each state a probability, or remove the test.";
        faults.add(Error::missing(message, hint).at("/states/0/probability"));
    }
    if has_no_probabilities && attitude.risk_tolerance.is_some() {
        notes.add("Ignored the risk tolerance, because the states have no probabilities.");
    }
    let alpha = faults.read(|| model.read(HURWICZ_ALPHA, |alpha| hurwicz_alpha(alpha, notes)));
    let (unit, hurwicz_alpha) = (unit.finish(), alpha.flatten().unwrap_or(Table::USUAL_ALPHA));
    faults.finish_with(|| {
        let (probabilities, payoffs) = (probabilities?, payoffs?);
        Some(Table { options, states, probabilities, payoffs, attitude, unit, hurwicz_alpha, test })
    })
}

fn names(
    items: &[Value],
    list: Field,
    fields: &[Field],
    if_repeated: ErrorKind,
    notes: &mut Notes,
    faults: &mut Faults,
) -> Vec<String> {
    for item in items.iter().filter_map(Value::as_object) {
        Cursor::root(item).note_all_but(fields, list.key, notes);
    }
    json::sound_names(items, list.key, if_repeated, faults)
}

/// Reads a set of probabilities; `odds` names and places each.
fn distribution<'a>(values: impl Iterator<Item = &'a Value>, odds: &Odds, notes: &mut Notes) -> Result<Distribution> {
    odds.read(values, notes).map(|(chances, rests)| Distribution { chances, rests })
}

fn probabilities(items: &[Value], notes: &mut Notes) -> Result<Option<Distribution>> {
    let given = items.iter().map(|item| &item[PROBABILITY.key]);
    if given.clone().all(|value| value.is_null() || value == "") {
        return Ok(None);
    }
    let one = |index: usize| {
        let name = json::text_of(items[index].get(NAME.key).unwrap_or(&items[index])).unwrap_or_default();
        (format!("the probability of {}", quoted(name.trim())), format!("/states/{index}/probability"))
    };
    distribution(given, &Odds { all: &|| "the probabilities of the states".into(), one: &one }, notes).map(Some)
}

/// The value under a name, however its key is padded; null if there is none.
fn entry<'a>(object: &'a Object, name: &str) -> &'a Value {
    object.get(name).or_else(|| Some(object.iter().find(|(key, _)| key.trim() == name)?.1)).unwrap_or(&Value::Null)
}

/// One row of `payoffs` or `signals`, with a value for each state.
fn by_state<'a>(
    row: &'a Value,
    owner: &str,
    path: &str,
    states: &[String],
    notes: &mut Notes,
) -> Result<Vec<&'a Value>> {
    if row.is_null() {
        return Ok(vec![row; states.len()]);
    }
    let cells = json::object(row, &format!("the row of {}", quoted(owner)), r#"{"Dry": 0, "Wet": 1}"#)
        .map_err(|error| error.at(path))?;
    let values: Vec<&Value> = states.iter().map(|state| entry(cells, state)).collect();
    if values.iter().filter(|value| !value.is_null()).count() < cells.len() {
        note_strangers(cells, states, "states", notes);
    }
    Ok(values)
}

fn note_strangers(object: &Object, known: &[String], list: &str, notes: &mut Notes) {
    let known: BTreeSet<&str> = known.iter().map(String::as_str).collect();
    let strangers = quoted_list(object.keys().filter(|key| !known.contains(key.trim())));
    if !strangers.is_empty() {
        notes.add(format!("Ignored the values for {strangers}: not among the {list}."));
    }
}

fn payoffs(
    model: &Cursor,
    options: &[String],
    states: &[String],
    unit: &mut UnitReader,
    notes: &mut Notes,
) -> Result<Vec<Vec<Number>>> {
    let none = Object::new();
    let rows = model.inner(PAYOFFS, "payoffs", r#"{"Drill": {"Dry": -70000}}"#)?.map_or(&none, |rows| rows.object);
    note_strangers(rows, options, "options", notes);
    let (mut payoffs, mut gaps, mut faults) = (Vec::new(), Vec::new(), Faults::default());
    for option in options {
        let (path, mut row) = (pointer(&PAYOFFS.path(), option), Vec::new());
        let values = faults.read(|| by_state(entry(rows, option), option, &path, states, notes));
        for (state, value) in states.iter().zip(values.unwrap_or_default()) {
            if value.is_null() {
                gaps.push((option, state));
                continue;
            }
            let what = || format!("the payoff of {} in {}", quoted(option), quoted(state));
            row.extend(faults.read(|| {
                let payoff = unit.see(value, what).and_then(|()| Formula::read_constant(value, what, notes));
                payoff.map_err(|error| error.at(pointer(&path, state)))
            }));
        }
        payoffs.push(row);
    }
    faults.read(|| check_gaps(&gaps));
    faults.finish().map(|()| payoffs)
}

fn check_gaps(gaps: &[(&String, &String)]) -> Result<()> {
    let Some((option, state)) = gaps.first() else { return Ok(()) };
    let named = and_list(gaps.iter().map(|(option, state)| format!("{} in {}", quoted(option), quoted(state))));
    let message = format!("{} missing.", counted(gaps.len(), "payoff is", "payoffs are"));
    Err(Error::missing(message, format!("Give one for {named}.")).at(pointer(&pointer(&PAYOFFS.path(), option), state)))
}

fn hurwicz_alpha(value: &Value, notes: &mut Notes) -> Result<Number> {
    let alpha = Formula::read_constant(value, || "the Hurwicz optimism".into(), notes)?;
    if alpha.is_negative() || alpha > Number::ONE {
        return Err(Error::invalid(
            format!("The Hurwicz optimism cannot be {alpha}."),
            "Use a value from 0, the worst case alone, to 1, the best.",
        ));
    }
    Ok(alpha)
}

fn test(model: &Cursor, states: &[String], notes: &mut Notes) -> Result<Option<Test>> {
    let cost = model.read(TEST_COST, |cost| Formula::read_constant(cost, || "the cost of the test".into(), notes))?;
    let given = model.inner(SIGNALS, "signals", r#"{"Positive": {"Dry": 0.1, "Wet": 0.8}}"#)?;
    let Some(Cursor { object: rows, path }) = given.filter(|rows| !rows.object.is_empty()) else {
        if cost.is_some() {
            notes.add("Ignored the cost of the test, which has no results.");
        }
        return Ok(None);
    };
    if cost.is_some_and(Number::is_negative) {
        let error = Error::invalid("The cost of the test is negative.", "Give it as a positive amount.");
        return Err(model.fault(TEST_COST, error));
    }
    limits::STATES.check(rows.len(), &path)?;
    let keys: Vec<&String> = rows.keys().collect();
    let items: Vec<Value> = keys.iter().map(|key| key.as_str().into()).collect();
    let signals = json::unique_names(&items, SIGNALS.key, ErrorKind::InvalidInput);
    let signals = signals.map_err(|error| error.map_each(|fault| fault.at(&path)))?;
    let cells = rows.iter().map(|(signal, row)| by_state(row, signal, &pointer(&path, signal), states, notes));
    let cells = faults::collect(cells)?;
    let likelihoods = states.iter().enumerate().map(|(column, state)| {
        let one = |row: usize| {
            (
                format!("the chance of {} in {}", quoted(keys[row]), quoted(state)),
                pointer(&pointer(&path, keys[row]), state),
            )
        };
        let all = || format!("the chances of the test's results in {}", quoted(state));
        distribution(cells.iter().map(|row| row[column]), &Odds { all: &all, one: &one }, notes)
    });
    Ok(Some(Test { signals, likelihoods: faults::collect(likelihoods)?, cost: cost.unwrap_or_default() }))
}
