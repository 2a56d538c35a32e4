//! A matrix, solved: who is ranked where, and at which weights that would change.

use std::sync::Arc;

use super::methods::{Findings, Runs, ScoredCell, Scoring};
use super::weight_tree::Dial;
use super::{BreakEven, Category, Exclusion, Model};
use crate::base::error::Result;
use crate::base::number::{Computed, Number, Place};
use crate::base::warning::Warning;
use crate::base::work::Work;

/// Option indices count only the options in `ranked`, unless they say otherwise.
pub struct Analysis {
    /// The matrix as given.
    pub whole: Arc<Model>,
    /// The matrix without the options that failed a must-have.
    pub ranked: Arc<Model>,
    /// Where each ranked option stands in `whole`.
    pub positions: Vec<usize>,
    pub exclusions: Vec<Exclusion>,
    /// One for each node.
    pub dials: Vec<Dial>,
    /// Each criterion's share of the whole weight.
    pub shares: Vec<Number>,
    pub scores: Vec<Number>,
    /// Best first; never empty.
    pub places: Vec<Place>,
    /// One for each node.
    pub break_evens: Vec<BreakEven>,
    /// False if finding them was too much work, so that none is listed.
    pub knows_break_evens: bool,
    /// Empty until whoever knows the model or the document fills it in.
    pub warnings: Vec<Warning>,
    pub(super) scoring: Box<dyn Scoring>,
}

impl Analysis {
    /// Who is ranked where, and no more.
    pub fn of_places(matrix: Model, work: Work) -> Result<Self> {
        let exclusions = matrix.exclusions()?;
        let positions = matrix.survivors(&exclusions)?;
        let whole = Arc::new(matrix);
        let ranked = if exclusions.is_empty() { whole.clone() } else { Arc::new(whole.keeping(&positions)) };
        let dials = ranked.dials()?;
        let shares = dials[..ranked.criteria.len()].iter().map(|dial| dial.global).collect();
        let scoring = ranked.score(&dials, work)?;
        let places = scoring.tolerance().rank(scoring.merits());
        let mut scores = vec![Number::ZERO; places.len()];
        for tied in places.chunk_by(|a, b| a.rank == b.rank) {
            let score = scoring.score(scoring.merits()[tied[0].index])?;
            tied.iter().for_each(|place| scores[place.index] = score);
        }
        let break_evens = vec![BreakEven::default(); dials.len()];
        Ok(Self {
            whole,
            ranked,
            positions,
            exclusions,
            dials,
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
        self.scoring.has_closed_form() && (self.ranked.categories.is_empty() || self.scoring.linear().is_some())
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

    /// An option's weighted sum within each category, under the weighted sum. `within` is from `shares_within`.
    pub fn subtotals(&self, option: usize, within: &[Vec<Number>]) -> Computed<Vec<ScoredCell>> {
        let subtotal = |(index, category): (usize, &Category)| {
            let terms = category.leaves.clone().map(|leaf| Ok(self.cell(option, leaf)?.normalized));
            let terms = terms.collect::<Computed<Vec<_>>>()?;
            let normalized = Number::dot(terms.into_iter().zip(within[index].iter().copied()))?;
            let contribution = normalized.times(self.dials[self.shares.len() + index].global)?;
            Ok(ScoredCell { normalized: normalized.significant(22), contribution: contribution.significant(22) })
        };
        self.ranked.categories.iter().enumerate().map(subtotal).collect()
    }

    /// For each category, the share that each of its criteria has within it.
    pub fn shares_within(&self) -> Computed<Vec<Vec<Number>>> {
        (self.shares.len()..self.dials.len()).map(|node| self.ranked.shares_within(node, &self.dials)).collect()
    }

    /// Out of 100, under a method that divides the price by it.
    pub fn quality(&self, option: usize) -> Computed<Option<Number>> {
        let Some(price) = self.ranked.price() else { return Ok(None) };
        Ok(Some(self.ranked.criteria[price].values[option].over(self.scores[option])?.significant(18)))
    }

    /// Some options' scores as one node goes through these shares, each below 1, of its pool.
    pub fn scores_along(
        &self,
        node: usize,
        shares: &[Number],
        options: &[usize],
        work: Work,
    ) -> Computed<Vec<Vec<Number>>> {
        if self.is_stuck(node) {
            return Ok(vec![options.iter().map(|&option| self.scores[option]).collect(); shares.len()]);
        }
        let line = self.line(node)?;
        let others = Number::ONE.minus(self.dials[node].present)?;
        let scores_at = |(done, share): (usize, &Number)| {
            work.reach(done, shares.len())?;
            let merits = line.merits_at(others.times(*share)?.over(Number::ONE.minus(*share)?)?, options)?;
            merits.into_iter().map(|merit| self.scoring.score(merit)).collect()
        };
        shares.iter().enumerate().map(scores_at).collect()
    }
}
