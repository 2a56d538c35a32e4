//! What a method gives back.

use super::linear::Linear;
use super::weight_line::WeightLine;
use crate::base::number::{Computed, Number, Tolerance};

/// One matrix under one method, with the working kept so that other weights are cheap to try.
pub trait Scoring: Send + Sync {
    /// A value near 1 for each option, higher for better. Ties are judged on these.
    fn merits(&self) -> &[Number];

    fn tolerance(&self) -> Tolerance {
        Tolerance::UNIT
    }

    /// The score to report for a merit.
    fn score(&self, merit: Number) -> Computed {
        Ok(merit.settled())
    }

    fn cell(&self, option: usize, criterion: usize) -> Computed<ScoredCell>;

    /// How much one criterion does to put `a` ahead of `b`, comparable between criteria.
    fn advantage(&self, a: usize, b: usize, criterion: usize) -> Computed;

    /// The merits as this criterion's weight moves and the others stay.
    fn along(&self, criterion: usize) -> Computed<Box<dyn WeightLine + '_>>;

    /// Whether its lines know `level_at`. If not, crossings are searched for.
    fn has_closed_form(&self) -> bool {
        true
    }

    /// If its merits are weighted sums of terms that no weight changes.
    fn linear(&self) -> Option<&Linear> {
        None
    }

    fn findings(&self) -> Option<&Findings> {
        None
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ScoredCell {
    pub normalized: Number,
    pub contribution: Number,
}

/// What a method finds beyond the places.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Findings {
    /// VIKOR: the options that it cannot tell from the best, best first.
    Compromise(Vec<usize>),
    /// ELECTRE I: who outranks whom. The kernel is the options in first place.
    Outranking(Vec<[usize; 2]>),
    Distilled(Distillation),
}

/// ELECTRE III.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Distillation {
    /// Each option's class in the descending run and in the ascending one, from 0 for the best.
    pub classes: Vec<[usize; 2]>,
    /// How credible it is that the option of the row is at least as good as that of the column.
    pub credibility: Vec<Vec<Number>>,
}

impl Distillation {
    /// No lower in either run, and higher in one.
    pub fn is_above(&self, a: usize, b: usize) -> bool {
        let (a, b) = (self.classes[a], self.classes[b]);
        a != b && a[0] <= b[0] && a[1] <= b[1]
    }

    /// The pairs that the two runs order oppositely.
    pub fn incomparable(&self) -> impl Iterator<Item = [usize; 2]> {
        let count = self.classes.len();
        let pairs = (0..count).flat_map(move |a| (a + 1..count).map(move |b| [a, b]));
        pairs.filter(|&[a, b]| self.classes[a] != self.classes[b] && !self.is_above(a, b) && !self.is_above(b, a))
    }

    /// The classes of one run, best first.
    pub fn run(&self, run: usize) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.classes.iter().map(|classes| classes[run] + 1).max().unwrap_or(0)];
        self.classes.iter().enumerate().for_each(|(option, class)| members[class[run]].push(option));
        members
    }
}
