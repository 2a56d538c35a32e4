//! Adding criteria, and sharing the weight among them.

use super::TABLE;
use crate::base::number::{Computed, Number};
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::fields;

/// Adds an unnamed criterion that weighs as little as the lightest one. Its direction is left open.
pub fn add_criterion(document: &mut Document) {
    let count = TABLE.count(document, Axis::Columns);
    let weight = weights(document).into_iter().filter(|weight| weight.is_positive()).min().unwrap_or(Number::ONE);
    TABLE.extend(document, Axis::Columns, [String::new()]);
    document.set_text(&document.criterion(count).path(fields::WEIGHT), &weight.to_string());
}

/// Each criterion's weight, counting one that is missing, unreadable or negative as 0.
fn weights(document: &Document) -> Vec<Number> {
    document.criteria().map(|criterion| criterion.weight().unwrap_or_default().max(Number::ZERO)).collect()
}

/// Each criterion's share of the total weight, even in an unfinished model.
pub fn shares(document: &Document) -> Vec<Number> {
    let weights = weights(document);
    let total = Number::sum(weights.iter().copied()).unwrap_or_default();
    weights.iter().map(|weight| weight.over(total).unwrap_or_default()).collect()
}

/// Gives a criterion the weight, to three digits, that is this share of the total when the others stay.
pub fn set_share(document: &mut Document, criterion: usize, share: Number) -> Computed<()> {
    let others = Number::sum(
        weights(document).into_iter().enumerate().filter(|(index, _)| *index != criterion).map(|(_, weight)| weight),
    )?;
    // With no weight elsewhere, every weight above 0 is the whole.
    let others = if others.is_zero() { Number::ONE } else { others };
    let weight = others.times(share)?.over(Number::ONE.minus(share)?)?.significant(3).to_string();
    let path = document.criterion(criterion).path(fields::WEIGHT);
    let unit = if document.criterion(criterion).is_weighed_in_percent() { "%" } else { "" };
    document.set_typed(&path, &weight, &format!("{weight}{unit}"));
    Ok(())
}

/// Makes weights that are all typed as percentages add up to 100 again, to one decimal where that loses none.
/// What rounding leaves over goes to the largest weight other than the one that was `moved`.
pub fn rebalance_percentages(document: &mut Document, moved: usize) -> Computed<()> {
    let percent = |share: &Number| {
        share.shifted(2).map(|percent| if percent < Number::ONE { percent.significant(2) } else { percent.rounded(1) })
    };
    let mut percents = shares(document).iter().map(percent).collect::<Computed<Vec<_>>>()?;
    let total = Number::sum(percents.iter().copied())?;
    let are_percentages = document.are_weights_percentages();
    let others = percents.iter_mut().enumerate().filter(|(at, _)| *at != moved).map(|(_, percent)| percent);
    let Some(largest) = others.max().filter(|largest| are_percentages && largest.is_positive()) else {
        return Ok(());
    };
    *largest = largest.plus(Number::HUNDRED.minus(total)?)?.max(Number::ZERO);
    for (index, percent) in percents.into_iter().enumerate() {
        document.set_typed(
            &document.criterion(index).path(fields::WEIGHT),
            &percent.to_string(),
            &format!("{percent}%"),
        );
    }
    Ok(())
}
