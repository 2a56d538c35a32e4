//! A tree's variables, which may be expressions over each other.

use super::fields::VARIABLES;
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::faults::{self, Faults};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number};
use crate::base::words::{did_you_mean, quoted, quoted_list};
use crate::expression::{Formula, Names, Value};
use crate::uncertain::{Probability, Unit};

#[derive(Debug, Clone, Default)]
pub struct Variables {
    pub names: Vec<String>,
    pub formulas: Vec<Formula>,
    pub scope: Names,
    /// What each is written in, or the tree's unit if it is a payoff or a term of one.
    pub units: Vec<Unit>,
    /// Sets of plain variables that add up to 1. When some are moved, the others keep their proportions.
    pub distributions: Vec<Vec<usize>>,
    /// Each comes after those that it uses.
    order: Vec<usize>,
}

fn path(name: &str) -> String {
    pointer(&VARIABLES.path(), name)
}

impl Variables {
    pub fn check_name(name: &str) -> Result<()> {
        if Names::is_valid(name) && !name.eq_ignore_ascii_case(Probability::REST) {
            return Ok(());
        }
        let hint = "Use letters, digits, underscores and single spaces, starting with a letter. Words such as if, and \
            and rest are taken.";
        Err(Error::invalid(format!("{} cannot be the name of a variable.", quoted(name)), hint).at(path(name)))
    }

    /// `None` if not even their names are known. One that has a fault stands as 0, and they then have no `values`.
    pub fn read(model: &Cursor, notes: &mut Notes, faults: &mut Faults) -> Option<Self> {
        let listed = faults.read(|| model.inner(VARIABLES, "variables", r#"{"cost": 70000, "p_dry": "1 - p_wet"}"#))?;
        let Some(Cursor { object: given, path: list_path }) = listed else { return Some(Self::default()) };
        faults.read(|| limits::VARIABLES.check(given.len(), &list_path))?;
        faults.read(|| faults::all_of(given.keys().map(|name| Self::check_name(name))));
        let scope = Names::new(given.keys().map(String::as_str));
        let read = |(name, value): (&String, _)| {
            let what = || format!("the variable {}", quoted(name));
            let formula =
                faults.read(|| Formula::read(value, &scope, what, notes).map_err(|error| error.at(path(name))));
            formula.unwrap_or(Formula::Constant(Number::ZERO))
        };
        let formulas = given.iter().map(read).collect();
        let (names, units) = given.iter().map(|(name, value)| (name.clone(), Unit::written_in(value))).unzip();
        let mut variables = Self { names, formulas, scope, units, ..Self::default() };
        variables.order = faults.read(|| variables.dependency_order()).unwrap_or_default();
        Some(variables)
    }

    /// A depth-first search with its own stack, since a chain of variables may be long.
    fn dependency_order(&self) -> Result<Vec<usize>> {
        let (mut is_seen, mut is_done, mut order) =
            (vec![false; self.names.len()], vec![false; self.names.len()], Vec::new());
        for start in 0..self.names.len() {
            let mut trail = Vec::new();
            if !std::mem::replace(&mut is_seen[start], true) {
                trail.push((start, self.formulas[start].slots()));
            }
            while let Some((current, uses)) = trail.last_mut() {
                match uses.find(|used| !is_done[*used]) {
                    Some(used) if is_seen[used] => {
                        return Err(
                            self.cycle(trail.iter().map(|(slot, _)| *slot).skip_while(|slot| *slot != used).collect())
                        );
                    }
                    Some(used) => {
                        is_seen[used] = true;
                        trail.push((used, self.formulas[used].slots()));
                    }
                    None => {
                        is_done[*current] = true;
                        order.push(*current);
                        trail.pop();
                    }
                }
            }
        }
        Ok(order)
    }

    fn cycle(&self, slots: Vec<usize>) -> Error {
        let names: Vec<String> = slots.iter().chain(&slots[..1]).map(|&slot| quoted(&self.names[slot])).collect();
        let message = format!("These variables depend on each other in a circle: {}.", names.join(" → "));
        Error::new(ErrorKind::CircularVariables, message, "Give one of them a value that does not use the others.")
            .at(path(&self.names[slots[0]]))
    }

    pub fn slot(&self, name: &str) -> Result<usize> {
        self.scope.slot(name.trim()).ok_or_else(|| {
            let known = if self.names.is_empty() {
                "Define it under variables.".into()
            } else {
                format!("The variables are {}.", quoted_list(&self.names))
            };
            Error::new(
                ErrorKind::UnknownName,
                format!("There is no variable {}.", quoted(name)),
                did_you_mean(name, self.scope.all()) + &known,
            )
        })
    }

    /// Whether it uses no other variable.
    pub fn is_plain(&self, slot: usize) -> bool {
        matches!(self.formulas[slot], Formula::Constant(_))
    }

    /// The overrides, and the values that they leave for the other members of their distributions.
    fn balanced(&self, overrides: &[(usize, Number)]) -> Computed<Vec<(usize, Number)>> {
        let moved = |slot: &usize| overrides.iter().find(|(moved, _)| moved == slot).map(|(_, value)| *value);
        let own = |slot: usize| self.formulas[slot].value(&[]).unwrap_or_default();
        let mut balanced = overrides.to_vec();
        for members in self.distributions.iter().filter(|members| members.iter().any(|slot| moved(slot).is_some())) {
            let left = Number::ONE.minus(Number::sum(members.iter().filter_map(moved))?)?;
            let others = || members.iter().copied().filter(|slot| moved(slot).is_none());
            let total = Number::sum(others().map(own))?;
            for slot in others() {
                balanced.push((slot, own(slot).times(left)?.over(total)?));
            }
        }
        Ok(balanced)
    }

    /// Every variable's value, with some set to other values and those that use them worked out again.
    pub fn values(&self, overrides: &[(usize, Number)]) -> Result<Vec<Value>> {
        let overrides = self.balanced(overrides)?;
        let mut values = vec![Value::Number(Number::ZERO); self.names.len()];
        for &slot in &self.order {
            let name = &self.names[slot];
            values[slot] = Value::Number(match overrides.iter().find(|(overridden, _)| *overridden == slot) {
                Some((_, value)) => *value,
                None => self.formulas[slot]
                    .value(&values)
                    .map_err(|error| error.about(&format!("the variable {}", quoted(name))).at(path(name)))?,
            });
        }
        Ok(values)
    }
}
