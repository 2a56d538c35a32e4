//! A matrix and the shape of a method, together because a matrix holds the method that scores it.

use std::collections::BTreeMap;

use super::methods::Scoring;
use super::normalization::MIN_MAX;
use super::{Criterion, Normalization};
use crate::base::error::{Error, Result, pointer};
use crate::base::limits;
use crate::base::number::{Computed, Number, Scale};
use crate::base::work::Work;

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

#[derive(Debug)]
pub struct Method {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    /// Which of the forms in the literature this is.
    pub variant: &'static str,
    pub description: &'static str,
    /// `None` where `method_options.normalization` decides.
    pub normalization: Option<&'static str>,
    pub score_range: &'static str,
    pub runs: Runs,
    pub best_for: &'static str,
    pub handles_negative_scores: bool,
    /// Whether an option's contributions add up to its score.
    pub is_additive: bool,
    pub compares_pairs: bool,
    /// What it reads from `method_options`.
    pub parameters: &'static [Parameter],
    /// What it reads from each criterion.
    pub criterion_keys: &'static [&'static str],
    /// To score a matrix,
    pub work: Cost,
    /// and to score it again at another weight.
    pub work_again: Cost,
    pub score: Score,
}

/// In units of `limits::WORK`, given the counts of options and criteria.
type Cost = fn(u64, u64) -> u64;

/// Scores a matrix, given each criterion's share of the weight.
type Score = fn(&Matrix, &[Number], Work) -> Result<Box<dyn Scoring>>;

/// Which way a method's score runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Runs {
    Up,
    Down,
    /// It places the options without scoring them.
    Unscored,
}

/// A setting from 0 to 1.
#[derive(Debug)]
pub struct Parameter {
    pub key: &'static str,
    pub label: &'static str,
    pub default: Number,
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
        self.scaling() == MIN_MAX
            || (self.method.criterion_keys == ["bounds"] && self.criteria.iter().all(has_no_bounds))
    }

    pub fn total_weight(&self) -> Computed {
        Number::sum(self.criteria.iter().map(|criterion| criterion.weight))
    }

    /// Whether no other criterion has any weight.
    pub fn weighs_alone(&self, criterion: usize) -> bool {
        self.criteria.iter().enumerate().all(|(index, other)| index == criterion || other.weight.is_zero())
    }

    pub fn work(&self, cost: Cost) -> usize {
        limits::units(cost(self.options.len() as u64, self.criteria.len() as u64))
    }

    pub fn parameter(&self, parameter: &Parameter) -> Number {
        self.parameters.get(parameter.key).copied().unwrap_or(parameter.default)
    }
}

impl Method {
    /// What most methods have in the fields that they leave out.
    pub(super) const USUAL: Self = Self {
        name: "",
        aliases: &[],
        title: "",
        variant: "",
        description: "",
        normalization: None,
        score_range: "0 to 1, higher is better",
        runs: Runs::Up,
        best_for: "",
        handles_negative_scores: true,
        is_additive: false,
        compares_pairs: false,
        parameters: &[],
        criterion_keys: &[],
        work: |options, criteria| 3 * options * criteria,
        work_again: |options, _| options,
        score: |_, _, _| Err(Error::internal("a method has no function")),
    };
}

impl Runs {
    pub fn name(self) -> &'static str {
        ["higher_is_better", "lower_is_better", "no_score"][self as usize]
    }
}

/// Each weight's share of their total, which must be above 0.
pub(super) fn shares_of(weights: &[Number]) -> Computed<Vec<Number>> {
    let scale = Scale::of(weights.iter().copied());
    let scaled = weights.iter().map(|weight| scale.down(*weight)).collect::<Computed<Vec<_>>>()?;
    let total = Number::sum(scaled.iter().copied())?;
    scaled.iter().map(|weight| weight.over(total)).collect()
}

/// Where a score stands in a model.
pub fn score_path(option: &str, criterion: &str) -> String {
    pointer(&pointer("/scores", option), criterion)
}
