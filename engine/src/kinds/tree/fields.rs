//! The fields of a tree and of its records.

use strum::VariantNames;

use super::NodeKind;
use super::counting::Counting;
use crate::base::field::{Field, Holds};
use crate::uncertain::fields::{CHANCES, OBJECTIVE, UNIT, UTILITY};
pub use crate::uncertain::fields::{CORRELATIONS, LABELS, VARIABLES};

pub const MODEL: [Field; 18] = [
    TREE,
    OPTIONS,
    VARIABLES,
    LABELS,
    RANGES,
    SWEEP_ALL,
    MAP,
    UNIT,
    OBJECTIVE,
    UTILITY,
    ITERATIONS,
    SEED,
    CORRELATIONS,
    INFORMATION,
    WILLINGNESS_TO_PAY,
    EFFECT_UNIT,
    THRESHOLDS,
    INCLUDE_TRACE,
];
pub const TREE: Field = Field::new("tree", Holds::OrText(&[Holds::Record(&NODE)]));
pub const OPTIONS: Field = Field::new("options", Holds::OrText(&[Holds::List(&Holds::Object)]))
    .about("In place of tree: the branches of one decision, each {name, payoff}.");
pub const RANGES: Field = Field::new("ranges", Holds::OrText(&[Holds::ByName(&Holds::Record(&RANGE))])).about(
    "The variables to move, and how far. By default every plain one moves by 20%, and a guess from its 5th to its 95th \
    percentile.",
);
pub const SWEEP_ALL: Field =
    Field::new("sweep_all", Holds::Flag).about("With ranges, move the other plain variables too.");
pub const MAP: Field = Field::new("map", Holds::OrText(&[Holds::Record(&MAP_SIDES)]))
    .about("Also map the best first choice as two variables move together.");
pub const ITERATIONS: Field = Field::new("iterations", Holds::Count)
    .about("Draws of the guesses: 10,000 by default, or 0 for none.")
    .mistaken_as(&["samples", "draws", "trials", "simulations", "runs"]);
pub const SEED: Field = Field::new("seed", Holds::Count);
pub const INFORMATION: Field = Field::new("information", Holds::OrText(&[Holds::List(&Holds::Object)]));
pub const WILLINGNESS_TO_PAY: Field = Field::new("willingness_to_pay", Holds::Number)
    .about("The price of a unit of effect. With it, cost and effect replace payoff, and values are net benefits.")
    .mistaken_as(&["wtp", "threshold"]);
pub const EFFECT_UNIT: Field = Field::new("effect_unit", Holds::Text).about("One unit of effect, such as QALY.");
pub const THRESHOLDS: Field = Field::new("thresholds", Holds::OrText(&[Holds::List(&Holds::Number)]))
    .about("Prices for the acceptability curve.");
pub const INCLUDE_TRACE: Field = Field::new("include_trace", Holds::Flag).about("Add each cohort's shares by cycle.");

pub const RANGE: [Field; 2] = [LOW, HIGH];
pub const LOW: Field = Field::new("low", Holds::Number);
pub const HIGH: Field = Field::new("high", Holds::Number);

pub const MAP_SIDES: [Field; 2] = [
    Field::new("x", Holds::Text).required().about("A variable."),
    Field::new("y", Holds::Text).required().about("Another."),
];

pub const NEWS: [Field; 2] = [ABOUT, SIGNALS];
pub const ABOUT: Field = Field::new("about", Holds::OrText(&[Holds::List(&Holds::Text)]));
pub const SIGNALS: Field = Field::new("signals", Holds::ByName(&Holds::ByName(&Holds::Number)));

pub const NODE: [Field; 8] = [TYPE, NAME, BRANCHES, STATES, CYCLES, COUNTING, DISCOUNT_RATE, EFFECT_DISCOUNT_RATE];
pub const BRANCHING_NODE: [Field; 3] = [TYPE, NAME, BRANCHES];
pub const MARKOV_NODE: [Field; 7] = [TYPE, NAME, STATES, CYCLES, COUNTING, DISCOUNT_RATE, EFFECT_DISCOUNT_RATE];
pub const TYPE: Field = Field::new("type", Holds::OneOf(NodeKind::VARIANTS)).required();
pub const NAME: Field = Field::new("name", Holds::Text);
pub const BRANCHES: Field =
    Field::new("branches", Holds::List(&Holds::Record(&BRANCH))).mistaken_as(&["payoff", "cost", "value"]);
pub const STATES: Field = Field::new("states", Holds::List(&Holds::Record(&STATE))).unlisted().mistaken_as(&[
    "transitions",
    "matrix",
    "payoff",
    "cost",
    "effect",
]);
pub const CYCLES: Field = Field::new("cycles", Holds::Count).unlisted();
pub const COUNTING: Field = Field::new("counting", Holds::OneOf(Counting::VARIANTS)).unlisted().mistaken_as(&[
    "halfcycle",
    "halfcyclecorrection",
    "method",
]);
pub const DISCOUNT_RATE: Field =
    Field::new("discount_rate", Holds::Number).unlisted().mistaken_as(&["discount", "rate", "costdiscountrate"]);
pub const EFFECT_DISCOUNT_RATE: Field = Field::new("effect_discount_rate", Holds::Number).unlisted();

pub const BRANCH: [Field; 6] = [NAME.required(), PROBABILITY, PAYOFF, COST, EFFECT, THEN];
pub const PROBABILITY: Field = Field::new("probability", Holds::Number)
    .about("Under a chance node. \"rest\" is what the others leave.")
    .mistaken_as(&CHANCES);
pub const PAYOFF: Field = Field::new("payoff", Holds::Number).mistaken_as(&AMOUNTS);
const AMOUNTS: [&str; 11] =
    ["cost", "value", "profit", "revenue", "gain", "loss", "amount", "utility", "reward", "price", "payout"];
pub const COST: Field = Field::new("cost", Holds::Number).unlisted().mistaken_as(&["price", "amount", "expense"]);
pub const EFFECT: Field = Field::new("effect", Holds::Number).unlisted().mistaken_as(&[
    "qaly",
    "qalys",
    "utility",
    "benefit",
    "effectiveness",
    "reward",
    "value",
]);
pub const THEN: Field = Field::new("then", Holds::Object)
    .about("The next node, shaped like tree. Leave it out to end the path.")
    .mistaken_as(&["children", "next", "node", "branches", "outcomes"]);

pub const STATE: [Field; 6] = [NAME.required(), START, PAYOFF, COST, EFFECT, TRANSITIONS];
pub const START: Field = Field::new("start", Holds::Number).mistaken_as(&["initial", "share", "probability"]);
pub const TRANSITIONS: Field = Field::new("transitions", Holds::List(&Holds::Record(&TRANSITION)))
    .mistaken_as(&["to", "next", "then", "branches", "moves"]);
pub const TRANSITION: [Field; 5] = [TO, PROBABILITY.required(), PAYOFF, COST, EFFECT];
pub const TO: Field = Field::new("to", Holds::Text).required();

/// The fields that count in a model, which depend on whether it has a price.
pub struct Counted {
    pub branch: &'static [Field],
    pub state: &'static [Field],
    pub transition: &'static [Field],
}

impl Counted {
    pub fn of(has_price: bool) -> Self {
        match has_price {
            true => Self {
                branch: &[NAME, PROBABILITY, COST, EFFECT, THEN],
                state: &[NAME, START, COST, EFFECT, TRANSITIONS],
                transition: &[TO, PROBABILITY, COST, EFFECT],
            },
            false => Self {
                branch: &[NAME, PROBABILITY, PAYOFF, THEN],
                state: &[NAME, START, PAYOFF, TRANSITIONS],
                transition: &[TO, PROBABILITY, PAYOFF],
            },
        }
    }
}
