//! The vocabulary of everything else.

pub mod alarm;
pub mod cursor;
pub mod error;
pub mod faults;
pub mod field;
pub mod json;
pub mod keyword;
pub mod limits;
pub mod notes;
pub mod number;
pub mod series;
pub mod stray_keys;
pub mod warning;
pub mod words;
pub mod work;
