//! Changes to a matrix, and to its members' views.

use super::changes::{Changes, Kept, List};
use super::place::{Pair, Place};
use super::table::{Table, compare_cells};
use crate::kinds::matrix::fields::{CRITERIA, DIRECTION, NAME, OPTIONS, SCORES};
use crate::kinds::matrix::{Direction, read};

pub fn compare(models: &Pair, changes: &mut Changes) {
    let [options, columns, cells] = [OPTIONS, CRITERIA, SCORES].map(|field| models.key(field.key));
    let table = Table { options, columns, cells };
    let options = table.kept_options(changes);
    let criteria = table.kept_columns(List::ordered("the criterion", "the criteria"), &options, changes);
    criteria.iter().for_each(|criterion| compare_criterion(criterion, changes));
    compare_cells(&options, &criteria, |option, criterion| format!("the score of {option} for {criterion}"), changes);
    changes.settings("", models, &[OPTIONS.key, CRITERIA.key, SCORES.key]);

    let members = models.each(|model| Place::whole(model.document).key("members").items());
    for member in changes.list(List::of("the member"), members, |member| member.is_same_but_for_its_name()) {
        changes.settings(&format!(" in the view of {}", member.name()), &member.pair, &[NAME.key]);
    }
}

fn compare_criterion(criterion: &Kept, changes: &mut Changes) {
    let owner = format!(" of {}", criterion.name());
    match criterion.pair.each(|place| read::direction(place.value.as_object()?)) {
        [Some(old), Some(new)] if old != new => {
            let (is, was) = if new == Direction::Cost { ("lower", "higher") } else { ("higher", "lower") };
            changes.say(format!("For {}, {is} is now better; {was} was.", criterion.name()));
            changes.settings(&owner, &criterion.pair, &[NAME.key, DIRECTION.key]);
        }
        _ => changes.settings(&owner, &criterion.pair, &[NAME.key]),
    }
}
