//! Straight scales that do not suit their scores, or that run the wrong way.

use super::directions::likely_costs_in;
use crate::base::number::{Number, extremes};
use crate::base::warning::{Cure, Doubt, Warning};
use crate::kinds::matrix::{Criterion, Direction, Model};

pub fn doubtful_scales(model: &Model) -> Vec<Warning> {
    // More points than two show that somebody thought about the ends.
    let is_straight = |criterion: &Criterion| {
        criterion.weight.is_positive() && criterion.curve().is_some_and(|curve| curve.0.len() == 2)
    };
    if !model.criteria.iter().any(is_straight) {
        return Vec::new();
    }
    let criteria = model.criteria.iter().zip(likely_costs_in(model)).enumerate();
    let straight = criteria.filter(|(index, (criterion, _))| is_straight(criterion) && model.price() != Some(*index));
    straight
        .flat_map(|(_, (criterion, is_cost))| [turned(criterion).filter(|_| is_cost), off_scale(criterion)])
        .flatten()
        .collect()
}

/// Ranges are usually typed from low to high. One from 0 or 1 is more likely of points than of the cost itself.
fn turned(criterion: &Criterion) -> Option<Warning> {
    let [low, high] = criterion.curve()?.ends();
    let is_open = criterion.direction == Direction::Benefit && criterion.is_direction_implied;
    let (name, [low_end, high_end]) = (&criterion.name, [low, high].map(|end| criterion.shown(end)));
    (is_open && (low > Number::ONE || !criterion.unit.is_empty())).then(|| Warning {
        doubt: Doubt::DoubtfulDirection { criterion: name.clone() },
        message: format!(
            "Lower is probably better for {name}, but its scale has {low_end} as the worst and {high_end} as the best."
        ),
        hint: format!(
            r#"Turn the scale round, to {high}..{low}, or set its direction to "benefit" if higher is better."#
        ),
        cure: Some(Cure::LowerIsBetter { criterion: name.clone() }),
    })
}

/// A score a little past an end is what flat ends are for. One further out than the scale is long is more likely a slip.
fn off_scale(criterion: &Criterion) -> Option<Warning> {
    let [low, high] = criterion.curve()?.ends();
    let (least, most) = criterion.reach();
    let (least, most) = extremes(criterion.marks.iter().copied().chain([least, most]));
    let length = high.minus(low).ok()?;
    let is_far = |beyond: Number, end: Number| beyond.minus(end).is_ok_and(|gap| gap > length);
    let stray = is_far(most, high).then_some(most).or(is_far(low, least).then_some(least))?;
    let [stray, low, high] = [stray, low, high].map(|figure| criterion.shown(figure));
    Some(Warning {
        doubt: Doubt::OffScale { criterion: criterion.name.clone() },
        message: format!("{} has a score of {stray}, far off its scale of {low} to {high}.", criterion.name),
        hint: "Correct the score, or widen the scale. Past an end, all scores are worth the same.".into(),
        cure: None,
    })
}
