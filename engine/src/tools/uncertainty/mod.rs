//! The tools for decisions under uncertainty, and the arguments that they share.

pub mod analyze_payoffs;
pub mod analyze_tree;
pub mod decision_framework;

use serde_json::Value;

use super::schema::{described, number, object, one_of, or_text, text};
use crate::base::keyword::Keyword;
use crate::uncertain::Objective;

fn attitude_schema() -> [(&'static str, Value); 3] {
    let tolerance = described("R, in the payoffs' units. Smaller is more cautious; negative seeks risk.", number());
    let utility = object(
        [("function", one_of("The shape of the utility.", &[("exponential", ())])), ("risk_tolerance", tolerance)],
        &["risk_tolerance"],
    );
    [
        ("unit", text("What payoffs are in, such as \"$\" or \"days\", for the explanation.")),
        ("objective", one_of("maximize (default), or minimize if the payoffs are costs.", &Objective::names())),
        ("utility", described("Allow for risk. Leave it out to go by expected value.", or_text([utility]))),
    ]
}
