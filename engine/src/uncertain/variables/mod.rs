//! A model's variables: numbers, lists, formulas over each other, and distributions.

mod order;
mod read;
mod source;
mod values;

pub use values::Timed;

use super::fields::VARIABLES;
use super::{Probability, Unit};
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::words::{did_you_mean, quoted, quoted_list};
use crate::expression::{Family, Fault, Formula, Names};
use source::Source;

#[derive(Debug, Clone, Default)]
pub struct Variables {
    pub names: Vec<String>,
    /// What people are shown: its label, or else its name.
    pub labels: Vec<String>,
    pub scope: Names,
    /// What each is written in, or the tree's unit if it is a payoff or a term of one.
    pub units: Vec<Unit>,
    /// Sets of plain variables that add up to 1. When some are moved, the others keep their proportions.
    pub shares: Vec<Vec<usize>>,
    sources: Vec<Source>,
    /// Each comes after those that it uses.
    order: Vec<usize>,
    facts: Vec<Facts>,
}

/// What is known of a variable once all have been read.
#[derive(Debug, Clone, Copy, Default)]
struct Facts {
    /// Its place in `order`.
    place: usize,
    varies_by_draw: bool,
    varies_by_cycle: bool,
    /// How many numbers it holds, if it is a list.
    items: Option<usize>,
}

impl Variables {
    /// A name only in a model with a Markov node.
    pub const CYCLE: &str = "cycle";

    pub fn path(name: &str) -> String {
        pointer(&VARIABLES.path(), name)
    }

    pub fn check_name(name: &str) -> Result<()> {
        if Names::is_valid(name) && !name.eq_ignore_ascii_case(Probability::REST) {
            return Ok(());
        }
        let hint = "Use letters, digits, underscores and single spaces, starting with a letter. Words such as if, and \
            and rest are taken.";
        Err(Error::invalid(format!("{} cannot be the name of a variable.", quoted(name)), hint).at(Self::path(name)))
    }

    fn described(&self, slot: usize) -> String {
        format!("the variable {}", quoted(&self.names[slot]))
    }

    pub fn fault(&self, slot: usize, fault: Fault) -> Error {
        fault.about(&self.described(slot)).at(Self::path(&self.names[slot]))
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

    /// The slots of those that the model defines.
    pub fn given(&self) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(|&slot| !matches!(self.sources[slot], Source::Cycle))
    }

    /// The slots of the distributions.
    pub fn drawn(&self) -> impl Iterator<Item = usize> {
        self.given().filter(|&slot| self.family(slot).is_some())
    }

    pub fn family(&self, slot: usize) -> Option<Family> {
        if let Source::Drawn { family, .. } = self.sources[slot] { Some(family) } else { None }
    }

    /// Its formula, unless it is drawn.
    pub fn formula(&self, slot: usize) -> Option<&Formula> {
        if let Source::Formula(formula) = &self.sources[slot] { Some(formula) } else { None }
    }

    /// The variables that one uses itself.
    pub fn uses(&self, slot: usize) -> impl Iterator<Item = usize> {
        self.sources[slot].slots()
    }

    /// Whether it is given outright: as a number, a list of numbers or a distribution.
    pub fn is_input(&self, slot: usize) -> bool {
        self.family(slot).is_some() || self.formula(slot).is_some_and(|formula| formula.slots().next().is_none())
    }

    /// Whether it is one number throughout the base case, and so can be set to another.
    pub fn can_move(&self, slot: usize) -> bool {
        self.facts[slot].items.is_none() && !self.facts[slot].varies_by_cycle
    }

    /// Whether it is moved without being asked for.
    pub fn is_plain(&self, slot: usize) -> bool {
        self.is_input(slot) && self.can_move(slot)
    }

    pub fn check_movable(&self, slot: usize) -> Result<()> {
        let reason = match self.facts[slot] {
            Facts { varies_by_cycle: true, .. } => "changes with the cycle",
            Facts { items: Some(_), .. } => "is a list",
            _ => return Ok(()),
        };
        let message = format!("{} {reason}, so it cannot be moved.", quoted(&self.names[slot]));
        Err(Error::invalid(message, "Make the part that is in doubt a variable of its own, and move that."))
    }

    /// The first variable in a formula that depends on a draw.
    pub fn drawn_in(&self, formula: &Formula) -> Option<&str> {
        formula.slots().find(|&slot| self.facts[slot].varies_by_draw).map(|slot| self.names[slot].as_str())
    }

    /// The first variable in a formula that depends on the cycle.
    pub fn timed_in(&self, formula: &Formula) -> Option<&str> {
        formula.slots().find(|&slot| self.facts[slot].varies_by_cycle).map(|slot| self.names[slot].as_str())
    }

    /// Units of `limits::WORK` for the lists that a formula goes through.
    pub fn cost_of_lists(&self, formula: &Formula) -> usize {
        let items = formula.whole_slots().iter().filter_map(|&slot| self.facts[slot].items);
        items.map(|items| items.saturating_mul(2)).fold(0, usize::saturating_add)
    }

    /// Units of `limits::WORK` for working a formula out once.
    pub fn cost_of(&self, formula: &Formula) -> usize {
        formula.cost().saturating_add(self.cost_of_lists(formula))
    }

    /// Units of `limits::WORK` for working these out once.
    pub fn cost(&self, slots: impl Iterator<Item = usize>) -> usize {
        let of_slot = |slot: usize| {
            let of_formulas = self.sources[slot].formulas().iter().map(|formula| self.cost_of(formula));
            of_formulas.fold(self.sources[slot].own_cost(), usize::saturating_add)
        };
        slots.map(of_slot).fold(0, usize::saturating_add)
    }
}
