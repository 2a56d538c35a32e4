//! One criterion of a matrix, with its scores.

use super::Requirement;
use super::tuning::Tuning;
use crate::base::number::duration::TimeUnit;
use crate::base::number::{Computed, Number, extremes};

#[derive(Debug, Clone, Default)]
pub struct Criterion {
    pub name: String,
    pub weight: Number,
    pub direction: Direction,
    /// False if the direction is only the default.
    pub is_direction_given: bool,
    pub unit: String,
    /// Whether its scores of 1 and 0 were typed as Yes and No.
    pub is_yes_or_no: bool,
    pub require: Requirement,
    pub tuning: Tuning,
    /// One score for each option, in their order.
    pub values: Vec<Number>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Direction {
    #[default]
    Benefit,
    Cost,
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

    /// A score as people would write it: `$1,200`, `14 h`, `Yes`.
    pub fn shown(&self, value: Number) -> String {
        match value.to_count().filter(|_| self.is_yes_or_no) {
            Some(0) => "No".into(),
            Some(1) => "Yes".into(),
            _ => self.without_conversion_digits(value).with_unit(&self.unit),
        }
    }

    /// Two months are 60.8333333333 days. Nobody typed those digits, so they show only to tell two scores apart.
    fn without_conversion_digits(&self, value: Number) -> Number {
        let brief = value.significant(4);
        let is_converted = value != value.significant(9) && TimeUnit::named(&self.unit).is_some();
        let mut others = self.values.iter().chain(&self.require.min).chain(&self.require.max);
        let mut is_distinct = || others.all(|other| *other == value || other.significant(4) != brief);
        if is_converted && is_distinct() { brief } else { value }
    }

    pub fn is_constant(&self) -> bool {
        self.values.iter().all(|value| *value == self.values[0])
    }

    /// How much better than the worst each score is, in the criterion's own units.
    pub(super) fn gains(&self) -> Computed<Vec<Number>> {
        let worst = self.worst_and_best().0;
        self.values.iter().map(|value| Ok(value.minus(worst)?.abs())).collect()
    }

    /// Whole numbers in the order of the scores, higher for better.
    pub(super) fn standings(&self) -> Vec<usize> {
        standings(&self.values.iter().map(|value| self.direction.signed(*value)).collect::<Vec<_>>())
    }

    /// How two options compare here; greater means that `a` is better.
    pub fn compare(&self, a: usize, b: usize) -> std::cmp::Ordering {
        let order = self.values[a].cmp(&self.values[b]);
        if self.direction == Direction::Cost { order.reverse() } else { order }
    }
}

impl Direction {
    const BENEFIT: [&str; 8] = ["benefit", "max", "maximize", "higher", "higher_is_better", "up", "positive", "+"];
    pub const COST: [&str; 8] = ["cost", "min", "minimize", "lower", "lower_is_better", "down", "negative", "-"];

    /// The value, turned so that higher is better.
    pub(super) fn signed(self, value: Number) -> Number {
        if self == Self::Cost { -value } else { value }
    }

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

/// For each value, two for each that is below it and one for each other that equals it.
pub(super) fn standings<T: Ord + Copy>(values: &[T]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_unstable_by_key(|&index| values[index]);
    let (mut standings, mut below) = (vec![0; values.len()], 0);
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        tied.iter().for_each(|&index| standings[index] = 2 * below + tied.len() - 1);
        below += tied.len();
    }
    standings
}
