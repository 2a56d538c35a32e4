//! What the words at one place are the name of. Names may hold spaces, so the longest reading wins.

use std::sync::Arc;

use super::{Parsed, Parser};
use crate::base::error::ErrorKind;
use crate::base::words::{did_you_mean, quoted, quoted_list};
use crate::expression::parts::no_field;
use crate::expression::scan::Scanner;
use crate::expression::term::{Otherwise, Term};
use crate::expression::{Family, Fault, Names, Shape, Value, functions};

/// A name, and the text after it.
type Found<'a> = Option<(Arc<str>, Scanner<'a>)>;

fn longer<'a>(first: Found<'a>, second: Found<'a>) -> Found<'a> {
    let end = |found: &Found| found.as_ref().map(|(_, after)| after.offset);
    if end(&second) > end(&first) { second } else { first }
}

fn among<'a>(names: &Names, start: Scanner<'a>, counts: &dyn Fn(&str) -> bool) -> Found<'a> {
    names.longest_of(start, counts).map(|(slot, after)| (names.name(slot).into(), after))
}

impl<'a> Parser<'a> {
    fn words(&self) -> Found<'a> {
        let mut after = self.scanner;
        after.unknown_name(&self.lexicon.ends).map(|name| (name.into(), after))
    }

    /// A field of an object whose fields are not known.
    fn any_field(&self) -> Found<'a> {
        let of_the_model = self.glossary.and_then(|glossary| among(&glossary.fields, self.scanner, &|_| true));
        longer(longer(self.words(), of_the_model), among(&self.lexicon.met, self.scanner, &|_| true))
    }

    /// After a point.
    pub(super) fn field(&mut self, shape: &Shape) -> Parsed<Arc<str>> {
        let (start, fields) = (self.scanner, shape.fields());
        if let Some((name, after)) = fields.and_then(|fields| among(&fields.known, start, &|_| true)) {
            self.scanner = after;
            return Ok(name);
        }
        let (name, after) = self.any_field().ok_or_else(|| self.unexpected("the name of a field"))?;
        self.scanner = after;
        match (shape, fields) {
            (_, Some(fields)) if !fields.is_open => Err(unknown("field", &name, start.position(), &fields.known)),
            (Shape::Boolean | Shape::Number | Shape::Text, _) if !self.dialect.is_dmn() => Err(no_field(shape, &name)),
            _ => Ok(name),
        }
    }

    /// A name in scope, a call, or a keyword. Of a name and a function, the longer wins.
    pub(super) fn named(&mut self) -> Parsed {
        let start = self.scanner;
        if let Some((family, _)) = Family::called(start).filter(|_| self.names.may_be_drawn) {
            return Err(family.misplaced());
        }
        let local = among(&self.lexicon.met, start, &|name| self.lexicon.is_bound(name));
        let known = longer(local, among(self.names, start, &|_| true));
        if let Some((function, after)) = functions::called(start) {
            // A function that is defined here hides the built-in one.
            let may_hide = |name: &str| self.dialect.is_dmn() || self.lexicon.is_bound(name);
            let wins = |(name, end): &(Arc<str>, Scanner)| {
                end.offset > after.offset || (end.offset == after.offset && may_hide(name))
            };
            if !known.as_ref().is_some_and(wins) {
                self.scanner = after;
                return self.call(function, start);
            }
        }
        // In a DMN model a name such as `for` or `some` must not hide the form.
        if (known.is_none() || self.dialect.is_dmn())
            && let Some(term) = self.keyword_form(known.as_ref().map(|(_, after)| *after))?
        {
            return Ok(term);
        }
        let found = match self.lexicon.filters {
            0 if known.is_some() && !self.dialect.is_dmn() => known,
            0 => longer(known, self.words()),
            _ => longer(known, self.any_field()),
        };
        let (name, after) = found.ok_or_else(|| self.unexpected("a number or a name"))?;
        self.scanner = after;
        self.resolved(name, start)
    }

    fn keyword_form(&mut self, after_name: Option<Scanner>) -> Parsed<Option<Term>> {
        let (start, mut after) = (self.scanner, self.scanner);
        let Some(word) = after.word() else { return Ok(None) };
        if after_name.is_some_and(|after_name| after_name.offset > after.offset) {
            return Ok(None);
        }
        self.scanner = after;
        let term = match word {
            "true" | "false" => Term::Literal(Value::Boolean(word == "true")),
            "null" => Term::Literal(Value::Null),
            "if" => self.conditional()?,
            "function" if after.rest().starts_with('(') => self.lambda()?,
            "for" | "some" | "every" if self.starts_a_domain() => self.looped(word)?,
            _ => {
                self.scanner = start;
                return Ok(None);
            }
        };
        Ok(Some(term))
    }

    fn resolved(&mut self, name: Arc<str>, start: Scanner) -> Parsed {
        let is_called = self.scanner.rest().starts_with('(');
        let otherwise = match self.names.slot(&name) {
            _ if self.lexicon.is_bound(&name) => Otherwise::Nothing,
            Some(slot) => {
                self.uses.0.push((slot, start.offset..self.scanner.end_of_last));
                if start.rest().starts_with('`') {
                    self.rewrite_name(&name, start.offset);
                }
                if self.lexicon.filters == 0 {
                    return Ok(Term::Slot(slot));
                }
                Otherwise::Slot(slot)
            }
            None if is_called && (self.lexicon.filters == 0 || !self.dialect.is_dmn()) => {
                return self.mistake(unknown_function(&name, start));
            }
            None if self.lexicon.filters == 0 && !self.dialect.is_dmn() => {
                return Err(unknown("name", &name, start.position(), self.names).naming(name.to_string()));
            }
            None => {
                self.lexicon.free.push((name.clone(), start.offset));
                Otherwise::Nothing
            }
        };
        self.lexicon.used.push(name.clone());
        Ok(Term::Local(name, otherwise))
    }

    /// Of the names in brackets that nothing declares, those that only the items themselves can vouch for.
    pub(super) fn fields_of_items(&mut self, first: usize, list: &Shape, is_a_test: bool) -> Parsed<Vec<Arc<str>>> {
        let (mut fields, declared) = (Vec::new(), list.fields());
        for (name, offset) in self.lexicon.free.split_off(first) {
            let position = || self.scanner.position_of(offset);
            match declared {
                _ if &*name == "item" || declared.is_some_and(|declared| declared.known.slot(&name).is_some()) => {}
                _ if self.dialect.is_dmn() || self.lexicon.filters > 0 => fields.push(name),
                Some(declared) if !declared.is_open => {
                    return Err(unknown("field", &name, position(), &declared.known));
                }
                _ if is_a_test || self.lexicon.met.slot(&name).is_some() => fields.push(name),
                _ => return Err(unknown("name", &name, position(), self.names).naming(name.to_string())),
            }
        }
        fields.sort();
        fields.dedup();
        Ok(fields)
    }
}

fn unknown(what: &str, name: &str, position: usize, known: &Names) -> Fault {
    let advice = match quoted_list(known.all()) {
        listed if known.may_be_drawn => {
            let others = if listed.is_empty() { listed } else { format!(" The variables are {listed}.") };
            format!("Add it as a variable: a number, or a guess such as 10 to 50.{others}")
        }
        listed if listed.is_empty() => format!("No {what}s are defined here."),
        listed => format!("The {what}s are {listed}."),
    };
    let quoting = if what == "name" && !known.may_be_drawn { " Text needs double quotes." } else { "" };
    let problem = format!("uses the unknown {what} {} at character {position}", quoted(name));
    Fault::new(problem, did_you_mean(name, known.all()) + &advice + quoting).of_kind(ErrorKind::UnknownName)
}

fn unknown_function(name: &str, at: Scanner) -> Fault {
    let near = did_you_mean(name, functions::all().map(functions::Function::name));
    let hint = near + "Common ones are sum, min, max, mean, round, abs, count, contains and date; all of FEEL's work.";
    let problem = format!("uses the unknown function {} at character {}", quoted(name), at.position());
    Fault::new(problem, hint).of_kind(ErrorKind::UnknownName)
}
