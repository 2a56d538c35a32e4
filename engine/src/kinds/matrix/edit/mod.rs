//! A matrix as a document: its written form, its edits, and the way to its result.

mod analyze;
mod as_typed;
mod canonical;
pub mod categories;
mod criterion;
pub mod directions;
pub mod elicitation;
mod entries;
pub mod fingerprint;
mod lists;
pub mod marks;
pub mod members;
mod overlay;
pub mod panel;
pub mod remarks;
mod renaming;
pub mod scales;
mod scores;
mod table;
mod tidy;
mod untouched;
pub mod warnings;
mod weights;

pub use analyze::analyze;
pub(crate) use as_typed::{enter_typed, show_as_typed};
pub use criterion::CriterionView;
pub use panel::{is_pooled, is_pooled_in, read};
pub use scores::{enter_cell, enter_scale, enter_score, full_cell, set_score, typed_cell, typed_scale, typed_score};
pub use table::{SCALING, TABLE};
pub(crate) use tidy::tidy;
pub(crate) use untouched::own_error;
pub use untouched::{blank, counted};
pub use weights::{Share, add_criterion, clear_weight, rebalance_percentages, set_share, shares};
