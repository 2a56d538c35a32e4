//! A matrix as a grid of options and criteria.

use super::renaming;
use crate::document::table::{Axis, NamedGrid};

pub const TABLE: NamedGrid = NamedGrid {
    lists: ["/options", "/criteria"],
    nouns: ["Option", "Criterion"],
    cells: "/scores",
    follow_renaming: renaming::follow,
};

pub const SCALING: &str = "/method_options/normalization";

pub fn criterion_path(index: usize, key: &str) -> String {
    format!("{}/{key}", TABLE.item_path(Axis::Columns, index))
}
