//! The dual simplex method on a dense tableau, for variables that all have two bounds.
//!
//! With two bounds any basis will do to start from, so a search can change bounds and go on from where it was.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::effort::Effort;

/// A smaller breach of a bound is rounding, and a smaller entry is no pivot.
pub const SMALL: f64 = 1e-9;

/// Each basic variable is the sum of its row's entries times the variables of the columns.
#[derive(Default)]
pub struct Tableau {
    /// For each variable.
    pub bounds: Vec<[f64; 2]>,
    pub values: Vec<f64>,
    /// The variable of each row, and of each column.
    pub basic: Vec<usize>,
    pub columns: Vec<usize>,
    /// What a unit of each column's variable adds to the objective.
    pub gains: Vec<f64>,
    entries: Vec<f64>,
    /// Kept only for its memory.
    candidates: Vec<Reverse<(u64, usize)>>,
}

/// A row whose variable cannot be brought within its bounds.
pub struct Stuck {
    pub row: usize,
    /// 1 if it is too high, and -1 if too low.
    pub side: f64,
}

impl Tableau {
    /// Variables from 0 to 1, and no rows.
    pub fn new(gains: Vec<f64>) -> Self {
        let count = gains.len();
        let (bounds, values) = (vec![[0.0, 1.0]; count], vec![0.0; count]);
        Self { bounds, values, columns: (0..count).collect(), gains, ..Self::default() }
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.entries[row * self.columns.len()..][..self.columns.len()]
    }

    /// Adds a variable that is a weighted sum of the first few.
    pub fn add_sum(&mut self, weights: &[f64], bounds: [f64; 2]) {
        let weight = |variable: usize| weights.get(variable).copied().unwrap_or_default();
        let mut entries: Vec<f64> = self.columns.iter().map(|&variable| weight(variable)).collect();
        for (row, &variable) in self.basic.iter().enumerate().filter(|(_, variable)| weight(**variable) != 0.0) {
            add_multiple(&mut entries, weight(variable), self.row(row));
        }
        self.entries.extend(entries);
        self.basic.push(self.values.len());
        self.bounds.push(bounds);
        self.values.push(0.0);
    }

    /// The same with only these variables, in this order. A column that is left out counts as 0.
    pub fn keeping(&self, variables: &[usize]) -> Self {
        let mut places = vec![None; self.values.len()];
        variables.iter().enumerate().for_each(|(place, &variable)| places[variable] = Some(place));
        let kept = |list: &[usize]| -> (Vec<usize>, Vec<usize>) {
            list.iter().enumerate().filter_map(|(at, &variable)| Some((at, places[variable]?))).unzip()
        };
        let ((rows, basic), (across, columns)) = (kept(&self.basic), kept(&self.columns));
        let mut entries = Vec::with_capacity(rows.len() * across.len());
        for row in rows.into_iter().map(|row| self.row(row)) {
            entries.extend(across.iter().map(|&column| row[column]));
        }
        Self {
            bounds: variables.iter().map(|&variable| self.bounds[variable]).collect(),
            values: variables.iter().map(|&variable| self.values[variable]).collect(),
            gains: across.iter().map(|&column| self.gains[column]).collect(),
            candidates: Vec::with_capacity(columns.len()),
            basic,
            columns,
            entries,
        }
    }

    /// Maximises the objective, or comes as near as a fair number of pivots allows.
    pub fn solve(&mut self, effort: &mut Effort) -> Result<(), Stuck> {
        for (&variable, &gain) in self.columns.iter().zip(&self.gains) {
            let [low, high] = self.bounds[variable];
            self.values[variable] = if gain > 0.0 { high } else { low };
        }
        for row in 0..self.basic.len() {
            let terms = self.row(row).iter().zip(&self.columns).map(|(entry, &variable)| entry * self.values[variable]);
            self.values[self.basic[row]] = terms.sum();
        }
        effort.spend(self.entries.len());
        for _ in 0..20 * (self.basic.len() + 1) {
            let Some((row, breach)) = self.worst_breach().filter(|_| !effort.is_spent()) else { break };
            let column = self.entering(row, breach, effort).ok_or(Stuck { row, side: breach.signum() })?;
            self.pivot(row, column, breach > 0.0, effort);
        }
        Ok(())
    }

    /// A row, and how far its variable is above its upper bound or, if negative, below its lower.
    fn worst_breach(&self) -> Option<(usize, f64)> {
        let mut worst = (None, SMALL);
        for (row, &variable) in self.basic.iter().enumerate() {
            let (value, [low, high]) = (self.values[variable], self.bounds[variable]);
            let breach = if value > high { value - high } else { (value - low).min(0.0) };
            if breach.abs() > worst.1 {
                worst = (Some((row, breach)), breach.abs());
            }
        }
        worst.0
    }

    /// Moves the cheapest variables to their other bound, until one can mend the rest of the breach.
    fn entering(&mut self, row: usize, breach: f64, effort: &mut Effort) -> Option<usize> {
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.clear();
        for (column, (&entry, &variable)) in self.row(row).iter().zip(&self.columns).enumerate() {
            if entry.abs() > SMALL && entry * breach * self.room(variable) < 0.0 {
                // Floats that are not negative are in the order of their bits.
                candidates.push(Reverse(((self.gains[column] / entry).abs().to_bits(), column)));
            }
        }
        effort.spend(4 * self.columns.len());
        let (mut cheapest, mut left, mut found) = (BinaryHeap::from(candidates), breach.abs(), None);
        while let Some(Reverse((_, column))) = cheapest.pop() {
            let variable = self.columns[column];
            let room = self.room(variable);
            left -= (self.row(row)[column] * room).abs();
            if left <= SMALL {
                found = Some(column);
                break;
            }
            self.shift(column, room);
            self.values[variable] = self.bounds[variable][usize::from(room > 0.0)];
            effort.spend(self.basic.len() + 20);
        }
        self.candidates = cheapest.into_vec();
        found
    }

    /// The least that the objective loses for each unit that a row's variable goes down, and up.
    pub fn least_losses(&self, row: usize) -> [f64; 2] {
        let mut losses = [1e9_f64; 2];
        for ((&entry, &variable), gain) in self.row(row).iter().zip(&self.columns).zip(&self.gains) {
            let reach = entry * self.room(variable);
            if reach.abs() > SMALL {
                let loss = &mut losses[usize::from(reach > 0.0)];
                *loss = loss.min((gain / entry).abs());
            }
        }
        losses
    }

    /// The way from the bound that a column's variable is at to its other.
    fn room(&self, variable: usize) -> f64 {
        let [low, high] = self.bounds[variable];
        if self.values[variable] == low { high - low } else { low - high }
    }

    fn shift(&mut self, column: usize, by: f64) {
        self.values[self.columns[column]] += by;
        for (row, &variable) in self.basic.iter().enumerate() {
            self.values[variable] += by * self.entries[row * self.columns.len() + column];
        }
    }

    fn pivot(&mut self, row: usize, column: usize, is_too_high: bool, effort: &mut Effort) {
        let (width, leaving, pivot) = (self.columns.len(), self.basic[row], self.row(row)[column]);
        let bound = self.bounds[leaving][usize::from(is_too_high)];
        self.shift(column, (bound - self.values[leaving]) / pivot);
        self.values[leaving] = bound;
        std::mem::swap(&mut self.basic[row], &mut self.columns[column]);

        let (before, rest) = self.entries.split_at_mut(row * width);
        let (own, after) = rest.split_at_mut(width);
        let factor = -1.0 / pivot;
        own.iter_mut().for_each(|entry| *entry *= factor);
        own[column] = -factor;
        let mut changed = 1;
        for other in before.chunks_mut(width).chain(after.chunks_mut(width)).chain([&mut self.gains[..]]) {
            let multiple = std::mem::take(&mut other[column]);
            if multiple.abs() > 1e-14 {
                add_multiple(other, multiple, own);
                changed += 1;
            }
        }
        effort.spend(changed * width + 4 * self.basic.len() + 40);
    }
}

pub fn add_multiple(sums: &mut [f64], multiple: f64, terms: &[f64]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += multiple * term);
}
