//! Changes to a matrix's categories, and to what they hold.

use std::collections::BTreeMap;

use super::changes::{Changes, Kept, List};
use super::place::{Named, Pair, Place};
use crate::base::words::quoted;
use crate::kinds::matrix::fields::{INNER, NAME, REQUIRE, WEIGHT};

/// One version's criteria and categories, depth first.
#[derive(Default)]
pub struct Outline<'a> {
    pub criteria: Named<'a>,
    pub categories: Named<'a>,
    /// By name, for whatever is in a category.
    parents: BTreeMap<String, String>,
}

impl<'a> Outline<'a> {
    pub fn of(list: &Place<'a>) -> Self {
        let mut outline = Self::default();
        outline.gather(list, None);
        outline
    }

    fn gather(&mut self, list: &Place<'a>, parent: Option<&str>) {
        for (name, place) in list.items() {
            self.parents.extend(parent.map(|parent| (name.clone(), parent.into())));
            let inner = place.key(INNER.key);
            if inner.value.is_array() {
                self.categories.push((name.clone(), place));
                self.gather(&inner, Some(&name));
            } else {
                self.criteria.push((name, place));
            }
        }
    }

    pub fn parent(&self, name: &str) -> Option<&String> {
        self.parents.get(name)
    }
}

/// Tells which were added, removed or renamed, and gives those that both versions have.
pub fn kept<'a>(outlines: &[Outline<'a>; 2], changes: &mut Changes) -> Vec<Kept<'a>> {
    let holds_the_same = |category: &Kept| {
        let names = |place: &Place| Vec::from_iter(place.key(INNER.key).items().into_iter().map(|(name, _)| name));
        let [old, new] = category.pair.each(names);
        old.iter().any(|name| new.contains(name))
    };
    changes.list(
        List::of("the category"),
        outlines.each_ref().map(|outline| outline.categories.clone()),
        holds_the_same,
    )
}

pub fn compare(category: &Kept, changes: &mut Changes) {
    let (owner, weights) = (format!(" of the category {}", category.name()), category.pair.key(WEIGHT.key));
    match &weights.0 {
        [old, new] if old.is_empty() == new.is_empty() => changes.value(|| format!("the weight{owner}"), &weights),
        [_, new] if !new.is_empty() => {
            changes.say(format!("The weight{owner} is now {}; it was the total of its criteria.", new.shown()));
        }
        [old, _] => changes.say(format!("The weight{owner} was {}; now it is the total of its criteria.", old.shown())),
    }
    let threshold: Pair = category.pair.key(REQUIRE.key);
    changes.setting(&owner, &threshold, &["threshold"]);
    changes.settings(&owner, &category.pair, &[NAME.key, WEIGHT.key, REQUIRE.key, INNER.key]);
}

/// For something that is in another category than it was, a sentence that says so.
pub fn moved([old, new]: [&str; 2], outlines: &[Outline; 2], changes: &Changes) -> Option<String> {
    let from = outlines[0].parent(old).map(|parent| changes.renamed.get(parent).unwrap_or(parent));
    let way = match (from, outlines[1].parent(new)) {
        (Some(from), Some(to)) if from != to => format!("from {} to {}", quoted(from), quoted(to)),
        (None, Some(to)) => format!("into {}", quoted(to)),
        (Some(from), None) => format!("out of {}", quoted(from)),
        _ => return None,
    };
    Some(format!("Moved {} {way}.", quoted(new)))
}
