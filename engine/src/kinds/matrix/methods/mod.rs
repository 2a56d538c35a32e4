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

pub use super::model::{Method, Parameter, Runs};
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

impl Matrix {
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
