//! The boxed logic of a DMN model, in the JSON form that `docs/details/dmn.md` describes, into one expression.

use std::sync::Arc;

use serde_json::Value as Json;

use super::forms::{external, refuse_java};
use super::{Glossary, Parsed, Parser};
use crate::base::error::ErrorKind;
use crate::base::limits;
use crate::base::words::quoted;
use crate::expression::scope::Scope;
use crate::expression::term::{Arguments, Domain, Quantifier, Step, Term};
use crate::expression::{Dialect, Evaluator, Expression, Fault, Names, Scanner, Shape, Type, Value, functions};

const LOOPS: [(&str, Quantifier, &str); 3] = [
    ("for", Quantifier::For, "return"),
    ("some", Quantifier::Some, "satisfies"),
    ("every", Quantifier::Every, "satisfies"),
];

pub struct Logic {
    pub expression: Expression,
    /// The names that it uses and nothing declares, each once.
    pub undeclared: Vec<Arc<str>>,
    /// Its parts that can only give null.
    pub mistakes: Vec<Fault>,
}

impl Logic {
    /// `own_name` is given for a function, which may call itself.
    pub fn read(
        json: &Json,
        own_name: Option<&str>,
        names: &Names,
        glossary: &Glossary,
        dialect: Dialect,
    ) -> Parsed<Self> {
        let mut parser = Parser { dialect, glossary: Some(glossary), is_open_ended: true, ..Parser::new("", names)? };
        parser.lexicon.entry = own_name.map(Arc::from);
        let root = parser.boxed(json, own_name.unwrap_or_default())?;
        let mut seen = std::collections::BTreeSet::new();
        let undeclared =
            parser.lexicon.free.drain(..).map(|(name, _)| name).filter(|name| seen.insert(name.clone())).collect();
        Ok(Self { expression: parser.expression(root), undeclared, mistakes: parser.mistakes })
    }

    /// Unary tests that use no names, as a test of a value.
    pub fn constraint(text: &str) -> Parsed<impl Fn(&Value) -> bool + Send + Sync + use<>> {
        let names = Names::default();
        let mut parser = Parser { dialect: Dialect::Dmn, ..Parser::new(text, &names)? };
        let check = parser.cell(&Shape::Any)?;
        if let Some((name, _)) = parser.lexicon.free.first() {
            return Err(Fault::new(format!("uses the unknown name {}", quoted(name)), "Text needs double quotes."));
        }
        Ok(move |value: &Value| {
            let evaluator = Evaluator::new(Dialect::Dmn, &limits::FORMULA_STEPS);
            check.admits(value, Scope::new(&[], &evaluator)) == Ok(true)
        })
    }
}

pub(super) fn items(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

/// Of an object that has one, or of bare text.
pub(super) fn name_of(json: &Json) -> &str {
    json["name"].as_str().or(json.as_str()).unwrap_or_default()
}

impl<'a> Parser<'a> {
    pub(super) fn start_on(&mut self, text: &'a str) -> Parsed<()> {
        Fault::unless_within(&limits::DMN_EXPRESSION_LENGTH, text.len())?;
        self.scanner = Scanner::new(text);
        Ok(())
    }

    /// A box, or as short for one that is a formula, its text or its value. `owner` is the entry that it is in.
    pub(super) fn boxed(&mut self, json: &'a Json, owner: &str) -> Parsed {
        match json {
            Json::String(text) if text.trim().is_empty() => Ok(Term::Literal(Value::Null)),
            Json::String(text) => {
                let term = self.start_on(text).and_then(|()| self.expression_or_bound())?;
                self.finish("an operator such as + or *").map(|()| term)
            }
            Json::Object(_) => {
                let term = self.nested(|parser| parser.logic(json, owner))?;
                Ok(match self.declared_type(&json["type"]) {
                    Type::Any => term,
                    declared => Term::Typed(Box::new(term), declared),
                })
            }
            plain => Value::from_json(plain)
                .map(Term::Literal)
                .or_else(|_| self.mistake(Fault::new("has a number that cannot be held", "Keep it below 7.9e28."))),
        }
    }

    /// A type that the model does not define admits anything.
    fn declared_type(&self, reference: &Json) -> Type {
        reference.as_str().zip(self.glossary).and_then(|(name, glossary)| glossary.type_of(name)).unwrap_or_default()
    }

    fn logic(&mut self, json: &'a Json, owner: &str) -> Parsed {
        let has = |key: &str| json.get(key).is_some();
        if let Some(language) = json["language"].as_str() {
            let problem = format!("is written in {}, which Weighpoint does not run", quoted(language));
            return Err(Fault::new(problem, "Write it in FEEL.").of_kind(ErrorKind::Unsupported));
        }
        if let Some((key, quantifier, body)) = LOOPS.into_iter().find(|(key, ..)| has(key)) {
            let (name, height) = (Arc::<str>::from(name_of(&json[key])), self.lexicon.height());
            let domain = self.boxed_domain(name.clone(), &json["in"], owner)?;
            self.lexicon.bind(name);
            return self.loop_over(quantifier, vec![domain], height, |parser| parser.boxed(&json[body], owner));
        }
        match () {
            () if has("rules") => self.table(json, owner),
            () if has("context") => self.context(items(&json["context"]), owner),
            () if has("list") => self.all_boxed(items(&json["list"]), owner).map(Term::List),
            () if has("relation") => self.relation(&json["relation"], owner),
            () if has("function") => self.boxed_function(&json["function"], owner),
            () if has("invoke") => self.boxed_call(json, owner),
            () if has("if") => self.boxed_conditional(json, owner),
            () if has("filter") => {
                let list = self.boxed(&json["filter"], owner)?;
                let step = self.brackets(&Shape::Any, true, |parser| parser.boxed(&json["match"], owner))?;
                Ok(Term::Path(Box::new(list), vec![step]))
            }
            () => self.boxed(&json["formula"], owner),
        }
    }

    /// A formula there may count, as in `1..3`.
    fn boxed_domain(&mut self, name: Arc<str>, json: &'a Json, owner: &str) -> Parsed<Domain> {
        let Some(text) = json.as_str().or(json["formula"].as_str()).filter(|text| text.contains("..")) else {
            return Ok(Domain { name, from: self.boxed(json, owner)?, to: None });
        };
        let from = self.start_on(text).and_then(|()| self.inner())?;
        let to = self.scanner.eat("..").then(|| self.inner()).transpose()?;
        self.finish("an operator such as + or *").map(|()| Domain { name, from, to })
    }

    fn all_boxed(&mut self, boxes: &'a [Json], owner: &str) -> Parsed<Vec<Term>> {
        boxes.iter().map(|json| self.boxed(json, owner)).collect()
    }

    /// An entry with no name is the result, and the others only lead to it.
    fn context(&mut self, entries: &'a [Json], owner: &str) -> Parsed {
        let (height, mut terms) = (self.lexicon.height(), Vec::new());
        for entry in entries {
            let name = entry["name"].as_str().unwrap_or_default();
            let formula = Scanner::new(entry["formula"].as_str().unwrap_or_default());
            let is_a_function = entry.get("function").is_some() || { formula }.eat_all("function (");
            let value = |parser: &mut Self| parser.boxed(entry, if name.is_empty() { owner } else { name });
            let part = if name.is_empty() { "the result".into() } else { format!("the entry {}", quoted(name)) };
            terms.push(self.entry(name.into(), is_a_function, value).map_err(|fault| fault.within(&part))?);
        }
        self.lexicon.unbind(height);
        let result = terms.last().filter(|(name, _)| name.is_empty()).map(|(name, _)| Step::Field(name.clone()));
        Ok(match result {
            Some(result) => Term::Path(Box::new(Term::Record(terms, true)), vec![result]),
            None => Term::Record(terms, true),
        })
    }

    fn relation(&mut self, relation: &'a Json, owner: &str) -> Parsed {
        let columns: Vec<Arc<str>> = items(&relation["columns"]).iter().map(|column| name_of(column).into()).collect();
        let row = |row: &'a Json| {
            Ok(Term::Record(columns.iter().cloned().zip(self.all_boxed(items(row), owner)?).collect(), false))
        };
        items(&relation["rows"]).iter().map(row).collect::<Parsed<_>>().map(Term::List)
    }

    fn boxed_function(&mut self, function: &'a Json, owner: &str) -> Parsed {
        if function.get("external").is_some() {
            self.lexicon.entry = None;
            let what = external(&self.boxed(&function["body"], owner)?);
            return self.mistake(refuse_java(&what));
        }
        let parameter = |json: &Json| (name_of(json).into(), self.declared_type(&json["type"]));
        let parameters = items(&function["parameters"]).iter().map(parameter).collect();
        self.function_of(parameters, |parser| parser.boxed(&function["body"], owner))
    }

    fn boxed_call(&mut self, json: &'a Json, owner: &str) -> Parsed {
        let bindings = items(&json["with"]);
        let name = json["invoke"].as_str().unwrap_or_default().trim();
        let built_in = functions::named(name);
        let callee = match built_in.filter(|_| self.names.slot(name).is_none() && !self.lexicon.is_bound(name)) {
            Some(_) => Term::Literal(Value::Null),
            None => self.boxed(&json["invoke"], owner)?,
        };
        let names = bindings.iter().map(|binding| name_of(binding).into()).collect();
        let arguments = Arguments { values: self.all_boxed(bindings, owner)?, names, built_in };
        Ok(Term::Path(Box::new(callee), vec![Step::Invoke(Box::new(arguments))]))
    }

    /// Unlike `if` in a formula, it gives null where its condition is neither true, false nor null.
    fn boxed_conditional(&mut self, json: &'a Json, owner: &str) -> Parsed {
        let [condition, yes, no] = ["if", "then", "else"].map(|key| self.boxed(&json[key], owner));
        Ok(Term::If(Box::new([condition?, yes?, no?]), true))
    }
}
