//! The vocabulary of everything else.

pub mod error;
pub mod json;
pub mod limits;
pub mod notes;
pub mod number;
pub mod words;
pub mod work;
