//! Common decisions, each with what usually matters in it, and the guide that leads from a question to a matrix.

pub mod guide;
mod template;

pub use template::{TEMPLATES, Template, is_a_question, suggested_predictions};
