//! The names that an expression brings in itself, and those that a DMN model makes known.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::expression::{Names, Scanner, Shape, Type};

/// What a DMN model declares besides its values.
#[derive(Debug, Clone, Default)]
pub struct Glossary {
    type_names: Names,
    /// One for each of those.
    types: Vec<Type>,
    /// The fields of all its objects, so that one such as `years in business` is read whole.
    pub(super) fields: Names,
}

impl Glossary {
    pub fn add_type(&mut self, name: String, defined: Type) {
        self.type_names.push(name, Shape::Any);
        self.types.push(defined);
    }

    pub fn add_field(&mut self, name: &str) {
        if self.fields.slot(name).is_none() {
            self.fields.push(name.into(), Shape::Any);
        }
    }

    /// Whether an expression reads this as one name after a point.
    pub fn can_name_field(&self, name: &str) -> bool {
        self.fields.slot(name).is_some() || Scanner::new(name).unknown_name(&[]).is_some_and(|read| read == name)
    }

    pub(super) fn type_named(&self, name: &str) -> Option<&Type> {
        self.type_names.slot(name).map(|slot| &self.types[slot])
    }

    pub(super) fn longest_type<'a>(&self, ahead: Scanner<'a>) -> Option<(&Type, Scanner<'a>)> {
        self.type_names.longest(ahead).map(|(slot, after)| (&self.types[slot], after))
    }
}

#[derive(Default)]
pub(super) struct Lexicon {
    /// Every name that was bound so far, in scope or not. Each may be a field later on.
    pub met: Names,
    /// Those in scope, innermost last, and how often each is among them.
    bound: Vec<Arc<str>>,
    counts: BTreeMap<Arc<str>, usize>,
    /// Each use of a name that may be local.
    pub used: Vec<Arc<str>>,
    /// Each use of a name that nothing declares, with the place in the text.
    pub free: Vec<(Arc<str>, usize)>,
    /// How many brackets that may be filters are open.
    pub filters: usize,
    /// The words that end a name here.
    pub ends: Vec<&'static str>,
    /// That of the entry whose value comes next. A function there may call itself by it.
    pub entry: Option<Arc<str>>,
}

impl Lexicon {
    pub fn meet(&mut self, name: &str) {
        if self.met.slot(name).is_none() {
            self.met.push(name.into(), Shape::Any);
        }
    }

    pub fn bind(&mut self, name: Arc<str>) {
        self.meet(&name);
        *self.counts.entry(name.clone()).or_default() += 1;
        self.bound.push(name);
    }

    pub fn is_bound(&self, name: &str) -> bool {
        self.counts.get(name).is_some_and(|count| *count > 0)
    }

    pub fn height(&self) -> usize {
        self.bound.len()
    }

    /// Takes out of scope all that were bound since it had this height.
    pub fn unbind(&mut self, height: usize) {
        for name in self.bound.drain(height..) {
            self.counts.entry(name).and_modify(|count| *count -= 1);
        }
    }
}
