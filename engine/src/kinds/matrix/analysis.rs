//! A matrix, solved: who is ranked where, and at which weights that would change.

use std::sync::Arc;

use super::methods::{Findings, Runs, ScoredCell, Scoring};
use super::{BreakEven, Exclusion, Matrix};
use crate::base::error::Result;
use crate::base::number::{Computed, Number, Place};
use crate::base::warning::Warning;
use crate::base::work::Work;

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
    /// False if finding them was too much work, so that none is listed.
    pub knows_break_evens: bool,
    /// Empty until whoever knows the model or the document fills it in.
    pub warnings: Vec<Warning>,
    pub(super) scoring: Box<dyn Scoring>,
}

impl Analysis {
    /// Who is ranked where, and no more.
    pub fn of_places(matrix: Matrix, work: Work) -> Result<Self> {
        let exclusions = matrix.exclusions();
        let positions = matrix.survivors(&exclusions)?;
        let whole = Arc::new(matrix);
        let ranked = if exclusions.is_empty() { whole.clone() } else { Arc::new(whole.keeping(&positions)) };
        let shares = ranked.shares()?;
        let scoring = ranked.score(&shares, work)?;
        let places = scoring.tolerance().rank(scoring.merits());
        let mut scores = vec![Number::ZERO; places.len()];
        for tied in places.chunk_by(|a, b| a.rank == b.rank) {
            let score = scoring.score(scoring.merits()[tied[0].index])?;
            tied.iter().for_each(|place| scores[place.index] = score);
        }
        let break_evens = vec![BreakEven::default(); shares.len()];
        Ok(Self {
            whole,
            ranked,
            positions,
            exclusions,
            shares,
            scores,
            places,
            break_evens,
            knows_break_evens: false,
            warnings: Vec::new(),
            scoring,
        })
    }

    /// Whether break-even weights are solved for. A search for them can miss one.
    pub fn has_exact_break_evens(&self) -> bool {
        self.scoring.has_closed_form()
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

    /// `None` under a method that only places the options.
    pub fn score(&self, option: usize) -> Option<Number> {
        (self.ranked.method.runs != Runs::Unscored).then(|| self.scores[option])
    }

    /// Greater when `a` is placed above `b`.
    pub fn compare(&self, a: usize, b: usize) -> std::cmp::Ordering {
        let order = self.scores[a].cmp(&self.scores[b]);
        if self.ranked.method.runs == Runs::Down { order.reverse() } else { order }
    }

    /// Each option's rank, in their own order.
    pub fn ranks(&self) -> Vec<usize> {
        let mut ranks = vec![0; self.places.len()];
        self.places.iter().for_each(|place| ranks[place.index] = place.rank);
        ranks
    }

    pub fn findings(&self) -> Option<&Findings> {
        self.scoring.findings()
    }

    pub fn cell(&self, option: usize, criterion: usize) -> Computed<ScoredCell> {
        self.scoring.cell(option, criterion)
    }

    /// Some options' scores as one criterion goes through these shares, each below 1, of the total weight.
    pub fn scores_along(
        &self,
        criterion: usize,
        shares: &[Number],
        options: &[usize],
        work: Work,
    ) -> Computed<Vec<Vec<Number>>> {
        if self.ranked.weighs_alone(criterion) {
            return Ok(vec![options.iter().map(|&option| self.scores[option]).collect(); shares.len()]);
        }
        let line = self.scoring.along(criterion)?;
        let others = Number::ONE.minus(self.shares[criterion])?;
        let scores_at = |(done, share): (usize, &Number)| {
            work.reach(done, shares.len())?;
            let merits = line.merits_at(others.times(*share)?.over(Number::ONE.minus(*share)?)?, options)?;
            merits.into_iter().map(|merit| self.scoring.score(merit)).collect()
        };
        shares.iter().enumerate().map(scores_at).collect()
    }
}
