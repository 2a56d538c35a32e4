//! What it is worth to hear of a chance node before the first decision.

mod event;
mod read;
mod value;

pub use value::Information;
