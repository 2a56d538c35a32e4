//! Turns most rules of a long table away by comparing small integers.
//!
//! A column's literals are sorted once. A value's rank is its place among them and the stretches between them, and
//! a cell of literals is a range of ranks. What this cannot settle, the cell itself does.

use std::cmp::Ordering;
use std::mem::discriminant;

use super::{Rule, Step};
use crate::expression::{Interval, Value};

#[derive(Debug, Default)]
pub struct Sieve {
    /// For each column, ascending, and all numbers or all text.
    literals: Vec<Vec<Value>>,
    /// One for each cell of each rule, in order.
    gates: Vec<Gate>,
    /// Where each rule's gates end.
    ends: Vec<u32>,
}

#[derive(Debug, Clone, Copy)]
struct Gate {
    column: u32,
    /// No rank outside these passes.
    least: u32,
    most: u32,
    /// Whether every rank between them does.
    is_exact: bool,
}

fn order(a: &Value, b: &Value) -> Ordering {
    a.order(b).ok().flatten().unwrap_or(Ordering::Equal)
}

impl Sieve {
    pub fn of(rules: &[Rule], columns: usize) -> Self {
        let mut sieve = Self { literals: vec![Vec::new(); columns], ..Self::default() };
        for cell in rules.iter().flat_map(|rule| &rule.cells) {
            let ends = cell.tests.as_intervals().into_iter().flatten().flatten().flatten();
            let literals =
                ends.map(|(literal, _)| literal).filter(|literal| matches!(literal, Value::Number(_) | Value::Text(_)));
            sieve.literals[cell.column].extend(literals.cloned());
        }
        for literals in &mut sieve.literals {
            let kind = literals.first().map(discriminant);
            literals.retain(|literal| Some(discriminant(literal)) == kind);
            // Text such as 9:30 is in the order of the clock, which the rest is not.
            if literals.iter().any(|literal| literal.clock().is_ok()) {
                literals.clear();
            }
            literals.sort_by(order);
            literals.dedup();
        }
        for rule in rules {
            for cell in &rule.cells {
                let open = Gate { column: cell.column as u32, least: 0, most: u32::MAX, is_exact: false };
                let gate = cell.tests.as_intervals().and_then(|intervals| sieve.narrowed(open, &intervals));
                sieve.gates.push(gate.unwrap_or(open));
            }
            sieve.ends.push(sieve.gates.len() as u32);
        }
        sieve
    }

    fn narrowed(&self, open: Gate, intervals: &[Interval]) -> Option<Gate> {
        let mut gate = Gate { least: u32::MAX, most: 0, is_exact: intervals.len() == 1, ..open };
        let rank = |literal| self.rank(open.column as usize, literal);
        for [low, high] in intervals {
            gate.least = gate.least.min(low.map_or(Some(0), |(end, is_in)| Some(rank(end)? + u32::from(!is_in)))?);
            gate.most =
                gate.most.max(high.map_or(Some(u32::MAX), |(end, is_in)| Some(rank(end)? - u32::from(!is_in)))?);
        }
        Some(gate)
    }

    /// Odd for a literal, and even for a stretch. `None` for a value of another kind.
    pub fn rank(&self, column: usize, value: &Value) -> Option<u32> {
        let literals = Some(&self.literals[column])
            .filter(|literals| literals.first().map(discriminant) == Some(discriminant(value)))?;
        Some(literals.binary_search_by(|known| order(known, value)).map_or_else(|at| 2 * at, |at| 2 * at + 1) as u32)
    }

    pub fn ranks_column(&self, column: usize) -> bool {
        !self.literals[column].is_empty()
    }

    /// The cell at which a rule fails, if the ranks show that.
    #[inline]
    pub fn rejection(&self, rule: usize, ranks: &[Option<u32>]) -> Option<Step> {
        let start = rule.checked_sub(1).map_or(0, |earlier| self.ends[earlier]);
        for (gate, place) in self.gates[start as usize..self.ends[rule] as usize].iter().zip(0..) {
            if !(gate.least..=gate.most).contains(&ranks[gate.column as usize]?) {
                return Some(Step::FailedCell(place));
            }
            if !gate.is_exact {
                break;
            }
        }
        None
    }
}
