//! The kinds of decision.

mod counted;
pub mod matrix;
pub mod payoffs;
mod quantities;
pub mod rules;
pub mod solution;
pub mod tree;
