//! Ranking methods, one a file. To add one, write its file and list it in `METHODS`.

mod aras;
mod borda;
mod cocoso;
mod codas;
mod copeland;
mod copras;
mod edas;
mod electre_i;
mod electre_iii;
mod length;
mod linear;
mod mabac;
mod marcos;
mod moora;
pub mod normalize;
mod promethee_ii;
mod scoring;
mod searched;
mod spotis;
mod summed;
mod topsis;
mod vikor;
mod waspas;
mod weighted_product;
mod weighted_sum;

pub use scoring::{Distillation, Findings, ScoredCell, Scoring, WeightLine};

use super::Matrix;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::number::Number;
use crate::base::work::Work;

pub static METHODS: [&Method; 19] = [
    &weighted_sum::METHOD,
    &weighted_product::METHOD,
    &topsis::METHOD,
    &vikor::METHOD,
    &promethee_ii::METHOD,
    &electre_i::METHOD,
    &electre_iii::METHOD,
    &borda::METHOD,
    &copeland::METHOD,
    &waspas::METHOD,
    &edas::METHOD,
    &copras::METHOD,
    &moora::METHOD,
    &aras::METHOD,
    &codas::METHOD,
    &mabac::METHOD,
    &marcos::METHOD,
    &cocoso::METHOD,
    &spotis::METHOD,
];
pub static DEFAULT: &Method = &weighted_sum::METHOD;
/// The first few are all that most people need.
pub const EVERYDAY: usize = 3;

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

impl Method {
    /// What most methods have in the fields that they leave out.
    const USUAL: Self = Self {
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
        score: weighted_sum::score,
    };
}

impl Runs {
    pub fn name(self) -> &'static str {
        ["higher_is_better", "lower_is_better", "no_score"][self as usize]
    }
}

impl Matrix {
    pub fn work(&self, cost: Cost) -> usize {
        limits::units(cost(self.options.len() as u64, self.criteria.len() as u64))
    }

    pub fn parameter(&self, parameter: &Parameter) -> Number {
        self.parameters.get(parameter.key).copied().unwrap_or(parameter.default)
    }

    /// The work of `score`, with what the criteria's own settings add.
    pub fn work_to_score(&self) -> usize {
        self.work(self.method.work).saturating_add(promethee_ii::work_of_curves(self))
    }

    pub(super) fn score(&self, shares: &[Number], work: Work) -> Result<Box<dyn Scoring>> {
        if self.method.compares_pairs {
            limits::OPTIONS_IN_PAIRS.check(self.options.len(), "/options")?;
            limits::WORK.check(self.work_to_score(), "/method")?;
        }
        work.go_on()?;
        (self.method.score)(self, shares, work)
    }
}

pub fn find(name: &str) -> Option<&'static Method> {
    let name = name.trim().replace([' ', '-'], "_");
    let is_name = |known: &&str| known.eq_ignore_ascii_case(&name);
    METHODS.into_iter().find(|method| is_name(&method.name) || method.aliases.iter().any(is_name))
}
