//! The fields of a tree's records.

use strum::VariantNames;

use super::NodeKind;
use crate::base::field::{Field, Holds};

pub const NODE: [Field; 3] = [
    Field::new("type", Holds::OneOf(NodeKind::VARIANTS)).required().about("A choice or an event."),
    Field::new("name", Holds::Text),
    Field::new("branches", Holds::Records(&BRANCH)).required(),
];

pub const BRANCH: [Field; 4] = [
    Field::new("name", Holds::Text).required(),
    Field::new("probability", Holds::Number).about("Under a chance node. \"rest\" is what the others leave."),
    Field::new("payoff", Holds::Number),
    Field::new("then", Holds::Object).about("The next node, shaped like tree. Leave it out to end the path."),
];
