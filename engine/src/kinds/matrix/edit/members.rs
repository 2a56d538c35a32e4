//! The members of a group: each a name, with weights and scores that override the shared ones.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::{TABLE, as_typed, counted, criterion_path, tidy};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::faults::{self, Faults};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::series::{self, Figure, Mixing, Series};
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
    let members = match typed_influences(items) {
        None => read_members(shared, items, work, notes)?,
        Some(influences) => series::read_again(&listed(items), &[&influences], "", notes, |plain, notes| {
            read_members(shared, json::required_list(plain, "members", SHAPE)?, work, notes)
        })?,
    };
    if members.iter().all(|member| member.influence.is_zero()) {
        let hint = "Give at least one member an influence above 0.";
        return Err(
            Error::new(ErrorKind::InvalidWeight, "Every member's influence is 0.", hint).at("/members/0/influence")
        );
    }
    Group::of(members, aggregation, work.stage(50, 100), notes)
}

fn listed(members: &[Value]) -> Object {
    [("members".to_owned(), members.into())].into_iter().collect()
}

fn typed_influences(members: &[Value]) -> Option<Series> {
    static USUAL: LazyLock<Value> = LazyLock::new(|| 1.into());
    let figures = members.iter().enumerate().map(|(index, member)| Figure {
        path: INFLUENCE.within(&format!("/members/{index}")),
        value: member.get(INFLUENCE.key).filter(|given| !given.is_null()).unwrap_or(&USUAL),
        what: format!("the influence of {}", json::shown(&member[NAME.key])),
        is_limit: false,
    });
    Series::read("the influences".into(), &figures.collect::<Vec<_>>(), "", Mixing::Weights)
}

fn read_members(shared: &Document, items: &[Value], work: Work, notes: &mut Notes) -> Result<Vec<Member>> {
    let (mut members, mut faults) = (Vec::<Member>::new(), Faults::default());
    let cells = TABLE.count(shared, Axis::Rows) as u64 * TABLE.count(shared, Axis::Columns) as u64;
    let work_to_read = limits::units(10 * cells);
    for (index, item) in items.iter().enumerate() {
        work.stage(0, 50).reach(index, items.len())?;
        let path = format!("/members/{index}");
        let read = read_member(shared, item, &path, notes).and_then(|member| {
            if members.iter().any(|earlier| earlier.name == member.name) {
                let message = format!("Two members are named {}.", quoted(&member.name));
                return Err(Error::invalid(message, "Rename or remove one.").at(NAME.within(&path)));
            }
            let each = member.matrix.work_to_score().saturating_add(work_to_read);
            limits::WORK.check(each.saturating_mul(items.len()), "/members").map(|()| member)
        });
        // A fault of the shared model would be found again for every member.
        let is_shared = read.as_ref().is_err_and(|error| error.all().any(|fault| !fault.path.starts_with(&path)));
        members.extend(faults.read(|| read));
        if is_shared || faults.is_enough() || work_to_read.saturating_mul(items.len()) > limits::WORK.most {
            break;
        }
    }
    faults.finish().map(|()| members)
}

fn read_member(shared: &Document, item: &Value, path: &str, notes: &mut Notes) -> Result<Member> {
    let member = Cursor::open(item, path.into(), "a member", SHAPE)?;
    let name = member.get(NAME).and_then(json::text_of).map(str::trim).filter(|name| !name.is_empty());
    let name = name.ok_or_else(|| member.fault(NAME, Error::missing("A member has no name.", "Give each a name.")))?;
    member.note_all_but(&fields::MEMBER, &format!("the member {}", quoted(name)), notes);
    let about = |error: Error| Error { message: format!("For {}: {}", quoted(name), error.message), ..error };
    let influence = read_influence(&member, notes).map_err(about);
    let mut model = Document::new(Kind::Matrix, "", shared.model().clone());
    let overridden = overlay(&mut model, member.object).map_err(|error| error.map_each(about).under(path));
    let matrix = overridden.and_then(|overridden| {
        let placed = |error: Error| match overridden.iter().find(|(path, _)| *path == error.path) {
            Some((_, own)) => about(error).at(format!("{path}{own}")),
            None if [ErrorKind::IncompleteScores, ErrorKind::MissingParameter].contains(&error.kind) => about(error),
            None => error,
        };
        as_typed::read_view(shared, model.model(), notes).map_err(|error| error.map_each(placed))
    });
    let (influence, matrix) = faults::both(influence, matrix)?;
    Ok(Member { name: name.into(), influence, matrix })
}

fn read_influence(member: &Cursor, notes: &mut Notes) -> Result<Number> {
    let influence = member.optional_number(INFLUENCE, || "the influence".into(), notes)?.unwrap_or(Number::ONE);
    if influence.is_negative() {
        let error = Error::new(ErrorKind::InvalidWeight, format!("The influence is {influence}."), "Use 0 or more.");
        return Err(member.fault(INFLUENCE, error));
    }
    Ok(influence)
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
    let (mut changes, mut faults) = (Vec::new(), Faults::default());
    for (criterion, weight) in faults.read(|| entries(json::given(member, "weights"), "/weights")).into_iter().flatten()
    {
        let own = pointer("/weights", criterion);
        let column = faults.read(|| place(Axis::Columns, criterion, &own));
        changes.extend(column.map(|column| (criterion_path(column, fields::WEIGHT), own, weight)));
    }
    for (option, cells) in faults.read(|| entries(json::given(member, "scores"), "/scores")).into_iter().flatten() {
        let row_path = pointer("/scores", option);
        let Some(row) = faults.read(|| place(Axis::Rows, option, &row_path)) else { continue };
        for (criterion, score) in faults.read(|| entries(Some(cells), &row_path)).into_iter().flatten() {
            let own = pointer(&row_path, criterion);
            let column = faults.read(|| place(Axis::Columns, criterion, &own));
            changes.extend(column.map(|column| (TABLE.cell_path(model, row, column), own, score)));
        }
    }
    faults.finish()?;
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
