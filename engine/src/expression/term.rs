//! The tree that an expression is parsed into.

use std::sync::Arc;

use super::callable::Parameters;
use super::functions::Function;
use super::types::Type;
use super::value::Value;
use super::{Fault, HitPolicy};

#[derive(Debug, Clone)]
pub(super) enum Term {
    Literal(Value),
    Slot(usize),
    /// `?`, the value that a unary test is given.
    Subject,
    Negate(Box<Term>),
    /// Operators of one precedence, applied from the left. A list, so that a long sum is not a deep tree.
    Chain(Box<Term>, Vec<(Operator, Term)>),
    /// With whether it is boxed, and so insists on a condition that is true, false or null.
    If(Box<[Term; 3]>, bool),
    Call(&'static Function, Vec<Term>),
    List(Vec<Term>),
    /// With whether later entries see earlier ones, which in a relation's row they do not.
    Record(Vec<(Arc<str>, Term)>, bool),
    Path(Box<Term>, Vec<Step>),
    In(Box<Term>, Vec<Test>),
    Range(Box<[(Operator, Term); 2]>),
    /// A range that is written as `< 5`.
    Beyond(Operator, Box<Term>),
    /// A name that an entry, a parameter, a loop or a filter's item may give a value.
    Local(Arc<str>, Otherwise),
    Loop(Box<Loop>),
    Lambda(Arc<Lambda>),
    InstanceOf(Box<Term>, Type),
    /// Its value, as this type.
    Typed(Box<Term>, Type),
    Table(Arc<Table>),
    /// What a DMN model may hold, and gives null.
    Mistake(Fault),
}

/// What a name means if nothing local has it.
#[derive(Debug, Clone, Copy)]
pub(super) enum Otherwise {
    Slot(usize),
    Function(&'static Function),
    Nothing,
}

#[derive(Debug, Clone)]
pub(super) enum Step {
    Field(Arc<str>),
    /// Brackets that say nothing of the items.
    Index(Term),
    Filter(Box<Filter>),
    Invoke(Box<Arguments>),
}

#[derive(Debug, Clone)]
pub(super) struct Filter {
    pub condition: Term,
    /// The names in it that can only be fields of the items.
    pub fields: Vec<Arc<str>>,
    /// Whether it must be true or false, and cannot be a position.
    pub is_boxed: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Arguments {
    pub values: Vec<Term>,
    /// One for each value, or none.
    pub names: Vec<Arc<str>>,
    /// The function that is meant if the name before the brackets turns out to hold none, as with an input `date`.
    pub built_in: Option<&'static Function>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Quantifier {
    For,
    Some,
    Every,
}

#[derive(Debug, Clone)]
pub(super) struct Loop {
    pub quantifier: Quantifier,
    /// Outermost first.
    pub domains: Vec<Domain>,
    pub body: Term,
    /// Whether the body looks at the results so far.
    pub uses_partial: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Domain {
    pub name: Arc<str>,
    /// A list, or the first of a run.
    pub from: Term,
    pub to: Option<Term>,
}

#[derive(Debug)]
pub(super) struct Lambda {
    pub parameters: Parameters,
    pub body: Term,
    /// The name by which it may call itself.
    pub own_name: Option<Arc<str>>,
    /// What its body uses, and so what a closure must keep.
    pub slots: Vec<usize>,
    pub locals: Vec<Arc<str>>,
}

/// A decision table of a DMN model.
#[derive(Debug)]
pub(super) struct Table {
    /// As in `Hit::table`.
    pub name: Arc<str>,
    pub policy: HitPolicy,
    pub columns: Vec<Column>,
    pub outputs: Vec<Output>,
    pub rows: Vec<Row>,
}

#[derive(Debug)]
pub(super) struct Column {
    pub text: String,
    pub value: Term,
    pub allowed: Option<Check>,
}

#[derive(Debug)]
pub(super) struct Output {
    pub name: Arc<str>,
    /// In order of priority.
    pub allowed: Option<Check>,
    pub default: Option<Term>,
}

#[derive(Debug)]
pub(super) struct Row {
    /// Among the rules as they are written, from 0.
    pub place: usize,
    pub id: Arc<str>,
    /// Each with its column and its text. Those that admit anything are left out.
    pub cells: Vec<(usize, String, Check)>,
    /// One for each output.
    pub results: Vec<Term>,
    pub remark: String,
}

/// A whole cell of unary tests. `-` is the negation of none.
#[derive(Debug, Clone)]
pub(super) struct Check {
    pub any_of: Vec<Test>,
    pub is_negated: bool,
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
