//! What is wrong with an expression, as the end of a sentence about it.

use crate::base::error::{Error, ErrorKind};
use crate::base::limits::Limit;
use crate::base::number::Arithmetic;
use crate::base::words::capitalized;

/// Boxed, so that a result stays small where thousands of cells are tested.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    problem: String,
    hint: String,
    unknown_name: Option<String>,
}

impl Fault {
    pub(crate) fn new(problem: impl Into<String>, hint: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind: ErrorKind::InvalidExpression,
            problem: problem.into(),
            hint: hint.into(),
            unknown_name: None,
        }))
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(super) fn naming(mut self, name: String) -> Self {
        self.0.unknown_name = Some(name);
        self
    }

    /// The name that is not in scope, if that is what is wrong.
    pub fn unknown_name(self) -> Option<String> {
        self.0.unknown_name
    }

    pub(crate) fn unless_within(limit: &Limit, count: usize) -> Result<(), Self> {
        if count <= limit.most { Ok(()) } else { Err(Self::over(limit)) }
    }

    #[cold]
    pub(super) fn over(limit: &Limit) -> Self {
        Self::new(format!("is over {}", limit.described()), limit.hint).of_kind(ErrorKind::TooLarge)
    }

    /// Such a fault ends the work in every dialect.
    pub fn is_too_large(&self) -> bool {
        self.0.kind == ErrorKind::TooLarge
    }

    /// Says in which part of boxed logic it is, as in `rule "3"`.
    pub(super) fn within(mut self, part: &str) -> Self {
        self.0.problem = format!("{}, in {part}", self.0.problem);
        self
    }

    /// `what` names the expression, as in `the payoff of "Drill"`.
    pub fn about(self, what: &str) -> Error {
        let Details { kind, problem, hint, .. } = *self.0;
        Error::new(kind, format!("{} {problem}.", capitalized(what)), hint)
    }
}

impl From<Arithmetic> for Fault {
    fn from(fault: Arithmetic) -> Self {
        let problem = match fault {
            Arithmetic::Overflow => "is too large to hold in 28 digits",
            Arithmetic::DivisionByZero => "divides by zero",
            Arithmetic::Undefined => "takes a root or logarithm that has no real value",
            Arithmetic::Cancelled => "was cancelled",
        };
        Self::new(problem, Error::from(fault).hint).of_kind(ErrorKind::OutOfRange)
    }
}
