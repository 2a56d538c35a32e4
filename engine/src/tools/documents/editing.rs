//! An agent's changes to a document, taken as they are meant.

use serde_json::Value;

use crate::base::error::{Error, Result};
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::warning::Warning;
use crate::base::words::quoted;
use crate::base::work::Work;
use crate::document::Document;
use crate::import::Hints;
use crate::kinds::matrix::edit::{members, warnings};
use crate::kinds::{matrix, payoffs, tree};
use crate::tools::subject;

/// Settling one warning can bring up the next of its type.
const MOST_ROUNDS: usize = 20;

/// `document` after the argument `patch`. Unlike a bare JSON Patch, this lets `replace` set a field that was left out,
/// and keeps a table's cells in step with its names.
pub fn patched(document: &Document, arguments: &Object, notes: &mut Notes) -> Result<Document> {
    let (mut steps, mut may_rename) = (subject::patch(arguments)?, false);
    for step in steps.iter_mut().filter(|step| step["op"] == "replace") {
        let keys: Vec<&str> = step["path"].as_str().unwrap_or_default().split('/').collect();
        may_rename |= matches!(keys[..], ["", "model", _, _, "name"] | ["", "model", "options", _])
            || matches!(keys[..], ["", "model", "criteria", .., "criteria", _, "name"]);
        if is_a_field(&keys) {
            step["op"] = "add".into();
        }
    }
    let mut changed = subject::patched(document, &steps, notes)?;
    changed.follow_names(document, may_rename, notes);
    Ok(changed)
}

/// On a field, `add` replaces or else creates. In a list it would insert.
fn is_a_field(path: &[&str]) -> bool {
    let fields = match path {
        ["", "model", _] => [&matrix::fields::MODEL[..], &tree::fields::MODEL, &payoffs::fields::MODEL].concat(),
        ["", "model", "criteria", _, _] | ["", "model", "criteria", .., "criteria", _, _] => {
            matrix::fields::CRITERION.into()
        }
        ["", "model", "states", _, _] => payoffs::fields::STATE.into(),
        ["", "model", "tree" | "options", .., "branches", _, _] | ["", "model", "options", _, _] => {
            tree::fields::BRANCH.into()
        }
        ["", "model", "tree" | "options", .., "states", _, _] => tree::fields::STATE.into(),
        ["", "model", "tree" | "options", .., "transitions", _, _] => tree::fields::TRANSITION.into(),
        ["", "model", "tree", _] | ["", "model", "tree" | "options", .., "then", _] => tree::fields::NODE.into(),
        _ => return false,
    };
    fields.iter().any(|field| path.last() == Some(&field.key))
}

/// Makes members of the argument `views`, each in any form that `document` may have.
pub fn add_views(document: &mut Document, arguments: &Object, notes: &mut Notes) -> Result<()> {
    let mut given = arguments.get("views").cloned().unwrap_or_default();
    json::unpack(&mut given);
    let views = given.as_array().map_or(std::slice::from_ref(&given), Vec::as_slice);
    for (index, view) in views.iter().enumerate().filter(|(_, view)| !view.is_null()) {
        let alone = Object::from_iter([("document".into(), view.clone())]);
        let view = subject::given(&alone, &Hints::default(), &mut Notes::default());
        view.and_then(|view| members::add(document, view, notes))
            .map_err(|error| error.at(format!("/views/{index}")))?;
    }
    Ok(())
}

/// Keeps the model as it is despite the warnings whose types the argument `settle` lists.
pub fn settle(document: &mut Document, arguments: &Object, notes: &mut Notes) -> Result<()> {
    let mut given = arguments.get("settle").cloned().unwrap_or_default();
    json::unpack(&mut given);
    let types = given.as_array().map_or(std::slice::from_ref(&given), Vec::as_slice);
    for wanted in types.iter().filter(|wanted| !wanted.is_null()) {
        let mut found = of_type(document, wanted);
        if found.is_empty() {
            let message = format!("There is no warning of the type {}.", quoted(&json::written(wanted)));
            return Err(Error::invalid(message, "Give the type of one that decide returns.").at("/settle"));
        }
        for _ in 0..MOST_ROUNDS {
            for warning in &found {
                warnings::settle(document, warning);
                notes.add(format!("Kept despite this: {}", warning.message));
            }
            found = of_type(document, wanted);
            if found.is_empty() {
                break;
            }
        }
    }
    Ok(())
}

fn of_type(document: &Document, wanted: &Value) -> Vec<Warning> {
    let concluded = document.solve(Work::FULL, &mut Notes::default()).and_then(|solved| solved.conclusion());
    let mut all = concluded.map_or_else(|_| warnings::reading_doubts(document), |conclusion| conclusion.warnings);
    all.retain(|warning| serde_json::json!(warning.doubt)["type"] == *wanted);
    all
}
