//! Scores and weights as text. Figures that differ never print alike.

use super::{Analysis, Matrix, Normalization};
use crate::base::number::{Number, places_to_tell_apart};

const MOST_PLACES: u32 = 28;

/// The fewest decimals, from `least` up, at which no two different values print alike.
pub fn places_to_tell_all_apart(values: impl IntoIterator<Item = Number>, least: u32) -> u32 {
    let mut values: Vec<Number> = values.into_iter().collect();
    values.sort_unstable();
    values.dedup();
    let differ = |places: &u32| values.windows(2).all(|pair| pair[0].rounded(*places) != pair[1].rounded(*places));
    (least..=MOST_PLACES).find(differ).unwrap_or(least)
}

/// Shares as percentages that differ if they do, and are 0% or 100% only if they are that.
pub fn percentages(shares: &[Number]) -> Vec<String> {
    let settled = || shares.iter().map(|share| share.settled());
    let places = places_to_tell_all_apart(settled().chain([Number::ZERO, Number::ONE]), 2);
    settled().map(|share| share.percent(places - 2)).collect()
}

impl Matrix {
    pub fn shown_weight(&self, weight: Number) -> String {
        weight.with_unit(if self.weights_are_percentages { "%" } else { "" })
    }

    /// Scores that are added up as typed keep the unit that they share.
    pub fn shown_score(&self, score: Number, places: u32) -> String {
        let unit = &self.criteria[0].unit;
        let is_as_typed = self.method.normalization.is_none() && self.normalization == Normalization::None;
        let keeps_unit = is_as_typed && self.criteria.iter().all(|criterion| criterion.unit == *unit);
        score.fixed_with_unit(places, if keeps_unit { unit } else { "" })
    }
}

impl Analysis {
    /// Decimals for the winner's score beside the next: two, or as many as it takes to show the lead.
    pub fn lead_places(&self) -> u32 {
        let next = self.places.iter().find(|place| place.rank > 1);
        places_to_tell_apart(self.scores[self.winner()], next.map_or(Number::ZERO, |place| self.scores[place.index]), 2)
    }

    /// Decimals for the scores of the best `count` options side by side.
    pub fn score_places(&self, count: usize) -> u32 {
        let scores = self.places.iter().take(count).map(|place| self.scores[place.index]);
        places_to_tell_all_apart(scores, self.lead_places())
    }

    /// Empty under a method that only places the options.
    pub fn shown_score(&self, option: usize, places: u32) -> String {
        self.score(option).map(|score| self.ranked.shown_score(score, places)).unwrap_or_default()
    }
}
