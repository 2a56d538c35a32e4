//! The item definitions of a DMN model and of those that it imports, as one list.

use std::sync::Arc;

use serde_json::Value as Json;

use super::written::items;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::quoted;
use crate::expression::{Glossary, Logic, Type, TypeDefinition};

/// The model's own file, or one that it imports.
pub(super) struct File<'a> {
    pub json: &'a Json,
    pub path: String,
    /// What goes before the names in it, as the model sees them.
    pub prefix: String,
    /// What goes before the names of each file that it sees, itself first.
    pub sees: Vec<(String, usize)>,
}

pub(super) fn text<'a>(json: &'a Json, key: &str) -> &'a str {
    json[key].as_str().unwrap_or_default()
}

/// The names that a value's fields may have: those of types, entries, outputs and columns.
fn add_fields(json: &Json, glossary: &mut Glossary) {
    let inner: Box<dyn Iterator<Item = (&str, &Json)>> = match json {
        Json::Array(all) => Box::new(all.iter().map(|item| ("", item))),
        Json::Object(parts) => Box::new(parts.iter().map(|(key, part)| (key.as_str(), part))),
        _ => return,
    };
    for (key, part) in inner.filter(|(key, _)| !["rules", "tests"].contains(key)) {
        if ["fields", "context", "outputs", "columns"].contains(&key) {
            items(part).iter().filter_map(|own| own["name"].as_str()).for_each(|name| glossary.add_field(name));
        }
        add_fields(part, glossary);
    }
}

/// The definitions, and for each file the names by which it knows them.
pub(super) fn read(files: &[File], notes: &mut Notes) -> Result<(Vec<TypeDefinition>, Vec<Glossary>)> {
    let (mut definitions, mut firsts, mut fields) = (Vec::new(), Vec::new(), Glossary::default());
    add_fields(files[0].json, &mut fields);
    for file in files {
        firsts.push(definitions.len());
        definitions.extend(items(&file.json["types"]).iter().map(|_| TypeDefinition::default()));
    }
    limits::FIELDS.check(definitions.len(), "/types")?;
    let glossary = |file: &File| {
        let mut glossary = fields.clone();
        for (prefix, seen) in file.sees.iter().rev() {
            for (own, index) in items(&files[*seen].json["types"]).iter().zip(firsts[*seen]..) {
                glossary.add_type(format!("{prefix}{}", text(own, "name")), Type::Defined(index));
            }
        }
        glossary
    };
    let glossaries: Vec<Glossary> = files.iter().map(glossary).collect();
    for ((file, glossary), first) in files.iter().zip(&glossaries).zip(firsts) {
        for (own, index) in items(&file.json["types"]).iter().zip(first..) {
            let mut reader = Reader { glossary, definitions: &mut definitions, notes };
            let (name, mut base) = (text(own, "name"), reader.read(own));
            // Some editors define "string" as string.
            if base == Type::Defined(index) {
                base = Glossary::default().type_of(name).unwrap_or_default();
            }
            definitions[index] = TypeDefinition { name: format!("{}{name}", file.prefix), base, allowed: None };
        }
    }
    cut_long_aliases(&mut definitions, notes);
    Ok((definitions, glossaries))
}

/// A type that is only another name for itself says nothing.
fn cut_long_aliases(definitions: &mut [TypeDefinition], notes: &mut Notes) {
    const MOST_ALIASES: usize = 16;
    for index in 0..definitions.len() {
        let next = |own: &usize| if let Type::Defined(base) = definitions[*own].base { Some(base) } else { None };
        if std::iter::successors(Some(index), next).nth(MOST_ALIASES).is_some() {
            let name = quoted(&definitions[index].name);
            notes.add(format!("The type {name} only leads to other types, and so admits anything."));
            definitions[index].base = Type::Any;
        }
    }
}

struct Reader<'a> {
    glossary: &'a Glossary,
    definitions: &'a mut Vec<TypeDefinition>,
    notes: &'a mut Notes,
}

pub(super) fn named(reference: &str, glossary: &Glossary, notes: &mut Notes) -> Type {
    glossary.type_of(reference).unwrap_or_else(|| {
        if !reference.is_empty() {
            notes.add(format!("The type {} is not defined, and so admits anything.", quoted(reference)));
        }
        Type::Any
    })
}

impl Reader<'_> {
    fn read(&mut self, json: &Json) -> Type {
        let one = match items(&json["fields"]) {
            [] => named(text(json, "type"), self.glossary, self.notes),
            fields => Type::Record(fields.iter().map(|field| (text(field, "name").into(), self.read(field))).collect()),
        };
        let one = self.narrowed(one, text(json, "values"));
        let whole = if json["list"] == true { Type::List(Arc::new(one)) } else { one };
        self.narrowed(whole, text(json, "constraint"))
    }

    fn narrowed(&mut self, base: Type, allowed: &str) -> Type {
        if allowed.is_empty() {
            return base;
        }
        match Logic::constraint(allowed) {
            Ok(test) => {
                let allowed = Some((allowed.to_owned(), Box::new(test) as _));
                self.definitions.push(TypeDefinition { name: String::new(), base, allowed });
                Type::Defined(self.definitions.len() - 1)
            }
            Err(_) => {
                self.notes.add(format!("Ignored the allowed values {}, which are not FEEL.", quoted(allowed)));
                base
            }
        }
    }
}
