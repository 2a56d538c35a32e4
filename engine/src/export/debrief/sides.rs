//! The options that a debrief shows, and those of their figures from which nothing of any other can be worked out.

use crate::base::error::Result;
use crate::base::number::{Computed, Number, extremes};
use crate::kinds::matrix::weight_tree::Dial;
use crate::kinds::matrix::{Analysis, Model, Normalization};

/// Options are counted as in the whole model.
pub struct Sides<'a> {
    pub model: &'a Model,
    /// The bidder, and then the winners unless the bidder is one.
    pub options: Vec<usize>,
    pub dials: Vec<Dial>,
    /// `None` where members each rank for themselves.
    analysis: Option<&'a Analysis>,
}

impl<'a> Sides<'a> {
    pub fn new(model: &'a Model, options: Vec<usize>, analysis: Option<&'a Analysis>) -> Result<Self> {
        Ok(Self { model, options, dials: model.dials()?, analysis })
    }

    /// Those that have a bearing on the result. Any other may be a part of a price that is nobody else's business.
    pub fn criteria(&self) -> impl Iterator<Item = usize> {
        (0..self.model.criteria.len()).filter(|&at| {
            self.dials[at].counts
                || self.model.price() == Some(at)
                || self.model.criteria[at].require != Default::default()
        })
    }

    /// Whether a criterion's points depend on no option but these. A ratio to the lowest price would give that price.
    pub fn is_open(&self, criterion: usize) -> bool {
        let Some(Analysis { ranked, positions, .. }) = self.analysis else { return false };
        let own = &ranked.criteria[criterion];
        let shown = || self.options.iter().filter_map(|option| positions.binary_search(option).ok());
        match own.normalization(ranked.normalization) {
            Normalization::None => true,
            Normalization::Ratio => shown().any(|option| own.values[option] == own.worst_and_best().1),
            Normalization::MinMax => extremes(shown().flat_map(|option| own.ends(option))) == own.reach(),
        }
    }

    /// Whether the method adds up points.
    pub fn has_points(&self) -> bool {
        self.analysis.is_some() && self.model.is_sum()
    }

    /// The weighted criteria whose points are not shown.
    pub fn closed(&self) -> Vec<usize> {
        self.criteria().filter(|&at| self.has_points() && self.dials[at].counts && !self.is_open(at)).collect()
    }

    /// What a criterion adds to an option's total. One that is ruled out has none that depends on other options.
    pub fn points(&self, option: usize, criterion: usize) -> Computed<Option<Number>> {
        let Some(analysis) = self.analysis.filter(|_| self.has_points() && self.dials[criterion].counts) else {
            return Ok(None);
        };
        let own = &self.model.criteria[criterion];
        match analysis.positions.binary_search(&option) {
            Ok(ranked) if self.is_open(criterion) => Ok(Some(analysis.cell(ranked, criterion)?.contribution)),
            Err(_) if own.normalization(self.model.normalization) == Normalization::None => {
                own.fixed_value(option)?.times(self.dials[criterion].global).map(Some)
            }
            _ => Ok(None),
        }
    }

    pub fn total(&self, option: usize) -> Option<Number> {
        let analysis = self.analysis?;
        let is_alone = analysis.positions.iter().all(|ranked| self.options.contains(ranked));
        let is_open = is_alone || self.model.price().is_some() || (self.has_points() && self.closed().is_empty());
        analysis.score(analysis.positions.binary_search(&option).ok()?).filter(|_| is_open)
    }
}
