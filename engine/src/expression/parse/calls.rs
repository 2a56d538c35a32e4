//! Calls, with their arguments by position or by name.

use std::sync::Arc;

use super::{Parsed, Parser};
use crate::base::error::ErrorKind;
use crate::base::words::quoted;
use crate::expression::functions::{self, Function};
use crate::expression::term::{Arguments, Otherwise, Term};
use crate::expression::{Dialect, Fault, Scanner, Type, Value};

/// Those that take a function.
const OF_FUNCTIONS: [&str; 2] = ["sort", "list replace"];

impl Parser<'_> {
    /// From the opening bracket.
    pub(super) fn call(&mut self, function: &'static Function, start: Scanner) -> Parsed {
        let name = function.name();
        if function.reads_the_clock() && !self.dialect.is_dmn() {
            let problem = format!("uses the unknown function {} at character {}", quoted(name), start.position());
            let hint = "Expressions have no clock. Pass the date as an input.";
            return Err(Fault::new(problem, hint).of_kind(ErrorKind::UnknownName));
        }
        if name == "round" {
            self.rewrite(start.offset, || "round half up".into());
        }
        let mut inside = self.scanner;
        let _ = inside.eat_all("( list :") || inside.eat("(");
        let Arguments { mut values, names, .. } = self.arguments(OF_FUNCTIONS.contains(&name))?;
        if !names.is_empty() {
            // Only under the name `keys` may that one be a path.
            for (value, _) in values.iter_mut().zip(&names).filter(|(_, own)| &***own == "key") {
                *value = Term::Typed(Box::new(value.clone()), Type::Text);
            }
            values = match function.in_order(&values, &names, &Term::Literal(Value::Null)) {
                Ok(values) => values,
                Err(fault) => return self.mistake(fault),
            };
        }
        if !function.takes(values.len()) {
            return self.mistake(function.miscounted(&format!(" at character {}", start.position())));
        }
        self.rewrite_call(function, &values, inside.offset);
        self.cost += function.cost + values.len();
        self.folded(Term::Call(function, values))
    }

    /// From the opening bracket. Where `may_be_functions`, a bare `abs` is that function.
    pub(super) fn arguments(&mut self, may_be_functions: bool) -> Parsed<Arguments> {
        let mut arguments = Arguments::default();
        self.expect("(")?;
        while !self.scanner.rest().starts_with(')') || !arguments.values.is_empty() {
            arguments.names.extend(self.argument_name());
            let built_in = may_be_functions.then(|| self.built_in_alone()).flatten();
            arguments.values.push(built_in.map_or_else(|| self.inner(), Ok)?);
            if !arguments.names.is_empty() && arguments.names.len() != arguments.values.len() {
                return Err(Fault::new("names some arguments of a call and not others", "Name all of them, or none."));
            }
            if !self.scanner.eat(",") {
                break;
            }
        }
        self.expect(")").map(|()| arguments)
    }

    fn argument_name(&mut self) -> Option<Arc<str>> {
        let mut ahead = self.scanner;
        let name = ahead.declared_name(&[':']).filter(|_| ahead.eat(":"))?;
        self.scanner = ahead;
        Some(name.into())
    }

    /// An item of a list or an entry of a context, which in a DMN model may be a bare built-in function.
    pub(super) fn item(&mut self) -> Parsed {
        let built_in = (self.dialect == Dialect::Dmn && self.lexicon.filters == 0).then(|| self.built_in_alone());
        built_in.flatten().map_or_else(|| self.inner(), Ok)
    }

    fn built_in_alone(&mut self) -> Option<Term> {
        let mut ahead = self.scanner;
        let name = ahead.declared_name(&[',', ')', ']', '}'])?;
        let function = functions::named(&name).filter(|_| self.names.slot(&name).is_none())?;
        self.scanner = ahead;
        self.lexicon.used.push(name.as_str().into());
        Some(Term::Local(name.into(), Otherwise::Function(function)))
    }
}
