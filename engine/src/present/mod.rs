//! What a result is shown with, whatever its kind.

pub mod chart;
pub(crate) mod dissent;
pub mod gist;
pub(crate) mod model;
pub mod outline;
pub mod sheet;
pub mod solved;
pub mod verdict;
