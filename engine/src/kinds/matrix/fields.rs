//! The fields of a matrix and of its records.

use strum::VariantNames;

use super::Normalization;
use crate::base::field::{Field, Holds};
use crate::base::stray_keys;

pub const MODEL: [Field; 5] = [OPTIONS, CRITERIA, SCORES, METHOD, METHOD_OPTIONS];
pub const OPTIONS: Field = Field::new("options", Holds::OrText(&[Holds::List(&ANY_OPTION)]))
    .about("The options' names. An item may also be {name, scores}.");
pub const CRITERIA: Field = Field::new("criteria", Holds::OrText(&[Holds::List(&Holds::Record(&CRITERION))]))
    .about("What the options are judged on.");
pub const SCORES: Field =
    Field::new("scores", Holds::OrText(&[Holds::ByName(&Holds::Object), Holds::List(&Holds::Record(&ROW))]))
        .about("{option: {criterion: number}}, or [{option, scores}]. Send a decimal as a string to keep every digit.");
pub const METHOD: Field = Field::new("method", Holds::Text);
pub const METHOD_OPTIONS: Field = Field::new("method_options", Holds::OrText(&[Holds::Record(&[NORMALIZATION])]))
    .about("list_methods gives each method's own settings, here and on criteria.");
const NORMALIZATION: Field = Field::new("normalization", Holds::OneOf(Normalization::VARIANTS)).about(
    "For weighted_sum. min_max (default): worst 0, best 1. ratio: a fraction of the best. none: as typed, for \
    ratings on one scale.",
);

pub const CRITERION: [Field; 11] = [NAME, WEIGHT, DIRECTION, UNIT, NOTE, REQUIRE, PREFERENCE, Q, P, VETO, BOUNDS];
pub const NAME: Field = Field::new("name", Holds::Name).required();
pub const WEIGHT: Field =
    Field::new("weight", Holds::Number).required().about("Importance, 0 or more. Weights need not add up to anything.");
pub const DIRECTION: Field = Field::new("direction", Holds::Text)
    .about("benefit (default) if higher is better, cost if lower is.")
    .mistaken_as(&stray_keys::DIRECTIONS);
pub const UNIT: Field = Field::new("unit", Holds::Text);
pub const NOTE: Field = Field::new("note", Holds::Text);
pub const REQUIRE: Field = Field::new("require", Holds::Record(&RANGE))
    .about("A must-have, inclusive. Options that fail it are excluded.")
    .mistaken_as(&["min", "max", "minimum", "maximum", "musthave", "must", "threshold", "limit", "constraint"]);
pub const PREFERENCE: Field = Field::new("preference", Holds::Record(&PREFERENCE_PARTS)).unlisted();
pub const Q: Field = Field::new("q", Holds::Number).unlisted();
pub const P: Field = Field::new("p", Holds::Number).unlisted();
pub const VETO: Field = Field::new("veto", Holds::Number).unlisted();
pub const BOUNDS: Field = Field::new("bounds", Holds::Record(&RANGE)).unlisted();

pub const RANGE: [Field; 2] = [MIN, MAX];
pub const MIN: Field = Field::new("min", Holds::Number);
pub const MAX: Field = Field::new("max", Holds::Number);

pub const PREFERENCE_PARTS: [Field; 4] = [FUNCTION, Q, P, S];
pub const FUNCTION: Field = Field::new("function", Holds::Text);
pub const S: Field = Field::new("s", Holds::Number);

/// A name, or an option that brings its own scores.
pub const ANY_OPTION: Holds = Holds::OrText(&[Holds::Record(&OPTION)]);
pub const OPTION: [Field; 2] = [TEXT_NAME, OWN_SCORES];
pub const TEXT_NAME: Field = Field::new("name", Holds::Text).required();
pub const OWN_SCORES: Field = Field::new("scores", Holds::Object);

/// An item of `scores`, where that is a list.
pub const ROW: [Field; 3] = [ROW_OPTION, TEXT_NAME.unlisted(), OWN_SCORES.required()];
pub const ROW_OPTION: Field = Field::new("option", Holds::Text);

pub const MEMBER: [Field; 4] = [
    TEXT_NAME,
    INFLUENCE,
    Field::new("weights", Holds::ByName(&Holds::Number)).about("{criterion: weight}"),
    Field::new("scores", Holds::ByName(&Holds::Object)).about("{option: {criterion: number}}"),
];
pub const INFLUENCE: Field = Field::new("influence", Holds::Number).about("Default 1.");
