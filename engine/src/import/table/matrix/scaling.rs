//! Whether a table's scores are added up as typed, the way its author did, and which of them are costs.

use crate::base::number::{Number, extremes};
use crate::import::table::labels;
use crate::import::table::numbers::Series;
use crate::kinds::matrix::Direction;
use crate::kinds::matrix::leaning::{Measured, likely_costs};

const TEN: Number = Number::new(10, 0);
/// Criteria whose highest scores are further apart than this are not on one scale.
const WIDEST_SPREAD: Number = Number::new(20, 0);

pub struct Scaling {
    pub is_as_typed: bool,
    /// For each criterion, whether it is a cost though the table does not say so.
    pub assumed_costs: Vec<bool>,
}

impl Scaling {
    /// `units` are those of the table's own line of units, and `is_borne_out` if it adds the scores up itself.
    pub fn of(scores: &[Series], units: &[&str], directions: &[Option<Direction>], is_borne_out: bool) -> Self {
        let values: Vec<Vec<Number>> = scores.iter().map(|series| series.values().collect()).collect();
        let measured = |index: usize| {
            let unit = if units[index].is_empty() { scores[index].unit() } else { units[index] };
            Measured { name: scores[index].name, unit, values: &values[index] }
        };
        let measured: Vec<Measured> = (0..scores.len()).map(measured).collect();
        let likely = likely_costs(&measured).into_iter().zip(directions);
        let assumed_costs: Vec<bool> = likely.map(|(is_likely, given)| is_likely && given.is_none()).collect();

        let are_ratings = units.iter().all(|unit| unit.is_empty()) && share_one_scale(scores);
        let has_units = scores.iter().any(|series| !["", "%"].contains(&series.unit()));
        let has_costs = assumed_costs.contains(&true);
        let is_as_typed = match (is_borne_out, has_costs) {
            _ if directions.contains(&Some(Direction::Cost)) => false,
            (true, true) => !has_units && are_alike_in_size(&values),
            (true, false) => are_ratings || !has_units,
            (false, _) => are_ratings && !has_costs,
        };
        Self { is_as_typed, assumed_costs: if is_as_typed { vec![false; scores.len()] } else { assumed_costs } }
    }
}

fn are_alike_in_size(values: &[Vec<Number>]) -> bool {
    let highest = values.iter().filter_map(|values| values.iter().map(|value| value.abs()).max());
    let (least, most) = extremes(highest.filter(|value| !value.is_zero()));
    least.max(Number::new(1, 1)).times(WIDEST_SPREAD).is_ok_and(|bound| most <= bound) && most <= Number::HUNDRED
}

/// Whether every criterion looks like a rating on one scale: up to 10, up to 100, or percent.
fn share_one_scale(scores: &[Series]) -> bool {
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
    scores.iter().all(out_of_ten)
        || scores.iter().all(out_of_hundred)
        || scores.iter().all(|series| series.unit() == "%")
}
