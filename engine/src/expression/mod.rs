//! The expression language: a subset of DMN's FEEL, in exact decimals.
//!
//! Text is parsed once against the names in scope, which may contain spaces. `docs/expressions.md` is the manual.

mod evaluate;
mod functions;
mod names;
mod parse;
mod scan;

use std::ops::Range;

pub use names::Names;
pub use scan::Scanner;

use crate::error::{Error, ErrorKind};
use crate::number::{Arithmetic, Number};
use functions::Function;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Value {
    Number(Number),
    Boolean(bool),
}

#[derive(Debug, Clone)]
pub struct Expression {
    root: Term,
    /// Each use of a name: its slot, and its bytes in the text.
    uses: Vec<(usize, Range<usize>)>,
    /// Units of `limits::WORK` for one evaluation.
    pub cost: usize,
    /// Whether it has the form -a^b, which people read in two ways.
    pub has_signed_base: bool,
}

#[derive(Debug, Clone)]
enum Term {
    Literal(Value),
    Slot(usize),
    Negate(Box<Term>),
    /// Operators of one precedence, applied from the left. A list, so that a long sum is not a deep tree.
    Chain(Box<Term>, Vec<(Operator, Term)>),
    If(Box<[Term; 3]>),
    Call(&'static Function, Vec<Term>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

/// What is wrong with an expression, as the end of a sentence about it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    kind: ErrorKind,
    problem: String,
    hint: String,
}

impl Fault {
    fn new(problem: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { kind: ErrorKind::InvalidExpression, problem: problem.into(), hint: hint.into() }
    }

    /// `what` names the expression, as in `the payoff of "Drill"`.
    pub fn about(self, what: &str) -> Error {
        Error::new(self.kind, format!("{} {}.", crate::words::capitalized(what), self.problem), self.hint)
    }
}

impl From<Arithmetic> for Fault {
    fn from(fault: Arithmetic) -> Self {
        let problem = match fault {
            Arithmetic::Overflow => "is too large to hold in 28 digits",
            Arithmetic::DivisionByZero => "divides by zero",
            Arithmetic::Undefined => "takes a root or logarithm that has no real value",
        };
        Self { kind: ErrorKind::OutOfRange, problem: problem.into(), hint: Error::from(fault).hint }
    }
}

impl Expression {
    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.uses.iter().map(|(slot, _)| *slot)
    }

    /// `text`, which this was parsed from, with one name replaced wherever it is used.
    pub fn renamed(&self, text: &str, slot: usize, name: &str) -> String {
        let mut text = text.to_owned();
        for (_, bytes) in self.uses.iter().rev().filter(|(used, _)| *used == slot) {
            text.replace_range(bytes.clone(), name);
        }
        text
    }
}
