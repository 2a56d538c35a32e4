//! The draws of all of a model's variables, a column for each number that is drawn.

use std::ops::Range;

use super::normal::NORMAL;
use super::{Correlations, Law, Stream};
use crate::base::error::Result;
use crate::base::number::{Computed, Number};
use crate::expression::Value;
use crate::uncertain::Variables;

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Column {
    pub slot: usize,
    /// Its place from 0, if the variable is a list.
    pub item: Option<usize>,
    /// If it takes only listed values, the chance of the rarest.
    pub rarest: Option<f64>,
}

impl Column {
    /// `name` is its variable's name or label.
    pub fn called(self, name: &str) -> String {
        self.item.map_or_else(|| name.into(), |item| format!("{name}[{}]", item + 1))
    }
}

struct Source {
    law: Law,
    stream: Stream,
    columns: Range<usize>,
}

pub struct Sampler<'a> {
    pub columns: Vec<Column>,
    alone: Vec<Source>,
    /// In the order of `correlations`.
    together: Vec<Source>,
    correlations: &'a Correlations,
}

impl<'a> Sampler<'a> {
    /// `base` has the value of every variable in the base case.
    pub fn new(variables: &Variables, base: &[Value], correlations: &'a Correlations, seed: u64) -> Result<Self> {
        let (mut columns, mut alone, mut together) = (Vec::new(), Vec::new(), Vec::new());
        for slot in variables.drawn() {
            let (law, first) = (variables.distribution(slot, base)?.law()?, columns.len());
            let (is_list, rarest) = (matches!(law, Law::Dirichlet(_)), law.rarest());
            columns.extend((0..law.width()).map(|item| Column { slot, item: is_list.then_some(item), rarest }));
            let source =
                Source { law, stream: Stream::named(seed, &variables.names[slot]), columns: first..columns.len() };
            match correlations.slots.iter().position(|correlated| *correlated == slot) {
                Some(place) => together.push((place, source)),
                None => alone.push(source),
            }
        }
        together.sort_by_key(|(place, _)| *place);
        Ok(Self { columns, alone, together: together.into_iter().map(|(_, source)| source).collect(), correlations })
    }

    /// Of one draw, in units of `limits::FLOAT_OPERATIONS`.
    pub fn cost(&self) -> u64 {
        let of_alone = self.alone.iter().map(|source| source.law.cost(false));
        let of_together = self.together.iter().map(|source| source.law.cost(true) + self.together.len() as u64);
        of_alone.chain(of_together).sum()
    }

    /// Appends `count` draws to every column.
    pub fn draw(&mut self, count: usize, into: &mut [Vec<f64>]) {
        for Source { law, stream, columns } in &mut self.alone {
            law.draw(stream, count, &mut into[columns.clone()]);
        }
        let mut scores: Vec<Vec<f64>> = Vec::new();
        for (Source { law, stream, columns }, mix) in self.together.iter_mut().zip(&self.correlations.mixes) {
            scores.push((0..count).map(|_| NORMAL.draw(stream)).collect());
            let mut mixed = vec![0.0; count];
            for (own, part) in scores.iter().zip(mix).filter(|(_, part)| **part != 0.0) {
                mixed.iter_mut().zip(own).for_each(|(mixed, score)| *mixed += part * score);
            }
            into[columns.start].extend(mixed.into_iter().map(|score| law.at_normal_score(score)));
        }
    }

    /// One draw in decimals, by variable. An error is the slot of one that no decimal can hold.
    pub fn in_decimals(&self, draws: &[Vec<f64>], draw: usize) -> Result<Vec<(usize, Value)>, usize> {
        let of_source = |Source { columns, .. }: &Source| {
            let Column { slot, item, .. } = self.columns[columns.start];
            let numbers = draws[columns.clone()].iter().map(|column| Number::from_float(column[draw]));
            let value = numbers.collect::<Computed<Vec<_>>>().and_then(|numbers| match item {
                Some(_) => as_shares(&numbers),
                None => Ok(Value::Number(numbers[0])),
            });
            value.map(|value| (slot, value)).map_err(|_| slot)
        };
        self.alone.iter().chain(&self.together).map(of_source).collect()
    }
}

/// Floats add to 1 only to their own precision.
fn as_shares(numbers: &[Number]) -> Computed<Value> {
    let total = Number::sum(numbers.iter().copied())?;
    numbers.iter().map(|number| number.over(total).map(Value::Number)).collect::<Computed<_>>().map(Value::List)
}

#[cfg(test)]
mod tests;
