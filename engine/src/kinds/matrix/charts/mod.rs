//! The charts of a decision matrix. Each takes the width, in pixels, that it should fill.

mod group;
mod head_to_head;
mod heat_map;
mod options;
mod outranking;
mod ranking;
mod scale;
mod tables;
mod trust;
mod weight_lines;

pub use group::group_ranking;
pub use head_to_head::head_to_head;
pub use heat_map::heat_map;
pub use ranking::{ranking, ranking_alone};
pub use scale::scale;
pub use tables::{contributions, scores, switching_points};
pub use trust::{acceptability, disagreements, group_ranks, method_agreement, weight_disagreements};
pub use weight_lines::weight_lines;
