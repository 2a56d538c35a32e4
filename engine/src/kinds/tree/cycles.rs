//! Running a cohort through its cycles, in decimals or for draws.

use super::Tree;
use super::amounts::Amounts;
use super::cohort::{Cohort, State};
use super::fields::{DISCOUNT_RATE, EFFECT_DISCOUNT_RATE, PROBABILITY, START, STATES, TRANSITIONS};
use crate::base::error::Result;
use crate::base::field::Field;
use crate::base::number::{Computed, Number};
use crate::base::words::quoted;
use crate::uncertain::{Odds, Reckoner};

/// One Markov node of a tree.
#[derive(Clone, Copy)]
pub struct Cycles<'a> {
    pub tree: &'a Tree,
    pub node: usize,
    pub cohort: &'a Cohort,
}

/// What holds in a cycle. It is worked out again only when a variable has changed.
struct Terms<Q> {
    /// For each state, the states that its members come from, with the chance of that.
    inflows: Vec<Vec<(usize, Q)>>,
    /// For each state, what being in it brings, and what its transitions bring on average.
    staying: Vec<Amounts<Q>>,
    moving: Vec<Amounts<Q>>,
}

/// The running total of money or of effect.
struct Account<Q> {
    discount: Q,
    /// What 1 at the start of this cycle is worth.
    factor: Q,
    total: Q,
}

impl Cycles<'_> {
    fn state_path(self, state: &State) -> String {
        format!("{}/{}", STATES.within(&self.tree.node_path(self.node)), state.place)
    }

    fn place(self, cycle: usize) -> String {
        format!("at {} in cycle {cycle}", self.tree.describe_node(self.node))
    }

    fn state_field(self, field: Field, state: &State, cycle: usize) -> (String, String) {
        let what = format!("the {} of {} {}", field.key, quoted(&state.name), self.place(cycle));
        (what, field.within(&self.state_path(state)))
    }

    fn transition_field(self, field: Field, state: &State, nth: usize, cycle: usize) -> (String, String) {
        let transition = &self.cohort.transitions[state.transitions.start + nth];
        let (from, to) = (quoted(&state.name), quoted(&self.cohort.states[transition.to].name));
        let path = format!("{}/{}", TRANSITIONS.within(&self.state_path(state)), transition.place);
        (format!("the {} of going from {from} to {to} {}", field.key, self.place(cycle)), field.within(&path))
    }

    fn start<R: Reckoner>(self, reckoner: &mut R) -> Result<Vec<R::Quantity>> {
        let starting: Vec<&State> = self.cohort.states.iter().filter(|state| state.start.is_some()).collect();
        let node = || self.tree.describe_node(self.node);
        let one = |nth: usize| {
            let what = format!("the start share of {} at {}", quoted(&starting[nth].name), node());
            (what, START.within(&self.state_path(starting[nth])))
        };
        let odds = Odds { all: &|| format!("the start shares at {}", node()), one: &one };
        let mut given = Vec::new();
        reckoner.odds(starting.iter().filter_map(|state| state.start.as_ref()), &odds, &mut given)?;
        let mut given = given.into_iter();
        let share = |state: &State| state.start.as_ref().and_then(|_| given.next()).unwrap_or(Number::ZERO.into());
        Ok(self.cohort.states.iter().map(share).collect())
    }

    fn terms<R: Reckoner>(self, reckoner: &mut R, cycle: usize) -> Result<Terms<R::Quantity>> {
        let Cohort { states, transitions, .. } = self.cohort;
        let mut terms = Terms { inflows: vec![Vec::new(); states.len()], staying: Vec::new(), moving: Vec::new() };
        for (from, state) in states.iter().enumerate() {
            let (own, mut chances) = (&transitions[state.transitions.clone()], Vec::new());
            if own.is_empty() {
                terms.inflows[from].push((from, Number::ONE.into()));
            } else {
                let all = || format!("the transitions from {} {}", quoted(&state.name), self.place(cycle));
                let odds = Odds { all: &all, one: &|nth| self.transition_field(PROBABILITY, state, nth, cycle) };
                reckoner.odds(own.iter().map(|transition| &transition.probability), &odds, &mut chances)?;
            }
            let mut brought = Vec::with_capacity(own.len());
            for (nth, (transition, &chance)) in own.iter().zip(&chances).enumerate() {
                terms.inflows[transition.to].push((from, chance));
                let field = |field| self.transition_field(field, state, nth, cycle);
                brought.push((chance, self.tree.amounts(reckoner, &transition.amounts, field)?));
            }
            terms.moving.push(Amounts {
                money: reckoner.dot(brought.iter().map(|(chance, amounts)| (*chance, amounts.money)))?,
                effect: reckoner.dot(brought.iter().map(|(chance, amounts)| (*chance, amounts.effect)))?,
            });
            terms
                .staying
                .push(self.tree.amounts(reckoner, &state.amounts, |field| self.state_field(field, state, cycle))?);
        }
        Ok(terms)
    }

    fn account<R: Reckoner>(self, reckoner: &mut R, field: Field) -> Result<Account<R::Quantity>> {
        let rates = &self.cohort.discount_rates;
        let what = || format!("the {} of {}", field.key.replace('_', " "), self.tree.describe_node(self.node));
        let rate = if field == DISCOUNT_RATE { &rates.money } else { &rates.effect };
        let discount = reckoner.discount(rate, || (what(), field.within(&self.tree.node_path(self.node))))?;
        Ok(Account { discount, factor: Number::ONE.into(), total: Number::ZERO.into() })
    }

    /// Its discounted totals. `observe` is given the shares at the start and after each cycle.
    pub fn run<R: Reckoner>(
        self,
        reckoner: &mut R,
        mut observe: impl FnMut(&[R::Quantity]),
    ) -> Result<Amounts<R::Quantity>> {
        let (mut money, mut effect) =
            (self.account(reckoner, DISCOUNT_RATE)?, self.account(reckoner, EFFECT_DISCOUNT_RATE)?);
        let (mut before, mut after) = (self.start(reckoner)?, Vec::new());
        let weights = self.cohort.counting.weights().map(R::Quantity::from);
        observe(&before);
        reckoner.enter_cycle(1, &self.cohort.timed)?;
        let mut terms = self.terms(reckoner, 1)?;
        for cycle in 1..=self.cohort.cycles {
            if cycle > 1 && reckoner.enter_cycle(cycle, &self.cohort.timed)? {
                terms = self.terms(reckoner, cycle)?;
            }
            after.clear();
            for inflows in &terms.inflows {
                after.push(reckoner.dot(inflows.iter().map(|&(from, chance)| (before[from], chance)))?);
            }
            money.add_cycle(reckoner, weights, [&before, &after], &terms, |amounts| amounts.money)?;
            if self.tree.price.is_some() {
                effect.add_cycle(reckoner, weights, [&before, &after], &terms, |amounts| amounts.effect)?;
            }
            observe(&after);
            std::mem::swap(&mut before, &mut after);
        }
        Ok(Amounts { money: money.total, effect: effect.total })
    }
}

impl<Q: Copy + PartialEq + From<Number>> Account<Q> {
    fn add_cycle<R: Reckoner<Quantity = Q>>(
        &mut self,
        reckoner: &mut R,
        [early_weight, late_weight]: [Q; 2],
        [before, after]: [&[Q]; 2],
        terms: &Terms<Q>,
        own: impl Fn(&Amounts<Q>) -> Q,
    ) -> Computed<()> {
        let (zero, one) = (Q::from(Number::ZERO), Q::from(Number::ONE));
        let mut over = |weight: Q, shares: &[Q], amounts: &[Amounts<Q>]| {
            if weight == zero { Ok(zero) } else { reckoner.dot(shares.iter().copied().zip(amounts.iter().map(&own))) }
        };
        let (early, late) = (over(early_weight, before, &terms.staying)?, over(late_weight, after, &terms.staying)?);
        let moved = over(one, before, &terms.moving)?;
        let (at_start, at_end) =
            (reckoner.dot([(early_weight, early)])?, reckoner.dot([(late_weight, late), (one, moved)])?);
        let later = reckoner.dot([(self.factor, self.discount)])?;
        self.total = reckoner.dot([(one, self.total), (self.factor, at_start), (later, at_end)])?;
        self.factor = later;
        Ok(())
    }
}
