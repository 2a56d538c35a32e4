//! The members that a document keeps: adding their views, and what is said of them.

use serde_json::{Value, json};

use super::panel::{group, is_pooled};
use super::{TABLE, counted, tidy};
use crate::base::error::{Error, Result};
use crate::base::notes::Notes;
use crate::base::words::quoted_list;
use crate::base::work::Work;
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::group::Group;
use crate::kinds::matrix::read;

pub fn all(document: &Document) -> &[Value] {
    document.beside("members").as_array().map_or(&[], Vec::as_slice)
}

pub fn set_all(document: &mut Document, members: Vec<Value>) {
    document.set_beside("members", (!members.is_empty()).then(|| members.into()));
}

/// The joint result of the members kept in this document.
pub fn kept_group(document: &Document, work: Work, notes: &mut Notes) -> Result<Group> {
    let counted = counted(document);
    group(&counted, counted.whole(), work, notes)
}

/// What to say beside the result of the shared model, if there are members and they are not pooled into it.
pub fn group_remark(document: &Document) -> Option<String> {
    if all(document).is_empty() || is_pooled(document.whole()) {
        return None;
    }
    Some(remark(kept_group(document, Work::FULL, &mut Notes::default()).as_ref()))
}

pub(crate) fn remark(group: Result<&Group, &Error>) -> String {
    let joint = match group {
        Ok(group) => group.verdict().choice,
        Err(error) => format!("The group has no result. {}", error.message),
    };
    format!("This ranks the shared model, without the members' views. {joint}")
}

/// This matrix as one person's answer, without the views of anybody else.
pub fn as_view_of(document: &Document, name: &str) -> Document {
    let mut view = document.clone();
    set_all(&mut view, Vec::new());
    view.set_beside("view_of", Some(name.trim().into()));
    view
}

/// Takes the weights and scores of `view` as a member's, in place of any earlier ones under the same name.
pub fn add(document: &mut Document, mut view: Document, notes: &mut Notes) -> Result<()> {
    tidy(&mut view);
    let unnamed = || {
        crate::base::words::first_free("Member", " ", |name| all(document).iter().any(|member| member["name"] == name))
    };
    let name = view.beside("view_of").as_str().filter(|name| !name.is_empty()).map_or_else(unnamed, str::to_owned);
    for (axis, plural) in [(Axis::Rows, "options"), (Axis::Columns, "criteria")] {
        let (ours, theirs) = (TABLE.names(document, axis), TABLE.names(&view, axis));
        let absent = quoted_list(ours.iter().filter(|name| !theirs.contains(name)));
        if !absent.is_empty() {
            let message = format!("The link from {name} is of another decision: its {plural} do not include {absent}.");
            return Err(Error::invalid(message, "Send them this decision's link, and ask for their view again."));
        }
        let added = quoted_list(theirs.iter().filter(|name| !ours.contains(name)));
        if !added.is_empty() {
            notes.add(format!("{name} added {added} to the {plural}, which the group does not have."));
        }
    }
    let about =
        |error: Error| Error { message: format!("The view from {name} is not finished. {}", error.message), ..error };
    let theirs = read::decision(view.model(), &mut Notes::default()).map_err(about)?;
    let (options, criteria) = (TABLE.names(document, Axis::Rows), TABLE.names(document, Axis::Columns));
    let shared = || theirs.criteria.iter().filter(|criterion| criteria.contains(&criterion.name));
    let row = |option: usize| {
        shared().map(|criterion| (&criterion.name, criterion.values[option].to_string())).collect::<Value>()
    };
    let scores: Value = theirs
        .options
        .iter()
        .zip(0..)
        .filter(|(name, _)| options.contains(name))
        .map(|(name, at)| (name, row(at)))
        .collect();
    let mut members = all(document).to_vec();
    let place = members.iter().position(|member| member["name"] == name).unwrap_or(members.len());
    if place == members.len() {
        members.push(json!({"name": name}));
    } else {
        notes.add(format!("The view from {name} replaces their earlier one."));
    }
    members[place]["weights"] = shared().map(|criterion| (&criterion.name, criterion.weight.to_string())).collect();
    members[place]["scores"] = scores;
    set_all(document, members);
    Ok(())
}
