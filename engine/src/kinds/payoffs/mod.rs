//! Payoff tables: one choice, whose payoff depends on a state of the world.

mod analysis;
pub mod charts;
pub mod edit;
mod explain;
pub mod fields;
mod gains;
mod information;
mod kind;
pub mod outline;
pub mod read;
mod rules;
pub mod sheet;
mod to_tree;
mod typed;

pub use analysis::Analysis;
pub use information::{Information, Reading};
pub(crate) use kind::PayoffsKind;
pub use rules::{Judgment, Rule};
pub use to_tree::as_written;

use crate::base::number::Number;
use crate::uncertain::{Attitude, Unit};

/// A checked table: names are unique, every cell is filled, and probabilities add up.
#[derive(Debug, Clone)]
pub struct Table {
    pub options: Vec<String>,
    pub states: Vec<String>,
    pub probabilities: Option<Distribution>,
    /// By option, then by state.
    pub payoffs: Vec<Vec<Number>>,
    pub attitude: Attitude,
    pub unit: Unit,
    /// The weight that the Hurwicz rule gives to the best outcome.
    pub hurwicz_alpha: Number,
    /// Needs probabilities.
    pub test: Option<Test>,
}

impl Table {
    pub const USUAL_ALPHA: Number = Number::new(5, 1);
}

/// Probabilities that add up to 1.
#[derive(Debug, Clone)]
pub struct Distribution {
    pub chances: Vec<Number>,
    /// Those given as "rest", which take up any change to the others.
    pub rests: Vec<usize>,
}

/// Something that can be learnt before choosing.
#[derive(Debug, Clone)]
pub struct Test {
    pub signals: Vec<String>,
    /// P(signal | state), by state and then by signal.
    pub likelihoods: Vec<Distribution>,
    pub cost: Number,
}
