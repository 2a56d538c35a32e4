//! One criterion of a matrix, with its scores.

use std::sync::Arc;

use super::Requirement;
use super::cell::{Cell, Span};
use super::tuning::Tuning;
use super::value_scale::{Curve, Level, ValueScale};
use crate::base::number::duration::TimeUnit;
use crate::base::number::{Computed, Number, extremes};
use crate::expression::Formula;

#[derive(Debug, Clone, Default)]
pub struct Criterion {
    pub name: String,
    /// Where it stands in the model.
    pub path: String,
    /// The category that holds it.
    pub parent: Option<usize>,
    pub weight: Number,
    /// Under a fixed scale, `Cost` only if that never rises.
    pub direction: Direction,
    /// False if the direction is only the default.
    pub is_direction_given: bool,
    /// Whether only its scale gives that.
    pub is_direction_implied: bool,
    pub unit: String,
    pub note: String,
    /// Whether its scores of 1 and 0 were typed as Yes and No.
    pub is_yes_or_no: bool,
    /// Whether its scores are results, such as means, whose last digits nobody typed.
    pub is_computed: bool,
    pub require: Requirement,
    pub scale: Option<ValueScale>,
    /// Its slots are the model's criteria.
    pub formula: Option<Arc<Formula>>,
    /// The most that its scores may add up to over the options of a portfolio.
    pub budget: Option<Number>,
    pub tuning: Tuning,
    /// One score for each option, in their order.
    pub values: Vec<Number>,
    /// The lowest and the highest of what raters gave, if its scores are their means and none was agreed in place.
    pub marks: Vec<Number>,
    /// One cell for each option, as far as the last that is more than a number.
    pub(crate) cells: Vec<Cell>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Direction {
    #[default]
    Benefit,
    Cost,
}

impl Criterion {
    pub fn cell(&self, option: usize) -> &Cell {
        static PLAIN: Cell = Cell::PLAIN;
        self.cells.get(option).unwrap_or(&PLAIN)
    }

    /// Sets a score, or adds the next.
    pub fn set(&mut self, option: usize, value: Number, cell: Cell) {
        match self.values.get_mut(option) {
            Some(place) => *place = value,
            None => self.values.push(value),
        }
        let option = option.min(self.values.len() - 1);
        if option < self.cells.len() || cell != Cell::PLAIN {
            self.cells.resize(self.cells.len().max(option + 1), Cell::PLAIN);
            self.cells[option] = cell;
        }
    }

    pub(super) fn keep(&mut self, options: &[usize]) {
        self.values = options.iter().map(|&option| self.values[option]).collect();
        if !self.cells.is_empty() {
            self.cells = options.iter().map(|&option| self.cell(option).clone()).collect();
        }
    }

    /// Gives every option the first one's score.
    pub(super) fn level_out(&mut self) {
        self.values = vec![self.values[0]; self.values.len()];
        self.cells.clear();
    }

    pub fn uncertain_options(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&option| self.cells[option].is_uncertain())
    }

    /// The least and the greatest that a score may be. For levels, those are values.
    pub fn ends(&self, option: usize) -> [Number; 2] {
        match self.cell(option).span {
            Span::Range(ends) => ends,
            Span::Levels(ends) => ends.map(|level| self.levels()[level].value),
            Span::Point | Span::Empty => [self.values[option]; 2],
        }
    }

    /// The least and the greatest that any of its scores may be.
    pub fn reach(&self) -> (Number, Number) {
        let ends = self.uncertain_options().flat_map(|option| self.ends(option));
        extremes(self.values.iter().copied().chain(ends))
    }

    pub fn has_fixed_scale(&self) -> bool {
        self.scale.as_ref().is_some_and(|scale| *scale != ValueScale::Ratio)
    }

    pub fn curve(&self) -> Option<&Curve> {
        if let Some(ValueScale::Curve(curve)) = &self.scale { Some(curve) } else { None }
    }

    /// Empty unless it is scored in levels.
    pub fn levels(&self) -> &[Level] {
        if let Some(ValueScale::Levels(levels)) = &self.scale { levels } else { &[] }
    }

    /// The name of the one level that a cell holds.
    pub fn level_in(&self, cell: &Cell) -> Option<&str> {
        match cell.span {
            Span::Levels([low, high]) if low == high => Some(&self.levels()[low].name),
            _ => None,
        }
    }

    /// The criteria that its formula uses.
    pub fn reads(&self) -> impl Iterator<Item = usize> {
        self.formula.iter().flat_map(|formula| formula.slots())
    }

    /// The worst and the best score.
    pub fn worst_and_best(&self) -> (Number, Number) {
        let (least, most) = extremes(self.values.iter().copied());
        match self.direction {
            Direction::Benefit => (least, most),
            Direction::Cost => (most, least),
        }
    }

    /// An option's score as people would write it: `$1,200`, `Good`, `3 to 4`, `?`.
    pub fn shown_at(&self, option: usize) -> String {
        self.shown_cell(self.values[option], self.cell(option))
    }

    pub fn shown_cell(&self, value: Number, cell: &Cell) -> String {
        match cell.span {
            _ if cell.is_unknown => "?".into(),
            Span::Range([low, high]) => format!("{} to {}", self.shown(low), self.shown(high)),
            Span::Levels([low, high]) if low == high => self.levels()[low].name.clone(),
            Span::Levels([low, high]) => format!("{} to {}", self.levels()[low].name, self.levels()[high].name),
            Span::Point | Span::Empty => self.shown(value),
        }
    }

    /// The same for any number. One between two levels is shown as the value that it is.
    pub fn shown(&self, value: Number) -> String {
        if let Some(level) = self.levels().iter().find(|level| level.value == value) {
            return level.name.clone();
        }
        match value.to_count().filter(|_| self.is_yes_or_no) {
            Some(0) => "No".into(),
            Some(1) => "Yes".into(),
            _ => self.without_conversion_digits(value).with_unit(&self.unit),
        }
    }

    /// Two months are 60.8333333333 days. Nobody typed those digits, so they show only to tell two scores apart.
    fn without_conversion_digits(&self, value: Number) -> Number {
        let brief = value.significant(4);
        let is_converted = value != value.significant(9) && (self.is_computed || TimeUnit::named(&self.unit).is_some());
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
        standings(&(0..self.values.len()).map(|option| self.merit(option)).collect::<Vec<_>>())
    }

    /// Higher for a better score.
    fn merit(&self, option: usize) -> Number {
        match self.curve() {
            Some(_) => self.fixed_value(option).unwrap_or_default().settled(),
            None => self.direction.signed(self.values[option]),
        }
    }

    /// How two options compare here; greater means that `a` is better.
    pub fn compare(&self, a: usize, b: usize) -> std::cmp::Ordering {
        self.merit(a).cmp(&self.merit(b))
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
