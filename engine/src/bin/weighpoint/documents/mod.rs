//! Saved decisions as files: their folders, their names, and the versions that were replaced.

pub mod commands;
pub mod earlier;
pub mod file;
mod folder;
mod places;

pub use folder::Folder;
pub use places::{Places, decision_files};
