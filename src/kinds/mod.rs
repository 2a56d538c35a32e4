//! The editor and the results pane of each kind of decision.

pub mod matrix;
pub mod payoffs;
pub mod rules;
pub mod tree;
