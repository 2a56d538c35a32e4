//! What a method is given, and the shape of a method: together because a matrix holds the method that scores it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::methods::Scoring;
use super::{Criterion, Normalization};
use crate::base::error::{Error, Result};
use crate::base::number::{Computed, Number};
use crate::base::work::Work;

/// What a `Model` resolves to: a flat list of criteria, and one number in each cell.
#[derive(Debug, Clone)]
pub struct Matrix<'a> {
    pub options: &'a [String],
    pub criteria: Cow<'a, [Criterion]>,
    pub method: &'static Method,
    pub normalization: Normalization,
    pub parameters: &'a Parameters,
    /// The criterion that holds the prices, for a method that divides by them.
    pub price: Option<usize>,
}

/// Those of `method_options` that were given.
pub type Parameters = BTreeMap<&'static str, Number>;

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
    /// Whether it needs `method_options.price`, and so is of no use for most matrices.
    pub takes_a_price: bool,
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
pub(super) type Cost = fn(u64, u64) -> u64;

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

impl Matrix<'_> {
    pub fn total_weight(&self) -> Computed {
        Number::sum(self.criteria.iter().map(|criterion| criterion.weight))
    }

    pub fn parameter(&self, parameter: &Parameter) -> Number {
        parameter.among(self.parameters)
    }
}

impl Parameter {
    pub fn among(&self, given: &Parameters) -> Number {
        given.get(self.key).copied().unwrap_or(self.default)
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
        takes_a_price: false,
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
