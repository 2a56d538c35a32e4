//! The decision that a call is about: one saved under a `name`, or a `document` in any form that can be imported.

use serde_json::Value;

use super::library::Kept;
use super::stores::Store;
use super::tool::{Session, Takes};
use crate::base::error::{Error, Result};
use crate::base::field::Field;
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::document::{Document, Kind, link};
use crate::import::{self, Hints, Imported, file};

/// Trimmed. `None` if there is none, or it is blank.
pub fn name(arguments: &Object) -> Result<Option<&str>> {
    let name = match json::given(arguments, "name") {
        Some(Value::Number(digits)) => Some(digits.as_str()),
        _ => json::optional_text(arguments, "name")?,
    };
    Ok(name.map(str::trim).filter(|name| !name.is_empty()))
}

pub fn saved(name: &str, session: &mut Session) -> Result<Kept> {
    session.need(Store::Documents)?;
    session.stores.library.find(name).cloned()
}

pub fn has_document(arguments: &Object) -> bool {
    ["document", "base64"].iter().any(|key| json::given(arguments, key).is_some_and(|given| given != ""))
}

/// The document that is given, or else the saved one with the name that is given; in its written form.
pub fn read(
    arguments: &Object,
    hints: &Hints,
    session: &mut Session,
    notes: &mut Notes,
) -> Result<(Document, Option<Kept>)> {
    match name(arguments)? {
        Some(name) if !has_document(arguments) => {
            let kept = saved(name, session)?;
            Ok((tidied(kept.document().clone(), notes), Some(kept)))
        }
        name => {
            if name.is_some() {
                notes.add("Ignored name, because a document was given. Nothing was saved.");
            }
            Ok((given(arguments, hints, notes)?, None))
        }
    }
}

/// The argument `document`, in its written form.
pub fn given(arguments: &Object, hints: &Hints, notes: &mut Notes) -> Result<Document> {
    if !has_document(arguments) {
        let hint = "Give a table, a model or a link as document, or the name of a saved decision.";
        return Err(Error::missing("There is no document.", hint).at("/document"));
    }
    let given = arguments.get("document").unwrap_or_default();
    let document = match given.is_null() || is_to_import(given) {
        true => imported(arguments, "document", hints, notes)?.document,
        false => import::from_argument(given, notes)?,
    };
    Ok(tidied(document, notes))
}

pub fn written_form(document: Document) -> Document {
    tidied(document, &mut Notes::default())
}

fn tidied(mut document: Document, notes: &mut Notes) -> Document {
    document.tidy_noting(notes);
    document
}

fn is_to_import(given: &Value) -> bool {
    given.as_str().is_some_and(|text| !(text.trim_start().starts_with('{') || link::is_link(text)))
}

/// Reads the text under `key`, or the file under `base64`.
pub fn imported(arguments: &Object, key: &str, hints: &Hints, notes: &mut Notes) -> Result<Imported> {
    let (encoded, path) = (json::optional_text(arguments, "base64")?, format!("/{key}"));
    let content = match (encoded, json::given(arguments, key)) {
        (Some(_), Some(_)) => {
            return Err(Error::invalid(format!("There is both {key} and base64."), "Give one of them.").at(path));
        }
        (Some(encoded), None) => file::from_base64(encoded).and_then(|bytes| file::open(bytes, hints, notes)),
        // Some clients parse text that looks like JSON before they send it.
        (None, Some(document @ Value::Object(_))) => Ok(document.to_string().as_str().into()),
        (None, _) => Ok(json::optional_text(arguments, key)?.unwrap_or_default().into()),
    };
    let imported = content.and_then(|content| import::import(&content, hints)).map_err(|mut error| {
        if error.grid.is_some() && hints.layout.is_none() {
            error.hint += " If it is a matrix, you can also point at its cells in grid with layout.";
        }
        let is_of_a_hint = ["/sheet", "/table", "/layout", "/weights", "/names", "/first_output", "/decision"];
        if is_of_a_hint.iter().any(|path| error.path.starts_with(path)) {
            return error;
        }
        error.at(if encoded.is_some() { "/base64" } else { &path })
    })?;
    notes.extend(imported.notes.to_vec());
    Ok(imported)
}

/// The steps of the argument `patch`.
pub fn patch(arguments: &Object) -> Result<Vec<Value>> {
    let mut patch = arguments.get("patch").cloned().unwrap_or_default();
    json::unpack(&mut patch);
    let given = Object::from_iter([("patch".into(), if patch.is_object() { vec![patch].into() } else { patch })]);
    json::required_list(&given, "patch", r#"[{"op": "replace", "path": "/title", "value": "New"}]"#).map(Vec::from)
}

/// In its written form.
pub fn patched(document: &Document, steps: &[Value], notes: &mut Notes) -> Result<Document> {
    document.patched(steps).map(|patched| tidied(patched, notes)).map_err(|error| error.under("/patch"))
}

/// Puts into the arguments what `name` or `document` stands for. Returns the document that a model was taken from.
pub fn fill_in(
    takes: Takes,
    arguments: &mut Object,
    session: &mut Session,
    notes: &mut Notes,
) -> Result<Option<Document>> {
    match takes {
        Takes::Nothing => Ok(None),
        Takes::Model(kind, fields) => fill_in_model(kind, fields, arguments, session, notes),
        Takes::Document => {
            if arguments.get("document").is_some_and(|given| has_document(arguments) && is_to_import(given))
                || (!has_document(arguments) && name(arguments)?.is_some())
            {
                let (document, _) = read(arguments, &Hints::default(), session, notes)?;
                arguments.insert("document".into(), document.whole().clone().into());
            }
            Ok(None)
        }
    }
}

/// What the call gives itself, such as another method, goes before what the document has.
fn fill_in_model(
    kind: Kind,
    fields: &[Field],
    arguments: &mut Object,
    session: &mut Session,
    notes: &mut Notes,
) -> Result<Option<Document>> {
    let is_given = |key: &&str| json::given(arguments, key).is_some();
    let Some(key) = ["document", "name"].into_iter().find(is_given) else { return Ok(None) };
    if kind.is_model(arguments) {
        notes.add(format!("Ignored {key}, because the model was given too."));
        arguments.retain(|key, _| key != "name" && key != "document");
        return Ok(None);
    }
    let (document, _) = read(arguments, &Hints::default(), session, notes)?;
    if document.kind() != kind {
        let message = format!("This is a {} document, not a {} one.", document.kind().name(), kind.name());
        return Err(Error::invalid(message, "Use decide, which takes every kind.").at(format!("/{key}")));
    }
    arguments.retain(|key, value| key != "name" && key != "document" && !value.is_null());
    let counted = document.counted().into_owned();
    for field in fields {
        if let Some(value) = counted.model().get(field.key).or(json::given(counted.whole(), field.key)) {
            arguments.entry(field.key).or_insert_with(|| value.clone());
        }
    }
    Ok(Some(counted))
}
