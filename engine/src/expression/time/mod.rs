//! Dates, times of day, and the lengths of time between them, as ISO 8601 writes them.

mod moment;
mod period;
mod place;

pub use moment::Moment;
pub use period::Period;
pub use place::Place;
