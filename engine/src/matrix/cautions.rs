//! What a reader should know before trusting a ranking.

use std::cmp::Ordering;

use super::{Analysis, Matrix, Normalization};
use crate::notes::Notes;
use crate::number::Number;
use crate::words::{and_list, counted};

/// Checks that score again or compare every pair are for matrices that a person reads.
const MOST_OPTIONS_CHECKED: usize = 50;
const HIGHEST_RATING: Number = Number::new(10, 0);

impl Analysis {
    pub fn note_cautions(&self, notes: &mut Notes) {
        let matrix = &self.ranked;
        let excluded = self.whole.options.len() - matrix.options.len();
        if excluded > 0 {
            let reasons = self.exclusions.iter().map(|it| format!("{} ({})", self.whole.options[it.option], it.reason));
            notes.add(format!(
                "Must-haves rule out {}: {}.",
                counted(excluded, "option", "options"),
                and_list(reasons)
            ));
        }
        if matrix.options.len() < 2 {
            notes.add("With one option there is nothing to compare, so its score says little.");
            return;
        }
        self.note_idle_criteria(notes);
        let is_rescaled_sum = matrix.method.normalization.is_none() && matrix.normalization == Normalization::MinMax;
        if is_rescaled_sum && matrix.options.len() == 2 {
            notes.add(
                "With two options, min-max scaling turns every difference into 0 against 1, however small it is. \
                 Ratio scaling keeps its size.",
            );
        }
        if matrix.options.len() <= MOST_OPTIONS_CHECKED {
            self.note_dominated(notes);
            self.note_rescaling(notes);
        }
    }

    fn note_idle_criteria(&self, notes: &mut Notes) {
        let criteria = &self.ranked.criteria;
        let constant: Vec<_> =
            criteria.iter().filter(|it| it.values.iter().all(|value| *value == it.values[0])).collect();
        if constant.len() == criteria.len() {
            let score = self.scores[self.winner()].reported();
            notes.add(format!("The options are identical, and this method scores such options {score}."));
        } else if !constant.is_empty() {
            let names = and_list(constant.iter().map(|it| it.name.as_str()));
            notes.add(format!("Every option scores the same on {names}, so that separates nothing."));
        }
        let weightless = and_list(criteria.iter().filter(|it| it.weight.is_zero()).map(|it| it.name.as_str()));
        if !weightless.is_empty() {
            notes.add(format!("No weight is on {weightless}, so that adds nothing to the scores."));
        }
    }

    fn note_dominated(&self, notes: &mut Notes) {
        let dominates = |a: usize, b: usize| {
            let outcomes = || self.ranked.criteria.iter().map(move |criterion| criterion.compare(a, b));
            outcomes().all(Ordering::is_ge) && outcomes().any(Ordering::is_gt)
        };
        let dominated = and_list(self.places.iter().filter_map(|place| {
            let better = self.places.iter().find(|other| dominates(other.index, place.index))?;
            Some(format!("{} (by {})", self.name(place.index), self.name(better.index)))
        }));
        if !dominated.is_empty() {
            notes.add(format!("Matched or beaten on every criterion, whatever the weights: {dominated}."));
        }
    }

    /// Ratings can be added as typed or stretched from worst to best, and the two can disagree.
    fn note_rescaling(&self, notes: &mut Notes) {
        let matrix = &self.ranked;
        let are_ratings = matrix.criteria.iter().flat_map(|it| &it.values).all(|value| value.abs() <= HIGHEST_RATING);
        let (normalization, opening) = match matrix.normalization {
            _ if matrix.method.normalization.is_some() => return,
            Normalization::None => (Normalization::MinMax, "If each criterion were rescaled from worst to best"),
            Normalization::MinMax if are_ratings => (Normalization::None, "If the scores were added up as typed"),
            _ => return,
        };
        let Ok(other) = (matrix.method.score)(&Matrix { normalization, ..Matrix::clone(matrix) }, &self.shares) else {
            return;
        };
        let leaders = other.tolerance().highest(other.merits());
        if !self.leaders().eq(leaders.iter().copied()) {
            let names = and_list(leaders.iter().map(|&option| self.name(option)));
            notes.add(format!("{opening}, {names} would {}.", if leaders.len() > 1 { "tie exactly" } else { "win" }));
        }
    }
}
