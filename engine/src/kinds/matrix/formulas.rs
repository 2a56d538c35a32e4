//! Criteria whose scores are worked out from those of others.

use super::cell::Cell;
use super::{Criterion, Model, score_path};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::number::Number;
use crate::base::words::quoted;
use crate::base::{faults, limits};
use crate::expression::Value;

/// The last digits of a quotient are noise, and must not fail a must-have.
const TRUSTED_DIGITS: i32 = 26;

/// The criteria that have a formula, each after those that it reads.
pub(super) fn in_order(criteria: &[Criterion]) -> Result<Vec<usize>> {
    let mut is_known: Vec<bool> = criteria.iter().map(|criterion| criterion.formula.is_none()).collect();
    let mut order = Vec::new();
    let unknown_input = |index: usize, is_known: &[bool]| criteria[index].reads().find(|&read| !is_known[read]);
    while let Some(first) = is_known.iter().position(|is_known| !is_known) {
        let mut trail = vec![first];
        while let Some(&last) = trail.last() {
            match unknown_input(last, &is_known) {
                Some(input) if trail.contains(&input) => return Err(circle(criteria, &trail, input)),
                Some(input) => trail.push(input),
                None => {
                    is_known[last] = true;
                    order.extend(trail.pop());
                }
            }
        }
    }
    Ok(order)
}

fn circle(criteria: &[Criterion], trail: &[usize], start: usize) -> Error {
    let steps = trail.iter().skip_while(|&&index| index != start).chain([&start]);
    let names: Vec<String> = steps.map(|&index| quoted(&criteria[index].name)).collect();
    let message = format!("The formulas go in a circle: {}.", names.join(" uses "));
    Error::new(ErrorKind::CircularVariables, message, "Give one of them typed scores, or another formula.")
        .at(format!("{}/formula", criteria[start].path))
}

impl Model {
    /// Gives every formula criterion its scores.
    pub(super) fn work_out_formulas(&mut self) -> Result<()> {
        let computed = self.computed.clone();
        let formulas = computed.iter().filter_map(|&index| self.criteria[index].formula.as_ref());
        let cost: u64 = formulas.map(|formula| formula.cost() as u64).sum();
        limits::WORK.check(limits::units(cost * self.options.len() as u64), "/criteria")?;
        faults::all_of(computed.iter().map(|&index| self.check_inputs_are_certain(index)))?;
        let options = if computed.is_empty() { 0 } else { self.options.len() };
        faults::all_of((0..options).map(|option| self.work_out(option, &computed)))
    }

    fn check_inputs_are_certain(&self, index: usize) -> Result<()> {
        let mut inputs = self.criteria[index].reads().map(|read| &self.criteria[read]);
        let Some((input, option)) = inputs.find_map(|input| Some((input, input.uncertain_options().next()?))) else {
            return Ok(());
        };
        let (own, who, what) = (&self.criteria[index].name, &self.options[option], &input.name);
        let message = format!(
            "The formula of {} reads the score of {} for {}, which is uncertain.",
            quoted(own),
            quoted(who),
            quoted(what)
        );
        Err(Error::new(ErrorKind::Unsupported, message, "Give one score there.").at(score_path(who, what)))
    }

    /// Works out these formula criteria, in this order, for one option.
    pub(super) fn work_out(&mut self, option: usize, computed: &[usize]) -> Result<()> {
        let mut scores: Vec<Value> = Vec::new();
        for &index in computed {
            if scores.is_empty() {
                scores.extend(self.criteria.iter().map(|criterion| Value::Number(criterion.values[option])));
            }
            let criterion = &self.criteria[index];
            let Some(formula) = &criterion.formula else { continue };
            let score: Number = formula.value(&scores).map_err(|fault| {
                let what = format!("for {}, the formula of {}", quoted(&self.options[option]), quoted(&criterion.name));
                fault.about(&what).at(score_path(&self.options[option], &criterion.name))
            })?;
            if criterion.budget.is_some() && score.is_negative() {
                let (who, what) = (&self.options[option], &criterion.name);
                let message = format!(
                    "The formula of {} gives {} {score}, which counts against a budget.",
                    quoted(what),
                    quoted(who)
                );
                return Err(
                    Error::new(ErrorKind::InvalidScores, message, "Keep it at 0 or more.").at(score_path(who, what))
                );
            }
            scores[index] = Value::Number(score);
            self.criteria[index].set(option, score.significant(TRUSTED_DIGITS), Cell::PLAIN);
        }
        Ok(())
    }

    /// The formula criteria that follow a criterion, in their order.
    pub(super) fn followers_of(&self, criterion: usize) -> Vec<usize> {
        let mut followers = Vec::new();
        for &index in &self.computed {
            if self.criteria[index].reads().any(|read| read == criterion || followers.contains(&read)) {
                followers.push(index);
            }
        }
        followers
    }
}
