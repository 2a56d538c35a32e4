//! What the expressions of one case share: their dialect, their fuel, and a record of what happened.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use regex_lite::Regex;

use super::types::{Type, TypeDefinition};
use super::{Dialect, Evaluated, Fault, Moment, Value};
use crate::base::alarm;
use crate::base::limits::{self, Limit};

const MOST_RECORDED: usize = 10;
const BYTES_IN_A_STEP: usize = 16;

/// The rules of a decision table that gave its result.
#[derive(Debug, Clone, PartialEq)]
pub struct Hit {
    /// Each by its place and its id.
    pub rules: Vec<(usize, Arc<str>)>,
    pub reason: String,
    /// The entry or function that the table is in. Empty if it is the whole of a decision.
    pub table: Arc<str>,
}

pub struct Evaluator<'a> {
    pub dialect: Dialect,
    /// What `now()` gives.
    pub now: Option<Moment>,
    /// The inputs that a model uses without declaring them, as an object.
    pub undeclared: Value,
    pub types: &'a [TypeDefinition],
    limit: &'static Limit,
    spent: Cell<usize>,
    depth: Cell<usize>,
    /// An expression with no loops or calls of its own is bounded by its length, and spends nothing.
    pub(super) is_metered: Cell<bool>,
    mistakes: RefCell<Vec<Fault>>,
    hits: RefCell<Vec<Hit>>,
    pub(super) patterns: RefCell<BTreeMap<(String, bool), Rc<Regex>>>,
}

impl Evaluator<'_> {
    pub fn new(dialect: Dialect, limit: &'static Limit) -> Self {
        Self {
            dialect,
            now: None,
            undeclared: Value::Null,
            types: &[],
            limit,
            spent: Cell::new(0),
            depth: Cell::new(0),
            is_metered: Cell::new(true),
            mistakes: RefCell::default(),
            hits: RefCell::default(),
            patterns: RefCell::default(),
        }
    }

    pub(super) fn of_a_formula() -> Self {
        Self::new(Dialect::Own, &limits::FORMULA_STEPS)
    }

    pub fn spent(&self) -> usize {
        self.spent.get()
    }

    #[inline]
    pub fn spend(&self, steps: usize) -> Evaluated<()> {
        alarm::checkpoint();
        if self.is_metered.get() {
            self.spent.set(self.spent.get().saturating_add(steps));
            Fault::unless_within(self.limit, self.spent.get())?;
        }
        Ok(())
    }

    /// For work that its expression's length does not bound, whether or not that has loops.
    pub(super) fn spend_anyway(&self, steps: usize) -> Evaluated<()> {
        let was_metered = self.is_metered.replace(true);
        let spent = self.spend(steps);
        self.is_metered.set(was_metered);
        spent
    }

    /// One step, a level deeper.
    #[inline]
    pub fn deeper<T>(&self, work: impl FnOnce() -> Evaluated<T>) -> Evaluated<T> {
        Fault::unless_within(&limits::CALL_DEPTH, self.depth.get())?;
        self.spend(1)?;
        self.depth.set(self.depth.get() + 1);
        let result = work();
        self.depth.set(self.depth.get() - 1);
        result
    }

    /// Pays for all of a value, and gives its depth. Values share their parts, so a few steps can make a vast one.
    #[inline]
    pub(super) fn weigh(&self, value: &Value) -> Evaluated<usize> {
        if self.is_metered.get() { self.weigh_at(value, 0) } else { Ok(0) }
    }

    /// The same, for a value that is to be kept whether or not its expression had loops.
    pub fn weigh_result(&self, value: &Value) -> Evaluated<()> {
        self.is_metered.set(true);
        self.weigh(value).map(drop)
    }

    pub fn keep_text(&self, text: &str) -> Evaluated<()> {
        self.spend_anyway(text.len() / BYTES_IN_A_STEP)
    }

    fn weigh_at(&self, value: &Value, depth: usize) -> Evaluated<usize> {
        Fault::unless_within(&limits::VALUE_DEPTH, depth)?;
        let deepest =
            |deepest: usize, part| self.spend(1).and_then(|()| Ok(deepest.max(self.weigh_at(part, depth + 1)?)));
        match value {
            Value::Text(text) => self.spend(text.len() / BYTES_IN_A_STEP).map(|()| depth),
            Value::List(items) => items.iter().try_fold(depth, deepest),
            Value::Record(fields) => {
                self.spend(fields.iter().map(|(name, _)| name.len() / BYTES_IN_A_STEP).sum())?;
                fields.iter().map(|(_, value)| value).try_fold(depth, deepest)
            }
            Value::Range(range) => range.ends.iter().flatten().map(|(end, _)| end).try_fold(depth, deepest),
            Value::Function(closure) => {
                Fault::unless_within(&limits::VALUE_DEPTH, depth + closure.depth).map(|()| depth + closure.depth)
            }
            _ => Ok(depth),
        }
    }

    #[inline]
    pub(super) fn made(&self, value: Value) -> Evaluated {
        self.weigh(&value).map(|_| value)
    }

    /// An error in our own documents. In a DMN model it is recorded, and the work goes on.
    #[cold]
    pub fn forgive(&self, fault: Fault) -> Evaluated<()> {
        if !self.dialect.is_dmn() || fault.is_too_large() {
            return Err(fault);
        }
        let mut mistakes = self.mistakes.borrow_mut();
        if mistakes.len() < MOST_RECORDED && !mistakes.contains(&fault) {
            mistakes.push(fault);
        }
        // Its message took a while to write.
        self.spend(10)
    }

    /// Null, or no truth, in place of a mistake that is forgiven.
    #[inline]
    pub fn or_null<T: Default>(&self, result: Evaluated<T>) -> Evaluated<T> {
        result.or_else(|fault| self.forgive(fault).map(|()| T::default()))
    }

    /// Leaves no record of its mistakes.
    pub(super) fn quietly<T>(&self, work: impl FnOnce() -> T) -> T {
        let (recorded, result) = (self.mistakes.borrow().len(), work());
        self.mistakes.borrow_mut().truncate(recorded);
        result
    }

    /// `what` completes "has … of the wrong type".
    pub fn typed(&self, value: Value, declared: &Type, what: &dyn Fn() -> String) -> Evaluated {
        if *declared == Type::Any {
            return Ok(value);
        }
        self.weigh(&value)?;
        declared.converted(&value, self.types).or_else(|why| {
            let is_kept = self.dialect == Dialect::Camunda;
            let hint = if is_kept { "It is used as it is, as in Camunda." } else { "Change the value or its type." };
            let fault = Fault::new(format!("has {} of the wrong type: {why}", what()), hint);
            if is_kept { self.forgive(fault).map(|()| value) } else { Err(fault) }
        })
    }

    pub(super) fn record(&self, hit: impl FnOnce() -> Hit) {
        let mut hits = self.hits.borrow_mut();
        if hits.len() < MOST_RECORDED {
            hits.push(hit());
        }
    }

    /// The first few mistakes and hits since the last call.
    pub fn take_record(&self) -> (Vec<Fault>, Vec<Hit>) {
        (self.mistakes.take(), self.hits.take())
    }
}
