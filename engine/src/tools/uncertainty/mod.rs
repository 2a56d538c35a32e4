//! The tools for decisions under uncertainty.

pub mod analyze_payoffs;
pub mod analyze_tree;
pub mod decision_framework;
