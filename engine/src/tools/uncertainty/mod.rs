//! The tools for decisions under uncertainty.

pub mod analyze_payoffs;
pub mod analyze_tree;
pub mod decision_framework;

use crate::base::warning::Warning;
use crate::document::Document;

/// Those about the arguments, unless the model was taken from a document, which has its own.
fn warnings(of_arguments: Vec<Warning>, source: Option<&Document>) -> Vec<Warning> {
    source.map_or(of_arguments, Document::doubts)
}
