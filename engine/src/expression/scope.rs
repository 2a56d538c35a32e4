//! The values that names have at one place in an expression.

use super::value::Record;
use super::{Evaluator, Value};

#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub slots: &'a [Value],
    pub subject: &'a Value,
    pub locals: Option<&'a Locals<'a>>,
    pub evaluator: &'a Evaluator<'a>,
}

pub(super) struct Locals<'a> {
    binding: Binding<'a>,
    outer: Option<&'a Locals<'a>>,
}

pub(super) enum Binding<'a> {
    Entries(&'a Record),
    /// What a filter is looking at: its fields, and itself as `item`.
    Item(&'a Value),
}

impl<'a> Scope<'a> {
    pub fn new(slots: &'a [Value], evaluator: &'a Evaluator) -> Self {
        Self { slots, subject: &Value::Null, locals: None, evaluator }
    }

    #[inline]
    pub fn with<T>(self, binding: Binding, work: impl FnOnce(Scope) -> T) -> T {
        work(Scope { locals: Some(&Locals { binding, outer: self.locals }), ..self })
    }

    fn bindings(self) -> impl Iterator<Item = &'a Binding<'a>> {
        std::iter::successors(self.locals, |locals| locals.outer).map(|locals| &locals.binding)
    }

    /// The innermost that has the name.
    pub fn local(self, name: &str) -> Option<&'a Value> {
        self.bindings().find_map(|binding| match *binding {
            Binding::Entries(entries) => entries.iter().rfind(|(own, _)| **own == *name).map(|(_, value)| value),
            Binding::Item(item) => item.get(name).or((name == "item").then_some(item)),
        })
    }

    /// There, any name may be a field that the item lacks.
    pub fn is_in_a_filter_of_objects(self) -> bool {
        self.bindings().any(|binding| matches!(binding, Binding::Item(Value::Record(_) | Value::Null)))
    }
}
