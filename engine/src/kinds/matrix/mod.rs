//! Weighted decision matrices: options scored against weighted criteria.

mod analysis;
mod break_even;
mod cautions;
pub mod charts;
pub mod edit;
mod explain;
pub mod fields;
pub mod figures;
pub mod group;
mod head_to_head;
mod kind;
pub mod leaning;
pub mod methods;
pub mod outline;
pub mod read;
mod requirement;
pub mod robustness;
mod search;
pub mod sheet;
mod sweep;
mod switch_words;
pub mod tuning;
pub mod warnings;
pub mod weights;

pub use analysis::Analysis;
pub use break_even::{BreakEven, Switch};
pub use head_to_head::{Duel, HeadToHead};
pub(crate) use kind::MatrixKind;
pub use requirement::{Exclusion, Requirement};
pub use sweep::{Sweep, SweptCriterion};
pub use switch_words::{Stated, exact_percentage};

use std::collections::BTreeMap;

use strum::{IntoStaticStr, VariantArray};

use crate::base::error::pointer;
use crate::base::number::duration::TimeUnit;
use crate::base::number::{Computed, Number, Scale, extremes};
use methods::Method;

/// A checked matrix: names are unique, every cell is filled, and some weight is above 0.
#[derive(Debug, Clone)]
pub struct Matrix {
    pub options: Vec<String>,
    pub criteria: Vec<Criterion>,
    pub method: &'static Method,
    pub normalization: Normalization,
    /// Those of `method_options` that were given.
    pub parameters: BTreeMap<&'static str, Number>,
    /// Whether every weight was typed with a percent sign.
    pub weights_are_percentages: bool,
}

#[derive(Debug, Clone)]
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
    pub tuning: tuning::Tuning,
    /// One score for each option, in their order.
    pub values: Vec<Number>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Benefit,
    Cost,
}

/// How `weighted_sum` puts criteria on one scale.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Normalization {
    #[default]
    MinMax,
    Ratio,
    None,
}

impl Matrix {
    /// Each criterion's share of the total weight.
    pub fn shares(&self) -> Computed<Vec<Number>> {
        shares_of(&self.criteria.iter().map(|criterion| criterion.weight).collect::<Vec<_>>())
    }

    /// How scores are put on one scale, in words.
    pub fn scaling(&self) -> &'static str {
        self.method.normalization.unwrap_or(self.normalization.description())
    }

    pub fn scales_by_min_max(&self) -> bool {
        let has_no_bounds =
            |criterion: &Criterion| criterion.tuning.bounds.as_ref().is_ok_and(|bounds| *bounds == Default::default());
        self.scaling() == methods::normalize::MIN_MAX
            || (self.method.criterion_keys == ["bounds"] && self.criteria.iter().all(has_no_bounds))
    }

    pub fn total_weight(&self) -> Computed {
        Number::sum(self.criteria.iter().map(|criterion| criterion.weight))
    }

    /// Whether no other criterion has any weight.
    pub fn weighs_alone(&self, criterion: usize) -> bool {
        self.criteria.iter().enumerate().all(|(index, other)| index == criterion || other.weight.is_zero())
    }
}

/// Each weight's share of their total, which must be above 0.
fn shares_of(weights: &[Number]) -> Computed<Vec<Number>> {
    let scale = Scale::of(weights.iter().copied());
    let scaled = weights.iter().map(|weight| scale.down(*weight)).collect::<Computed<Vec<_>>>()?;
    let total = Number::sum(scaled.iter().copied())?;
    scaled.iter().map(|weight| weight.over(total)).collect()
}

/// For each value, two for each that is below it and one for each other that equals it.
fn standings<T: Ord + Copy>(values: &[T]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_unstable_by_key(|&index| values[index]);
    let (mut standings, mut below) = (vec![0; values.len()], 0);
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        tied.iter().for_each(|&index| standings[index] = 2 * below + tied.len() - 1);
        below += tied.len();
    }
    standings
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
    fn gains(&self) -> Computed<Vec<Number>> {
        let worst = self.worst_and_best().0;
        self.values.iter().map(|value| Ok(value.minus(worst)?.abs())).collect()
    }

    /// Whole numbers in the order of the scores, higher for better.
    fn standings(&self) -> Vec<usize> {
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
    fn signed(self, value: Number) -> Number {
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

impl Normalization {
    pub fn description(self) -> &'static str {
        match self {
            Self::MinMax => methods::normalize::MIN_MAX,
            Self::Ratio => methods::normalize::RATIO,
            Self::None => "Scores are used as typed, so the result is their weighted mean, as in a spreadsheet.",
        }
    }
}
