//! A matrix as a grid of options and criteria.

use super::renaming;
use crate::document::table::NamedGrid;

pub const TABLE: NamedGrid = NamedGrid {
    lists: ["/options", "/criteria"],
    nouns: ["Option", "Criterion"],
    grouped_under: Some("criteria"),
    cells: "/scores",
    follow_renaming: renaming::follow,
};

pub const SCALING: &str = "/method_options/normalization";
