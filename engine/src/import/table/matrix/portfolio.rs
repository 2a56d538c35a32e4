//! The lines Must, Requires and Excludes, as the rules of a portfolio.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::doubt::Doubt;
use super::layout::Layout;
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::words::{and_list, quoted};
use crate::document::Document;
use crate::document::table::Axis;
use crate::import::table::address::{Area, At};
use crate::import::table::cells::Cells;
use crate::import::table::labels;
use crate::import::table::scorecard::lines::{self, Extra, Subject};
use crate::kinds::matrix::edit::TABLE;
use crate::kinds::matrix::fields::{BUDGET, PORTFOLIO};

/// Gives a doubt if a rule may have been lost.
pub fn write(
    document: &mut Document,
    cells: &Cells,
    layout: &Layout,
    all: &[Extra],
    notes: &mut Notes,
) -> Option<Doubt> {
    let rules = || all.iter().filter(|line| !line.subject.is_of_criteria());
    let table = &rules().next()?.table;
    let options = TABLE.names(document, Axis::Rows);
    let known = Known::of(&options, ids(cells, layout, table));
    let (mut must, mut requires, mut excludes) = (Vec::new(), BTreeMap::<usize, Vec<&str>>::new(), BTreeSet::new());
    let mut unknown = Vec::new();
    for line in rules() {
        let said =
            layout.scores.iter().enumerate().filter_map(|(option, scores)| Some((option, line.beside(scores[0])?)));
        for (option, (at, text)) in said {
            if line.subject == Subject::Must {
                must.extend((lines::answer(text) == Some(true)).then_some(&options[option]));
                continue;
            }
            for (item, other) in known.all_in(text) {
                match other.filter(|other| *other != option) {
                    Some(other) if line.subject == Subject::Requires => {
                        requires.entry(option).or_default().push(&options[other]);
                    }
                    Some(other) => drop(excludes.insert([option.min(other), option.max(other)])),
                    None => unknown.push(format!("{} in {at}", quoted(item))),
                }
            }
        }
    }
    let requires: Object = requires.into_iter().map(|(option, all)| (options[option].clone(), json!(all))).collect();
    let excludes: Vec<_> = excludes.into_iter().map(|pair| pair.map(|option| &options[option])).collect();
    let parts = [("must", json!(must)), ("requires", requires.into()), ("excludes", json!(excludes))];
    let parts: Vec<_> = parts.into_iter().filter(|(_, rules)| *rules != json!([]) && *rules != json!({})).collect();
    if !parts.is_empty() {
        let kinds = and_list(parts.iter().map(|(key, _)| *key));
        notes.add(format!("Read the rules of a portfolio ({kinds}). They count when a set is chosen under a budget."));
        document.set(&PORTFOLIO.path(), Some(parts.into_iter().collect::<Value>()));
    }
    let message = Some(and_list(unknown)).filter(|names| !names.is_empty())?;
    let message = format!("No other option has the name or ID {message}, so no rule was made of that.");
    // With nothing to choose a set by, the line was most likely a remark.
    if document.get(&PORTFOLIO.path()).is_none() && !document.criteria().any(|criterion| criterion.has(BUDGET)) {
        notes.add(message);
        return None;
    }
    Some(message)
}

/// Each option's ID, for each line of them.
fn ids<'a>(cells: &'a Cells, layout: &Layout, table: &Area) -> Vec<(usize, &'a str)> {
    let Some(lines) = layout.lines() else { return Vec::new() };
    let view = lines.view(cells).turned();
    let At { row: top, .. } = view.place_of(layout.criteria[0]);
    let columns = view.area(table).columns.filter(|&column| labels::heads_ids(view.text(top, column)));
    columns.flat_map(|column| lines.options.iter().map(move |&row| view.text(row, column)).enumerate()).collect()
}

/// The options by their names and IDs. One that several share stands for none.
struct Known(BTreeMap<String, Option<usize>>);

impl Known {
    fn of(options: &[String], ids: Vec<(usize, &str)>) -> Self {
        let mut known = BTreeMap::new();
        for (option, name) in options.iter().map(String::as_str).enumerate().chain(ids) {
            let entry = known.entry(Self::key(name)).or_insert(Some(option));
            *entry = entry.filter(|first| *first == option);
        }
        Self(known)
    }

    fn key(name: &str) -> String {
        labels::squeezed(name.trim().trim_start_matches('#'))
    }

    fn find(&self, name: &str) -> Option<usize> {
        *self.0.get(&Self::key(name))?
    }

    /// Semicolons part the items of a cell, and so do commas that are not part of a name.
    fn all_in<'a>(&self, cell: &'a str) -> Vec<(&'a str, Option<usize>)> {
        let parted = |text: &'a str, mark: char| text.split(move |c| c == mark && self.find(text).is_none());
        let items = parted(cell, ';').flat_map(|item| parted(item, ',')).map(str::trim);
        items.filter(|item| !item.is_empty()).map(|item| (item, self.find(item))).collect()
    }
}
