//! Reading a group's members: each a name, with weights and scores that override the shared ones.

use std::sync::LazyLock;

use serde_json::Value;

use super::overlay::Overlay;
use super::{TABLE, as_typed};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::faults::{self, Faults};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::series::{self, Figure, Mixing, Series};
use crate::base::words::quoted;
use crate::base::work::Work;
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::fields::{self, AGGREGATION, AGREED, INFLUENCE, MEMBERS, NAME};
use crate::kinds::matrix::group::{Aggregation, Group, Member};
use crate::kinds::matrix::pool::{Pool, Scored};
use crate::kinds::matrix::{Model, score_path};

const SHAPE: &str = r#"{"name": "Finance", "influence": 2, "weights": {"Price": 5}, "scores": {"Oak": {"Looks": 3}}}"#;

/// Whether these settings have members whose scores are pooled.
pub fn is_pooled(settings: &Object) -> bool {
    let has_members =
        json::given(settings, MEMBERS.key).is_some_and(|members| members.as_array().is_none_or(|all| !all.is_empty()));
    has_members && aggregation(settings) == Ok(Aggregation::Pooled)
}

pub fn is_pooled_in(document: &Document) -> bool {
    is_pooled(document.whole())
}

pub(super) fn aggregation(settings: &Object) -> Result<Aggregation> {
    Ok(json::keyword(settings, AGGREGATION.key, &Aggregation::names())?.unwrap_or(Aggregation::Mean))
}

/// The model that a document in its written form is ranked by: the shared one, unless its members are pooled.
pub fn read(document: &Document, notes: &mut Notes) -> Result<Model> {
    match is_pooled(document.whole()) {
        true => Ok(pool(document, document.whole(), Work::FULL, notes)?.model),
        false => as_typed::read_view(document, document.model(), false, notes),
    }
}

/// The joint result of a matrix in its written form. `settings` holds the fields of `PANEL`.
pub fn group(shared: &Document, settings: &Object, work: Work, notes: &mut Notes) -> Result<Group> {
    let aggregation = aggregation(settings)?;
    if aggregation == Aggregation::Pooled {
        return Group::of_pool(pool(shared, settings, work, notes)?, work.stage(50, 100));
    }
    if json::given(settings, AGREED.key).is_some() {
        notes.add("Ignored the agreed scores, which are for the pooled aggregation.");
    }
    let members = Panel { shared, is_pooled: false }.members(settings, work, notes)?;
    Group::of(members.into_iter().map(|(member, _)| member).collect(), aggregation, work.stage(50, 100), notes)
}

pub fn pool(shared: &Document, settings: &Object, work: Work, notes: &mut Notes) -> Result<Pool> {
    let panel = Panel { shared, is_pooled: true };
    let members = panel.members(settings, work, notes)?;
    let agreed = json::given(settings, AGREED.key).map(|scores| {
        // Pooled weights do not come from this draft, but it needs some where the shared model has none.
        let weights = settings[MEMBERS.key][0].get("weights").filter(|weights| !weights.is_null());
        let overlay = Overlay::of(shared, [(weights, "/members/0/weights"), (Some(scores), &AGREED.path())], true)?;
        overlay.read(shared, &|error| Error { message: format!("As agreed: {}", error.message), ..error }, notes)
    });
    Pool::of(members, agreed.transpose()?)
}

/// Fails if a member could not be read. What is wrong with the shared model is not held against them.
pub(super) fn check_member(shared: &Document, member: &Value, is_pooled: bool) -> Result<()> {
    const PATH: &str = "/members/0";
    own_fault(Panel { shared, is_pooled }.read_one(member, PATH, &mut Notes::default()).err(), PATH)
}

/// The same for agreed scores.
pub(super) fn check_agreed(shared: &Document, scores: &Value) -> Result<()> {
    let overlay = Overlay::of(shared, [(None, ""), (Some(scores), &AGREED.path())], true)?;
    own_fault(overlay.read(shared, &|error| error, &mut Notes::default()).err(), &AGREED.path())
}

fn own_fault(error: Option<Error>, path: &str) -> Result<()> {
    error.and_then(|error| error.all().find(|fault| fault.path.starts_with(path)).cloned()).map_or(Ok(()), Err)
}

#[derive(Clone, Copy)]
struct Panel<'a> {
    shared: &'a Document,
    is_pooled: bool,
}

impl Panel<'_> {
    /// Each with the cells that they scored. Where they are pooled, their matrices are drafts.
    fn members(self, settings: &Object, work: Work, notes: &mut Notes) -> Result<Vec<(Member, Scored)>> {
        let items = json::required_list(settings, "members", &format!("[{SHAPE}]"))?;
        limits::MEMBERS.check(items.len(), "/members")?;
        let members = match typed_influences(items) {
            None => self.read_all(items, work, notes)?,
            Some(influences) => series::read_again(&listed(items), &[&influences], "", notes, |plain, notes| {
                self.read_all(json::required_list(plain, "members", SHAPE)?, work, notes)
            })?,
        };
        if members.iter().all(|(member, _)| member.influence.is_zero()) {
            let hint = "Give at least one member an influence above 0.";
            return Err(
                Error::new(ErrorKind::InvalidWeight, "Every member's influence is 0.", hint).at("/members/0/influence")
            );
        }
        Ok(members)
    }

    fn read_all(self, items: &[Value], work: Work, notes: &mut Notes) -> Result<Vec<(Member, Scored)>> {
        let (mut members, mut faults) = (Vec::<(Member, Scored)>::new(), Faults::default());
        let cells = TABLE.count(self.shared, Axis::Rows) as u64 * TABLE.count(self.shared, Axis::Columns) as u64;
        let work_to_read = limits::units(10 * cells);
        for (index, item) in items.iter().enumerate() {
            work.stage(0, 50).reach(index, items.len())?;
            let path = format!("/members/{index}");
            let read = self.read_one(item, &path, notes).and_then(|(member, scored)| {
                if members.iter().any(|(earlier, _)| earlier.name == member.name) {
                    let message = format!("Two members are named {}.", quoted(&member.name));
                    return Err(Error::invalid(message, "Rename or remove one.").at(NAME.within(&path)));
                }
                let each = member.matrix.work_to_score().saturating_add(work_to_read);
                limits::WORK.check(each.saturating_mul(items.len()), "/members").map(|()| (member, scored))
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

    fn read_one(self, item: &Value, path: &str, notes: &mut Notes) -> Result<(Member, Scored)> {
        let member = Cursor::open(item, path.into(), "a member", SHAPE)?;
        let name = member.get(NAME).and_then(json::text_of).map(str::trim).filter(|name| !name.is_empty());
        let name =
            name.ok_or_else(|| member.fault(NAME, Error::missing("A member has no name.", "Give each a name.")))?;
        member.note_all_but(&fields::MEMBER, &format!("the member {}", quoted(name)), notes);
        let about = |error: Error| Error { message: format!("For {}: {}", quoted(name), error.message), ..error };
        let influence = read_influence(&member, notes).map_err(about);
        let paths = ["weights", "scores"].map(|key| (json::given(member.object, key), format!("{path}/{key}")));
        let overlay =
            Overlay::of(self.shared, paths.each_ref().map(|(own, path)| (*own, path.as_str())), self.is_pooled);
        let overlay = overlay.and_then(|overlay| overlay.weighed_among(self.shared, member.get(fields::WEIGHED_AMONG)));
        let view =
            overlay.map_err(|error| error.map_each(about)).and_then(|overlay| overlay.read(self.shared, &about, notes));
        let (influence, (matrix, scored)) = faults::both(influence, view)?;
        let is_a_range = |&&[option, criterion]: &&[usize; 2]| matrix.criteria[criterion].cell(option).is_uncertain();
        if let Some(&[option, criterion]) = scored.iter().find(is_a_range).filter(|_| self.is_pooled) {
            let (option, criterion) = (&matrix.options[option], &matrix.criteria[criterion].name);
            let message = format!(
                "The score of {} for {} is a range, which cannot be pooled.",
                quoted(option),
                quoted(criterion)
            );
            let error = Error::new(ErrorKind::Unsupported, message, r#"Give one score, or "?" for none."#);
            return Err(about(error).at(format!("{path}{}", score_path(option, criterion))));
        }
        Ok((Member { name: name.into(), influence, matrix }, scored))
    }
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

fn read_influence(member: &Cursor, notes: &mut Notes) -> Result<Number> {
    let influence = member.optional_number(INFLUENCE, || "the influence".into(), notes)?.unwrap_or(Number::ONE);
    if influence.is_negative() {
        let error = Error::new(ErrorKind::InvalidWeight, format!("The influence is {influence}."), "Use 0 or more.");
        return Err(member.fault(INFLUENCE, error));
    }
    Ok(influence)
}
