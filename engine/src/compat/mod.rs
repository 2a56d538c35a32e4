//! What exists only to answer as a replaced server does.

pub mod framework;
