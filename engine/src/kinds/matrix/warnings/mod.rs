//! The warnings that a matrix and its result give cause for.

mod keys;
mod trials;

pub use keys::unknown_keys;
pub use trials::{Ranked, open_directions};

use super::leaning::{Measured, is_money_either_way, likely_costs};
use super::{Criterion, Matrix};
use crate::base::warning::{Cure, Doubt, Warning};
use crate::base::work::Work;

const SET_ITS_DIRECTION: &str = r#"Set its direction to "cost" if lower is better, or to "benefit" if higher is."#;

/// What a result itself gives cause for, gravest first.
pub fn of_result(result: &dyn Ranked, work: Work) -> Vec<Warning> {
    let mut warnings = doubtful_directions(&result.views()[0].whole);
    warnings.extend(trials::mixed_scales(result, work.part(0, 3)));
    warnings.extend(trials::stretched_differences(result, work.part(1, 3)));
    warnings.extend(trials::rank_reversals(result, work.part(2, 3)));
    warnings
}

fn likely_costs_in(matrix: &Matrix) -> Vec<bool> {
    let measured: Vec<Measured> = (matrix.criteria.iter())
        .map(|criterion| Measured { name: &criterion.name, unit: &criterion.unit, values: &criterion.values })
        .collect();
    likely_costs(&measured)
}

fn doubtful_directions(matrix: &Matrix) -> Vec<Warning> {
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
    let criteria = matrix.criteria.iter().zip(likely_costs_in(matrix));
    criteria.filter(|(criterion, _)| !criterion.is_direction_given).filter_map(warning).collect()
}
