//! The warnings that a matrix and its result give cause for.

mod directions;
mod keys;
mod scales;
mod trials;

pub use keys::unknown_keys;
pub use trials::{Ranked, open_directions};

use crate::base::warning::Warning;
use crate::base::work::Work;

/// What a result itself gives cause for, gravest first.
pub fn of_result(result: &dyn Ranked, work: Work) -> Vec<Warning> {
    let mut warnings = directions::doubtful_directions(&result.views()[0].whole);
    let mut by_view = result.views().into_iter().map(|view| scales::doubtful_scales(&view.whole));
    warnings.extend(by_view.find(|found| !found.is_empty()).unwrap_or_default());
    warnings.extend(trials::mixed_scales(result, work.part(0, 3)));
    warnings.extend(trials::stretched_differences(result, work.part(1, 3)));
    warnings.extend(trials::rank_reversals(result, work.part(2, 3)));
    warnings
}
