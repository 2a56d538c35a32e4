//! Scores and weights as text. Figures that differ never print alike.

use super::{Analysis, Model};
use crate::base::number::{Number, places_to_tell_all_apart, places_to_tell_apart};

/// Shares as percentages that differ if they do, and are 0% or 100% only if they are that.
pub fn percentages(shares: &[Number]) -> Vec<String> {
    let settled = || shares.iter().map(|share| share.settled());
    let places = places_to_tell_all_apart(settled().chain([Number::ZERO, Number::ONE]), 2);
    settled().map(|share| share.percent(places - 2)).collect()
}

impl Model {
    pub fn shown_weight(&self, weight: Number) -> String {
        // A mean of several people's weights has digits that nobody typed.
        let weight = if weight == weight.significant(20) { weight } else { weight.significant(4) };
        weight.with_unit(if self.weights_are_percentages { "%" } else { "" })
    }

    /// Scores that are added up as typed keep the unit that they share.
    pub fn shown_score(&self, score: Number, places: u32) -> String {
        let unit = &self.criteria[0].unit;
        if let Some(price) = self.price() {
            return score.fixed_with_unit(places, &self.criteria[price].unit);
        }
        let keeps_unit = self.adds_as_typed() && self.criteria.iter().all(|criterion| criterion.unit == *unit);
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
