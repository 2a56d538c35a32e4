//! A matrix, solved: who is ranked where, and at which weights that would change.

use std::sync::Arc;

use super::methods::{Cell, Scoring};
use super::{BreakEven, Exclusion, Matrix};
use crate::error::Result;
use crate::number::{Computed, Number, Place, places_to_tell_apart};

/// Option indices count only the options in `ranked`, unless they say otherwise.
pub struct Analysis {
    /// The matrix as given.
    pub whole: Arc<Matrix>,
    /// The matrix without the options that failed a must-have.
    pub ranked: Arc<Matrix>,
    /// Where each ranked option stands in `whole`.
    pub positions: Vec<usize>,
    pub exclusions: Vec<Exclusion>,
    pub shares: Vec<Number>,
    pub scores: Vec<Number>,
    /// Best first; never empty.
    pub places: Vec<Place>,
    /// One for each criterion.
    pub break_evens: Vec<BreakEven>,
    pub(super) scoring: Box<dyn Scoring>,
}

impl Analysis {
    pub fn of(matrix: Matrix) -> Result<Self> {
        let exclusions = matrix.exclusions();
        let positions = matrix.survivors(&exclusions)?;
        let whole = Arc::new(matrix);
        let ranked = if exclusions.is_empty() { whole.clone() } else { Arc::new(whole.keeping(&positions)) };
        let shares = ranked.shares()?;
        let scoring = (ranked.method.score)(&ranked, &shares)?;
        let places = scoring.tolerance().rank(scoring.merits());
        let mut scores = vec![Number::ZERO; places.len()];
        for tied in places.chunk_by(|a, b| a.rank == b.rank) {
            let score = scoring.score(scoring.merits()[tied[0].index])?;
            tied.iter().for_each(|place| scores[place.index] = score);
        }
        let mut analysis =
            Self { whole, ranked, positions, exclusions, shares, scores, places, break_evens: Vec::new(), scoring };
        analysis.break_evens =
            (0..analysis.shares.len()).map(|criterion| analysis.break_even(criterion)).collect::<Computed<_>>()?;
        Ok(analysis)
    }

    /// In a tie, the earliest listed.
    pub fn winner(&self) -> usize {
        self.places[0].index
    }

    pub fn runner_up(&self) -> Option<usize> {
        self.places.get(1).map(|place| place.index)
    }

    /// Every option in first place.
    pub fn leaders(&self) -> impl Iterator<Item = usize> {
        self.places.iter().take_while(|place| place.rank == 1).map(|place| place.index)
    }

    pub fn is_tie(&self) -> bool {
        self.leaders().nth(1).is_some()
    }

    pub fn name(&self, option: usize) -> &str {
        &self.ranked.options[option]
    }

    pub fn cell(&self, option: usize, criterion: usize) -> Computed<Cell> {
        self.scoring.cell(option, criterion)
    }

    /// Decimals to show scores with: two, or as many as it takes to show the lead.
    pub fn score_places(&self) -> u32 {
        let best = self.scores[self.winner()];
        let next = self.places.iter().find(|place| place.rank > 1);
        places_to_tell_apart(best, next.map_or(Number::ZERO, |place| self.scores[place.index]), 2)
    }

    /// Some options' scores as one criterion goes through these shares, each below 1, of the total weight.
    pub fn scores_along(&self, criterion: usize, shares: &[Number], options: &[usize]) -> Computed<Vec<Vec<Number>>> {
        if self.ranked.weighs_alone(criterion) {
            return Ok(vec![options.iter().map(|&option| self.scores[option]).collect(); shares.len()]);
        }
        let line = self.scoring.along(criterion)?;
        let others = Number::ONE.minus(self.shares[criterion])?;
        let scores_at = |share: &Number| {
            let merits = line.merits_at(others.times(*share)?.over(Number::ONE.minus(*share)?)?)?;
            options.iter().map(|&option| self.scoring.score(merits[option])).collect()
        };
        shares.iter().map(scores_at).collect()
    }
}
