//! A Markov node: a cohort that moves between states, cycle by cycle.

use std::ops::Range;

use super::amounts::Amounts;
use super::counting::Counting;
use crate::expression::Formula;
use crate::uncertain::{Probability, Timed, Variables};

#[derive(Debug, Clone)]
pub struct Cohort {
    pub cycles: usize,
    pub counting: Counting,
    pub discount_rates: Amounts<Formula>,
    pub states: Vec<State>,
    /// In the order of their states.
    pub transitions: Vec<Transition>,
    pub timed: Timed,
}

#[derive(Debug, Clone)]
pub struct State {
    pub name: String,
    /// Where the model lists it.
    pub place: usize,
    pub start: Option<Probability>,
    pub amounts: Amounts<Formula>,
    /// With none, it keeps its members.
    pub transitions: Range<usize>,
}

#[derive(Debug, Clone)]
pub struct Transition {
    pub to: usize,
    /// Where the model lists it among its state's.
    pub place: usize,
    pub probability: Probability,
    pub amounts: Amounts<Formula>,
}

impl Cohort {
    pub fn probabilities(&self) -> impl Iterator<Item = &Formula> {
        let starts = self.states.iter().filter_map(|state| state.start.as_ref());
        starts.chain(self.transitions.iter().map(|transition| &transition.probability)).filter_map(Probability::formula)
    }

    pub fn amounts(&self) -> impl Iterator<Item = &Amounts<Formula>> {
        self.states
            .iter()
            .map(|state| &state.amounts)
            .chain(self.transitions.iter().map(|transition| &transition.amounts))
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.probabilities().chain(self.amounts().chain([&self.discount_rates]).flat_map(Amounts::both))
    }

    /// Units of `limits::WORK` for running it once.
    pub fn cost(&self, variables: &Variables) -> usize {
        let formulas = self.formulas().map(|formula| variables.cost_of(formula)).fold(0, usize::saturating_add);
        let terms = formulas.saturating_add(self.transitions.len());
        let timed = variables.cost(self.timed.slots.iter().map(|(slot, _)| *slot));
        let again = if self.timed.slots.is_empty() { 0 } else { terms.saturating_add(timed) };
        let moving = self.transitions.len() + 4 * self.states.len() + 10;
        again.saturating_add(moving).saturating_mul(self.cycles).saturating_add(terms)
    }
}
