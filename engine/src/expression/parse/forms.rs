//! The forms that start with a keyword or a brace, most of which bring in names of their own.

use std::sync::Arc;

use super::{Parsed, Parser};
use crate::base::error::ErrorKind;
use crate::expression::term::{Domain, Lambda, Loop, Quantifier, Term};
use crate::expression::{Fault, Parameters, Type, Value};

/// The results of a `for` so far.
const PARTIAL: &str = "partial";

pub(super) fn refuse_java(what: &str) -> Fault {
    Fault::new(format!("calls {what}, which Weighpoint does not run"), "Write the function in FEEL.")
        .of_kind(ErrorKind::Unsupported)
}

/// The first text that a context, or one within it, has under this key.
fn text_under(term: &Term, key: &str) -> Option<String> {
    let Term::Record(entries, _) = term else { return None };
    entries.iter().find_map(|(name, term)| match term {
        Term::Literal(text @ Value::Text(_)) if **name == *key => Some(text.to_string()),
        other => text_under(other, key),
    })
}

/// What the body of an external function refers to.
pub(super) fn external(body: &Term) -> String {
    match ["class", "method signature", "document"].map(|key| text_under(body, key)) {
        [Some(class), method, _] => format!("the Java method {class}.{}", method.unwrap_or_default()),
        [_, _, Some(document)] => format!("the PMML model {document}"),
        _ => "an external function".into(),
    }
}

impl<'a> Parser<'a> {
    /// After `if`.
    pub(super) fn conditional(&mut self) -> Parsed {
        let condition = self.inner()?;
        let yes = self.expect("then").and_then(|()| self.inner())?;
        let no = self.expect("else").and_then(|()| self.inner())?;
        Ok(Term::If(Box::new([condition, yes, no]), false))
    }

    /// After the opening brace.
    pub(super) fn record(&mut self) -> Parsed {
        let (height, mut entries) = (self.lexicon.height(), Vec::new());
        while !self.scanner.rest().starts_with('}') || !entries.is_empty() {
            let name = self.scanner.string().or_else(|| self.scanner.declared_name(&[':']));
            let name: Arc<str> = name
                .or_else(|| self.scanner.unknown_name(&[]))
                .ok_or_else(|| self.unexpected("the name of a field"))?
                .into();
            self.expect(":")?;
            let is_a_function = { self.scanner }.eat_all("function (");
            entries.push(self.entry(name, is_a_function, Self::item)?);
            if !self.scanner.eat(",") {
                break;
            }
        }
        self.lexicon.unbind(height);
        self.expect("}").map(|()| Term::Record(entries, true))
    }

    /// One entry of a context. Its name is in scope from then on.
    pub(super) fn entry(
        &mut self,
        name: Arc<str>,
        is_a_function: bool,
        value: impl FnOnce(&mut Self) -> Parsed,
    ) -> Parsed<(Arc<str>, Term)> {
        // In our own documents `{net: net * 2, gross: net + tax}` has always meant the variable both times.
        let is_in_scope = self.dialect.is_dmn() || self.names.slot(&name).is_none() || self.lexicon.is_bound(&name);
        self.lexicon.entry = Some(name.clone()).filter(|_| is_a_function && is_in_scope);
        let (used, term) = (self.lexicon.used.len(), value(self)?);
        self.is_open_ended |= self.lexicon.used[used..].iter().any(|name| self.lexicon.is_bound(name));
        if is_in_scope {
            self.lexicon.bind(name.clone());
        } else if self.scanner.rest().starts_with(',') {
            self.differs(|| format!("In DMN, the entries after one named {name} mean that entry, not the input."));
        }
        Ok((name, term))
    }

    /// Whether a name and `in` come next.
    pub(super) fn starts_a_domain(&self) -> bool {
        let mut ahead = self.scanner;
        ahead.unknown_name(&[]).is_some() && ahead.eat("in")
    }

    /// After the keyword.
    pub(super) fn looped(&mut self, keyword: &str) -> Parsed {
        let (quantifier, ending) = match keyword {
            "for" => (Quantifier::For, "return"),
            "some" => (Quantifier::Some, "satisfies"),
            _ => (Quantifier::Every, "satisfies"),
        };
        let height = self.lexicon.height();
        self.lexicon.ends.push(ending);
        let domains = self.domain().and_then(|first| self.and_more(first, Self::domain))?;
        self.lexicon.ends.pop();
        self.expect(ending)?;
        self.loop_over(quantifier, domains, height, Self::inner)
    }

    fn domain(&mut self) -> Parsed<Domain> {
        let name: Arc<str> = self.scanner.unknown_name(&[]).ok_or_else(|| self.unexpected("a name"))?.into();
        let from = self.expect("in").and_then(|()| self.inner())?;
        let to = self.scanner.eat("..").then(|| self.inner()).transpose()?;
        self.lexicon.bind(name.clone());
        Ok(Domain { name, from, to })
    }

    /// The names of the domains were bound since the lexicon had this `height`.
    pub(super) fn loop_over(
        &mut self,
        quantifier: Quantifier,
        domains: Vec<Domain>,
        height: usize,
        body: impl FnOnce(&mut Self) -> Parsed,
    ) -> Parsed {
        let has_partial = quantifier == Quantifier::For && self.names.slot(PARTIAL).is_none();
        if has_partial {
            self.lexicon.bind(PARTIAL.into());
        }
        let (used, body) = (self.lexicon.used.len(), body(self)?);
        let uses_partial = has_partial && self.lexicon.used[used..].iter().any(|name| &**name == PARTIAL);
        self.lexicon.unbind(height);
        self.is_open_ended = true;
        Ok(Term::Loop(Box::new(Loop { quantifier, domains, body, uses_partial })))
    }

    /// After `function`.
    pub(super) fn lambda(&mut self) -> Parsed {
        let mut parameters = Vec::new();
        self.expect("(")?;
        while !self.scanner.eat(")") {
            if !parameters.is_empty() {
                self.expect(",")?;
            }
            let name = self.scanner.declared_name(&[',', ':', ')']).ok_or_else(|| self.unexpected("a parameter"))?;
            parameters.push((name.into(), if self.scanner.eat(":") { self.type_name()? } else { Type::Any }));
        }
        if self.scanner.eat_all("external {") {
            let what = external(&self.nested(Self::record)?);
            return self.mistake(refuse_java(&what));
        }
        self.function_of(parameters.into(), Self::inner)
    }

    pub(super) fn function_of(&mut self, parameters: Parameters, body: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        let (height, own_name) = (self.lexicon.height(), self.lexicon.entry.take());
        own_name.iter().chain(parameters.iter().map(|(name, _)| name)).for_each(|name| self.lexicon.bind(name.clone()));
        let (first_slot, first_local, body) = (self.uses.0.len(), self.lexicon.used.len(), body(self)?);
        self.lexicon.unbind(height);
        let mut slots: Vec<usize> = self.uses.0[first_slot..].iter().map(|(slot, _)| *slot).collect();
        let is_outer = |name: &&Arc<str>| parameters.iter().all(|(own, _)| own != *name);
        let mut locals: Vec<Arc<str>> = self.lexicon.used[first_local..].iter().filter(is_outer).cloned().collect();
        slots.sort_unstable();
        slots.dedup();
        locals.sort();
        locals.dedup();
        self.is_open_ended = true;
        Ok(Term::Lambda(Arc::new(Lambda { parameters, body, own_name, slots, locals })))
    }
}
