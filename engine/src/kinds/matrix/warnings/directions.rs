//! Criteria whose direction was not given, and may be the wrong one.

use crate::base::warning::{Cure, Doubt, Warning};
use crate::kinds::matrix::leaning::{Measured, is_money_either_way, likely_costs};
use crate::kinds::matrix::{Criterion, Model};

pub const SET_ITS_DIRECTION: &str = r#"Set its direction to "cost" if lower is better, or to "benefit" if higher is."#;

pub fn likely_costs_in(matrix: &Model) -> Vec<bool> {
    let measured: Vec<Measured> = (matrix.criteria.iter())
        .map(|criterion| Measured { name: &criterion.name, unit: &criterion.unit, values: &criterion.values })
        .collect();
    likely_costs(&measured)
}

pub fn doubtful_directions(matrix: &Model) -> Vec<Warning> {
    if matrix.criteria.iter().all(|criterion| criterion.is_direction_given) {
        return Vec::new();
    }
    let warning = |(Criterion { name, unit, .. }, is_cost): (&Criterion, bool)| {
        let doubt = match is_cost {
            true => format!("Lower is probably better for {name}"),
            false if is_money_either_way(name, unit) => format!("{name} may be money that you pay"),
            false => return None,
        };
        Some(Warning {
            doubt: Doubt::DoubtfulDirection { criterion: name.clone() },
            message: format!("{doubt}, but no direction was given, so higher counts as better."),
            hint: SET_ITS_DIRECTION.into(),
            cure: Some(Cure::LowerIsBetter { criterion: name.clone() }),
        })
    };
    let is_open = |&index: &usize| !matrix.criteria[index].is_direction_given && !matrix.is_only_a_figure(index);
    let costs = likely_costs_in(matrix);
    (0..costs.len()).filter(is_open).filter_map(|index| warning((&matrix.criteria[index], costs[index]))).collect()
}
