//! What exists only to answer as a replaced server does.

pub mod framework;
pub mod journal;
pub mod matrix;
pub mod rules;
