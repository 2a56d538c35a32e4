//! From a criterion's scores to the values that a weighted sum adds up.

use super::cell::Span;
use super::criterion::standings;
use super::spread::{Piece, Spread};
use super::value_scale::{Curve, ValueScale};
use super::{Criterion, Direction, Normalization};
use crate::base::number::{Computed, Number};

/// One criterion, ready to say what any of its scores is worth.
pub struct Valuer<'a> {
    criterion: &'a Criterion,
    way: Way<'a>,
}

enum Way<'a> {
    AsItIs,
    Along(&'a Curve),
    Between { worst: Number, best: Number },
    AgainstBest(Number),
}

impl Criterion {
    /// How its scores depend on those of the other options, in a model with this normalization.
    pub fn normalization(&self, usual: Normalization) -> Normalization {
        match self.scale {
            None => usual,
            Some(ValueScale::Ratio) => Normalization::Ratio,
            Some(_) => Normalization::None,
        }
    }

    pub fn valuer(&self, usual: Normalization) -> Valuer<'_> {
        let way = match (self.curve(), self.normalization(usual)) {
            (Some(curve), _) => Way::Along(curve),
            (_, Normalization::None) => Way::AsItIs,
            (_, Normalization::Ratio) => Way::AgainstBest(self.worst_and_best().1),
            (_, Normalization::MinMax) => match (self.reach(), self.direction) {
                ((worst, best), Direction::Benefit) | ((best, worst), Direction::Cost) => Way::Between { worst, best },
            },
        };
        Valuer { criterion: self, way }
    }

    /// Like `standings`, for each score at its worst and at its best.
    pub(super) fn sure_standings(&self) -> [Vec<usize>; 2] {
        if self.uncertain_options().next().is_none() {
            let standings = self.standings();
            return [standings.clone(), standings];
        }
        let (valuer, count) = (self.valuer(Normalization::MinMax), self.values.len());
        let ends = (0..count).map(|option| valuer.spread(option).map(|spread| spread.extremes()).unwrap_or_default());
        let (worst, best): (Vec<Number>, Vec<Number>) = ends.map(|(low, high)| (low.settled(), high.settled())).unzip();
        let mut at_worst = standings(&[worst, best].concat());
        let at_best = at_worst.split_off(count);
        [at_worst, at_best]
    }

    /// The mean value of a score under a fixed scale, or with none, the score itself.
    pub fn fixed_value(&self, option: usize) -> Computed {
        self.valuer(Normalization::None).mean(option)
    }
}

impl Valuer<'_> {
    pub fn value(&self, score: Number) -> Computed {
        match self.way {
            Way::AsItIs => Ok(score),
            Way::Along(curve) => curve.value(score),
            Way::Between { worst, best } if worst == best => Ok(Number::ONE),
            Way::Between { worst, best } => score.minus(worst)?.over(best.minus(worst)?),
            Way::AgainstBest(best) if self.criterion.direction == Direction::Cost => best.over(score),
            Way::AgainstBest(best) => score.over(best),
        }
    }

    pub fn mean(&self, option: usize) -> Computed {
        match (&self.way, self.criterion.cell(option).span) {
            (Way::Along(_), Span::Range(_)) => self.spread(option)?.mean(),
            _ => self.value(self.criterion.values[option]),
        }
    }

    /// For each option.
    pub fn means(&self) -> Computed<Vec<Number>> {
        (0..self.criterion.values.len()).map(|option| self.mean(option)).collect()
    }

    pub fn spread(&self, option: usize) -> Computed<Spread> {
        let pieces: Computed<_> = match self.criterion.cell(option).span {
            Span::Levels([low, high]) => {
                let chance = Number::ONE.over((high - low + 1).into())?;
                let levels = self.criterion.levels()[low..=high].iter();
                Ok(levels.map(|level| Piece { chance, ends: [level.value; 2] }).collect())
            }
            Span::Range([low, high]) => {
                let corners = self.criterion.curve().into_iter().flat_map(Curve::corners);
                let inside = corners.filter(|corner| low < *corner && *corner < high);
                let cuts: Vec<Number> = [low].into_iter().chain(inside).chain([high]).collect();
                let piece = |cut: &[Number]| {
                    let chance = cut[1].minus(cut[0])?.over(high.minus(low)?)?;
                    Ok(Piece { chance, ends: [self.value(cut[0])?, self.value(cut[1])?] })
                };
                cuts.windows(2).map(piece).collect()
            }
            Span::Point | Span::Empty => Ok(vec![Piece { chance: Number::ONE, ends: [self.mean(option)?; 2] }]),
        };
        pieces.map(Spread)
    }
}
