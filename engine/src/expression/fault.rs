//! What is wrong with an expression, as the end of a sentence about it.

use crate::error::{Error, ErrorKind};
use crate::limits::Limit;
use crate::number::Arithmetic;
use crate::words::capitalized;

pub type Evaluated<T = super::Value> = Result<T, Fault>;

/// Boxed, so that a result stays small where thousands of cells are tested.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault(Box<(ErrorKind, String, String)>);

impl Fault {
    pub(crate) fn new(problem: impl Into<String>, hint: impl Into<String>) -> Self {
        Self(Box::new((ErrorKind::InvalidExpression, problem.into(), hint.into())))
    }

    pub(super) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.0 = kind;
        self
    }

    pub(crate) fn unless_within(limit: &Limit, count: usize) -> Evaluated<()> {
        let fault = || Self::new(format!("is over {}", limit.described()), limit.hint).of_kind(ErrorKind::TooLarge);
        (count <= limit.most).then_some(()).ok_or_else(fault)
    }

    /// `what` names the expression, as in `the payoff of "Drill"`.
    pub fn about(self, what: &str) -> Error {
        let (kind, problem, hint) = *self.0;
        Error::new(kind, format!("{} {problem}.", capitalized(what)), hint)
    }
}

impl From<Arithmetic> for Fault {
    fn from(fault: Arithmetic) -> Self {
        let problem = match fault {
            Arithmetic::Overflow => "is too large to hold in 28 digits",
            Arithmetic::DivisionByZero => "divides by zero",
            Arithmetic::Undefined => "takes a root or logarithm that has no real value",
        };
        Self::new(problem, Error::from(fault).hint).of_kind(ErrorKind::OutOfRange)
    }
}
