//! Ranking methods, one a file. To add one, write its file and list it in `METHODS`.

mod linear;
pub mod normalize;
mod topsis;
mod weighted_product;
mod weighted_sum;

use super::Matrix;
use crate::error::Result;
use crate::number::{Computed, Number, Tolerance};

pub static METHODS: [&Method; 3] = [&weighted_sum::METHOD, &weighted_product::METHOD, &topsis::METHOD];
pub static DEFAULT: &Method = &weighted_sum::METHOD;

#[derive(Debug)]
pub struct Method {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    pub description: &'static str,
    /// `None` where `method_options.normalization` decides.
    pub normalization: Option<&'static str>,
    pub score_range: &'static str,
    pub best_for: &'static str,
    pub handles_negative_scores: bool,
    /// Whether an option's contributions add up to its score.
    pub is_additive: bool,
    /// Units of `limits::WORK` to score one option at one more weight.
    pub sweep_cost: usize,
    pub score: Score,
}

/// Scores a matrix, given each criterion's share of the weight.
type Score = fn(&Matrix, &[Number]) -> Result<Box<dyn Scoring>>;

pub fn find(name: &str) -> Option<&'static Method> {
    let is_name = |known: &&str| known.eq_ignore_ascii_case(name.trim());
    METHODS.into_iter().find(|method| is_name(&method.name) || method.aliases.iter().any(is_name))
}

/// One matrix under one method, with the working kept so that other weights are cheap to try.
pub trait Scoring: Send + Sync {
    /// A value near 1 for each option that orders them as their scores do. Ties are judged on these.
    fn merits(&self) -> &[Number];

    fn tolerance(&self) -> Tolerance {
        Tolerance::UNIT
    }

    /// The score to report for a merit.
    fn score(&self, merit: Number) -> Computed {
        Ok(merit.settled())
    }

    fn cell(&self, option: usize, criterion: usize) -> Computed<Cell>;

    /// How much one criterion does to put `a` ahead of `b`, comparable between criteria.
    fn advantage(&self, a: usize, b: usize, criterion: usize) -> Computed;

    /// The merits as this criterion's weight moves and the others stay.
    fn along(&self, criterion: usize) -> Computed<Box<dyn WeightLine + '_>>;
}

/// Weights here are in units of the matrix's total weight, so the present one is its share.
pub trait WeightLine {
    /// Needs some weight, here or on another criterion.
    fn merits_at(&self, weight: Number) -> Computed<Vec<Number>>;

    /// The weights, 0 or more, at which two options are level; none if they always are.
    fn level_at(&self, a: usize, b: usize) -> Computed<[Option<Number>; 2]>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub normalized: Number,
    pub contribution: Number,
}
