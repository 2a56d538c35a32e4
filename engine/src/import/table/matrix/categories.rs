//! The tree of a sheet's categories: what each criterion weighs once it is flattened, or how it is kept nested.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::doubt::Doubt;
use super::figures::Weighting;
use super::grouping::Grouping;
use super::reading::{Origin, Reading};
use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::words::{and_list, counted, first_free, quoted};
use crate::document::Document;
use crate::import::table::address::At;
use crate::import::table::cells::Cells;
use crate::import::table::labels;
use crate::import::table::scorecard::card::Card;
use crate::import::table::scorecard::lines::Subject;
use crate::kinds::matrix::fields::{self, CRITERIA};

/// A criterion, or else a category with what is in it.
#[derive(Default)]
struct Node {
    name: String,
    criterion: Option<usize>,
    /// As typed. A category may have none.
    weight: String,
    threshold: String,
    inner: Vec<Node>,
}

pub struct Categories {
    top: Vec<Node>,
    /// How many are in them.
    criteria: usize,
    /// Whether any has a weight. If none has, the criteria keep theirs.
    is_weighed: bool,
    mark: DecimalMark,
    /// The cells that head the lines they were read from.
    pub headings: Vec<At>,
}

/// What the sheet gives for each criterion.
pub struct Leaves<'a> {
    pub names: &'a [&'a str],
    /// Within its category.
    pub weights: &'a [String],
    pub mark: DecimalMark,
}

impl Categories {
    pub fn find(
        cells: &Cells,
        reading: &Reading,
        card: &Card,
        leaves: &Leaves,
        doubts: &mut Vec<Doubt>,
    ) -> Result<Option<Self>> {
        let Some(Grouping { view, placings, weights, headings }) = Grouping::find(cells, reading)? else {
            return Ok(None);
        };
        let (layout, weighting) = (&reading.layout, reading.figures.weighting);
        // Totals that follow from the criteria's own weights show that those of the categories are in them already.
        let is_open = reading.confirmed() == 0 && reading.origin == Origin::Headings;
        let count =
            weighting == Weighting::Shared || (is_open && matches!(weighting, Weighting::Typed | Weighting::Equal));
        let are_the_only = layout.weights.first().is_some_and(|at| Some(view.place_of(*at).column) == weights);
        let has_its_weight = |name: &&str| labels::weight_in_heading(name).is_some_and(|(_, it)| it.ends_with('%'));
        let are_in_names = placings.iter().all(|placing| placing.path.last().is_some_and(has_its_weight));
        let (mut root, mut is_weighed) = (Node::default(), false);
        for (index, placing) in placings.iter().enumerate() {
            let mut places = placing.lines.iter().filter_map(|&row| Some(view.at(row, weights?)));
            let place = places.find(|at| !cells.text(*at).is_empty());
            let place = place.or(layout.category_weights.get(index).copied().filter(|_| weights.is_none()));
            let said = place.filter(|_| count).map_or("", |at| cells.figure(at, 0));
            let mut path = placing.path.clone();
            // As in "Quality (60%)".
            let in_its_name = path.last().and_then(|name| labels::weight_in_heading(name)).filter(|_| are_in_names);
            path.last_mut().zip(in_its_name.as_ref()).into_iter().for_each(|(last, (name, _))| *last = name);
            let said = in_its_name.as_ref().filter(|_| count && said.is_empty()).map_or(said, |(_, weight)| weight);
            is_weighed |= !said.is_empty();

            let category = path.iter().fold(&mut root, Node::category);
            let own = match said {
                _ if placing.path.is_empty() && !said.is_empty() => said,
                _ if are_the_only && count => "1",
                _ => &leaves.weights[index],
            };
            let name = leaves.names[index].into();
            category.inner.push(Node { name, criterion: Some(index), weight: own.into(), ..Node::default() });
            if placing.path.is_empty() {
                continue;
            }
            let threshold = placing.lines.iter().find_map(|&row| card.said(Subject::Threshold, view.at(row, 0)));
            threshold.into_iter().for_each(|(_, text)| category.threshold = text.into());
            if category.weight.is_empty() {
                category.weight = said.into();
            } else if !said.is_empty() && cells.value_of(said) != cells.value_of(&category.weight) {
                let (name, first) = (quoted(&category.name), &category.weight);
                doubts.push(format!("The category {name} has the weights {first} and {said}. The first was taken."));
            }
        }
        root.inner.iter().for_each(|node| node.doubt_repeats(doubts));
        Ok(Some(Self { top: root.inner, criteria: placings.len(), is_weighed, mark: leaves.mark, headings }))
    }

    /// Each criterion's part of its top category's weight. `None` if the categories have no weights.
    pub fn flat_weights(&self) -> Option<Vec<Option<Number>>> {
        let mut weights = BTreeMap::new();
        self.top.iter().for_each(|node| node.share_out(node.value(self.mark), self.mark, &mut weights));
        self.is_weighed.then(|| weights.into_values().collect())
    }

    /// For a document that stays flat. Gives a doubt if that loses a must-have.
    pub fn note_flattening(&self, notes: &mut Notes) -> Option<Doubt> {
        notes.add("The categories were flattened. To keep them, give categories as \"nested\".");
        let mut waiting: Vec<&Node> = self.top.iter().collect();
        let all = std::iter::from_fn(|| waiting.pop().inspect(|node| waiting.extend(&node.inner)));
        let names = and_list(all.filter(|node| !node.threshold.is_empty()).map(|node| quoted(&node.name)));
        (!names.is_empty()).then(|| {
            format!("Flattening lost the threshold of {names}, so it rules out no option. Keep the categories nested.")
        })
    }

    /// Puts the criteria of a flat document into their categories.
    pub fn nest(self, document: &mut Document, notes: &mut Notes) {
        let Some(Value::Array(records)) = document.get(&CRITERIA.path()).cloned() else { return };
        // A sheet's own result that was added to rank by leaves them no weight to share.
        if records.len() != self.criteria {
            return;
        }
        let taken = records.iter().filter_map(|record| record[fields::NAME.key].as_str()).map(String::from).collect();
        let top: Vec<Node> = self.top.into_iter().flat_map(|node| node.simplified(self.mark)).collect();
        let mut nesting = Nesting { records, taken, paths: BTreeMap::new(), figures: Vec::new(), count: 0 };
        let list = nesting.list(&top, &CRITERIA.path(), notes);
        document.set(&CRITERIA.path(), Some(list));
        document.move_entered(|path| {
            let Some((index, rest)) = path.strip_prefix("/criteria/").and_then(|rest| rest.split_once('/')) else {
                return Some(path.to_owned());
            };
            Some(format!("{}/{rest}", nesting.paths.get(&index.parse().ok()?)?))
        });
        for (record, node) in nesting.figures {
            if self.is_weighed {
                let unit = Typed::read(&node.weight).map(|typed| typed.unit).unwrap_or_default();
                document.enter_number(&fields::WEIGHT.within(&record), &node.weight, &unit, self.mark);
            }
            if let Some(typed) = Typed::read(&node.threshold) {
                // A category's score runs to 1 where its criteria have scales.
                let least = typed.value(self.mark).shifted(if typed.unit == "%" { -2 } else { 0 }).unwrap_or_default();
                document.set_text(&fields::MIN.within(&fields::REQUIRE.within(&record)), &least.to_string());
            }
        }
        if nesting.count > 0 {
            notes.add(format!("Kept {}.", counted(nesting.count, "category", "categories")));
        }
    }
}

impl Node {
    /// The category of this name within it, which is added if it is new.
    fn category(&mut self, name: &&str) -> &mut Self {
        let is_it = |node: &Self| node.criterion.is_none() && node.name.to_lowercase() == name.to_lowercase();
        let index = self.inner.iter().position(is_it).unwrap_or_else(|| {
            self.inner.push(Self { name: (*name).into(), ..Self::default() });
            self.inner.len() - 1
        });
        &mut self.inner[index]
    }

    fn value(&self, mark: DecimalMark) -> Option<Number> {
        match self.criterion.is_none() && self.weight.is_empty() {
            true => self.inner_total(mark),
            false => Some(Typed::read(&self.weight)?.value(mark)),
        }
    }

    fn inner_total(&self, mark: DecimalMark) -> Option<Number> {
        Number::sum(self.inner.iter().filter_map(|node| node.value(mark))).ok()
    }

    fn share_out(&self, own: Option<Number>, mark: DecimalMark, weights: &mut BTreeMap<usize, Option<Number>>) {
        weights.extend(self.criterion.map(|index| (index, own)));
        let total = self.inner_total(mark);
        for node in &self.inner {
            let part = own.zip(node.value(mark)).and_then(|(own, weight)| own.times(weight).ok());
            let part = part.and_then(|part| if part.is_zero() { Some(part) } else { part.over(total?).ok() });
            node.share_out(part, mark, weights);
        }
    }

    /// On a row of `Quality > Support`, the weight of Quality may have been written again.
    fn doubt_repeats(&self, doubts: &mut Vec<Doubt>) {
        for node in self.inner.iter().filter(|node| node.criterion.is_none()) {
            if !node.weight.is_empty() && node.weight == self.weight {
                let (inner, outer, weight) = (quoted(&node.name), quoted(&self.name), &node.weight);
                doubts.push(format!("{weight} was taken as the weight of {inner} within {outer}, which has it too."));
            }
            node.doubt_repeats(doubts);
        }
    }

    /// Without a category that only repeats the name of its one criterion, or in which nothing has any weight.
    fn simplified(mut self, mark: DecimalMark) -> Vec<Self> {
        self.inner = self.inner.into_iter().flat_map(|node| node.simplified(mark)).collect();
        match &mut self.inner[..] {
            [] => vec![self],
            all if all.iter().all(|node| node.value(mark) == Some(Number::ZERO)) => self.inner,
            [only] if only.name == self.name && self.threshold.is_empty() => {
                only.weight = if self.weight.is_empty() { std::mem::take(&mut only.weight) } else { self.weight };
                self.inner
            }
            _ => vec![self],
        }
    }
}

struct Nesting<'a> {
    /// Those of the flat document.
    records: Vec<Value>,
    taken: BTreeSet<String>,
    /// Where each of the records went.
    paths: BTreeMap<usize, String>,
    /// Each node with the path of its record, for its figures to be entered there.
    figures: Vec<(String, &'a Node)>,
    count: usize,
}

impl<'a> Nesting<'a> {
    fn list(&mut self, nodes: &'a [Node], path: &str, notes: &mut Notes) -> Value {
        nodes.iter().enumerate().map(|(index, node)| self.record(node, format!("{path}/{index}"), notes)).collect()
    }

    fn record(&mut self, node: &'a Node, path: String, notes: &mut Notes) -> Value {
        self.figures.push((path.clone(), node));
        if let Some(index) = node.criterion {
            self.paths.insert(index, path);
            return self.records[index].take();
        }
        let mut name = node.name.clone();
        if self.taken.contains(&name) {
            name = first_free(&format!("{name} (category)"), " ", |name| self.taken.contains(name));
            notes.add(format!("The name {} is in use, so a category became {}.", quoted(&node.name), quoted(&name)));
        }
        self.taken.insert(name.clone());
        self.count += 1;
        let inner = self.list(&node.inner, &fields::INNER.within(&path), notes);
        match node.weight.as_str() {
            "" => json!({"name": name, "criteria": inner}),
            weight => json!({"name": name, "weight": weight, "criteria": inner}),
        }
    }
}
