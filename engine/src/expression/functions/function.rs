//! A row of the tables of functions.

use std::ops::Deref;
use std::sync::Arc;

use crate::base::words::{did_you_mean, quoted};
use crate::expression::{Evaluated, Evaluator, Fault, Shape, Value};

#[derive(Debug)]
pub struct Function {
    /// Its name and parameters, as the standard calls them. `?` marks an optional one, `…` any number more, and
    /// ` or ` another form.
    pub signature: &'static str,
    pub gives: Shape,
    /// Units of `limits::WORK`.
    pub cost: usize,
    nulls: Nulls,
    /// Whether it does no more for a large value than for a small one.
    is_light: bool,
    /// Is given as many values as the signature allows.
    apply: fn(&Given) -> Evaluated,
}

/// What it does when it is given null.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Nulls {
    GivesNull,
    Takes,
    TakesInDmn,
}

/// The values of a call.
pub struct Given<'a> {
    values: &'a [Value],
    pub evaluator: &'a Evaluator<'a>,
}

impl Deref for Given<'_> {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        self.values
    }
}

impl Given<'_> {
    pub fn is_dmn(&self) -> bool {
        self.evaluator.dialect.is_dmn()
    }

    /// An optional value, unless it is left out or null.
    pub fn optional(&self, index: usize) -> Option<&Value> {
        self.get(index).filter(|value| !value.is_null())
    }
}

pub(super) const fn function(signature: &'static str, gives: Shape, apply: fn(&Given) -> Evaluated) -> Function {
    Function { signature, gives, cost: 1, nulls: Nulls::GivesNull, is_light: false, apply }
}

impl Function {
    pub(super) const fn costing(mut self, cost: usize) -> Self {
        self.cost = cost;
        self
    }

    pub(super) const fn taking_null(mut self) -> Self {
        self.nulls = Nulls::Takes;
        self
    }

    /// In any place but the first.
    pub(super) const fn taking_null_in_dmn(mut self) -> Self {
        self.nulls = Nulls::TakesInDmn;
        self
    }

    pub(super) const fn light(mut self) -> Self {
        self.is_light = true;
        self
    }

    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
    }

    /// The parameters of each form.
    fn forms(&self) -> impl Iterator<Item = Vec<&'static str>> {
        let lists = self.signature.split('(').skip(1).filter_map(|rest| rest.split(')').next());
        lists.map(|list| list.split(", ").filter(|name| !name.is_empty()).collect())
    }

    pub fn takes(&self, count: usize) -> bool {
        self.forms().any(|form| {
            let needed = form.iter().filter(|name| !name.ends_with(['?', '…'])).count();
            count >= needed && (count <= form.len() || form.contains(&"…"))
        })
    }

    /// `place` completes "gives it the wrong number of values".
    pub fn miscounted(&self, place: &str) -> Fault {
        let problem = format!("gives {} the wrong number of values{place}", self.name());
        Fault::new(problem, format!("Write it as {}.", self.signature))
    }

    /// Values that were given by these names, in the order of the parameters, with `missing` in any gap.
    pub fn in_order<T: Clone>(&self, values: &[T], names: &[Arc<str>], missing: &T) -> Evaluated<Vec<T>> {
        let place = |parameter: &&str| names.iter().position(|name| **name == *parameter.trim_end_matches('?'));
        let fits = |form: &Vec<&str>| {
            form.iter().filter_map(place).count() == names.len()
                && form.iter().all(|parameter| parameter.ends_with(['?', '…']) || place(parameter).is_some())
        };
        if let Some(form) = self.forms().find(fits) {
            let length = form.iter().rposition(|parameter| place(parameter).is_some()).map_or(0, |last| last + 1);
            return Ok(form[..length].iter().map(|own| place(own).map_or(missing, |at| &values[at]).clone()).collect());
        }
        let known: Vec<&str> = self.forms().flatten().map(|name| name.trim_end_matches('?')).collect();
        Err(match names.iter().find(|name| !known.contains(&&***name)) {
            Some(unknown) => Fault::new(
                format!("gives {} the unknown parameter {}", self.name(), quoted(unknown)),
                format!("{}Write it as {}.", did_you_mean(unknown, known), self.signature),
            ),
            None => self.miscounted(""),
        })
    }

    /// Whether it is how a date, a time or a duration is written.
    pub fn reads_a_literal(&self) -> bool {
        matches!(self.gives, Shape::Date | Shape::Time | Shape::Duration) && !self.reads_the_clock()
    }

    pub fn reads_the_clock(&self) -> bool {
        ["now", "today"].contains(&self.name())
    }

    pub fn call(&self, values: &[Value], evaluator: &Evaluator) -> Evaluated {
        let checked = match self.nulls {
            Nulls::Takes => &[],
            Nulls::TakesInDmn if evaluator.dialect.is_dmn() => &values[..1],
            _ => values,
        };
        if checked.iter().any(Value::is_null) {
            return Ok(Value::Null);
        }
        evaluator.spend(self.cost)?;
        let apply = |values: &[Value]| (self.apply)(&Given { values, evaluator });
        if self.is_light {
            return apply(values);
        }
        values.iter().try_for_each(|value| evaluator.weigh(value).map(drop))?;
        let is_a_list_of_one = |value: &Value| matches!(value, Value::List(items) if items.len() == 1);
        let result = apply(values).or_else(|fault| {
            if !evaluator.dialect.is_dmn() || fault.is_too_large() || !values.iter().any(is_a_list_of_one) {
                return Err(fault);
            }
            // The standard takes a list of one for its item.
            let item = |value: &Value| if is_a_list_of_one(value) { value.items()[0].clone() } else { value.clone() };
            apply(&values.iter().map(item).collect::<Vec<_>>()).or(Err(fault))
        });
        evaluator.made(result?)
    }

    /// For a call that the parser could not check.
    pub fn invoke(&self, values: Vec<Value>, names: &[Arc<str>], evaluator: &Evaluator) -> Evaluated {
        let values = if names.is_empty() { values } else { self.in_order(&values, names, &Value::Null)? };
        if self.takes(values.len()) { self.call(&values, evaluator) } else { Err(self.miscounted("")) }
    }

    pub fn as_value(&'static self) -> Value {
        Value::function(0, move |invocation| self.invoke(invocation.values, invocation.names, invocation.evaluator))
    }
}
