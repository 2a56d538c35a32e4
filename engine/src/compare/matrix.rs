//! Changes to a matrix, and to its members' views.

use super::categories::{self, Outline};
use super::changes::{Changes, Kept, List};
use super::place::{Pair, Place};
use super::portfolio;
use super::table::{Table, compare_cells};
use crate::base::words::quoted;
use crate::kinds::matrix::fields::{
    AGGREGATION, AGREED, CRITERIA, DIRECTION, MEMBERS, NAME, OPTIONS, PORTFOLIO, SCALE, SCORES,
};
use crate::kinds::matrix::{Direction, read};

pub fn compare(models: &Pair, changes: &mut Changes) {
    let outlines = models.key(CRITERIA.key).each(Outline::of);
    let columns = outlines.each_ref().map(|outline| outline.criteria.clone());
    let table = Table { options: models.key(OPTIONS.key), columns, cells: models.key(SCORES.key) };
    let options = table.kept_options(changes);
    let categories = categories::kept(&outlines, changes);
    let criteria = kept_criteria(&table, &outlines, (&options, &categories), changes);
    categories.iter().for_each(|category| categories::compare(category, changes));
    criteria.iter().for_each(|criterion| compare_criterion(criterion, changes));
    compare_cells(&options, &criteria, |option, criterion| format!("the score of {option} for {criterion}"), changes);
    portfolio::compare(&models.key(PORTFOLIO.key), changes);
    changes.settings("", models, &[OPTIONS.key, CRITERIA.key, SCORES.key, PORTFOLIO.key]);
    compare_groups(&Pair(models.each(|model| Place::whole(model.document))), changes);
}

/// Also tells what went into another category, which then accounts for any new order.
fn kept_criteria<'a>(
    table: &Table<'a>,
    outlines: &[Outline; 2],
    (options, categories): (&[Kept], &[Kept]),
    changes: &mut Changes,
) -> Vec<Kept<'a>> {
    let was_there = |name: &String| outlines[0].criteria.iter().any(|(old, _)| old == name);
    let moved = |names: [&str; 2], changes: &Changes| categories::moved(names, outlines, changes);
    let names = outlines[1].criteria.iter().map(|(name, _)| name);
    let has_any_moved = names.clone().any(|name| was_there(name) && moved([name, name], changes).is_some())
        || categories.iter().any(|category| moved(category.keys(), changes).is_some());
    let list = if has_any_moved { List::of("the criterion") } else { List::ordered("the criterion", "the criteria") };
    let criteria = table.kept_columns(list, options, changes);
    for name in names.filter(|name| criteria.iter().all(|kept| kept.names[1] != **name)) {
        // A new category has told what it holds.
        let parent = outlines[1].parent(name).filter(|parent| categories.iter().any(|kept| kept.names[1] == **parent));
        changes.lines.extend(parent.map(|parent| format!("The new {} is in {}.", quoted(name), quoted(parent))));
    }
    let moves: Vec<String> =
        categories.iter().chain(&criteria).filter_map(|kept| moved(kept.keys(), changes)).collect();
    changes.lines.extend(moves);
    criteria
}

fn compare_groups(documents: &Pair, changes: &mut Changes) {
    let members = documents.key(MEMBERS.key).each(Place::items);
    for member in changes.list(List::of("the member"), members, |member| member.is_same_but_for_its_name()) {
        changes.settings(&format!(" in the view of {}", member.name()), &member.pair, &[NAME.key]);
    }
    let word = |place: &Place| if place.is_empty() { quoted("mean") } else { place.shown() };
    let [old, new] = documents.key(AGGREGATION.key).each(word);
    if old != new {
        changes.say(format!("The aggregation of the members' views went from {old} to {new}."));
    }
    changes.setting("", &documents.key(AGREED.key), &[AGREED.key]);
}

fn compare_criterion(criterion: &Kept, changes: &mut Changes) {
    let owner = format!(" of {}", criterion.name());
    let has_a_fixed_scale = criterion.pair.0.iter().any(|place| place.value[SCALE.key].is_object());
    match criterion.pair.each(|place| read::direction(place.value.as_object()?)) {
        // There the scale says which is better.
        [Some(_), Some(_)] if has_a_fixed_scale && criterion.pair.key(DIRECTION.key).0.iter().any(Place::is_empty) => {
            changes.settings(&owner, &criterion.pair, &[NAME.key, DIRECTION.key]);
        }
        [Some(old), Some(new)] if old != new => {
            let (is, was) = if new == Direction::Cost { ("lower", "higher") } else { ("higher", "lower") };
            changes.say(format!("For {}, {is} is now better; {was} was.", criterion.name()));
            changes.settings(&owner, &criterion.pair, &[NAME.key, DIRECTION.key]);
        }
        _ => changes.settings(&owner, &criterion.pair, &[NAME.key]),
    }
}
