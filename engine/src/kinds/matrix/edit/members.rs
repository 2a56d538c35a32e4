//! The members that a document keeps, and their views: making one to send out, and taking it back.
//!
//! A view is a matrix with `view_of`, its owner's name, and `view_from`, the model as it was when they were given it.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::entries::{Entries, Versions};
use super::panel::{self, group};
use super::{TABLE, canonical, counted};
use crate::base::error::{Error, Result};
use crate::base::json::text_of;
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::{file_stem, first_free, quoted, quoted_list};
use crate::base::work::Work;
use crate::document::table::Axis;
use crate::document::{Document, Kind, SETTLED};
use crate::kinds::matrix::fields::{AGGREGATION, MEMBERS, NAME, PANEL, REMARKS, SCORES, VIEW_OF, WEIGHED_AMONG};
use crate::kinds::matrix::group::{Aggregation, Group};

pub const VIEW_FROM: &str = "view_from";
/// Whatever else is beside the model may be somebody's opinion, and so is in no view.
const KEPT_IN_A_VIEW: [&str; 3] = ["entered", "context", SETTLED];
/// Begins the `view_of` of a member whose view came with no name. A checksum of that view follows.
const NAMELESS: &str = "#";
const CURE_FOR_A_RENAMING: &str = "Those scores do not count. If the name was changed after the view was sent, \
    change it back, add the view again, and then rename it.";

pub fn all(document: &Document) -> &[Value] {
    document.beside(MEMBERS.key).as_array().map_or(&[], Vec::as_slice)
}

pub fn set_all(document: &mut Document, members: Vec<Value>) {
    document.set_beside(MEMBERS.key, (!members.is_empty()).then(|| members.into()));
}

pub fn name_of(member: &Value) -> &str {
    text_of(&member[NAME.key]).unwrap_or_default().trim()
}

/// They are still known by their view, should it come again.
pub fn rename(member: &mut Value, name: &str) {
    let earlier = name_of(member).to_owned();
    if let Some(member) = member.as_object_mut() {
        member.entry(VIEW_OF.key).or_insert(earlier.into());
        member.insert(NAME.key.into(), name.into());
    }
}

/// The joint result of the members kept in this document.
pub fn kept_group(document: &Document, work: Work, notes: &mut Notes) -> Result<Group> {
    let counted = counted(document);
    group(&counted, counted.whole(), work, notes)
}

/// What to say beside the result of the shared model, if there are members and they are not pooled into it.
pub fn group_remark(document: &Document) -> Option<String> {
    if all(document).is_empty() || panel::is_pooled(document.whole()) {
        return None;
    }
    let joint = match kept_group(document, Work::FULL, &mut Notes::default()) {
        Ok(group) => group.verdict().choice,
        Err(error) => format!("The group has no result. {}", error.message),
    };
    Some(format!("{joint} What follows is of the shared model, without the members' views."))
}

/// Whose view this is, if it is one.
pub fn owner(view: &Document) -> Option<&str> {
    view.beside(VIEW_OF.key).as_str().map(str::trim).filter(|name| view.kind() == Kind::Matrix && !name.is_empty())
}

pub fn check_can_ask(document: &Document, name: &str) -> Result<()> {
    if document.kind() != Kind::Matrix {
        return Err(Error::invalid("Only a decision matrix has views.", "Send the decision itself."));
    }
    if name.trim().is_empty() {
        return Err(Error::missing("A view needs the name of its owner.", "Give a name or a role."));
    }
    Ok(())
}

/// The start of the name of a view's file, given that of its decision's.
pub fn view_stem(stem: &str, name: &str) -> String {
    format!("{stem}-{}", file_stem(name, "view"))
}

/// This matrix for one person to score. It has the shared scores, and nobody else's.
pub fn as_view_of(document: &Document, name: &str) -> Document {
    let mut view = Document::new(Kind::Matrix, document.title(), document.model().clone());
    // Wherever a program may have put them, other people's scores stay behind.
    view.model_mut().retain(|key, _| PANEL.iter().all(|field| field.key != key));
    view.set_notes(document.notes());
    for key in KEPT_IN_A_VIEW {
        view.set_beside(key, Some(document.beside(key).clone()).filter(|kept| !kept.is_null()));
    }
    view.tidy();
    view.set_beside(VIEW_OF.key, Some(name.trim().into()));
    view.set_beside(VIEW_FROM, Some(view.model().clone().into()));
    view
}

/// The same with no scores at all, so that a price cannot sway the marks for quality.
pub fn as_blank_view_of(document: &Document, name: &str) -> Document {
    let mut blank = document.clone();
    blank.tidy();
    blank.model_mut().insert(SCORES.key.into(), json!({}));
    blank.move_entered(|path| (!path.starts_with(&SCORES.path())).then(|| path.to_owned()));
    as_view_of(&blank, name)
}

/// The view of somebody who was sent the decision itself, `start`, and changed it.
pub fn as_answer_to(start: &Document, changed: &Document, name: &str) -> Document {
    let mut view = as_view_of(changed, name);
    view.set_beside(VIEW_FROM, Some(start.model().clone().into()));
    view
}

fn written(document: &Document) -> Document {
    let mut document = document.clone();
    document.tidy();
    counted(&document).into_owned()
}

fn start_of(view: &Document) -> Option<Document> {
    Some(written(&Document::new(Kind::Matrix, "", view.beside(VIEW_FROM).as_object()?.clone())))
}

/// How many scores and weights its owner has entered, if the view knows what it started from.
pub fn entered_in(view: &Document) -> Option<[usize; 2]> {
    let start = start_of(view)?;
    let Entries { weights, scores, .. } = Versions { start: &start, view, shared: view }.entries();
    Some([scores.values().filter_map(Value::as_object).map(|row| row.len()).sum(), weights.len()])
}

/// Whether the view may be of this decision: of the shorter of each pair of lists, at least half is in the other.
pub fn check_belongs(view: &Document, shared: &Document) -> Result<()> {
    let whose = owner(view).map_or("This view".into(), |name| format!("The view from {name}"));
    let hint = "Make them a view of this decision, and ask for it back.";
    if view.kind() != Kind::Matrix || shared.kind() != Kind::Matrix {
        return Err(Error::invalid("Only a decision matrix can be a view, or have members.", hint));
    }
    if let Some(name) = owner(shared) {
        let hint = "Add it to the decision that the views were made from.";
        return Err(Error::invalid(format!("This is itself the view of {name}, and takes no others."), hint));
    }
    let theirs = start_of(view).unwrap_or_else(|| written(view));
    for (axis, plural) in [(Axis::Rows, "options"), (Axis::Columns, "criteria")] {
        let [ours, theirs] = [shared, &theirs].map(|document| BTreeSet::from_iter(TABLE.names(document, axis)));
        if 2 * ours.intersection(&theirs).count() < ours.len().min(theirs.len()).max(1) {
            let absent = quoted_list(ours.difference(&theirs));
            return Err(Error::invalid(
                format!("{whose} is of another decision: its {plural} do not include {absent}."),
                hint,
            ));
        }
    }
    Ok(())
}

/// Makes a member of what was entered in `view`, in place of any earlier view from them. A new group is pooled.
pub fn add(document: &mut Document, view: Document, notes: &mut Notes) -> Result<()> {
    let (shared, view) = (written(document), written(&view));
    check_belongs(&view, &shared)?;
    let start = start_of(&view);
    let entries = Versions { start: start.as_ref().unwrap_or(&shared), view: &view, shared: &shared }.entries();
    let mut members = all(document).to_vec();
    let (place, mut member) = member_for(&members, &view, &entries);
    let (name, is_empty) = (name_of(&member).to_owned(), entries.weights.is_empty() && entries.scores.is_empty());
    if is_empty && place.is_some() && !has_entries(&member, &entries) {
        let message = format!("Nothing was entered in this view from {name}, so their earlier one stays.");
        return Err(Error::invalid(message, "It may be the one that you sent out. Use the one that they sent back."));
    }
    let mut said: Vec<String> = entries.remarks.iter().map(|remark| format!("{name} {remark}.")).collect();
    said.extend(entries.has_lost_scores.then(|| CURE_FOR_A_RENAMING.into()));
    fill(&mut member, entries, &view);
    let is_new_group = members.is_empty() && document.beside(AGGREGATION.key).is_null();
    let is_pooled = is_new_group || panel::aggregation(document.whole()) == Ok(Aggregation::Pooled);
    panel::check_member(&shared, &member, is_pooled)?;
    limits::MEMBERS.check(members.len() + usize::from(place.is_none()), "/members")?;

    notes.add(match place {
        Some(place) if members[place] == member => format!("The view from {name} is here already, and counts once."),
        Some(_) => format!("The view from {name} replaces their earlier one."),
        None if is_empty => format!("Added the view from {name}, who entered no score or weight."),
        None => format!("Added the view from {name}."),
    });
    notes.extend(said);
    if start.is_none() {
        notes.add(format!("It is not known what {name} started from, so all that differs from the model is theirs."));
    } else if !view.title().is_empty() && view.title().trim() != document.title().trim() {
        notes.add(format!("Check that it is of this decision: {name} had the title {}.", quoted(view.title())));
    }
    match place {
        Some(place) => members[place] = member,
        None => members.push(member),
    }
    set_all(document, members);
    if is_new_group {
        document.set_beside(AGGREGATION.key, Some(Aggregation::Pooled.name().into()));
    }
    Ok(())
}

/// The member that this view has made before, with their place; or else a new one.
fn member_for(members: &[Value], view: &Document, entries: &Entries) -> (Option<usize>, Value) {
    let checksum = || crc32fast::hash(canonical::figures(&view.model().clone().into()).to_string().as_bytes());
    let known_as = owner(view).map_or_else(|| format!("{NAMELESS}{:08x}", checksum()), String::from);
    let is_them = |name: &str| name.to_lowercase() == known_as.to_lowercase();
    let by_name = members.iter().position(|member| member[VIEW_OF.key].as_str().is_some_and(is_them));
    if let Some(place) = by_name.or(members.iter().position(|member| is_them(name_of(member)))) {
        return (Some(place), members[place].clone());
    }
    // Two who give their names may well score alike. Without a name, alike is all there is to go by.
    let is_nameless = |member: &Value| member[VIEW_OF.key].as_str().is_some_and(|known| known.starts_with(NAMELESS));
    let is_same = |member: &Value| (owner(view).is_none() || is_nameless(member)) && has_entries(member, entries);
    let place = members.iter().position(is_same);
    let member = match (owner(view), place) {
        (Some(name), Some(place)) => {
            let mut member = members[place].clone();
            member[NAME.key] = name.into();
            member
        }
        (Some(name), None) => json!({NAME.key: name}),
        (None, Some(place)) => members[place].clone(),
        (None, None) => {
            let name = first_free("Member", " ", |name| members.iter().any(|member| name_of(member) == name));
            json!({NAME.key: name, VIEW_OF.key: known_as})
        }
    };
    (place, member)
}

fn has_entries(member: &Value, Entries { weights, scores, .. }: &Entries) -> bool {
    let is_alike = |(key, own): (&str, Value)| canonical::figures(&member[key]) == canonical::figures(&own);
    member.is_object()
        && [("weights", weights.clone().into()), (SCORES.key, scores.clone().into())].into_iter().all(is_alike)
}

fn fill(member: &mut Value, Entries { weights, scores, remarks, .. }: Entries, view: &Document) {
    let weighed = view.criteria().chain(view.categories()).map(|record| record.name());
    let parts = [
        (WEIGHED_AMONG.key, (!weights.is_empty()).then(|| weighed.collect())),
        ("weights", (!weights.is_empty()).then(|| weights.into())),
        (SCORES.key, (!scores.is_empty()).then(|| scores.into())),
        (REMARKS.key, (!remarks.is_empty()).then(|| remarks.into())),
    ];
    let Some(member) = member.as_object_mut() else { return };
    for (key, part) in parts {
        member.shift_remove(key);
        member.extend(part.map(|part: Value| (key.to_owned(), part)));
    }
}
