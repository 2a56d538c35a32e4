//! From the model's `portfolio` to rules about its options.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::Value;

use super::solver::Rules;
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::faults::Faults;
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::{did_you_mean, quoted};
use crate::kinds::matrix::fields::{EXCLUDES, MUST, PORTFOLIO, PORTFOLIO_PARTS, REQUIRES};

const SHAPE: &str = r#"{"must": ["Alarm"], "requires": {"Solar": ["Roof"]}, "excludes": [["Boiler", "Heat pump"]]}"#;

/// The musts, and the other rules. Each list is in the order of the options.
pub fn rules(model: &Object, options: &[String], notes: &mut Notes) -> Result<(Vec<usize>, Rules)> {
    let mut rules = Rules { requires: vec![Vec::new(); options.len()], excludes: Vec::new() };
    let Some(given) = json::given(model, PORTFOLIO.key).map(unpacked) else { return Ok((Vec::new(), rules)) };
    let portfolio = Cursor::open(&given, PORTFOLIO.path(), "The portfolio", SHAPE)?;
    portfolio.note_all_but(&PORTFOLIO_PARTS, "the portfolio", notes);
    let places = options.iter().map(String::as_str).zip(0..).collect();
    let mut reader = Reader { options, places, mentions: 0, faults: Faults::default() };

    let must = reader.names(portfolio.value(MUST), &MUST.within(&portfolio.path));
    let path = REQUIRES.within(&portfolio.path);
    match &*unpacked(portfolio.value(REQUIRES)) {
        Value::Null => {}
        Value::Array(none) if none.is_empty() => {}
        Value::Object(by_name) => {
            for (name, needed) in by_name {
                let path = pointer(&path, name);
                if let (Some(option), needed) = (reader.option(name, &path), reader.names(needed, &path)) {
                    rules.requires[option].extend(needed.into_iter().filter(|needed| *needed != option));
                }
            }
        }
        other => reader.misshapen(other, "what each option requires", &path),
    }
    let path = EXCLUDES.within(&portfolio.path);
    match &*unpacked(portfolio.value(EXCLUDES)) {
        Value::Null => {}
        Value::Array(lists) => {
            for (index, list) in lists.iter().map(unpacked).enumerate() {
                let path = format!("{path}/{index}");
                match &*list {
                    Value::Array(_) => rules.excludes.push(reader.names(&list, &path)),
                    other => reader.misshapen(other, "a list of options that exclude each other", &path),
                }
            }
        }
        other => reader.misshapen(other, "a list of lists of options", &path),
    }
    limits::PORTFOLIO_NAMES.check(reader.mentions, &portfolio.path)?;
    reader.faults.finish().map(|()| (must, rules))
}

/// What a client sent as JSON text, as that JSON.
pub(super) fn unpacked(value: &Value) -> Cow<'_, Value> {
    let mut value = Cow::Borrowed(value);
    if value.is_string() {
        json::unpack(value.to_mut());
    }
    value
}

struct Reader<'a> {
    options: &'a [String],
    places: BTreeMap<&'a str, usize>,
    mentions: usize,
    faults: Faults,
}

impl Reader<'_> {
    /// One name may stand for a list of one.
    fn names(&mut self, given: &Value, path: &str) -> Vec<usize> {
        let mut found = Vec::new();
        let mut read = |reader: &mut Self, item: &Value, path: &str| match json::text_of(item) {
            Some(name) => found.extend(reader.option(name, path)),
            None => reader.misshapen(item, "the name of an option", path),
        };
        let is_a_name = given.as_str().is_some_and(|name| self.places.contains_key(name.trim()));
        match &*if is_a_name { Cow::Borrowed(given) } else { unpacked(given) } {
            Value::Null => {}
            Value::Array(items) => {
                items.iter().zip(0..).for_each(|(item, at)| read(self, item, &format!("{path}/{at}")))
            }
            one => read(self, one, path),
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    fn option(&mut self, name: &str, path: &str) -> Option<usize> {
        self.mentions += 1;
        let place = self.places.get(name.trim()).copied();
        if place.is_none() && !self.faults.is_enough() {
            let message = format!("The portfolio's rules name {}, which is not an option.", quoted(name));
            let hint = did_you_mean(name, self.options.iter().map(String::as_str)) + "Correct the name, or remove it.";
            self.faults.add(Error::new(ErrorKind::UnknownOption, message, hint).at(path));
        }
        place
    }

    fn misshapen(&mut self, given: &Value, wanted: &str, path: &str) {
        let message = format!("The portfolio has {} in place of {wanted}.", json::shown(given));
        self.faults.add(Error::invalid(message, format!("Write it as in {SHAPE}.")).at(path));
    }
}
