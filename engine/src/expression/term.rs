//! The tree that an expression is parsed into.

use std::sync::Arc;

use super::functions::Function;
use super::value::Value;

#[derive(Debug, Clone)]
pub(super) enum Term {
    Literal(Value),
    Slot(usize),
    /// `?`, the value that a unary test is given.
    Subject,
    Negate(Box<Term>),
    /// Operators of one precedence, applied from the left. A list, so that a long sum is not a deep tree.
    Chain(Box<Term>, Vec<(Operator, Term)>),
    If(Box<[Term; 3]>),
    Call(&'static Function, Vec<Term>),
    List(Vec<Term>),
    Record(Vec<(Arc<str>, Term)>),
    Path(Box<Term>, Vec<Step>),
    In(Box<Term>, Vec<Test>),
    /// Only until the parser has made it a test.
    Range(Box<[(Operator, Term); 2]>),
}

#[derive(Debug, Clone)]
pub(super) enum Step {
    Field(Arc<str>),
    Index(Term),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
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

#[derive(Debug, Clone)]
pub(super) enum Test {
    /// Equal to a value, or among the items of a list.
    Is(Term),
    Compare(Operator, Term),
    Within([(Operator, Term); 2]),
    /// An expression that is true or false by itself.
    Holds(Term),
}
