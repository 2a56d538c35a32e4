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
mod price_per_point;
mod promethee_ii;
mod scoring;
mod searched;
mod spotis;
mod summed;
mod topsis;
mod vikor;
mod waspas;
mod weight_line;
mod weighted_product;
mod weighted_sum;

pub use super::flat::{Method, Parameter, Runs};
pub use linear::Linear;
pub use scoring::{Distillation, Findings, ScoredCell, Scoring};
pub use weight_line::WeightLine;

use super::Model;
use super::weight_tree::Dial;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::number::Number;
use crate::base::work::Work;

pub static METHODS: [&Method; 20] = [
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
    &price_per_point::METHOD,
];
pub static DEFAULT: &Method = &weighted_sum::METHOD;
/// The first few are all that most people need.
pub const EVERYDAY: usize = 3;

impl Model {
    /// The work of `score`, with what the criteria's own settings add.
    pub fn work_to_score(&self) -> usize {
        self.work(self.method.work).saturating_add(promethee_ii::work_of_curves(self))
    }

    /// The work of scoring again at another weight. Only in a flat model can a method keep its working for that.
    pub fn work_to_reweigh(&self) -> usize {
        let is_kept = self.categories.is_empty() || self.is_sum();
        if is_kept { self.work(self.method.work_again) } else { self.work_to_score() }
    }

    pub(super) fn score(&self, dials: &[Dial], work: Work) -> Result<Box<dyn Scoring>> {
        if self.method.compares_pairs {
            limits::OPTIONS_IN_PAIRS.check(self.options.len(), "/options")?;
            limits::WORK.check(self.work_to_score(), "/method")?;
        }
        work.go_on()?;
        let shares: Vec<Number> = dials[..self.criteria.len()].iter().map(|dial| dial.global).collect();
        (self.method.score)(&self.resolve(dials)?, &shares, work)
    }
}

pub fn find(name: &str) -> Option<&'static Method> {
    let name = name.trim().replace([' ', '-'], "_");
    let is_name = |known: &&str| known.eq_ignore_ascii_case(&name);
    METHODS.into_iter().find(|method| is_name(&method.name) || method.aliases.iter().any(is_name))
}
