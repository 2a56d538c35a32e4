//! Each option's distances from the worst case and from the best.

use super::column::{Column, End};
use super::screen::Sketch;
use crate::base::number::{Computed, Number};
use crate::kinds::matrix::methods::length::Length;

pub struct Topsis {
    pub columns: Vec<Column>,
    /// Each option's distance from the worst case and from the best.
    pub distances: Vec<[Length; 2]>,
    pub merits: Vec<Number>,
    pub sketch: Sketch,
}

impl Topsis {
    fn gaps(&self, option: usize, end: End) -> Computed<Vec<Number>> {
        self.columns.iter().map(|column| column.gap(option, end)).collect()
    }

    pub fn distance_without(&self, criterion: usize, option: usize, end: End) -> Computed {
        let whole = &self.distances[option][end as usize];
        if whole.longest_part != criterion {
            return whole.without(self.columns[criterion].gap(option, end)?)?.value();
        }
        // Subtracting the longest part would leave little but noise.
        let mut gaps = self.gaps(option, end)?;
        gaps[criterion] = Number::ZERO;
        Length::of(&gaps)?.value()
    }
}

pub fn closeness(from_worst: Number, from_best: Number) -> Computed {
    if from_worst.is_zero() { Ok(Number::ZERO) } else { from_worst.over(from_worst.plus(from_best)?) }
}
