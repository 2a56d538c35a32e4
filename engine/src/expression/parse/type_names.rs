//! Types as they are written: `number`, `list<string>`, `context<age: number>`, or a name that a model defines.

use std::sync::Arc;

use super::{Glossary, Parsed, Parser};
use crate::expression::types::BUILT_IN;
use crate::expression::{Names, Scanner, Type};

impl Glossary {
    /// The type that a `typeRef` names, if there is one.
    pub fn type_of(&self, reference: &str) -> Option<Type> {
        if let Some(defined) = self.type_named(reference) {
            return Some(defined.clone());
        }
        let names = Names::default();
        let mut parser = Parser { glossary: Some(self), ..Parser::new(reference, &names).ok()? };
        parser.type_name().ok().filter(|_| parser.scanner.rest().is_empty())
    }
}

impl Parser<'_> {
    pub(super) fn type_name(&mut self) -> Parsed<Type> {
        let after = |name: &str| Some(self.scanner).and_then(|mut ahead: Scanner| ahead.eat_all(name).then_some(ahead));
        let built_in = BUILT_IN.iter().find_map(|(name, known)| Some((known, after(name)?)));
        let defined = self.glossary.and_then(|glossary| glossary.longest_type(self.scanner));
        if let Some((known, after)) = built_in.into_iter().chain(defined).max_by_key(|(_, after)| after.offset) {
            self.scanner = after;
            if *known == Type::Function && self.scanner.eat("<") {
                self.parts_of_a_type(Self::type_name)?;
                self.expect("->").and_then(|()| self.nested(Self::type_name))?;
            }
            return Ok(known.clone());
        }
        let Some(word) = ["list", "range", "context"].into_iter().find(|word| self.scanner.eat(word)) else {
            return Err(self.unexpected("a type, such as number or list<string>,"));
        };
        let has_parts = self.scanner.eat("<");
        if word == "context" {
            let fields = if has_parts { self.parts_of_a_type(Self::typed_field)? } else { Vec::new() };
            return Ok(Type::Record(fields.into()));
        }
        let item = if has_parts { self.parts_of_a_type(Self::type_name)?.pop() } else { None };
        Ok(if word == "list" { Type::List } else { Type::Range }(Arc::new(item.unwrap_or_default())))
    }

    /// Up to and with the closing `>`.
    fn parts_of_a_type<T>(&mut self, part: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        if self.scanner.eat(">") {
            return Ok(Vec::new());
        }
        let parts = self.nested(|parser| part(parser).and_then(|first| parser.and_more(first, part)))?;
        self.expect(">").map(|()| parts)
    }

    fn typed_field(&mut self) -> Parsed<(Arc<str>, Type)> {
        let name = self.scanner.declared_name(&[':']).ok_or_else(|| self.unexpected("the name of a field"))?;
        Ok((name.into(), self.expect(":").and_then(|()| self.type_name())?))
    }
}
