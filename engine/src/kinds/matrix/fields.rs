//! The fields of a matrix and of its records.

use strum::VariantNames;

use super::Normalization;
use crate::base::field::{Field, Holds};
use crate::base::stray_keys;

pub const MODEL: [Field; 6] = [OPTIONS, CRITERIA, SCORES, METHOD, METHOD_OPTIONS, PORTFOLIO];
pub const OPTIONS: Field = Field::new("options", Holds::OrText(&[Holds::List(&ANY_OPTION)]))
    .about("The options' names. An item may also be {name, scores}.");
pub const CRITERIA: Field = Field::new("criteria", Holds::OrText(&[Holds::List(&Holds::Record(&CRITERION))]))
    .about("What the options are judged on.");
pub const SCORES: Field =
    Field::new("scores", Holds::OrText(&[Holds::ByName(&Holds::Object), Holds::List(&Holds::Record(&ROW))])).about(
        "{option: {criterion: cell}}, or [{option, scores}]. A cell is a number (as a string to keep every digit), \
            a level, \"?\", {low, high} or {value, note, source}.",
    );
pub const METHOD: Field = Field::new("method", Holds::Text);
pub const METHOD_OPTIONS: Field =
    Field::new("method_options", Holds::OrText(&[Holds::Record(&[NORMALIZATION, PRICE])]))
        .about("list_methods gives each method's own settings, here and on criteria.");
const NORMALIZATION: Field = Field::new("normalization", Holds::OneOf(Normalization::VARIANTS)).about(
    "For weighted_sum. min_max (default): worst 0, best 1. ratio: a fraction of the best. none: as typed, for \
    ratings on one scale.",
);
pub const PRICE: Field = Field::new("price", Holds::Text).unlisted();
/// Only `select_portfolio` lists it.
pub const PORTFOLIO: Field = Field::new("portfolio", Holds::OrText(&[Holds::Object])).unlisted();
pub const PORTFOLIO_PARTS: [Field; 3] = [MUST, REQUIRES, EXCLUDES];
pub const MUST: Field = Field::new("must", Holds::List(&Holds::Text)).about("Always chosen.").mistaken_as(&[
    "musts",
    "musthave",
    "mandatory",
    "include",
    "always",
]);
pub const REQUIRES: Field = Field::new("requires", Holds::ByName(&Holds::List(&Holds::Text)))
    .about("{option: [options it needs]}")
    .mistaken_as(&["dependencies", "dependson", "needs", "prerequisites"]);
pub const EXCLUDES: Field = Field::new("excludes", Holds::List(&Holds::List(&Holds::Text)))
    .about("At most one of each list.")
    .mistaken_as(&["conflicts", "exclusive", "mutuallyexclusive", "exclusions"]);

pub const CRITERION: [Field; 15] =
    [NAME, WEIGHT, DIRECTION, UNIT, NOTE, REQUIRE, SCALE, FORMULA, BUDGET, INNER, PREFERENCE, Q, P, VETO, BOUNDS];
/// A criterion that has criteria of its own.
pub const CATEGORY: [Field; 5] = [NAME, WEIGHT, NOTE, REQUIRE, INNER];
pub const INNER: Field =
    Field::new("criteria", Holds::List(&Holds::Object)).about("Makes it a category, whose weight is optional.");
pub const SCALE: Field = Field::new("scale", Holds::OrText(&[Holds::Object]))
    .about(r#"{worst, best}, {points: [[x, value]]}, {min, target, max}, {levels: [worst first]} or "ratio"."#)
    .mistaken_as(&["levels", "worst", "best", "target", "points"]);
pub const FORMULA: Field = Field::new("formula", Holds::Text).about("Over other criteria's names.");
pub const BUDGET: Field = Field::new("budget", Holds::Number).unlisted();
pub const NAME: Field = Field::new("name", Holds::Name).required();
pub const WEIGHT: Field =
    Field::new("weight", Holds::Number).about("Importance, 0 or more. Weights need not add up to anything.");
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

/// A cell that is an object, and a target that is a range.
pub const CELL: [Field; 5] = [VALUE, LOW, HIGH, NOTE, SOURCE];
pub const VALUE: Field = Field::new("value", Holds::Number);
pub const LOW: Field = Field::new("low", Holds::Number);
pub const HIGH: Field = Field::new("high", Holds::Number);
pub const SOURCE: Field = Field::new("source", Holds::Text);

pub const SCALE_PARTS: [Field; 7] = [WORST, BEST, POINTS, MIN, TARGET, MAX, LEVELS];
pub const WORST: Field = Field::new("worst", Holds::Number);
pub const BEST: Field = Field::new("best", Holds::Number);
pub const POINTS: Field = Field::new("points", Holds::List(&Holds::List(&Holds::Number)));
pub const TARGET: Field = Field::new("target", Holds::Number);
pub const LEVELS: Field = Field::new("levels", Holds::List(&Holds::Name));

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

/// Beside the model in a document, and beside its fields in a tool's arguments.
pub const PANEL: [Field; 3] = [MEMBERS, AGGREGATION, AGREED];
pub const MEMBERS: Field = Field::new("members", Holds::OrText(&[Holds::List(&Holds::Object)]))
    .about("Raters, as in group_decision. Needs aggregation pooled.");
pub const AGGREGATION: Field = Field::new("aggregation", Holds::Text);
pub const AGREED: Field = Field::new("agreed", Holds::OrText(&[Holds::Object])).unlisted();

pub const MEMBER: [Field; 7] = [
    TEXT_NAME,
    INFLUENCE,
    Field::new("weights", Holds::ByName(&Holds::Number)).about("{criterion: weight}"),
    Field::new("scores", Holds::ByName(&Holds::Object)).about("{option: {criterion: cell}}"),
    WEIGHED_AMONG,
    REMARKS,
    VIEW_OF,
];
/// The criteria and categories that a member had before them. Any other keeps its shared share of the weight.
pub const WEIGHED_AMONG: Field = Field::new("weighed_among", Holds::List(&Holds::Name)).unlisted();
/// What their view changed that a member cannot.
pub const REMARKS: Field = Field::new("remarks", Holds::List(&Holds::Text)).unlisted();
/// Beside a model, whose view it is. In a member, what their view was known by, if not their name.
pub const VIEW_OF: Field = Field::new("view_of", Holds::Text).unlisted();
pub const INFLUENCE: Field = Field::new("influence", Holds::Number).about("Default 1.");
