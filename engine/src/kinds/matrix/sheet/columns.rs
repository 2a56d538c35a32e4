//! The headings of a matrix's sheet.

pub const CRITERION: &str = "Criterion";
pub const WEIGHT: &str = "Weight";
pub const BETTER: &str = "Better when";
pub const UNIT: &str = "Unit";
pub const AT_LEAST: &str = "Must be at least";
pub const AT_MOST: &str = "Must be at most";
pub const NOTE: &str = "Note";
pub const LEVEL: &str = "Level";
pub const SCALE: &str = "Scale";
pub const FORMULA: &str = "Formula";
pub const BUDGET: &str = "Budget";

pub const OPENING: [&str; 7] = [CRITERION, WEIGHT, BETTER, UNIT, AT_LEAST, AT_MOST, NOTE];
/// Written only where they are used.
pub const OPTIONAL: [&str; 4] = [LEVEL, SCALE, FORMULA, BUDGET];
/// As they are written. All stand before `NOTE`, after which a heading such as Budget may be an option's name.
pub const WRITTEN: [&str; 11] =
    [LEVEL, CRITERION, WEIGHT, BETTER, SCALE, FORMULA, UNIT, AT_LEAST, AT_MOST, BUDGET, NOTE];

/// Under `BETTER`, for a criterion of a scorecard that has neither a direction nor a fixed scale.
pub const NOT_STATED: &str = "not stated";

pub const RATER: &str = "Rater";
pub const OPTION: &str = "Option";
pub const SCORE: &str = "Score";
pub const INFLUENCE: &str = "Influence";
pub const AGREED: &str = "Agreed score";
/// Of the table of ratings, which needs only the first four.
pub const RATINGS: [&str; 7] = [RATER, OPTION, CRITERION, SCORE, WEIGHT, INFLUENCE, AGREED];

/// What is kept beside the model, and its label above the table.
pub const BESIDE: [(&str, &str); 5] = [
    ("view_of", "View of"),
    ("view_from", "Started from (do not edit)"),
    ("aggregation", AGGREGATION),
    ("members", "Members"),
    ("agreed", "Agreed scores"),
];
pub const AGGREGATION: &str = "Aggregation";
