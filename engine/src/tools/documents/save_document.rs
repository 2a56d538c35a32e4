use serde_json::json;

use super::brief::{self, Brief};
use super::{earlier, editing, import_document};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::quoted;
use crate::document::{Document, Kind};
use crate::import::Hints;
use crate::kinds::rules::edit::make_id_unique;
use crate::tools::library::{Kept, Library, Version};
use crate::tools::stores::{Change, Store};
use crate::tools::tool::{Call, Effect};
use crate::tools::{Body, Tool, ToolSet, schema, subject};

const VIEWS: &str = "Links or sheets that evaluators sent back, to add as members.";
const SETTLE: &str = "Types of warning that the person has seen, and keeps the model despite.";

pub static TOOL: Tool = Tool {
    name: "save_document",
    title: "Save or change a decision",
    description: "Keep a decision under a name, even an unfinished one, or change a saved one with a patch. Replies \
        as decide does, with the new revision. Other tools then take the name. A document for a name in use needs its \
        current revision, or replace. What is replaced is kept: list_documents with earlier shows it.",
    set: Some(ToolSet::Documents),
    effect: Effect::Replaces,
    store: Some(Store::Documents),
    schema: || {
        let own = [
            ("name", schema::text("Any text.")),
            ("document", schema::document("As for decide.")),
            ("patch", schema::patch("A JSON Patch on the saved document.")),
            ("revision", schema::whole_number("Refuse if it is no longer at this one.")),
            ("replace", schema::flag("Overwrite, whatever its revision.")),
            ("restore", schema::whole_number("Bring back this earlier revision.")),
            ("views", schema::described(VIEWS, schema::list(json!({"type": "string"})))),
            ("settle", schema::described(SETTLE, schema::list(json!({"type": "string"})))),
        ];
        schema::object(own.into_iter().chain(import_document::terse_hints()), &["name"])
    },
    run,
    ..Tool::USUAL
};

fn run(Call { arguments, mut notes, session, .. }: Call) -> Result<Body> {
    let nameless = || Error::missing("There is no name.", "Give any text to keep it under.").at("/name");
    let name = subject::name(&arguments)?.ok_or_else(nameless)?;
    limits::NAME_BYTES.check(name.len(), "/name")?;
    let (is_patched, is_new) = (json::given(&arguments, "patch").is_some(), subject::has_document(&arguments));
    let (base, present) = match earlier::revision(&arguments, "restore")? {
        Some(_) if is_new => {
            return Err(Error::invalid("There is both document and restore.", "Give one of them.").at("/restore"));
        }
        Some(revision) => {
            let found = earlier::find(name, revision, session).map_err(|error| error.at("/restore"))?;
            (found.document().clone(), session.stores.library.named(name))
        }
        None if is_new => {
            let present = session.stores.library.named(name);
            (with_title(subject::given(&arguments, &Hints::read(&arguments)?, &mut notes)?, name, present), present)
        }
        None if is_patched || ["settle", "views"].iter().any(|key| json::given(&arguments, key).is_some()) => {
            let present = session.stores.library.find(name)?;
            (subject::written_form(present.document().clone()), Some(present))
        }
        None => return Err(Error::missing("There is nothing to save.", "Give document or patch.").at("/document")),
    };
    let present = present.cloned();
    check_revision(&arguments, name, present.as_ref(), is_new)?;
    let mut document = if is_patched { editing::patched(&base, &arguments, &mut notes)? } else { base.clone() };
    editing::add_views(&mut document, &arguments, &mut notes)?;
    editing::settle(&mut document, &arguments, &mut notes)?;
    // That key is where a file keeps its name.
    document.set_beside("name", None);
    claim_rule_id(&mut document, present.as_ref(), &session.stores.library, &mut notes);
    limits::DOCUMENT_BYTES.check(document.to_json().len() + limits::NAME_BYTES.most * 6, "/document")?;

    let written = subject::written_form(document.clone());
    let body = match Brief::of(&written, &mut notes) {
        Ok(mut brief) => {
            if is_patched {
                brief.compare_with(&base);
            }
            brief.body(&notes)
        }
        Err(fault) => brief::unfinished(&written, fault, &notes),
    };
    let revision = Version::of(document.clone()).revision;
    let name = present.as_ref().map_or(name, |present| &present.name).to_owned();
    let replaced = present.as_ref().map(|present| present.version.revision);
    let rule_set_id = (document.kind() == Kind::Rules).then(|| document.rule_set_id());
    let body = body.with("name", &name).with("revision", revision).with_some("decisionId", rule_set_id);
    if replaced == Some(revision) {
        return Ok(body);
    }
    let change = Change::SaveDocument { id: present.map(|present| present.id), name, document };
    Ok(body.with_some("replaced_revision", replaced).storing(Some(change)))
}

/// A bare table or model has no title or notes, and should not wipe those that a person wrote.
fn with_title(mut document: Document, name: &str, present: Option<&Kept>) -> Document {
    let earlier = present.map(Kept::document);
    if document.title().is_empty() {
        document.set_title(earlier.map(Document::title).filter(|title| !title.is_empty()).unwrap_or(name));
    }
    if let Some(earlier) = earlier.filter(|_| document.notes().is_empty()) {
        document.set_notes(earlier.notes());
    }
    document
}

fn check_revision(arguments: &Object, name: &str, present: Option<&Kept>, is_new: bool) -> Result<()> {
    let (current, expected) = (present.map(|kept| kept.version.revision), earlier::revision(arguments, "revision")?);
    let (name, may_replace) = (quoted(name), json::flag(arguments, "replace")?);
    let (message, hint, path) = match (current, expected) {
        (Some(current), Some(expected)) if current != expected => (
            format!("{name} has changed: it is at revision {current}, not {expected}."),
            "Nothing was saved. Read it with decide and include_document, and change what is there now.",
            "/revision",
        ),
        (None, Some(_)) if !may_replace => (
            format!("{name} has no revision, since it is not saved; it may have been renamed or removed."),
            "Nothing was saved. Look with list_documents, or leave revision out to save it as new.",
            "/revision",
        ),
        (Some(_), None) if is_new && !may_replace => (
            format!("There is a decision {name} already."),
            "Nothing was saved. Change it with patch, give its revision or replace, or choose another name.",
            "/name",
        ),
        _ => return Ok(()),
    };
    Err(Error { revision: current, ..Error::new(ErrorKind::Conflict, message, hint).at(path) })
}

/// Agents evaluate a rule set by its id, so no two may have the same.
fn claim_rule_id(document: &mut Document, present: Option<&Kept>, library: &Library, notes: &mut Notes) {
    if document.kind() != Kind::Rules {
        return;
    }
    let others = library.kept.iter().filter(|kept| present.is_none_or(|present| present.id != kept.id));
    let taken: Vec<String> = others.map(|kept| kept.document().rule_set_id()).filter(|id| !id.is_empty()).collect();
    if taken.contains(&document.rule_set_id()) && make_id_unique(document, &taken) {
        notes.add(format!("Its id is {}, since another rule set has its own.", quoted(&document.rule_set_id())));
    }
}
