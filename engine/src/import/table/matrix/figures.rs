//! The numbers that a layout gives.

use std::collections::BTreeMap;

use super::further;
use super::layout::Layout;
use super::rounding::is_about;
use crate::base::number::Number;
use crate::import::table::address::At;
use crate::import::table::cells::Cells;
use crate::import::table::{labels, score};
use crate::kinds::matrix::Direction;

const HIGHEST_RATING: Number = Number::new(10, 0);
const FULL_MARKS: [&str; 7] = ["3", "4", "5", "6", "10", "20", "100"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Weighting {
    Equal,
    Typed,
    /// Each category's weight is shared out among its criteria.
    Shared,
    /// From the products that stand with the scores, as in `9 (4.5)`.
    Implied,
    /// The scores are points out of the weights, so they need no more.
    Points,
    /// The cells hold scores times weights, which were divided out.
    Divided,
}

#[derive(Debug, Clone)]
pub struct Figures {
    pub weighting: Weighting,
    pub weights: Vec<Option<Number>>,
    /// By option, then criterion.
    pub scores: Vec<Vec<Option<Number>>>,
    /// Which of a cell's figures is its score.
    pub place: usize,
    /// Whether scores such as `8/10` are marks, and not fractions.
    is_out_of: bool,
    /// Whether an option's several lines are added up, and not averaged.
    pub is_summed: bool,
}

impl Figures {
    pub fn read(cells: &Cells, layout: &Layout, place: usize) -> Self {
        let typed = |criterion: usize| {
            let places = layout.scores.iter().map(move |option| option[criterion]);
            places.filter(|at| cells.value(*at).is_some()).map(move |at| cells.figure(at, place))
        };
        let is_mixed = |criterion: usize| {
            typed(criterion).any(|text| out_of(text).is_some()) && typed(criterion).any(|text| out_of(text).is_none())
        };
        let criteria = 0..layout.criteria.len();
        let is_out_of = are_out_of(criteria.clone().flat_map(typed)) && !criteria.into_iter().any(is_mixed);
        let mut figures = Self {
            weighting: Weighting::Equal,
            weights: Vec::new(),
            scores: Vec::new(),
            place,
            is_out_of,
            is_summed: false,
        };
        let value = |at: &At| {
            if place == 0 && !is_out_of { cells.value(*at) } else { cells.value_of(figures.score_text(cells, *at)) }
        };
        figures.scores = layout.scores.iter().map(|option| option.iter().map(value).collect()).collect();
        figures.take_in_further_lines(cells, layout);

        let typed: Vec<_> = layout.weights.iter().map(|at| cells.value_of(&weight_text(cells, layout, *at))).collect();
        (figures.weighting, figures.weights) = if !layout.category_weights.is_empty() && !typed.is_empty() {
            (Weighting::Shared, shared(cells, &layout.category_weights, &typed))
        } else if !typed.is_empty() {
            (Weighting::Typed, typed)
        } else if let Some(implied) = figures.implied(cells, layout) {
            (Weighting::Implied, implied)
        } else {
            (Weighting::Equal, vec![Some(Number::ONE); layout.criteria.len()])
        };
        figures
    }

    fn take_in_further_lines(&mut self, cells: &Cells, layout: &Layout) {
        for criterion in (0..layout.criteria.len()).filter(|_| !layout.further.is_empty()) {
            let places = layout.scores_on(criterion, cells.grid).into_iter();
            let values: Vec<_> =
                places.map(|(option, at)| (option, cells.value_of(self.score_text(cells, at)))).collect();
            let firsts = values.iter().copied().take(layout.options.len());
            for (option, value) in firsts.chain(further::combined(values.iter().copied(), self.is_summed)) {
                self.scores[option][criterion] = value;
            }
        }
    }

    pub fn summed(&self, cells: &Cells, layout: &Layout) -> Self {
        let mut summed = Self { is_summed: true, ..self.clone() };
        summed.take_in_further_lines(cells, layout);
        summed
    }

    /// For totals that take the costs off the benefits.
    pub fn less_costs(&self, cells: &Cells, layout: &Layout) -> Self {
        let is_cost = |criterion: usize| {
            let said = layout.directions.get(criterion).and_then(|at| labels::coded_direction(cells.text(*at)));
            said == Some(Direction::Cost) || layout.costs.contains(&layout.criteria[criterion])
        };
        let signed =
            |(index, weight): (usize, &Option<Number>)| weight.map(|own| if is_cost(index) { -own } else { own });
        Self { weights: self.weights.iter().enumerate().map(signed).collect(), ..self.clone() }
    }

    pub fn score_text<'a>(&self, cells: &'a Cells, at: At) -> &'a str {
        let figure = cells.figure(at, self.place);
        out_of(figure).filter(|_| self.is_out_of).map_or(figure, |(marks, _)| marks)
    }

    /// Whether a cell shows that it holds a rating, as `8/10` and `★★★` do.
    pub fn is_rating(&self, cells: &Cells, at: At) -> bool {
        (self.is_out_of && out_of(cells.figure(at, self.place)).is_some())
            || cells.grade(at).is_some()
            || score::has_several_stars(cells.text(at))
    }

    /// A cell's last figure, if that is not its score.
    pub fn product_within(&self, cells: &Cells, at: At) -> Option<Number> {
        let figures = &cells.score(at)?.figures;
        let other =
            if self.place + 1 < figures.len() { figures.last() } else { figures.first().filter(|_| figures.len() > 1) };
        cells.value_of(other?)
    }

    fn implied(&self, cells: &Cells, layout: &Layout) -> Option<Vec<Option<Number>>> {
        let mut weights = Vec::new();
        for criterion in 0..layout.criteria.len() {
            let pair = |(places, scores): (&Vec<At>, &Vec<Option<Number>>)| {
                scores[criterion].zip(self.product_within(cells, places[criterion]))
            };
            let pairs: Vec<(Number, Number)> = layout.scores.iter().zip(&self.scores).filter_map(pair).collect();
            let weight = pairs
                .iter()
                .max()
                .and_then(|(score, product)| product.over(*score).ok())
                .map(|weight| weight.significant(4));
            let fits = |(score, product): &(Number, Number)| {
                weight
                    .and_then(|weight| score.times(weight).ok())
                    .is_some_and(|ours| is_about(*product, ours, product.places()))
            };
            if !pairs.iter().all(fits) {
                return None;
            }
            weights.push(weight);
        }
        (weights.iter().flatten().count() > 1).then_some(weights)
    }

    pub fn total_weight(&self) -> Number {
        Number::sum(self.weights.iter().flatten().copied()).unwrap_or_default()
    }

    pub fn has_equal_weights(&self) -> bool {
        self.weights.iter().all(|weight| *weight == self.weights[0])
    }

    /// Each option's sum of weight × score, in which a blank counts for nothing, as it does in a spreadsheet.
    pub fn sums(&self) -> Vec<Number> {
        let sum = |scores: &Vec<Option<Number>>| {
            Number::dot(self.weights.iter().zip(scores).filter_map(|(weight, score)| weight.zip(*score)))
                .unwrap_or_default()
        };
        self.scores.iter().map(sum).collect()
    }

    pub fn unweighted(&self) -> Self {
        Self { weights: vec![Some(Number::ONE); self.weights.len()], ..self.clone() }
    }

    /// The reading in which the weights are in the scores already, if the scores look so.
    pub fn already_weighted(&self) -> Option<Self> {
        let pairs = || self.scores.iter().flat_map(|scores| scores.iter().zip(&self.weights));
        let pairs = || pairs().filter_map(|(score, weight)| score.zip(*weight));
        let is_rating = |value: Number| {
            value.abs() <= HIGHEST_RATING && value.times(Number::TWO).is_ok_and(|twice| twice.rounded(6).places() == 0)
        };
        if self.weighting != Weighting::Typed || self.has_equal_weights() || pairs().all(|(score, _)| is_rating(score))
        {
            return None;
        }
        for shift in [0, 2] {
            let rating = |score: Number, weight: Number| Some(score.shifted(shift).ok()?.over(weight).ok()?.rounded(6));
            if pairs().all(|(score, weight)| rating(score, weight).is_some_and(is_rating)) {
                let divided = |scores: &Vec<Option<Number>>| {
                    scores.iter().zip(&self.weights).map(|(score, weight)| rating((*score)?, (*weight)?)).collect()
                };
                return Some(Self {
                    weighting: Weighting::Divided,
                    scores: self.scores.iter().map(divided).collect(),
                    ..self.clone()
                });
            }
        }
        let follows_its_weight = |criterion: usize| {
            let best = self.scores.iter().filter_map(|scores| scores[criterion]).max();
            best.zip(self.weights[criterion]).is_some_and(|(best, weight)| {
                best <= weight && best.times(Number::TWO).is_ok_and(|twice| twice >= weight)
            })
        };
        let are_points = pairs().all(|(score, weight)| score <= weight)
            && (0..self.weights.len()).filter(|&at| follows_its_weight(at)).count() * 2 > self.weights.len();
        are_points.then(|| Self { weighting: Weighting::Points, ..self.unweighted() })
    }
}

/// The marks and the full marks of `8/10`.
fn out_of(figure: &str) -> Option<(&str, &str)> {
    let (marks, full) = figure.split_once('/')?;
    full.trim().bytes().all(|byte| byte.is_ascii_digit()).then(|| (marks.trim(), full.trim()))
}

/// Whether the figures with a slash share their full marks. Beside plain figures, `1/3` alone is a fraction.
fn are_out_of<'a>(figures: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut marked = figures.clone().filter_map(out_of);
    let Some((_, first)) = marked.clone().next().filter(|(_, full)| FULL_MARKS.contains(full)) else { return false };
    marked.clone().all(|(_, full)| full == first)
        && (marked.clone().count() == figures.count() || marked.any(|(marks, _)| marks != "1"))
}

/// A weight as typed: the cell's own, or the one in a name such as "Price (40%)".
pub fn weight_text(cells: &Cells, layout: &Layout, at: At) -> String {
    if layout.weights == layout.criteria {
        return labels::weight_in_heading(cells.text(at)).map(|(_, weight)| weight).unwrap_or_default();
    }
    cells.figure(at, 0).to_owned()
}

fn shared(cells: &Cells, categories: &[At], own: &[Option<Number>]) -> Vec<Option<Number>> {
    let mut totals: BTreeMap<At, Number> = BTreeMap::new();
    for (category, weight) in categories.iter().zip(own) {
        let total = totals.entry(*category).or_default();
        *total = total.plus(weight.unwrap_or_default()).unwrap_or_default();
    }
    let part = |(category, weight): (&At, &Option<Number>)| {
        cells.value(*category)?.times((*weight)?).ok()?.over(totals[category]).ok()
    };
    categories.iter().zip(own).map(part).collect()
}
