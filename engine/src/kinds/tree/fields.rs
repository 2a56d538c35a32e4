//! The fields of a tree and of its records.

use strum::VariantNames;

use super::NodeKind;
use crate::base::field::{Field, Holds};
use crate::uncertain::fields::{CHANCES, OBJECTIVE, UNIT, UTILITY};

pub const MODEL: [Field; 8] = [TREE, VARIABLES, RANGES, SWEEP_ALL, MAP, UNIT, OBJECTIVE, UTILITY];
pub const TREE: Field = Field::new("tree", Holds::OrText(&[Holds::Record(&NODE)])).required();
pub const VARIABLES: Field = Field::new("variables", Holds::OrText(&[Holds::ByName(&Holds::Number)]))
    .about("{name: number, or an expression over other variables}.");
pub const RANGES: Field = Field::new("ranges", Holds::OrText(&[Holds::ByName(&Holds::Record(&RANGE))]))
    .about("The variables to move, and how far. By default every plain one moves by 20%.");
pub const SWEEP_ALL: Field =
    Field::new("sweep_all", Holds::Flag).about("With ranges, move the other plain variables too.");
pub const MAP: Field = Field::new("map", Holds::OrText(&[Holds::Record(&MAP_SIDES)]))
    .about("Also map the best first choice as two variables move together.");

pub const RANGE: [Field; 2] = [LOW, HIGH];
pub const LOW: Field = Field::new("low", Holds::Number);
pub const HIGH: Field = Field::new("high", Holds::Number);

pub const MAP_SIDES: [Field; 2] = [
    Field::new("x", Holds::Text).required().about("A variable."),
    Field::new("y", Holds::Text).required().about("Another."),
];

pub const NODE: [Field; 3] = [TYPE, NAME, BRANCHES];
pub const TYPE: Field = Field::new("type", Holds::OneOf(NodeKind::VARIANTS)).required().about("A choice or an event.");
pub const NAME: Field = Field::new("name", Holds::Text);
pub const BRANCHES: Field =
    Field::new("branches", Holds::List(&Holds::Record(&BRANCH))).required().mistaken_as(&["payoff", "cost", "value"]);

pub const BRANCH: [Field; 4] = [NAME.required(), PROBABILITY, PAYOFF, THEN];
pub const PROBABILITY: Field = Field::new("probability", Holds::Number)
    .about("Under a chance node. \"rest\" is what the others leave.")
    .mistaken_as(&CHANCES);
pub const PAYOFF: Field = Field::new("payoff", Holds::Number).mistaken_as(&AMOUNTS);
const AMOUNTS: [&str; 11] =
    ["cost", "value", "profit", "revenue", "gain", "loss", "amount", "utility", "reward", "price", "payout"];
pub const THEN: Field = Field::new("then", Holds::Object)
    .about("The next node, shaped like tree. Leave it out to end the path.")
    .mistaken_as(&["children", "next", "node", "branches", "outcomes"]);
