//! A criterion or a category in each row, with its settings, and then a column for each option.

pub mod cells;
pub mod columns;
mod outline;
pub mod ratings;
mod reading;
pub mod rules;
mod spellings;
mod writing;

use crate::present::sheet::{Layout, Others};
use columns::{AT_LEAST, AT_MOST, BESIDE, BETTER, CRITERION, FORMULA, LEVEL, OPENING, OPTIONAL, SCALE, WEIGHT};

pub(crate) const LAYOUT: Layout = Layout {
    opening: &OPENING,
    optional: &OPTIONAL,
    needed: &[CRITERION, WEIGHT, BETTER],
    telling: &[AT_LEAST, AT_MOST],
    own_row_has: &[BETTER, LEVEL, SCALE, FORMULA],
    others: Others::Figures("an option"),
    about_others: "It holds no option's scores.",
    beside: &BESIDE,
    write: writing::write,
    read: reading::read,
};
