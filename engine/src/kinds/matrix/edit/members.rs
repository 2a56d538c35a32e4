//! The members of a group: each a name, with weights and scores that override the shared ones.

use serde_json::{Value, json};

use super::{TABLE, counted, criterion_path, tidy};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{did_you_mean, quoted, quoted_list};
use crate::base::work::Work;
use crate::document::table::Axis;
use crate::document::{Document, Kind};
use crate::kinds::matrix::fields::{self, INFLUENCE, NAME};
use crate::kinds::matrix::group::{Aggregation, Group, Member};
use crate::kinds::matrix::read;

const SHAPE: &str = r#"{"name": "Finance", "influence": 2, "weights": {"Price": 5}, "scores": {"Oak": {"Looks": 3}}}"#;

/// The joint result of a matrix in its written form. `settings` holds `members` and `aggregation`.
pub fn group(shared: &Document, settings: &Object, work: Work, notes: &mut Notes) -> Result<Group> {
    let aggregation = json::keyword(settings, "aggregation", &Aggregation::names())?.unwrap_or(Aggregation::Mean);
    let items = json::required_list(settings, "members", &format!("[{SHAPE}]"))?;
    limits::MEMBERS.check(items.len(), "/members")?;
    let mut members: Vec<Member> = Vec::new();
    for (index, item) in items.iter().enumerate() {
        work.stage(0, 50).reach(index, items.len())?;
        let member = read_member(shared, item, &format!("/members/{index}"), notes)?;
        if members.iter().any(|earlier| earlier.name == member.name) {
            let message = format!("Two members are named {}.", quoted(&member.name));
            return Err(Error::invalid(message, "Rename or remove one.").at(format!("/members/{index}/name")));
        }
        let each = member
            .matrix
            .work_to_score()
            .saturating_add(member.matrix.work(|options, criteria| 10 * options * criteria));
        limits::WORK.check(each.saturating_mul(items.len()), "/members")?;
        members.push(member);
    }
    if members.iter().all(|member| member.influence.is_zero()) {
        let hint = "Give at least one member an influence above 0.";
        return Err(
            Error::new(ErrorKind::InvalidWeight, "Every member's influence is 0.", hint).at("/members/0/influence")
        );
    }
    Group::of(members, aggregation, work.stage(50, 100), notes)
}

fn read_member(shared: &Document, item: &Value, path: &str, notes: &mut Notes) -> Result<Member> {
    let member = Cursor::open(item, path.into(), "a member", SHAPE)?;
    let name = member.get(NAME).and_then(json::text_of).map(str::trim).filter(|name| !name.is_empty());
    let name = name.ok_or_else(|| member.fault(NAME, Error::missing("A member has no name.", "Give each a name.")))?;
    member.note_all_but(&fields::MEMBER, &format!("the member {}", quoted(name)), notes);
    let about = |error: Error| Error { message: format!("For {}: {}", quoted(name), error.message), ..error };
    let influence = member.optional_number(INFLUENCE, || "the influence".into(), notes).map_err(about)?;
    if let Some(negative) = influence.filter(|influence| influence.is_negative()) {
        let error = Error::new(ErrorKind::InvalidWeight, format!("The influence is {negative}."), "Use 0 or more.");
        return Err(member.fault(INFLUENCE, about(error)));
    }
    let mut model = Document::new(Kind::Matrix, "", shared.model().clone());
    let overridden = overlay(&mut model, member.object).map_err(|error| about(error).under(path))?;
    let mut matrix = read::decision(model.model(), notes).map_err(|error| {
        match overridden.iter().find(|(path, _)| *path == error.path) {
            Some((_, own)) => about(error).at(format!("{path}{own}")),
            None if [ErrorKind::IncompleteScores, ErrorKind::MissingParameter].contains(&error.kind) => about(error),
            None => error,
        }
    })?;
    super::show_as_typed(shared, &mut matrix);
    Ok(Member { name: name.into(), influence: influence.unwrap_or(Number::ONE), matrix })
}

/// Writes a member's values into the model. Gives the path of each there, and within the member.
fn overlay(model: &mut Document, member: &Object) -> Result<Vec<(String, String)>> {
    let names = [Axis::Rows, Axis::Columns].map(|axis| TABLE.names(model, axis));
    let place = |axis: Axis, name: &str, path: &str| {
        let known = &names[axis as usize];
        known.iter().position(|other| other == name.trim()).ok_or_else(|| {
            let (kind, plural) = if axis == Axis::Rows {
                (ErrorKind::UnknownOption, "options")
            } else {
                (ErrorKind::UnknownName, "criteria")
            };
            let hint = format!(
                "{}The {plural} are {}.",
                did_you_mean(name, known.iter().map(String::as_str)),
                quoted_list(known)
            );
            Error::new(kind, format!("{} is not among the {plural}.", quoted(name)), hint).at(path)
        })
    };
    fn entries<'a>(value: Option<&'a Value>, path: &str) -> Result<impl Iterator<Item = (&'a String, &'a Value)>> {
        let object =
            value.map(|given| json::object(given, "this", r#"{"Price": 3}, under each option for scores"#)).transpose();
        Ok(object.map_err(|error| error.at(path))?.into_iter().flatten().filter(|(_, value)| !value.is_null()))
    }
    let mut changes = Vec::new();
    for (criterion, weight) in entries(json::given(member, "weights"), "/weights")? {
        let own = pointer("/weights", criterion);
        changes.push((criterion_path(place(Axis::Columns, criterion, &own)?, fields::WEIGHT), own, weight));
    }
    for (option, cells) in entries(json::given(member, "scores"), "/scores")? {
        let row_path = pointer("/scores", option);
        let row = place(Axis::Rows, option, &row_path)?;
        for (criterion, score) in entries(Some(cells), &row_path)? {
            let own = pointer(&row_path, criterion);
            changes.push((TABLE.cell_path(model, row, place(Axis::Columns, criterion, &own)?), own, score));
        }
    }
    changes.iter().for_each(|(path, _, value)| model.set(path, Some((*value).clone())));
    Ok(changes.into_iter().map(|(path, own, _)| (path, own)).collect())
}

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

/// What to say beside the result of the shared model, if there are members.
pub fn group_remark(document: &Document) -> Option<String> {
    if all(document).is_empty() {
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
