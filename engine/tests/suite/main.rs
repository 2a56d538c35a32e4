//! One test program, so that the engine is linked once.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "helpers of tests fail by panicking")]

mod cases;
mod charts;
mod command_line;
mod dmn;
mod documents;
mod edited_sheets;
mod expressions;
mod files;
mod framework;
mod journal;
mod journal_files;
mod journal_scores;
mod layers;
mod limits;
mod loose_sheets;
mod manual;
mod matrix_properties;
mod matrix_tools;
mod methods;
mod page_tools;
mod payoffs;
mod pointing;
mod public_api;
mod real_sheets;
mod releases;
mod rule_files;
mod rule_findings;
mod rule_tables;
mod rule_wording;
mod rules;
mod silver_decisions;
mod snapshots;
mod stdio;
mod support;
mod tables;
mod tree_editing;
mod tree_properties;
mod tree_verdicts;
mod trees;
mod true_verdicts;
mod trust;
mod typing;
mod warnings;
