//! A function as a value.

use std::sync::Arc;

use super::types::Type;
use super::value::Closure;
use super::{Evaluated, Evaluator, Fault, Value};
use crate::base::words::{counted, did_you_mean, quoted, quoted_list};

pub type Parameters = Arc<[(Arc<str>, Type)]>;

pub struct Invocation<'a> {
    /// The function itself, so that it can call itself.
    pub own: &'a Value,
    pub values: Vec<Value>,
    /// One for each value, or none.
    pub names: &'a [Arc<str>],
    pub evaluator: &'a Evaluator<'a>,
}

type Body = Box<dyn Fn(Invocation) -> Evaluated + Send + Sync>;

struct Callable(Body);

impl Value {
    /// `depth` is that of the values which `body` holds.
    pub fn function(depth: usize, body: impl Fn(Invocation) -> Evaluated + Send + Sync + 'static) -> Self {
        Self::Function(Arc::new(Closure { depth, code: Box::new(Callable(Box::new(body))) }))
    }

    pub(super) fn invoke(&self, values: Vec<Self>, names: &[Arc<str>], evaluator: &Evaluator) -> Evaluated {
        let callable = if let Self::Function(closure) = self { closure.code.downcast_ref() } else { None };
        let Some(Callable(body)) = callable else { return Err(self.misfit("a function")) };
        body(Invocation { own: self, values, names, evaluator })
    }
}

impl Invocation<'_> {
    /// The value of each parameter, as its type. One that a call by names leaves out is null.
    pub fn bind(&mut self, parameters: &Parameters) -> Evaluated<Vec<(Arc<str>, Value)>> {
        let (mut values, all) = (std::mem::take(&mut self.values), || parameters.iter().map(|(name, _)| &**name));
        let hint = || match quoted_list(all()) {
            listed if listed.is_empty() => "It has no parameters.".into(),
            listed => format!("Its parameters are {listed}."),
        };
        if let Some(unknown) = self.names.iter().find(|name| !all().any(|own| own == &***name)) {
            let problem = format!("gives a function the unknown parameter {}", quoted(unknown));
            return Err(Fault::new(problem, did_you_mean(unknown, all()) + &hint()));
        }
        if self.names.is_empty() && values.len() != parameters.len() {
            return Err(Fault::new(format!("gives a function {}", counted(values.len(), "value", "values")), hint()));
        }
        self.evaluator.spend(parameters.len() * (1 + self.names.len() / 8))?;
        let bound = parameters.iter().enumerate().map(|(place, (name, declared))| {
            let place = if self.names.is_empty() { Some(place) } else { self.names.iter().position(|own| own == name) };
            let value = place.map(|place| std::mem::take(&mut values[place])).unwrap_or_default();
            Ok((name.clone(), self.evaluator.typed(value, declared, &|| format!("an argument {}", quoted(name)))?))
        });
        bound.collect()
    }
}
