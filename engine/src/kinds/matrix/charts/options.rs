//! How many options a chart draws, and in which ink.

use crate::kinds::matrix::Analysis;
use crate::present::chart::MOST_TABLE_ROWS;
use crate::present::chart::ink::Ink;

/// A picture of more options than this cannot be read; their numbers are still in its table.
pub const MOST_OPTIONS_DRAWN: usize = 12;

pub fn ink(analysis: &Analysis, option: usize) -> Ink {
    Ink::Option(analysis.positions[option])
}

/// A sentence to end a caption with when not every option is shown.
pub fn shown_of(analysis: &Analysis, drawn: usize) -> String {
    let count = analysis.places.len();
    let listed =
        if count > MOST_TABLE_ROWS { format!(", and the best {MOST_TABLE_ROWS} listed") } else { String::new() };
    if drawn < count { format!(" The best {drawn} of {count} options are drawn{listed}.") } else { String::new() }
}
