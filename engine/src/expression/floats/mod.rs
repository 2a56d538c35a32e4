//! Formulas compiled to floats, and run over many draws at once.
//!
//! Compiling works out in decimals whatever depends on no draw, and leaves a `Program` of steps for the rest.
//! A step that has no answer, such as a division by zero, gives NaN, which every later step passes on until an `if`
//! leaves it behind or a check finds it.

mod compile;
mod functions;
mod machine;
mod operation;
mod program;
mod symbol;

pub use machine::{Failure, Machine};
pub use operation::Operation;
pub use program::{Float, Program};
pub use symbol::Symbol;
