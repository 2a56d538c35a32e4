//! Two options side by side, criterion by criterion.

use std::cmp::Ordering;

use super::Analysis;
use crate::base::number::{Computed, Number, places_to_tell_apart};
use crate::base::words::and_list;

/// A reason is left unsaid when it does less than this fraction of what the strongest does.
const MINOR_REASON: Number = Number::new(2, 1);
const MOST_REASONS: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HeadToHead {
    pub summary: String,
    /// What each gains most on.
    pub reasons: String,
    /// One for each criterion, from what most favours the first option to what most favours the second.
    pub duels: Vec<Duel>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Duel {
    pub criterion: usize,
    /// Greater when the first option has the better score, whatever the weight.
    pub outcome: Ordering,
    /// What the criterion does to put the first option ahead, comparable between duels.
    pub advantage: Number,
}

impl Analysis {
    fn duels(&self, a: usize, b: usize) -> Computed<Vec<Duel>> {
        let mut duels = Vec::new();
        for (criterion, column) in self.ranked.criteria.iter().enumerate() {
            let advantage = self.scoring.advantage(a, b, criterion)?.settled();
            duels.push(Duel { criterion, outcome: column.compare(a, b), advantage });
        }
        duels.sort_by_key(|duel| -duel.advantage);
        Ok(duels)
    }

    /// The criteria that do most to put `a` ahead of `b`, in words; empty if none does.
    pub(super) fn reasons(&self, a: usize, b: usize) -> Computed<String> {
        let duels = self.duels(a, b)?;
        let least = duels.first().map_or(Ok(Number::ZERO), |strongest| strongest.advantage.times(MINOR_REASON))?;
        let reasons = duels.iter().filter(|duel| duel.advantage.is_positive() && duel.advantage >= least);
        Ok(and_list(reasons.take(MOST_REASONS).map(|duel| self.ranked.criteria[duel.criterion].name.as_str())))
    }

    pub fn head_to_head(&self, a: usize, b: usize) -> Computed<HeadToHead> {
        let (ahead, behind) = if self.compare(b, a).is_gt() { (b, a) } else { (a, b) };
        let (high, low) = (self.scores[ahead], self.scores[behind]);
        let places = places_to_tell_apart(high, low, self.lead_places());
        let (first, second) = (self.name(ahead), self.name(behind));
        let summary = if self.score(a).is_none() {
            if high == low {
                format!("{first} and {second} share a place")
            } else {
                format!("{first} is placed above {second}")
            }
        } else if high == low {
            format!("{first} and {second} tie at {}", self.shown_score(ahead, places))
        } else {
            let [high, low] = [ahead, behind].map(|option| self.shown_score(option, places));
            format!("{first} leads {second}, {high} to {low}{}", self.which_way())
        };
        let mut gains = Vec::new();
        for (one, other) in [(ahead, behind), (behind, ahead)] {
            let reasons = self.reasons(one, other)?;
            if !reasons.is_empty() {
                gains.push(format!("{} gains most on {reasons}.", self.name(one)));
            }
        }
        Ok(HeadToHead { summary, reasons: gains.join(" "), duels: self.duels(a, b)? })
    }
}
