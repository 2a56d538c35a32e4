//! A rule table with no ranges, such as Customer type, Region and Discount, told from a matrix with repeated names.

use std::collections::BTreeSet;

use super::columns::{ID_HEADINGS, REMARK_HEADINGS, enough_to_tell_apart};
use super::strip::{Strip, is_bounded};
use crate::base::number::typed::Typed;
use crate::import::table::labels::{self, Role};

/// What rules hand out, and options are seldom judged on.
const GRANTED: &str = "discount rebate surcharge commission markup rabatt aufschlag provision remise descuento recargo";
/// What rules hand out, and options are often judged on too.
const CHARGED: &str = "fee rate price tax vat shipping postage charge premium limit preis gebühr tarif prix precio";

fn is_a_figure(cell: &str) -> bool {
    Typed::read(cell).is_some_and(|typed| !typed.is_yes_or_no)
}

fn is_scored(strip: &Strip) -> bool {
    let is_a_score = |cell: &&str| Typed::read(cell).is_some() || labels::is_grade(cell) || ["+", "S"].contains(cell);
    strip.given().filter(is_a_score).count() * 2 > strip.given().count()
}

fn is_headed_with(strip: &Strip, words: &str) -> bool {
    let heading = strip.heading.to_lowercase();
    heading
        .split(|c: char| !c.is_alphabetic())
        .any(|own| words.split(' ').any(|word| own.trim_end_matches('s') == word))
}

fn belongs_to_a_matrix(heading: &str) -> bool {
    labels::heads_criteria(heading)
        || labels::heads_states(heading)
        || labels::heads_probabilities(heading)
        || labels::role(heading) == Role::Weight
        || ["score", "rating", "payoff"].contains(&heading.to_lowercase().as_str())
}

fn repeats(strip: &Strip) -> bool {
    strip.given().collect::<BTreeSet<_>>().len() < strip.given().count()
}

/// Whether quantities such as `1 unit` and `2-9 units` each have a price.
pub fn is_by_quantity(strips: &[Strip]) -> bool {
    let [quantities, _] = strips else { return false };
    quantities.given().any(is_bounded) && quantities.given().all(|cell| is_bounded(cell) || is_a_figure(cell))
}

/// Whether it takes several columns, the first of which repeats, to tell the rows apart, and the rest are outputs.
pub fn is_one(mut strips: &[Strip]) -> bool {
    if let [ids, rest @ ..] = strips
        && ids.is_headed(&ID_HEADINGS[1..])
    {
        strips = rest;
    }
    if let [rest @ .., remarks] = strips
        && remarks.is_headed(&REMARK_HEADINGS)
    {
        strips = rest;
    }
    let [first, middle @ .., last] = strips else { return false };
    let is_headed = |test: fn(&str) -> bool| strips.iter().any(|strip| test(strip.heading));
    let has_options = is_headed(labels::heads_options);
    if is_headed(belongs_to_a_matrix) || (has_options && is_headed(labels::heads_outcomes)) {
        return false;
    }
    let in_words = strips[..=middle.len()].iter().take_while(|strip| !strip.given().any(is_a_figure)).count();
    if let ([second], 1) = (middle, in_words) {
        // Plan, Months and Price
        let is_priced = is_headed_with(last, GRANTED) || is_headed_with(last, CHARGED);
        return is_priced && repeats(first) && repeats(second) && enough_to_tell_apart(strips, 2..3) == 2;
    }
    if in_words < 2 {
        return false;
    }
    if !repeats(first) {
        return !has_options && in_words == strips.len() - 1 && is_headed_with(last, GRANTED);
    }
    let (keys, outputs) = strips.split_at(enough_to_tell_apart(strips, 2..in_words));
    let grants = |words| outputs.iter().any(|strip| is_headed_with(strip, words));
    // A column in which each row has a word of its own may name the options, or the criteria.
    let may_name_rows = keys.iter().any(Strip::names_its_rows);
    let scored = outputs.iter().filter(|strip| is_scored(strip)).count();
    match outputs {
        [_] => true,
        _ if has_options || (may_name_rows && labels::role(first.heading) == Role::Group) => false,
        _ => grants(GRANTED) || (!may_name_rows && (scored <= 1 || grants(CHARGED))),
    }
}
