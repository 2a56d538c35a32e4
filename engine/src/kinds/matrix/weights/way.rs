//! What a way to derive weights takes and gives.

use super::consistency::Consistency;
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::number::Number;

type Derive = fn(&[String], &Object, &mut Notes) -> Result<(Vec<Number>, Fit)>;

#[derive(Debug, Clone, Copy)]
pub struct Way {
    pub name: &'static str,
    pub best_for: &'static str,
    /// The arguments that it reads, beside `criteria`.
    pub keys: &'static [&'static str],
    pub(super) derive: Derive,
}

/// How well the weights fit what they came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fit {
    Exact,
    Pairs(Consistency),
    /// The largest miss of the best-worst model.
    Xi(Number),
}
