//! The Borda count: each criterion is a voter, and gives a point for each option beaten and half for each tied.
//!
//! Assumes that only the order of the scores means anything.

use super::{Method, normalize, summed};

pub static METHOD: Method = Method {
    name: "borda",
    title: "Borda count",
    variant: "weighted, with half a point for a tie",
    description: "Gives each option a point for each other that it beats on a criterion, times that criterion's share.",
    normalization: Some("Only the order of the scores on each criterion counts."),
    score_range: "0 to one less than the number of options, higher is better",
    best_for: "Scores that are only ranks or rough grades.",
    is_additive: true,
    score: |matrix, shares, _| summed::sum(matrix, normalize::each(matrix, normalize::options_beaten)?, shares),
    ..Method::USUAL
};
