//! Drawing variables in floats, and summing the draws up. All of it gives the same bits on every host.
//!
//! The crates for distributions go through `num-traits`, which calls the platform's functions as soon as any other
//! crate in the build asks for its `std`. So only `libm` and `special` are used, and the methods are written here.

mod correlation;
mod gamma;
mod inverse;
mod law;
mod moments;
mod normal;
mod ordered;
mod sampler;
mod spread;
mod stream;

pub use correlation::Correlations;
pub use law::Law;
pub use moments::{BLOCK, Measured, Moments};
pub use ordered::Ordered;
pub use sampler::{Column, Sampler};
pub use spread::{Histogram, QUANTILES, Spread};
pub use stream::Stream;
