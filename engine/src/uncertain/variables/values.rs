//! Working variables out: in decimals, and as the steps of a program.

use std::collections::BTreeSet;

use super::Variables;
use super::source::{self, Source};
use crate::base::error::{Error, Result};
use crate::base::number::{Computed, Number};
use crate::expression::{Formula, Program, Symbol, Value};
use crate::uncertain::Distribution;

/// The variables that some formulas need worked out again in each cycle.
#[derive(Debug, Clone, Default)]
pub struct Timed {
    /// In order, each with whether the formulas use it themselves.
    pub slots: Vec<(usize, bool)>,
}

impl Variables {
    /// The overrides, and the values that they leave for the other members of their shares.
    fn balanced(&self, overrides: &[(usize, Number)]) -> Computed<Vec<(usize, Number)>> {
        let moved = |slot: &usize| overrides.iter().find(|(moved, _)| moved == slot).map(|(_, value)| *value);
        let own = |slot: usize| self.formula(slot).and_then(|formula| formula.value(&[]).ok()).unwrap_or_default();
        let mut balanced = overrides.to_vec();
        for members in self.shares.iter().filter(|members| members.iter().any(|slot| moved(slot).is_some())) {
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
        let overrides = self.balanced(overrides)?.into_iter().map(|(slot, value)| (slot, Value::Number(value)));
        self.values_given(&overrides.collect::<Vec<_>>())
    }

    /// The same where lists may be set too. Those that change with the cycle are null.
    pub fn values_given(&self, given: &[(usize, Value)]) -> Result<Vec<Value>> {
        let mut values = vec![Value::Null; self.names.len()];
        for &slot in self.order.iter().filter(|&&slot| !self.facts[slot].varies_by_cycle) {
            values[slot] = match given.iter().find(|(given, _)| *given == slot) {
                Some((_, value)) => value.clone(),
                None => self.value(slot, &values, 0)?,
            };
        }
        Ok(values)
    }

    /// A number or a list. One that changes with the cycle may be null, as long as that cycle does not use it.
    pub(in crate::uncertain) fn value(&self, slot: usize, values: &[Value], cycle: usize) -> Result<Value> {
        let value = self.sources[slot].value(values, cycle).and_then(|value| match value {
            Value::Number(_) | Value::List(_) => Ok(value),
            Value::Null if cycle > 0 => Ok(value),
            other => Err(other.misfit("a number")),
        });
        value.map_err(|fault| match cycle {
            0 => self.fault(slot, fault),
            _ => fault.about(&format!("{} in cycle {cycle}", self.described(slot))).at(Self::path(&self.names[slot])),
        })
    }

    /// That of a drawn variable.
    pub fn distribution(&self, slot: usize, values: &[Value]) -> Result<Distribution> {
        let Source::Drawn { family, parameters, .. } = &self.sources[slot] else {
            return Err(Error::internal("a variable that is not drawn was asked for its distribution"));
        };
        let made = source::distribution(*family, parameters, values);
        made.map(|(distribution, _)| distribution).map_err(|fault| self.fault(slot, fault))
    }

    pub fn timed<'a>(&self, formulas: impl Iterator<Item = &'a Formula>) -> Timed {
        let is_timed = |slot: &usize| self.facts[*slot].varies_by_cycle;
        let used: BTreeSet<usize> = formulas.flat_map(Formula::slots).filter(is_timed).collect();
        let (mut needed, mut waiting) = (BTreeSet::new(), Vec::from_iter(used.iter().copied()));
        while let Some(slot) = waiting.pop() {
            if needed.insert((self.facts[slot].place, slot)) {
                waiting.extend(self.uses(slot).filter(is_timed));
            }
        }
        Timed { slots: needed.into_iter().map(|(_, slot)| (slot, used.contains(&slot))).collect() }
    }

    /// In order, those that differ from draw to draw but not within one.
    pub(in crate::uncertain) fn varying_by_draw(&self) -> impl Iterator<Item = usize> {
        self.order.iter().copied().filter(|&slot| self.facts[slot].varies_by_draw && !self.facts[slot].varies_by_cycle)
    }

    /// One that is not itself drawn.
    pub(in crate::uncertain) fn compile(
        &self,
        slot: usize,
        symbols: &[Symbol],
        cycle: usize,
        program: &mut Program,
    ) -> Result<Symbol> {
        let of_cycle = Symbol::Known(Value::Number(cycle.into()));
        let compiled = self.formula(slot).map_or(Ok(of_cycle), |formula| formula.compile(symbols, program));
        compiled.map_err(|fault| self.fault(slot, fault))
    }
}
