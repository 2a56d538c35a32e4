//! What a reader should know before trusting a ranking.

use super::methods::Findings;
use super::{Analysis, Criterion, Model, Normalization};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{and_list, counted};
use crate::base::work::Work;

/// Checks that score again or compare every pair are for matrices that a person reads.
const MOST_OPTIONS_CHECKED: usize = 50;
const HIGHEST_RATING: Number = Number::new(10, 0);

impl Analysis {
    pub fn note_cautions(&self, notes: &mut Notes) {
        let matrix = &self.ranked;
        let excluded = self.whole.options.len() - matrix.options.len();
        if excluded > 0 {
            let reasons = self
                .exclusions
                .iter()
                .map(|exclusion| format!("{} ({})", self.whole.options[exclusion.option], exclusion.reason));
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
        self.note_scales_and_ranges(notes);
        self.note_findings(notes);
        let is_rescaled =
            |criterion: &Criterion| criterion.normalization(matrix.normalization) == Normalization::MinMax;
        if matrix.is_sum() && matrix.options.len() == 2 && self.weighted().any(is_rescaled) {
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

    /// The criteria that have some weight.
    pub fn weighted(&self) -> impl Iterator<Item = &Criterion> {
        self.ranked.criteria.iter().zip(&self.dials).filter(|(_, dial)| dial.counts).map(|(criterion, _)| criterion)
    }

    fn note_scales_and_ranges(&self, notes: &mut Notes) {
        let model = &self.ranked;
        let count: usize = model.criteria.iter().map(|criterion| criterion.uncertain_options().count()).sum();
        if count > 0 {
            let scores = counted(count, "score is", "scores are");
            notes.add(format!(
                "{scores} uncertain. The ranking counts each at its mean value, or with no scale its midpoint."
            ));
        }
        if !model.has_scales() || model.price().is_some() {
            return;
        }
        if !model.is_sum() {
            return notes.add(format!("{} rescales the values that the scales give.", model.method.title));
        }
        let loose =
            self.weighted().filter(|criterion| criterion.normalization(model.normalization) != Normalization::None);
        let loose = and_list(loose.map(|criterion| criterion.name.as_str()));
        if !loose.is_empty() {
            notes.add(format!(
                "With no fixed scale for {loose}, adding or removing an option can reorder the rest (rank reversal)."
            ));
        }
    }

    fn note_findings(&self, notes: &mut Notes) {
        match self.findings() {
            Some(Findings::Compromise(set)) if set.len() > 1 => {
                let names = and_list(set.iter().map(|&option| self.name(option)));
                notes.add(format!("By VIKOR's own test the lead is not decisive: {names} are all fair compromises."));
            }
            Some(Findings::Outranking(_)) => {
                notes.add("ELECTRE I does not rank: rank 1 is the shortlist, and the rest are not ordered.")
            }
            Some(Findings::Distilled(found)) => {
                let pairs =
                    and_list(found.incomparable().map(|[a, b]| format!("{} with {}", self.name(a), self.name(b))));
                if !pairs.is_empty() {
                    notes.add(format!("ELECTRE III cannot compare {pairs}."));
                }
            }
            _ => {}
        }
    }

    fn note_idle_criteria(&self, notes: &mut Notes) {
        if self.ranked.criteria.len() == 1 {
            notes.add("With one criterion there is nothing to trade off, so the weight makes no difference.");
        }
        let criteria = &self.ranked.criteria;
        let method = self.ranked.method;
        let aside = match self.scoring.has_closed_form() {
            true => String::new(),
            false => format!(" Under {}, removing it may still change the order.", method.title),
        };
        let constant: Vec<_> = criteria
            .iter()
            .filter(|criterion| criterion.is_constant() && criterion.uncertain_options().next().is_none())
            .collect();
        if constant.len() == criteria.len() {
            let score = self
                .score(self.winner())
                .map(|score| format!(", and this method scores such options {}", score.reported()));
            notes.add(format!("The options are identical{}.", score.unwrap_or_default()));
        } else if !constant.is_empty() {
            let names = and_list(constant.iter().map(|criterion| criterion.name.as_str()));
            notes.add(format!("Every option scores the same on {names}, so that separates nothing.{aside}"));
        }
        let is_idle = |&index: &usize| !self.dials[index].counts && !self.ranked.is_only_a_figure(index);
        let weightless = and_list((0..criteria.len()).filter(is_idle).map(|index| criteria[index].name.as_str()));
        if !weightless.is_empty() {
            notes.add(format!("No weight is on {weightless}, so that adds nothing to the scores.{aside}"));
        }
    }

    /// The criteria on which an option can be better or worse: a formula's inputs have no direction of their own.
    pub fn judged(&self) -> impl Iterator<Item = &Criterion> {
        let is_judged = |&(index, criterion): &(usize, &Criterion)| {
            criterion.is_direction_given || !self.ranked.is_only_a_figure(index)
        };
        self.ranked.criteria.iter().enumerate().filter(is_judged).map(|(_, criterion)| criterion)
    }

    /// Each option that another matches on every criterion and beats on one, however any unknowns turn out, with the
    /// best placed such other.
    pub fn dominated(&self) -> Vec<[usize; 2]> {
        let standings: Vec<[Vec<usize>; 2]> = self.judged().map(Criterion::sure_standings).collect();
        let dominates = |a: usize, b: usize| {
            standings.iter().all(|[at_worst, at_best]| at_worst[a] >= at_best[b])
                && standings.iter().any(|[at_worst, at_best]| at_worst[a] > at_best[b])
        };
        let by_whom = |option| Some([option, self.places.iter().find(|other| dominates(other.index, option))?.index]);
        self.places.iter().filter_map(|place| by_whom(place.index)).collect()
    }

    fn note_dominated(&self, notes: &mut Notes) {
        let dominated = self.dominated().into_iter();
        let dominated = and_list(dominated.map(|[option, by]| format!("{} (by {})", self.name(option), self.name(by))));
        if !dominated.is_empty() && !self.is_a_list() {
            notes.add(format!("Matched or beaten on every criterion, whatever the weights: {dominated}."));
        }
    }

    /// Ratings can be added as typed or stretched from worst to best, and the two can disagree.
    fn note_rescaling(&self, notes: &mut Notes) {
        let matrix = &self.ranked;
        let are_ratings =
            matrix.criteria.iter().flat_map(|criterion| &criterion.values).all(|value| value.abs() <= HIGHEST_RATING);
        let (normalization, opening) = match matrix.normalization {
            _ if !matrix.is_sum() || matrix.has_scales() => return,
            Normalization::None => (Normalization::MinMax, "If each criterion were rescaled from worst to best"),
            Normalization::MinMax if are_ratings => (Normalization::None, "If the scores were added up as typed"),
            _ => return,
        };
        let rescaled = Model { normalization, ..Model::clone(matrix) };
        let Ok(other) = rescaled.score(&self.dials, Work::FULL) else { return };
        let leaders = other.tolerance().highest(other.merits());
        if !self.leaders().eq(leaders.iter().copied()) {
            let names = and_list(leaders.iter().map(|&option| self.name(option)));
            notes.add(format!("{opening}, {names} would {}.", if leaders.len() > 1 { "tie exactly" } else { "win" }));
        }
    }
}
