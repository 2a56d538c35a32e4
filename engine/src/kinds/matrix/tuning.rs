//! What a criterion tells particular methods, in its own units.

use super::Requirement;
use super::fields::{P, Q, S};
use crate::base::error::Result;
use crate::base::field::Field;
use crate::base::number::Number;

/// A fault in one of these matters only to the method that reads it.
#[derive(Debug, Clone)]
pub struct Tuning {
    pub preference: Result<Preference>,
    pub thresholds: Result<Thresholds>,
    pub bounds: Result<Requirement>,
}

/// How a gap between two scores becomes a preference in PROMETHEE.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Preference {
    /// None up to `q`, and full beyond `p`. In between it rises evenly, or else is a half.
    Pieces {
        q: Number,
        p: Number,
        is_ramp: bool,
    },
    Gaussian {
        s: Number,
    },
}

/// ELECTRE III's gaps of indifference, of preference and of veto.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Thresholds {
    pub q: Number,
    pub p: Number,
    pub veto: Option<Number>,
}

/// Each preference function's name, its name for people, and the values that it needs.
pub const PREFERENCE_FUNCTIONS: [(&str, &str, &[Field]); 6] = [
    ("usual", "Any gap counts in full", &[]),
    ("u_shape", "Full beyond a small gap", &[Q]),
    ("v_shape", "Grows with the gap", &[P]),
    ("level", "None, half, then full", &[Q, P]),
    ("linear", "None, then grows", &[Q, P]),
    ("gaussian", "Grows smoothly", &[S]),
];

impl Tuning {
    pub fn is_sound(&self) -> bool {
        self.preference.is_ok() && self.thresholds.is_ok() && self.bounds.is_ok()
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            preference: Ok(Preference::Pieces { q: Number::ZERO, p: Number::ZERO, is_ramp: false }),
            thresholds: Ok(Thresholds::default()),
            bounds: Ok(Requirement::default()),
        }
    }
}
