//! Each strategy's expected value in every draw of the variables. Plans are fixed, so no choice can see its draw.

mod compile;
mod contest;
mod draw;
mod learning;
mod result;
mod settings;
mod summary;

pub use result::{Acceptability, Drawn, Guess, Simulation};
pub use settings::Settings;
