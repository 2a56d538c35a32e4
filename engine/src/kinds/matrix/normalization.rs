//! The ways to scale scores that a matrix can choose between.

use strum::{IntoStaticStr, VariantArray, VariantNames};

pub const MIN_MAX: &str = "On each criterion the worst option scores 0 and the best 1.";
pub const RATIO: &str = "Each score is a fraction of the best score on its criterion.";

/// How `weighted_sum` puts criteria on one scale.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Normalization {
    #[default]
    MinMax,
    Ratio,
    None,
}

impl Normalization {
    pub fn description(self) -> &'static str {
        match self {
            Self::MinMax => MIN_MAX,
            Self::Ratio => RATIO,
            Self::None => "Scores are used as typed, so the result is their weighted mean, as in a spreadsheet.",
        }
    }
}
