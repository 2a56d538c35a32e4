//! The charts of a decision matrix. Each takes the width, in pixels, that it should fill.

mod head_to_head;
mod heat_map;
mod outranking;
mod ranking;
mod tables;
mod trust;
mod weight_lines;

pub use head_to_head::head_to_head;
pub use heat_map::heat_map;
pub use ranking::{ranking, ranking_alone};
pub use tables::{contributions, scores, switching_points};
pub use trust::{acceptability, disagreements, group_ranks, method_agreement};
pub use weight_lines::weight_lines;

use super::Analysis;
use crate::present::chart::MOST_TABLE_ROWS;
use crate::present::chart::ink::Ink;

/// A picture of more options than this cannot be read; their numbers are still in its table.
const MOST_OPTIONS_DRAWN: usize = 12;

fn ink(analysis: &Analysis, option: usize) -> Ink {
    Ink::Option(analysis.positions[option])
}

/// A sentence to end a caption with when not every option is shown.
fn shown_of(analysis: &Analysis, drawn: usize) -> String {
    let count = analysis.places.len();
    let listed =
        if count > MOST_TABLE_ROWS { format!(", and the best {MOST_TABLE_ROWS} listed") } else { String::new() };
    if drawn < count { format!(" The best {drawn} of {count} options are drawn{listed}.") } else { String::new() }
}
