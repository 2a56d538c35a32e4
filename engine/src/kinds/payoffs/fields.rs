//! The fields of a payoff table and of its states.

use crate::base::field::{Field, Holds};
use crate::uncertain::fields::{CHANCES, OBJECTIVE, UNIT, UTILITY};

pub const MODEL: [Field; 9] = [OPTIONS, STATES, PAYOFFS, HURWICZ_ALPHA, SIGNALS, TEST_COST, UNIT, OBJECTIVE, UTILITY];
pub const OPTIONS: Field = Field::new("options", Holds::OrText(&[Holds::List(&Holds::Text)])).required();
pub const STATES: Field = Field::new("states", Holds::OrText(&[Holds::List(&Holds::OrText(&[Holds::Record(&STATE)]))]))
    .required()
    .mistaken_as(&["probabilities"]);
pub const PAYOFFS: Field = Field::new("payoffs", BY_STATE).required().about("{option: {state: payoff}}.");
pub const HURWICZ_ALPHA: Field =
    Field::new("hurwicz_alpha", Holds::Number).about("The weight on the best outcome, 0 to 1. Default 0.5.");
pub const SIGNALS: Field =
    Field::new("signals", BY_STATE).about("A test to value: {signal: {state: P(signal | state)}}.");
pub const TEST_COST: Field = Field::new("test_cost", Holds::Number);
const BY_STATE: Holds = Holds::OrText(&[Holds::ByName(&Holds::ByName(&Holds::Number))]);

pub const STATE: [Field; 2] = [NAME, PROBABILITY];
pub const NAME: Field = Field::new("name", Holds::Text).required();
pub const PROBABILITY: Field = Field::new("probability", Holds::Number)
    .about("For all states or none. \"rest\" is what the others leave.")
    .mistaken_as(&CHANCES);
