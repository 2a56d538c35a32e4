//! Making, naming and undoing categories, and moving criteria among them. Each is known by its name.

use serde_json::{Value, json};

use super::weights::{self, Share};
use super::{TABLE, renaming};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::number::{Computed, Number};
use crate::base::words::{first_free, quoted};
use crate::base::{json, limits};
use crate::document::Document;
use crate::document::nested_list::place_of;
use crate::document::table::Axis;
use crate::kinds::matrix::fields::{CRITERIA, INNER, MEMBERS, NAME, WEIGHT};

/// A third of a weight has no end, and these many digits of it change no result that anyone reads.
const DIGITS_KEPT: i32 = 10;

fn find(document: &Document, name: &str) -> Result<Share> {
    let missing = || Error::invalid(format!("Nothing is named {} any more.", quoted(name)), "Choose again.");
    weights::shares(document).into_iter().find(|row| row.name == name).ok_or_else(missing)
}

fn is_inside(record: &str, category: &str) -> bool {
    record.strip_prefix(category).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn check_limits(document: &Document) -> Result<()> {
    let outline = TABLE.outline(document);
    limits::CRITERIA.check(outline.len(), "")?;
    let depths = outline.iter().filter(|item| item.is_group).map(|category| category.depth + 1);
    limits::CATEGORY_DEPTH.check(depths.max().unwrap_or(0), "")
}

/// Puts a new category around a criterion or a category, and gives its name. It takes the total of what is in it,
/// so no weight changes.
pub fn enclose(document: &mut Document, name: &str) -> Result<String> {
    let (record, taken) = (find(document, name)?.record, TABLE.keys_in_use(document, Axis::Columns));
    let new = first_free("Category", " ", |name| taken.contains(name));
    if let Some((list, index)) = place_of(&record) {
        document.insert_item(list, index, json!({NAME.key: new, INNER.key: []}));
        document.move_item(&format!("{list}/{}", index + 1), &INNER.within(&record), 0);
    }
    check_limits(document).map(|()| new)
}

/// The categories that something could be moved into: all but itself and those inside it.
pub fn destinations(document: &Document, record: &str) -> Vec<String> {
    document.categories().filter(|other| !is_inside(&other.record, record)).map(|other| other.name()).collect()
}

/// Moves a criterion or a category to the end of a category, or with none, out to the top. Its weight stays as typed.
/// A category that this empties goes.
pub fn move_into(document: &mut Document, name: &str, category: Option<&str>) -> Result<()> {
    let record = find(document, name)?.record;
    let (list, index) = match category {
        Some(category) => {
            let target = find(document, category)?.record;
            if is_inside(&target, &record) {
                let message = format!("{} cannot go inside itself.", quoted(name));
                return Err(Error::invalid(message, "Choose another category."));
            }
            let list = INNER.within(&target);
            let count = document.get(&list).and_then(Value::as_array).map_or(0, Vec::len);
            (list, count)
        }
        // Right after the outermost category that held it, so that its column stays near.
        None => {
            let outermost = record.split('/').nth(2).and_then(|index| index.parse::<usize>().ok());
            (CRITERIA.path(), outermost.unwrap_or(0) + 1)
        }
    };
    document.move_item(&record, &list, index);
    TABLE.drop_empty_groups(document);
    check_limits(document)
}

pub fn rename(document: &mut Document, old: &str, new: &str) -> Result<()> {
    let (record, new) = (find(document, old)?.record, new.trim());
    if new.is_empty() {
        return Err(Error::invalid("A category needs a name.", "Type one, or ungroup it."));
    }
    if new != old && TABLE.keys_in_use(document, Axis::Columns).contains(new) {
        let message = format!("A criterion or a category is named {} already.", quoted(new));
        return Err(Error::new(ErrorKind::DuplicateCriterion, message, "Choose another name."));
    }
    document.set_text(&NAME.within(&record), new);
    renaming::follow(document, Axis::Columns, old, Some(new));
    Ok(())
}

/// Puts what is in a category in its place, each with its part of the category's weight, so that no score changes.
/// The category's own threshold and note go with it.
pub fn ungroup(document: &mut Document, name: &str) -> Result<()> {
    let (rows, record) = (weights::shares(document), find(document, name)?.record);
    let Some(at) = rows.iter().position(|row| row.record == record && row.criterion.is_none()) else { return Ok(()) };
    let category = &rows[at];
    // Those whose typed weights would otherwise meet the weights outside it.
    let is_within = |row: &Share| row.record != record && is_inside(&row.record, &record);
    let pool = if category.is_typed { Some(at) } else { category.pool };
    let inner: Vec<&Share> = rows.iter().filter(|row| is_within(row) && row.is_typed && row.pool == pool).collect();

    let members = document.beside_mut(MEMBERS.key).and_then(Value::as_array_mut).into_iter().flatten();
    for own in members.filter_map(|member| member.get_mut("weights")?.as_object_mut()) {
        let read = |row: &Share| Some(Typed::read(json::text_of(own.get(&row.name)?)?)?.value(DecimalMark::Point));
        let whole = read(category).or(category.is_typed.then_some(category.weight));
        let has_a_say = inner.iter().chain([&category]).any(|row| own.contains_key(&row.name));
        if let Some(whole) = whole.filter(|_| has_a_say) {
            let parts = shared_out(whole, inner.iter().map(|row| read(row).unwrap_or(row.weight)).collect())?;
            own.extend(inner.iter().zip(parts).map(|(row, part)| (row.name.clone(), part.to_string().into())));
        }
    }
    if category.is_typed {
        let is_in_percent = document.criterion_at(record.clone()).is_weighed_in_percent();
        let parts = shared_out(category.weight, inner.iter().map(|row| row.weight).collect())?;
        inner.iter().zip(parts).for_each(|(row, part)| weights::set_weight(document, &row.record, part, is_in_percent));
    }
    let Some((list, index)) = place_of(&record) else { return Ok(()) };
    for child in (0..rows.iter().filter(|row| row.parent == Some(at)).count()).rev() {
        document.move_item(&format!("{}/{child}", INNER.within(&record)), list, index + 1);
    }
    TABLE.drop_empty_groups(document);
    Ok(())
}

fn shared_out(whole: Number, weights: Vec<Number>) -> Computed<Vec<Number>> {
    let total = Number::sum(weights.iter().copied())?;
    if total.is_zero() {
        return Ok(weights);
    }
    weights.into_iter().map(|weight| Ok(whole.times(weight)?.over(total)?.significant(DIGITS_KEPT))).collect()
}

/// The names of the categories around a record, outermost first.
pub fn around(document: &Document, record: &str) -> Vec<String> {
    let joints = record.match_indices("/criteria/").skip(1);
    joints.map(|(at, _)| document.text(&NAME.within(&record[..at]))).collect()
}

/// Stores an end of a category's threshold, in which 60% is 0.6.
pub fn enter_threshold(document: &mut Document, path: &str, typed: &str, mark: DecimalMark) {
    match Typed::read(typed).filter(|read| read.unit == "%") {
        Some(read) => document.set_typed(path, &format!("{}%", read.value(mark)), typed),
        None => document.enter_number(path, typed, "", mark),
    }
}

/// Types in a category's weight where it has none, as the total that it had, so that those in it can change freely.
pub(super) fn pin_weight(document: &mut Document, name: &str) -> Result<()> {
    let category = find(document, name)?;
    if document.text(&WEIGHT.within(&category.record)).is_empty() {
        let is_in_percent = weights::is_in_percent(document, &category);
        weights::set_weight(document, &category.record, category.weight, is_in_percent);
    }
    Ok(())
}
