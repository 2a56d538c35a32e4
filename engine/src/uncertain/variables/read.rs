//! From a model's `variables` and `labels` to checked `Variables`.

use serde_json::Value as Json;

use super::source::Source;
use super::{Facts, Variables};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::faults::{self, Faults};
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::{did_you_mean, quoted};
use crate::expression::{Fault, Names, Value};
use crate::uncertain::Unit;
use crate::uncertain::fields::{LABELS, VARIABLES};

/// A guess between two percentages is one too.
fn unit_of(given: &Json) -> Unit {
    let high_end = given.as_str().and_then(|text| text.rsplit_once(" to ")).map(|(_, high)| Json::from(high));
    high_end.map(|high| Unit::written_in(&high)).filter(|unit| *unit != Unit::None).unwrap_or(Unit::written_in(given))
}

/// The numbers in a list, at any depth, counted no further than the limit.
fn count_items(list: &Value) -> Result<usize, Fault> {
    let (mut count, mut waiting) = (0, vec![(list, 1)]);
    while let Some((list, depth)) = waiting.pop() {
        count += list.items().len();
        Fault::unless_within(&limits::COMPUTED_LENGTH, count)?;
        Fault::unless_within(&limits::EXPRESSION_DEPTH, depth)?;
        for item in list.items() {
            match item {
                Value::List(_) => waiting.push((item, depth + 1)),
                other => drop(other.number()?),
            }
        }
    }
    Ok(count)
}

impl Variables {
    /// `None` if not even their names are known. One that has a fault stands as 0, and they then have no `values`.
    pub fn read(model: &Cursor, has_cycles: bool, notes: &mut Notes, faults: &mut Faults) -> Option<Self> {
        let listed = faults.read(|| model.inner(VARIABLES, "variables", r#"{"cost": 70000, "p_dry": "1 - p_wet"}"#))?;
        let none = Object::new();
        let given = listed.map_or(&none, |listed| listed.object);
        faults.read(|| limits::VARIABLES.check(given.len(), &VARIABLES.path()))?;
        faults.read(|| faults::all_of(given.keys().map(|name| Self::check_name(name))));
        if has_cycles {
            faults.read(|| check_cycle_is_free(given))?;
        }
        let names: Vec<String> = given.keys().cloned().chain(has_cycles.then(|| Self::CYCLE.into())).collect();
        let scope = Names::of_variables(names.iter().map(String::as_str));
        let read = |(name, value): (&String, _)| {
            let what = || format!("the variable {}", quoted(name));
            let source = || Source::read(value, &scope, what, notes).map_err(|error| error.under(&Self::path(name)));
            faults.read(source).unwrap_or(Source::UNREAD)
        };
        let sources = given.iter().map(read).chain(has_cycles.then_some(Source::Cycle)).collect();
        let units = given.values().map(unit_of).chain(has_cycles.then_some(Unit::None)).collect();
        let (labels, facts) = (names.clone(), vec![Facts::default(); names.len()]);
        let mut variables = Self { names, labels, scope, units, sources, facts, ..Self::default() };
        faults.read(|| limits::DRAWN_VARIABLES.check(variables.drawn().count(), &VARIABLES.path()));
        variables.order = faults.read(|| variables.dependency_order()).unwrap_or_default();
        faults.read(|| variables.find_what_varies());
        if !faults.any() {
            faults.read(|| variables.measure_lists());
        }
        faults.read(|| variables.read_labels(model, notes));
        Some(variables)
    }

    fn find_what_varies(&mut self) -> Result<()> {
        for (place, &slot) in self.order.iter().enumerate() {
            let (source, facts) = (&self.sources[slot], &self.facts);
            self.facts[slot] = Facts {
                place,
                varies_by_draw: self.family(slot).is_some() || source.slots().any(|used| facts[used].varies_by_draw),
                varies_by_cycle: matches!(source, Source::Cycle)
                    || source.slots().any(|used| facts[used].varies_by_cycle),
                items: None,
            };
        }
        faults::all_of(self.drawn().map(|slot| self.check_parameters(slot)))
    }

    fn check_parameters(&self, slot: usize) -> Result<()> {
        let mut parameters = self.sources[slot].formulas().iter();
        let Some(name) = parameters.find_map(|formula| self.drawn_in(formula).or(self.timed_in(formula))) else {
            return Ok(());
        };
        let problem = format!("has a parameter that uses {}, which changes with the draw or the cycle", quoted(name));
        let hint = "Give the distribution fixed parameters, and combine the two in another variable, as in a + b * c.";
        Err(self.fault(slot, Fault::new(problem, hint).of_kind(ErrorKind::InvalidDistribution)))
    }

    /// Works each out once, so that long lists are counted as work. Any other fault is met again where it matters.
    fn measure_lists(&mut self) -> Result<()> {
        let (mut values, mut work) = (vec![Value::Null; self.names.len()], 0usize);
        for slot in self.order.clone() {
            let of_lists = self.sources[slot].formulas().iter().map(|formula| self.cost_of_lists(formula));
            work = of_lists.fold(work, usize::saturating_add);
            limits::WORK.check(work, &VARIABLES.path())?;
            values[slot] = self.sources[slot].value(&values, 1).unwrap_or_default();
            if let Value::List(_) = values[slot] {
                self.facts[slot].items = Some(count_items(&values[slot]).map_err(|fault| self.fault(slot, fault))?);
                work = work.saturating_add(self.facts[slot].items.unwrap_or_default());
            }
        }
        Ok(())
    }

    fn read_labels(&mut self, model: &Cursor, notes: &mut Notes) -> Result<()> {
        let Some(labels) = model.inner(LABELS, "labels", r#"{"lic": "the licence fee"}"#)? else { return Ok(()) };
        for (name, label) in labels.object.iter().filter(|(_, label)| !label.is_null()) {
            let not_text =
                || Error::invalid(format!("The label of {} is not text.", quoted(name)), "Put it in quotes.");
            let label = json::text_of(label).ok_or_else(|| not_text().at(pointer(&labels.path, name)))?.trim();
            match self.scope.slot(name.trim()) {
                Some(_) if label.is_empty() => {}
                Some(slot) => self.labels[slot] = label.into(),
                None => {
                    let near = did_you_mean(name, self.scope.all());
                    notes.add(
                        format!("Ignored the label of {}, which is not a variable. {near}", quoted(name)).trim_end(),
                    );
                }
            }
        }
        Ok(())
    }
}

fn check_cycle_is_free(given: &Object) -> Result<()> {
    if !given.contains_key(Variables::CYCLE) {
        return Ok(());
    }
    let message = "A variable is named \"cycle\", which in a model with a Markov node is the number of the cycle.";
    Err(Error::invalid(message, "Rename the variable.").at(Variables::path(Variables::CYCLE)))
}
