//! What a cell can hold beyond its number.

use std::sync::Arc;

use crate::base::number::Number;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Cell {
    pub span: Span,
    /// Whether its span is the whole scale because it was given as `?`.
    pub is_unknown: bool,
    pub remark: Option<Arc<Remark>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Span {
    /// Just its number.
    #[default]
    Point,
    /// Any score from one to the other is as likely. Its number is the midpoint.
    Range([Number; 2]),
    /// Any of the levels from one to the other, which may be the same. Its number is the mean of their values.
    Levels([usize; 2]),
    /// Only in a draft, whose gaps are yet to be filled.
    Empty,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Remark {
    pub note: String,
    pub source: String,
}

impl Cell {
    pub const PLAIN: Self = Self::of(Span::Point);

    pub const fn of(span: Span) -> Self {
        Self { span, is_unknown: false, remark: None }
    }

    pub fn is_uncertain(&self) -> bool {
        match self.span {
            Span::Range(_) => true,
            Span::Levels([low, high]) => low != high,
            Span::Point | Span::Empty => false,
        }
    }

    pub fn note(&self) -> Option<&str> {
        Some(self.remark.as_ref()?.note.as_str()).filter(|note| !note.is_empty())
    }

    pub fn source(&self) -> Option<&str> {
        Some(self.remark.as_ref()?.source.as_str()).filter(|source| !source.is_empty())
    }
}
