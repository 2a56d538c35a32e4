//! Whether a table's scores are added up as typed, the way its author did, and which of them are costs.

use super::reading::Reading;
use crate::base::number::{Number, extremes};
use crate::import::table::labels;
use crate::import::table::numbers::Series;
use crate::kinds::matrix::Direction;
use crate::kinds::matrix::leaning::{Measured, is_a_burden, likely_costs, measured_either_way, says_more_is_better};

const TEN: Number = Number::new(10, 0);
/// Criteria whose highest scores are further apart than this are not on one scale.
const WIDEST_SPREAD: Number = Number::new(20, 0);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Adding {
    AsTyped,
    Rescaled,
    /// Scales or formulas give what is added up, for some criterion that has weight.
    Valued,
}

pub struct Scaling {
    pub is_as_typed: bool,
    /// For each criterion, whether it is a cost though the table does not say so.
    pub assumed_costs: Vec<bool>,
    /// For each criterion, whether nothing shows which way it runs.
    pub open_directions: Vec<bool>,
}

impl Scaling {
    /// `units` are those of the table's own line of units.
    /// `amounts` says of each criterion that is graded in words whether those are amounts, such as High.
    pub fn of(
        scores: &[Series],
        units: &[&str],
        directions: &[Option<Direction>],
        amounts: &[Option<bool>],
        reading: &Reading,
    ) -> Self {
        let is_borne_out = reading.confirmed() > 0;
        let values: Vec<Vec<Number>> = scores.iter().map(|series| series.values().collect()).collect();
        let measured = |index: usize| {
            let unit = if units[index].is_empty() { scores[index].unit() } else { units[index] };
            Measured { name: scores[index].name, unit, values: &values[index] }
        };
        let measured: Vec<Measured> = (0..scores.len()).map(measured).collect();
        let (likely, either_way) = (likely_costs(&measured), measured_either_way(&measured));
        // A Cost that is High is bad, and one that is Good is not.
        let is_cost = |index: usize| match amounts[index] {
            _ if directions[index].is_some() => false,
            Some(are_amounts) => are_amounts && is_a_burden(scores[index].name),
            None => likely[index],
        };
        let assumed_costs: Vec<bool> = (0..scores.len()).map(is_cost).collect();
        // An author who marks some costs, or adds the scores up, means the rest to be benefits.
        let is_said = is_borne_out || directions.contains(&Some(Direction::Cost));
        // With no weights or totals to show a rating table, a Cost of 68 may as well be a price.
        let is_bare = !reading.is_weighted() && !reading.stated.iter().any(|line| line.is_total);
        let may_be_paid = |index: usize| {
            is_bare
                && labels::is_usually_better_low(scores[index].name)
                && values[index].iter().any(|value| *value > TEN)
        };
        let is_open = |index: usize| match amounts[index] {
            _ if is_said || directions[index].is_some() || assumed_costs[index] => false,
            Some(are_amounts) => are_amounts && !says_more_is_better(scores[index].name),
            None => either_way[index] || may_be_paid(index),
        };
        let open_directions = (0..scores.len()).map(is_open).collect();

        let are_ratings = units.iter().all(|unit| unit.is_empty()) && share_one_scale(&Vec::from_iter(scores));
        let has_units = scores.iter().any(|series| !["", "%"].contains(&series.unit()));
        let has_costs = assumed_costs.contains(&true);
        let is_as_typed = match (is_borne_out, has_costs) {
            _ if directions.contains(&Some(Direction::Cost)) => false,
            (true, true) => !has_units && are_alike_in_size(&values),
            (true, false) => are_ratings || !has_units,
            (false, _) => are_ratings && !has_costs,
        };
        Self {
            is_as_typed,
            open_directions,
            assumed_costs: if is_as_typed { vec![false; scores.len()] } else { assumed_costs },
        }
    }
}

fn are_alike_in_size(values: &[Vec<Number>]) -> bool {
    let highest = values.iter().filter_map(|values| values.iter().map(|value| value.abs()).max());
    let (least, most) = extremes(highest.filter(|value| !value.is_zero()));
    least.max(Number::new(1, 1)).times(WIDEST_SPREAD).is_ok_and(|bound| most <= bound) && most <= Number::HUNDRED
}

/// Whether every criterion looks like a rating on one scale: up to 10, up to 100, or percent.
pub fn share_one_scale(scores: &[&Series]) -> bool {
    let is_unitless = |series: &Series| {
        !labels::names_a_unit(series.name)
            && series.typed().all(|typed| typed.unit.is_empty())
            && !series.typed().all(|typed| typed.is_yes_or_no)
    };
    let out_of_ten =
        |series: &Series| is_unitless(series) && series.values().all(|value| value.abs() <= TEN && value.places() <= 2);
    let out_of_hundred = |series: &Series| {
        let (least, most) = extremes(series.values());
        is_unitless(series)
            && series.values().all(|value| value.places() == 0)
            && !least.is_negative()
            && (Number::new(50, 0)..=Number::HUNDRED).contains(&most)
    };
    scores.iter().copied().all(out_of_ten)
        || scores.iter().copied().all(out_of_hundred)
        || scores.iter().all(|series| series.unit() == "%")
}
