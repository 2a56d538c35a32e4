//! The fields that trees and payoff tables share.

use strum::VariantNames;

use super::Objective;
use crate::base::field::{Field, Holds};
use crate::base::stray_keys;

pub const UNIT: Field =
    Field::new("unit", Holds::Text).about("What payoffs are in, such as \"$\" or \"days\", for the explanation.");
pub const OBJECTIVE: Field = Field::new("objective", Holds::OneOf(Objective::VARIANTS))
    .about("maximize (default), or minimize if the payoffs are costs.")
    .mistaken_as(&stray_keys::DIRECTIONS);
pub const UTILITY: Field = Field::new("utility", Holds::OrText(&[Holds::Record(&UTILITY_PARTS)]))
    .about("Allow for risk. Leave it out to go by expected value.")
    .mistaken_as(&["risktolerance", "riskaversion"]);

pub const UTILITY_PARTS: [Field; 2] = [FUNCTION, RISK_TOLERANCE];
pub const EXPONENTIAL: &str = "exponential";
pub const FUNCTION: Field = Field::new("function", Holds::OneOf(&[EXPONENTIAL])).about("The shape of the utility.");
pub const RISK_TOLERANCE: Field = Field::new("risk_tolerance", Holds::Number)
    .required()
    .about("R, in the payoffs' units. Smaller is more cautious; negative seeks risk.");

/// How a probability is tried.
pub const CHANCES: [&str; 4] = ["p", "prob", "chance", "likelihood"];

pub const VARIABLES: Field = Field::new(
    "variables",
    Holds::OrText(&[Holds::ByName(&Holds::OrText(&[Holds::Figure, Holds::List(&Holds::Number)]))]),
)
.about("{name: a number, a formula over other variables, a list, or a guess}.");
pub const LABELS: Field = Field::new("labels", Holds::OrText(&[Holds::ByName(&Holds::Text)]))
    .about("{variable: what to call it in explanations and charts}.");

pub const CORRELATIONS: Field = Field::new("correlations", Holds::OrText(&[Holds::List(&Holds::Object)]))
    .about("Guesses that move together, each {between: [two variables], rank: Spearman's, from -1 to 1}.");
pub const CORRELATION: [Field; 2] = [BETWEEN, RANK];
pub const BETWEEN: Field = Field::new("between", Holds::List(&Holds::Text));
pub const RANK: Field = Field::new("rank", Holds::Number);
