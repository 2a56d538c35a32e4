//! Changes to the rules of a portfolio, whose order says nothing.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::changes::Changes;
use super::place::Pair;
use crate::base::words::quoted;
use crate::kinds::matrix::fields::PORTFOLIO;
use crate::kinds::matrix::sheet::rules::Rules;

pub fn compare(portfolios: &Pair, changes: &mut Changes) {
    let read = portfolios
        .each(|place| if place.is_empty() { Some(Rules::default()) } else { Rules::deserialize(place.value).ok() });
    let [Some(old), Some(new)] = read else { return changes.setting("", portfolios, &[PORTFOLIO.key]) };
    let old = in_words(&old, &|name| changes.renamed.get(name).unwrap_or(name).clone());
    let new = in_words(&new, &String::clone);
    changes.lines.extend(old.difference(&new).map(|rule| format!("Removed the rule that {rule}.")));
    changes.lines.extend(new.difference(&old).map(|rule| format!("Added the rule that {rule}.")));
}

/// `today` gives the name that an option has now.
fn in_words(rules: &Rules, today: &dyn Fn(&String) -> String) -> BTreeSet<String> {
    let name = |name: &String| quoted(&today(name));
    let musts = rules.must.iter().map(|option| format!("{} must be chosen", name(option)));
    let needs = rules.requires.iter().flat_map(|(option, needed)| needed.iter().map(move |other| (option, other)));
    let needs = needs.map(|(option, other)| format!("{} requires {}", name(option), name(other)));
    // Every name, since a list that is cut short could hide a change.
    let rivals = |list: &Vec<String>| {
        let names = Vec::from_iter(BTreeSet::from_iter(list.iter().map(name)));
        format!("{} exclude each other", names.join(if names.len() > 2 { ", " } else { " and " }))
    };
    musts.chain(needs).chain(rules.excludes.iter().map(rivals)).collect()
}
