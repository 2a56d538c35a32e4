//! Differences as sentences. Whatever a kind of model does not word itself is told as a setting, so none is missed.

use std::collections::{BTreeMap, BTreeSet};

use super::labels::label;
use super::place::{Named, Pair, Place};
use crate::base::words::{and_list, capitalized, quoted, quoted_list};

/// The keys that hold a thing's name.
pub const NAMING: [&str; 2] = ["name", "id"];
/// What a cell may have beside its score.
const REMARKS: [&str; 2] = ["note", "source"];

#[derive(Default)]
pub struct Changes {
    pub lines: Vec<String>,
    /// Each old name with its new one.
    pub renamed: BTreeMap<String, String>,
}

/// A list of things that have names.
pub struct List<'a> {
    /// One of them, as in `the option`.
    pub one: &'a str,
    /// All of them, if their order is worth telling.
    pub ordered: Option<&'a str>,
    /// Where they are, as in ` at "Weather"`; perhaps nothing.
    pub within: &'a str,
}

/// A thing that both versions have.
pub struct Kept<'a> {
    pub names: [String; 2],
    pub pair: Pair<'a>,
}

impl<'a> List<'a> {
    pub const fn of(one: &'a str) -> Self {
        Self { one, ordered: None, within: "" }
    }

    pub const fn ordered(one: &'a str, all: &'a str) -> Self {
        Self { ordered: Some(all), ..Self::of(one) }
    }
}

impl Kept<'_> {
    /// By its new name, in quotes.
    pub fn name(&self) -> String {
        quoted(&self.names[1])
    }

    pub fn keys(&self) -> [&str; 2] {
        self.names.each_ref().map(String::as_str)
    }

    pub fn is_same_but_for_its_name(&self) -> bool {
        self.pair.is_same_but_for(&NAMING)
    }
}

impl Changes {
    pub fn say(&mut self, line: String) {
        self.lines.push(line);
    }

    /// `what` names the value, as in `the weight of "Price"`.
    pub fn value(&mut self, what: impl FnOnce() -> String, pair: &Pair) {
        if pair.is_same() {
            return;
        }
        let what = what();
        if !pair.0.iter().any(Place::is_a_cell) {
            return self.differs(&what, pair);
        }
        let scores = Pair(pair.each(Place::score));
        if !scores.is_same_but_for(&REMARKS) {
            self.differs(&what, &scores);
        }
        for remark in REMARKS.into_iter().filter(|remark| !pair.key(remark).is_same()) {
            self.differs(&format!("the {remark} with {what}"), &pair.key(remark));
        }
    }

    fn differs(&mut self, what: &str, pair: &Pair) {
        let what = capitalized(what);
        self.say(match &pair.0 {
            [old, new] if old.is_empty() => format!("{what} is now {}; there was none.", new.shown()),
            [old, new] if new.is_empty() => format!("{what} was {}; now there is none.", old.shown()),
            [old, new] => format!("{what} went from {} to {}.", old.shown(), new.shown()),
        });
    }

    /// Every key of a record but those in `except`. `owner` ends their names, as ` of "Price"` does.
    pub fn settings(&mut self, owner: &str, record: &Pair, except: &[&str]) {
        for key in record.all_keys().filter(|key| !except.contains(key)) {
            self.setting(owner, &record.key(key), &[key]);
        }
    }

    pub fn setting(&mut self, owner: &str, pair: &Pair, keys: &[&str]) {
        if pair.0.iter().all(|place| place.has_parts() || place.value.is_null()) {
            pair.all_keys().for_each(|key| self.setting(owner, &pair.key(key), &[keys, &[key]].concat()));
        } else {
            self.value(|| format!("the {}{owner}", label(keys)), pair);
        }
    }

    /// Tells what was removed, added, renamed or moved, and gives the rest. One that has a new name in the place of
    /// one that is gone was renamed, if it `is_alike`.
    pub fn list<'a>(
        &mut self,
        list: List,
        [old, new]: [Named<'a>; 2],
        is_alike: impl Fn(&Kept) -> bool,
    ) -> Vec<Kept<'a>> {
        let List { one, ordered, within } = list;
        let old_places: BTreeMap<&str, usize> = old.iter().map(|(name, _)| name.as_str()).zip(0..).collect();
        let new_names: BTreeSet<&str> = new.iter().map(|(name, _)| name.as_str()).collect();
        let (mut kept, mut origins, mut news) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (name, place)) in new.iter().enumerate() {
            let from = |origin: usize| Kept {
                names: [old[origin].0.clone(), name.clone()],
                pair: Pair([old[origin].1.clone(), place.clone()]),
            };
            let is_gone = old.get(index).is_some_and(|(was, _)| !new_names.contains(was.as_str()));
            let origin = match old_places.get(name.as_str()) {
                Some(&origin) => origin,
                None if is_gone && is_alike(&from(index)) => {
                    news.push(format!("Renamed {one} {}{within} to {}.", quoted(&old[index].0), quoted(name)));
                    self.renamed.insert(old[index].0.clone(), name.clone());
                    index
                }
                None => {
                    news.push(format!("Added {one} {}{within}{}.", quoted(name), summary(place)));
                    continue;
                }
            };
            origins.push(origin);
            kept.push(from(origin));
        }
        let stays: BTreeSet<usize> = origins.iter().copied().collect();
        let gone = old.iter().enumerate().filter(|(index, _)| !stays.contains(index));
        self.lines.extend(gone.map(|(_, (name, _))| format!("Removed {one} {}{within}.", quoted(name))).chain(news));
        if let Some(all) = ordered.filter(|_| !origins.is_sorted()) {
            let order = and_list(new.iter().map(|(name, _)| quoted(name)));
            self.say(format!("{}{within} are in another order: {order}.", capitalized(all)));
        }
        kept
    }
}

/// What a new thing holds, as the end of a sentence.
fn summary(place: &Place) -> String {
    fn gather(place: &Place, keys: &[&str], parts: &mut Vec<String>) {
        match keys {
            [key] if NAMING.contains(key) => {}
            ["then"] if place.value.is_object() => parts.push("a node after it".into()),
            ["criteria"] if place.value.is_array() => {
                parts.push(format!("the criteria {}", quoted_list(place.items().iter().map(|(name, _)| name))));
            }
            _ if place.has_parts() => {
                place.keys().for_each(|key| gather(&place.key(key), &[keys, &[key]].concat(), parts));
            }
            _ if place.is_empty() => {}
            [] => parts.push(format!("the value {}", place.shown())),
            _ => parts.push(format!("{} {}", label(keys), place.shown())),
        }
    }
    let mut parts = Vec::new();
    gather(place, &[], &mut parts);
    if parts.is_empty() { String::new() } else { format!(", with {}", and_list(parts)) }
}
