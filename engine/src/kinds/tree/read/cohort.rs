//! The states and transitions of a Markov node.

use std::collections::BTreeMap;

use serde_json::Value;

use super::amounts::{self, check_untimed};
use super::nodes::{Reader, filled_items};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::field::Field;
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{capitalized, did_you_mean, quoted, quoted_list};
use crate::base::{faults, json, limits};
use crate::expression::Formula;
use crate::kinds::tree::cohort::{Cohort, State, Transition};
use crate::kinds::tree::fields::{
    BRANCHES, COUNTING, CYCLES, DISCOUNT_RATE, EFFECT_DISCOUNT_RATE, MARKOV_NODE, NAME, PROBABILITY, START, STATES, TO,
    TRANSITIONS,
};
use crate::kinds::tree::{Amounts, Counting};
use crate::uncertain::{Probability, Timed};

const STATE: &str = r#"{"name": "Running", "start": 1, "payoff": 900, "transitions": []}"#;
const TRANSITION: &str = r#"{"to": "Broken", "probability": 0.02}"#;

/// The place of each state among those that are filled in, by its name.
type Places<'a> = BTreeMap<&'a str, usize>;

fn given<'a>(record: &Cursor<'a>, field: Field) -> Option<&'a Value> {
    record.get(field).filter(|value| *value != "")
}

fn read_cycles(node: &Cursor, owner: &str) -> Result<usize> {
    let hint = "Give them as a plain whole number from 1 to 5,000, with no unit or variable.";
    let missing = || Error::missing(format!("{} has no number of cycles.", capitalized(owner)), hint);
    let given = given(node, CYCLES).ok_or_else(missing)?;
    let invalid = || Error::invalid(format!("{} cannot have {} cycles.", capitalized(owner), json::shown(given)), hint);
    let cycles = Formula::read_constant(given, String::new, &mut Notes::default()).map_err(|_| invalid())?;
    if cycles > limits::CYCLES.most.into() {
        return Err(limits::CYCLES.exceeded());
    }
    cycles.to_count().filter(|count| *count > 0).ok_or_else(invalid)
}

fn name_states<'a>(items: &[(usize, &'a Value)], owner: &str) -> Result<Places<'a>> {
    limits::COHORT_STATES.check(items.len(), &STATES.path())?;
    if items.is_empty() {
        let error =
            Error::missing(format!("{} has no states.", capitalized(owner)), format!("Give some, such as {STATE}."));
        return Err(error.at(STATES.path()));
    }
    let mut places = Places::new();
    faults::all_of(items.iter().enumerate().map(|(index, &(place, item))| {
        let state = Cursor::open(item, format!("{}/{place}", STATES.path()), "a state", STATE)?;
        let error = match state.name(NAME) {
            "" => Error::invalid(format!("A state of {owner} has no name."), "Give it one."),
            name if places.insert(name, index).is_none() => return Ok(()),
            name => Error::invalid(format!("Two states of {owner} are named {}.", quoted(name)), "Rename one."),
        };
        Err(state.fault(NAME, error))
    }))?;
    Ok(places)
}

fn read_target(transition: &Cursor, from: &str, places: &Places) -> Result<usize> {
    let (to, names) = (transition.name(TO), || places.keys().copied());
    let error = || {
        let known = format!("The states are {}.", quoted_list(names()));
        if to.is_empty() {
            return Error::missing(format!("A transition from {} does not say where to.", quoted(from)), known);
        }
        let message = format!("{} has a transition to {}, which is not a state.", quoted(from), quoted(to));
        Error::new(ErrorKind::UnknownName, message, did_you_mean(to, names()) + &known)
    };
    places.get(to).copied().ok_or_else(|| transition.fault(TO, error()))
}

impl Reader<'_> {
    /// `None` if it has any fault.
    pub(super) fn cohort(&mut self, given: &Cursor, node: usize) -> Option<Cohort> {
        let (owner, path) = (self.tree.describe_node(node), self.tree.node_path(node));
        let items = filled_items(given.value(STATES));
        let (settings, places) = (self.settings(given, &owner), name_states(&items, &owner));
        let (settings, places) = (self.within(settings, |_| path.clone()), self.within(places, |_| path.clone())?);
        let (mut states, mut transitions) = (Vec::new(), Vec::new());
        for &(place, item) in &items {
            let path = format!("{}/{place}", STATES.within(&path));
            states.push(self.state(item, place, &path, &owner, &places, &mut transitions));
        }
        let (states, transitions) =
            (states.into_iter().collect::<Option<_>>()?, transitions.into_iter().collect::<Option<_>>()?);
        let mut cohort = Cohort { states, transitions, ..settings? };
        cohort.timed = self.tree.variables.timed(cohort.formulas());
        self.work = self.work.saturating_add(cohort.cost(&self.tree.variables));
        let hint = "Use fewer cycles, states or transitions.";
        let fits = limits::WORK.check(self.work, &CYCLES.path()).map_err(|error| Error { hint: hint.into(), ..error });
        self.within(fits.and_then(|()| check_started(&cohort, &owner)), |_| path).map(|()| cohort)
    }

    /// A cohort with no states yet.
    fn settings(&mut self, node: &Cursor, owner: &str) -> Result<Cohort> {
        if !filled_items(node.value(BRANCHES)).is_empty() {
            let message = format!("{} is a Markov node, which ends its path and has no branches.", capitalized(owner));
            return Err(node.fault(BRANCHES, Error::invalid(message, "Put those choices or events before it.")));
        }
        node.note_all_but(&MARKOV_NODE, "a Markov node", self.notes);
        let mut rate = |field: Field| {
            let what = || format!("the {} of {owner}", field.key.replace('_', " "));
            let read = |rate| Formula::read(rate, &self.tree.variables.scope, what, self.notes);
            let checked = |rate: Formula| check_untimed(&rate, &self.tree.variables, what).map(|()| rate);
            given(node, field)
                .map(read)
                .map(|rate| rate.and_then(checked))
                .transpose()
                .map_err(|error| node.fault(field, error))
        };
        let rates = faults::both(rate(DISCOUNT_RATE), rate(EFFECT_DISCOUNT_RATE));
        let cycles = read_cycles(node, owner).map_err(|error| node.fault(CYCLES, error));
        let ((cycles, counting), (money, effect)) =
            faults::both(faults::both(cycles, node.keyword(COUNTING, &Counting::names())), rates)?;
        let money = money.unwrap_or(Formula::Constant(Number::ZERO));
        Ok(Cohort {
            cycles,
            counting: counting.unwrap_or_default(),
            discount_rates: Amounts { effect: effect.unwrap_or_else(|| money.clone()), money },
            states: Vec::new(),
            transitions: Vec::new(),
            timed: Timed::default(),
        })
    }

    /// Appends its transitions, each `None` if it has a fault.
    fn state(
        &mut self,
        item: &Value,
        place: usize,
        path: &str,
        owner: &str,
        places: &Places,
        transitions: &mut Vec<Option<Transition>>,
    ) -> Option<State> {
        let record = Cursor::root(item.as_object()?);
        record.note_all_but(self.counted.state, "a state", self.notes);
        let name = record.name(NAME);
        let what = |field: Field| format!("the {} of {} at {owner}", field.key, quoted(name));
        let start = given(&record, START).map(|start| {
            let start = Probability::read(start, &self.tree.variables.scope, || what(START), self.notes)?;
            start.formula().map_or(Ok(()), |formula| check_untimed(formula, &self.tree.variables, || what(START)))?;
            Ok(start)
        });
        let start = start.transpose().map_err(|error| record.fault(START, error));
        let mut amounts = Amounts::NOTHING;
        let filled = amounts::fill(&mut amounts, &record, &self.tree, what, &mut self.unit, self.notes);
        let (start, filled) = (self.within(start, |_| path.into()), self.within(filled, |_| path.into()));

        let listed = record.value(TRANSITIONS);
        if !(listed.is_null() || listed.is_array()) {
            let message = format!("The transitions of {} are {}, not a list.", quoted(name), json::shown(listed));
            let error = Error::invalid(message, format!("Give a list such as [{TRANSITION}]."));
            return self.within(Err(record.fault(TRANSITIONS, error)), |_| path.into());
        }
        let first = transitions.len();
        for (place, item) in filled_items(listed) {
            if self.faults.is_enough() {
                return None;
            }
            let transition = self.transition(item, place, name, owner, places);
            transitions.push(self.within(transition, |_| format!("{}/{place}", TRANSITIONS.within(path))));
        }
        filled?;
        Some(State { name: name.into(), place, start: start?, amounts, transitions: first..transitions.len() })
    }

    fn transition(
        &mut self,
        item: &Value,
        place: usize,
        from: &str,
        owner: &str,
        places: &Places,
    ) -> Result<Transition> {
        let record = Cursor::unplaced(item, "a transition", TRANSITION)?;
        record.note_all_but(self.counted.transition, "a transition", self.notes);
        let to = record.name(TO);
        let what =
            |field: Field| format!("the {} of going from {} to {} at {owner}", field.key, quoted(from), quoted(to));
        let probability =
            Probability::read(record.value(PROBABILITY), &self.tree.variables.scope, || what(PROBABILITY), self.notes)
                .map_err(|error| record.fault(PROBABILITY, error));
        let mut amounts = Amounts::NOTHING;
        let filled = amounts::fill(&mut amounts, &record, &self.tree, what, &mut self.unit, self.notes);
        let ((to, probability), ()) =
            faults::both(faults::both(read_target(&record, from, places), probability), filled)?;
        Ok(Transition { to, place, probability, amounts })
    }
}

fn check_started(cohort: &Cohort, owner: &str) -> Result<()> {
    if cohort.states.iter().any(|state| state.start.is_some()) {
        return Ok(());
    }
    let first = &cohort.states[0];
    let message = format!("The start shares at {owner} add to 0%, not 100%.");
    let hint = format!("Say where the cohort begins: give a state such as {} a start of 1.", quoted(&first.name));
    let path = START.within(&format!("{}/{}", STATES.path(), first.place));
    Err(Error::new(ErrorKind::InvalidProbability, message, hint).at(path))
}
