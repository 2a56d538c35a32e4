//! One item of a model's `information`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::event::Event;
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{did_you_mean, quoted, quoted_list};
use crate::base::{faults, json, limits};
use crate::kinds::tree::fields::{ABOUT, NEWS, SIGNALS};
use crate::kinds::tree::{Rollback, Tree};
use crate::uncertain::Odds;

pub(super) struct News<'a> {
    pub events: Vec<Event<'a>>,
    /// Whether the events were given as a list.
    pub is_a_list: bool,
    /// Each with its chance under each outcome of the one event. With none, the outcomes themselves are learned.
    pub signals: Vec<(&'a str, Vec<Number>)>,
}

impl<'a> News<'a> {
    pub fn read(item: &'a Value, path: String, tree: &'a Tree, base: &Rollback, notes: &mut Notes) -> Result<Self> {
        let item = Cursor::open(item, path, "an item of information", r#"{"about": "Well"}"#)?;
        item.note_all_but(&NEWS, "information", notes);
        let about = item.value(ABOUT);
        let events =
            read_events(about, tree, base).map_err(|error| error.map_each(|fault| item.fault(ABOUT, fault)))?;
        let rows = item.inner(SIGNALS, "signals", r#"{"Positive": {"Dry": 0.1, "Wet": 0.8}}"#)?;
        let signals = match (rows.filter(|rows| !rows.object.is_empty()), &events[..]) {
            (None, _) => Vec::new(),
            (Some(rows), [event]) => read_signals(&rows, event, notes)?,
            (Some(_), _) => {
                let error = Error::invalid("Signals are about one event.", "Name one, or leave the signals out.");
                return Err(item.fault(ABOUT, error));
            }
        };
        Ok(Self { events, is_a_list: about.is_array(), signals })
    }
}

fn read_events<'a>(about: &'a Value, tree: &'a Tree, base: &Rollback) -> Result<Vec<Event<'a>>> {
    let hint = "Give the name of a chance node, or a list of several.";
    let names = about.as_array().map_or(std::slice::from_ref(about), Vec::as_slice);
    if about.is_null() || names.is_empty() {
        return Err(Error::missing("It is not said what the information is about.", hint));
    }
    limits::TREE_DEPTH.check(names.len(), "")?;
    let mut seen = BTreeSet::new();
    faults::collect(names.iter().map(|name| match json::text_of(name).map(str::trim) {
        Some(name) if seen.insert(name) => Event::find(name, tree, base),
        Some(name) => Err(Error::invalid(format!("{} is listed twice.", quoted(name)), "List it once.")),
        None => Err(Error::invalid(format!("The information is about {}, not a name.", json::shown(name)), hint)),
    }))
}

/// The values of a signal's row, in the order of the outcomes.
fn read_row<'a>(signal: &str, row: &'a Value, path: String, event: &Event) -> Result<Vec<&'a Value>> {
    let row = Cursor::open(row, path, &format!("the row of {}", quoted(signal)), r#"{"Dry": 0.1, "Wet": 0.8}"#)?;
    let mut cells = vec![&Value::Null; event.outcomes.len()];
    for (name, cell) in row.object {
        let outcome = event.outcomes.iter().position(|outcome| *outcome == name.trim()).ok_or_else(|| {
            let known = || event.outcomes.iter().copied();
            let hint = format!("{}Its branches are {}.", did_you_mean(name, known()), quoted_list(known()));
            let message = format!("{} has no branch {}.", quoted(event.name), quoted(name));
            Error::new(ErrorKind::UnknownName, message, hint).at(pointer(&row.path, name))
        })?;
        cells[outcome] = cell;
    }
    Ok(cells)
}

fn read_signals<'a>(rows: &Cursor<'a>, event: &Event, notes: &mut Notes) -> Result<Vec<(&'a str, Vec<Number>)>> {
    limits::STATES.check(rows.object.len().max(event.outcomes.len()), &rows.path)?;
    let names: Vec<&str> = rows.object.keys().map(String::as_str).collect();
    let cells = rows.object.iter().map(|(signal, row)| read_row(signal, row, pointer(&rows.path, signal), event));
    let cells = faults::collect(cells)?;
    let columns = faults::collect(event.outcomes.iter().enumerate().map(|(column, outcome)| {
        let one = |row: usize| {
            let what = format!("the chance of {} in {}", quoted(names[row]), quoted(outcome));
            (what, pointer(&pointer(&rows.path, names[row]), outcome))
        };
        let odds = Odds { all: &|| format!("the chances of the signals in {}", quoted(outcome)), one: &one };
        odds.read(cells.iter().map(|row| row[column]), notes).map(|(chances, _)| chances)
    }))?;
    let signal = |(row, name): (usize, &&'a str)| (name.trim(), columns.iter().map(|column| column[row]).collect());
    Ok(names.iter().enumerate().map(signal).collect())
}
