//! The expression language: DMN's FEEL in exact decimals, in two dialects.
//!
//! Text is parsed once against the names in scope, which may contain spaces. See `docs/details/expressions.md`.

mod callable;
mod dialect;
mod evaluate;
mod evaluator;
mod family;
mod fault;
mod floats;
mod formula;
mod functions;
mod hit_policy;
mod names;
mod operators;
mod parse;
mod parts;
mod scan;
mod scope;
mod shape;
mod spreadsheet;
mod term;
mod time;
mod types;
mod unary;
mod value;
pub mod world;

use std::ops::Range;
use std::sync::Arc;

pub use callable::Parameters;
pub use dialect::Dialect;
pub use evaluator::{Evaluator, Hit};
pub use family::Family;
pub use fault::Fault;
pub use floats::{Failure, Float, Machine, Operation, Program, Symbol};
pub use formula::Formula;
pub use hit_policy::HitPolicy;
pub use names::{Fields, Names, Shape};
pub use parse::{Definition, Glossary, Logic, Standard};
pub use scan::Scanner;
pub use time::{Moment, Period};
pub use types::{Type, TypeDefinition};
pub use unary::{Interval, Tests};
pub use value::{Evaluated, Value};

use scope::Scope;
use term::{Operator, Step, Term};

#[derive(Debug, Clone)]
pub struct Expression {
    root: Term,
    pub uses: Uses,
    /// Units of `limits::WORK` for one evaluation.
    pub cost: usize,
    /// Whether it has the form -a^b, which people read in two ways.
    pub has_signed_base: bool,
    /// Whether it has a number such as 1,075, which people also read in two ways.
    pub has_grouped_digits: bool,
    /// Each use of a name for all that it holds, and not for one item.
    whole_slots: Vec<usize>,
    /// Whether it loops, calls or builds on its own values, so that its length does not bound its work.
    pub is_open_ended: bool,
}

/// Each use of a name: its slot, and its bytes in the text.
#[derive(Debug, Clone, Default)]
pub struct Uses(Vec<(usize, Range<usize>)>);

impl Expression {
    pub fn constant(value: Value) -> Self {
        Self {
            root: Term::Literal(value),
            uses: Uses::default(),
            cost: 0,
            has_signed_base: false,
            has_grouped_digits: false,
            whole_slots: Vec::new(),
            is_open_ended: false,
        }
    }

    pub fn evaluate(&self, slots: &[Value]) -> Evaluated {
        self.evaluate_by(slots, &Evaluator::of_a_formula())
    }

    pub fn evaluate_by(&self, slots: &[Value], evaluator: &Evaluator) -> Evaluated {
        evaluator.is_metered.set(self.is_open_ended);
        self.root.evaluate(Scope::new(slots, evaluator))
    }

    /// A list of these. Its `uses` are places in their own texts.
    fn list(items: Vec<Self>) -> Self {
        let (mut list, mut terms) = (Self::constant(Value::Null), Vec::new());
        for item in items {
            list.uses.0.extend(item.uses.0);
            list.whole_slots.extend(item.whole_slots);
            list.cost += item.cost + 1;
            list.is_open_ended |= item.is_open_ended;
            terms.push(item.root);
        }
        Self { root: Term::List(terms), ..list }
    }

    pub fn as_constant(&self) -> Option<&Value> {
        if let Term::Literal(value) = &self.root { Some(value) } else { None }
    }

    pub fn shape(&self, names: &Names) -> Shape {
        self.root.shape(names)
    }

    /// If it is written as a context, the names of the entries that are no functions.
    pub fn entry_names(&self) -> Vec<Arc<str>> {
        fn bare(term: &Term) -> &Term {
            if let Term::Typed(inner, _) = term { bare(inner) } else { term }
        }
        let Term::Record(entries, _) = bare(&self.root) else { return Vec::new() };
        let values = entries.iter().filter(|(_, term)| !matches!(bare(term), Term::Lambda(_)));
        values.map(|(name, _)| name.clone()).collect()
    }

    /// The names that are simply added or taken away, and so are in the unit of the whole.
    pub fn added_slots(&self) -> Vec<usize> {
        let (mut slots, mut waiting) = (Vec::new(), vec![&self.root]);
        while let Some(term) = waiting.pop() {
            match term {
                Term::Slot(slot) => slots.push(*slot),
                Term::Negate(inner) => waiting.push(inner),
                Term::Chain(first, rest) if matches!(rest[..], [(Operator::Add | Operator::Subtract, _), ..]) => {
                    waiting.extend(rest.iter().map(|(_, term)| term).chain([&**first]));
                }
                _ => {}
            }
        }
        slots
    }

    /// The slot and the fields under it, if this is no more than `a.b.c`.
    pub fn as_path(&self) -> Option<(usize, Vec<&str>)> {
        let (start, steps) = match &self.root {
            Term::Path(start, steps) => (&**start, steps.as_slice()),
            other => (other, &[][..]),
        };
        let Term::Slot(slot) = start else { return None };
        let fields = steps.iter().map(|step| if let Step::Field(name) = step { Some(&**name) } else { None });
        Some((*slot, fields.collect::<Option<_>>()?))
    }
}

impl Uses {
    /// Of a text that cannot be read, by its words alone.
    pub fn guessed(text: &str, names: &Names) -> Self {
        let is_a_field = |start: usize| text[..start].ends_with('.') && !text[..start].ends_with("..");
        Self(names.places_in(text).into_iter().filter(|(_, bytes)| !is_a_field(bytes.start)).collect())
    }

    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|(slot, _)| *slot)
    }

    /// `text`, which these were found in, with one name replaced wherever it is used.
    pub fn renamed(&self, text: &str, slot: usize, name: &str) -> String {
        let mut text = text.to_owned();
        for (_, bytes) in self.0.iter().rev().filter(|(used, _)| *used == slot) {
            text.replace_range(bytes.clone(), &Names::written(name));
        }
        text
    }
}
