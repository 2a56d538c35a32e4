//! Weighted decision matrices: options scored against weighted criteria.

mod analysis;
mod break_even;
mod cautions;
mod explain;
mod head_to_head;
pub mod methods;
pub mod read;
mod requirement;
mod sweep;

pub use analysis::Analysis;
pub use break_even::{BreakEven, Switch};
pub use head_to_head::{Duel, HeadToHead};
pub use requirement::{Exclusion, Requirement};
pub use sweep::{Sweep, SweptCriterion};

use crate::error::pointer;
use crate::number::{Computed, Number, Scale, extremes};
use methods::Method;

/// A checked matrix: names are unique, every cell is filled, and some weight is above 0.
#[derive(Debug, Clone)]
pub struct Matrix {
    pub options: Vec<String>,
    pub criteria: Vec<Criterion>,
    pub method: &'static Method,
    pub normalization: Normalization,
}

#[derive(Debug, Clone)]
pub struct Criterion {
    pub name: String,
    pub weight: Number,
    pub direction: Direction,
    pub unit: String,
    pub require: Requirement,
    /// One score for each option, in their order.
    pub values: Vec<Number>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Benefit,
    Cost,
}

/// How `weighted_sum` puts criteria on one scale.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Normalization {
    #[default]
    MinMax,
    Ratio,
    None,
}

impl Matrix {
    /// Each criterion's share of the total weight.
    pub fn shares(&self) -> Computed<Vec<Number>> {
        let weights = || self.criteria.iter().map(|criterion| criterion.weight);
        let scale = Scale::of(weights());
        let scaled = weights().map(|weight| scale.down(weight)).collect::<Computed<Vec<_>>>()?;
        let total = Number::sum(scaled.iter().copied())?;
        scaled.iter().map(|weight| weight.over(total)).collect()
    }

    /// How scores are put on one scale, in words.
    pub fn scaling(&self) -> &'static str {
        self.method.normalization.unwrap_or(self.normalization.description())
    }

    pub fn total_weight(&self) -> Computed {
        Number::sum(self.criteria.iter().map(|criterion| criterion.weight))
    }

    /// Whether no other criterion has any weight.
    pub fn weighs_alone(&self, criterion: usize) -> bool {
        self.criteria.iter().enumerate().all(|(index, other)| index == criterion || other.weight.is_zero())
    }
}

/// Where a score stands in a model.
pub fn score_path(option: &str, criterion: &str) -> String {
    pointer(&pointer("/scores", option), criterion)
}

impl Criterion {
    /// The worst and the best score.
    pub fn worst_and_best(&self) -> (Number, Number) {
        let (least, most) = extremes(self.values.iter().copied());
        match self.direction {
            Direction::Benefit => (least, most),
            Direction::Cost => (most, least),
        }
    }

    /// How two options compare here; greater means that `a` is better.
    pub fn compare(&self, a: usize, b: usize) -> std::cmp::Ordering {
        let order = self.values[a].cmp(&self.values[b]);
        if self.direction == Direction::Cost { order.reverse() } else { order }
    }
}

impl Direction {
    const BENEFIT: [&str; 8] = ["benefit", "max", "maximize", "higher", "higher_is_better", "up", "positive", "+"];
    const COST: [&str; 8] = ["cost", "min", "minimize", "lower", "lower_is_better", "down", "negative", "-"];

    pub fn from_word(word: &str) -> Option<Self> {
        let is_among = |words: [&str; 8]| words.iter().any(|known| known.eq_ignore_ascii_case(word.trim()));
        is_among(Self::BENEFIT).then_some(Self::Benefit).or(is_among(Self::COST).then_some(Self::Cost))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Benefit => "benefit",
            Self::Cost => "cost",
        }
    }
}

impl Normalization {
    pub const NAMES: [(&str, Self); 3] = [("min_max", Self::MinMax), ("ratio", Self::Ratio), ("none", Self::None)];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::MinMax => "On each criterion the worst option scores 0 and the best 1.",
            Self::Ratio => "Each score is a fraction of the best score on its criterion.",
            Self::None => "Scores are used as typed, so the result is their weighted mean, as in a spreadsheet.",
        }
    }
}
