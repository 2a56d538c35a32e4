//! The columns of a rule table that name its rules, remark on them or tell them apart.

use std::collections::BTreeSet;
use std::ops::Range;

use super::strip::Strip;

pub const ID_HEADINGS: [&str; 10] = ["", "#", "id", "no", "no.", "rule", "rule id", "rule name", "rule #", "row"];
pub const REMARK_HEADINGS: [&str; 11] = [
    "because",
    "explanation",
    "explain",
    "comment",
    "comments",
    "note",
    "notes",
    "annotation",
    "remark",
    "remarks",
    "description",
];

/// How many columns from the left it takes for every row to differ: one of `counts`, or else its end.
pub fn enough_to_tell_apart(strips: &[Strip], mut counts: Range<usize>) -> usize {
    let tells_apart = |count: &usize| {
        let mut seen = BTreeSet::new();
        let key = |row: usize| strips[..*count].iter().map(|strip| strip.cells[row]).collect::<Vec<_>>();
        (0..strips[0].cells.len()).all(|row| seen.insert(key(row)))
    };
    counts.find(tells_apart).unwrap_or(counts.end)
}
