//! What a result is shown with, whatever its kind.

pub mod chart;
pub mod sheet;
pub mod verdict;
