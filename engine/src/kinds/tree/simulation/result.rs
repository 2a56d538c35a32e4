//! What a simulation finds.

use crate::base::number::Number;
use crate::kinds::tree::{Amounts, Effectiveness};
use crate::uncertain::draws::{Column, Measured, Spread};

#[derive(Debug, Clone)]
pub struct Simulation {
    pub iterations: usize,
    pub seed: u64,
    /// In the order of the tree's strategies.
    pub strategies: Vec<Drawn>,
    /// All the strategies, best first.
    pub order: Vec<usize>,
    /// How many of those are level with the first.
    pub leaders: usize,
    /// That of the best over the next that is not level with it.
    pub lead: Option<Lead>,
    /// In the order of the model.
    pub variables: Vec<Guess>,
    pub evpi: Measured,
    /// These three are empty unless the model has a price.
    pub effectiveness: Vec<Effectiveness>,
    pub acceptability: Vec<Acceptability>,
    /// For each strategy, its cost and effect in the first few draws.
    pub samples: Vec<Vec<Amounts<Number>>>,
}

/// A strategy over all the draws.
#[derive(Debug, Clone)]
pub struct Drawn {
    pub spread: Spread,
    pub chance_negative: Number,
    pub chance_best: Measured,
    /// Under a utility.
    pub certainty_equivalent: Option<Measured>,
}

/// A drawn variable, or one item of a drawn list.
#[derive(Debug, Clone)]
pub struct Guess {
    pub column: Column,
    pub spread: Spread,
    /// What learning it alone is worth.
    pub evppi: Measured,
}

#[derive(Debug, Clone, Copy)]
pub struct Lead {
    pub over: usize,
    /// The mean of the difference within a draw.
    pub by: Measured,
}

#[derive(Debug, Clone)]
pub struct Acceptability {
    pub price: Number,
    /// For each strategy.
    pub chances_best: Vec<Number>,
    pub best: usize,
    pub evpi: Number,
}

impl Drawn {
    /// What it is chosen by.
    pub fn merit(&self) -> Measured {
        self.certainty_equivalent.unwrap_or(self.spread.mean)
    }
}

impl Simulation {
    pub fn best(&self) -> usize {
        self.order[0]
    }

    /// Most worth learning first.
    pub fn by_worth(&self) -> Vec<&Guess> {
        let mut guesses: Vec<&Guess> = self.variables.iter().collect();
        guesses.sort_by_key(|guess| -guess.evppi.value);
        guesses
    }
}
