//! A tree as a document, and the edits to it. A branch is known by its JSON Pointer.

mod branch;
mod clipboard;
pub mod cohort;
pub mod correlations;
mod estimate;
mod formulas;
pub mod guesses;
pub mod information;
pub mod measure;
mod outline;
mod shape;
pub mod variables;

pub use branch::{kind, place};
pub use clipboard::{clipping, paste, read_clipping};
pub(crate) use estimate::check_options_are_filled;
pub use estimate::{add_option, blank_estimate, into_tree, is_flat_estimate};
pub use outline::{
    add_child, add_sibling, blank, branch_path, check_room, end_at, level, outline, parent, remove, rename,
    rename_and_follow, root, set_kind, shift, then_path,
};
pub(crate) use outline::{all_records, drop_untouched};
pub use shape::fits_an_outline;
