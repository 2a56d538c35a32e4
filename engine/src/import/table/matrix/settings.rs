//! What a scorecard says of each criterion beyond its weight: a scale, a budget, a formula, and cells that are no
//! plain numbers.

use std::borrow::Cow;

use serde_json::Value;

use super::doubt::Doubt;
use super::layout::Layout;
use super::rounding;
use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::words::{and_list, quoted};
use crate::document::Document;
use crate::expression::Names;
use crate::import::Hints;
use crate::import::table::address::At;
use crate::import::table::cells::Cells;
use crate::import::table::labels;
use crate::import::table::scorecard::card::Card;
use crate::import::table::scorecard::entries::{self, Entry};
use crate::import::table::scorecard::lines::{self, Subject};
use crate::kinds::matrix::{self, Direction, fields, notation, score_path};

#[derive(Default)]
pub struct Settings<'a> {
    pub scale: Option<(At, Value)>,
    pub budget: Option<(At, &'a str)>,
    pub formula: Option<String>,
    /// Whether a formula reads it.
    pub is_input: bool,
}

impl<'a> Settings<'a> {
    /// For each criterion. `given` are the directions that the table states.
    pub fn all(
        card: &'a Card,
        layout: &Layout,
        criteria: &[&str],
        given: &[Option<Direction>],
        doubts: &mut Vec<Doubt>,
        notes: &mut Notes,
    ) -> Vec<Self> {
        let mut all: Vec<Self> = criteria.iter().map(|_| Self::default()).collect();
        let names = Names::new(criteria.iter().copied().filter(|_| !card.lines.is_empty()));
        for (index, name) in criteria.iter().enumerate() {
            let said = |subject| card.said(subject, layout.scores[0][index]);
            let passed_over = |(at, text): (At, &str), what: &str| {
                format!("Cell {at} holds {}, which is no {what}, so {name} has none.", quoted(text))
            };
            all[index].budget = said(Subject::Budget);
            if let Some(cell @ (at, text)) = said(Subject::Scale) {
                all[index].scale = scale(text, name, given[index], notes).map(|scale| (at, scale));
                // A word may be a unit, whereas figures were meant as a scale.
                match text.contains(char::is_numeric) {
                    _ if all[index].scale.is_some() => {}
                    true => doubts.push(passed_over(cell, "scale")),
                    false => notes.add(passed_over(cell, "scale")),
                }
            }
            if let Some(cell @ (_, text)) = said(Subject::Formula) {
                let has_scores = layout.scores.iter().all(|scores| card.typed(scores[index]).is_none());
                match lines::inputs(text, &names) {
                    None if has_scores => notes.add(passed_over(cell, "formula over the other criteria")),
                    inputs => {
                        all[index].formula = Some(lines::formula_text(text));
                        inputs.into_iter().flatten().for_each(|input| all[input].is_input = true);
                    }
                }
            }
        }
        all
    }

    pub fn has_fixed_scale(&self) -> bool {
        self.scale.as_ref().is_some_and(|(_, scale)| scale.is_object())
    }

    pub fn levels(&self) -> Vec<&str> {
        self.scale.as_ref().map_or(Vec::new(), |(_, scale)| notation::levels_of(scale))
    }

    /// Whether its scores have a use other than being added up.
    pub fn is_a_figure(&self) -> bool {
        self.budget.is_some() || self.is_input
    }

    /// Whether what is added up differs from the figures in its cells.
    pub fn is_valued(&self) -> bool {
        self.scale.is_some() || self.formula.is_some()
    }
}

/// A criterion that a budget limits or a formula reads weighs nothing, unless the table gives it a weight.
pub fn take_weight_off_figures(
    all: &[Settings],
    weights: &mut [String],
    are_ours: bool,
    names: &[&str],
    notes: &mut Notes,
) {
    let is_unweighed = |&index: &usize| all[index].is_a_figure() && (are_ours || weights[index].is_empty());
    let figures: Vec<usize> = (0..all.len()).filter(is_unweighed).collect();
    if (1..all.len()).contains(&figures.len()) {
        figures.iter().for_each(|&index| weights[index] = "0".into());
        let names = and_list(figures.iter().map(|&index| names[index]));
        notes.add(format!("No weight was put on {names}, which a budget or a formula uses."));
    }
}

/// A span such as `100-500` runs the way that the table says, or else the name. A Cost of `1-5` is a rating.
fn scale(text: &str, name: &str, given: Option<Direction>, notes: &mut Notes) -> Option<Value> {
    let mut scale = notation::scale_from_text(text)?;
    let [first, last] = [fields::WORST, fields::BEST]
        .map(|end| Some(Typed::read(scale.get(end.key)?.as_str()?)?.value(DecimalMark::Point)));
    let is_a_cost = match given {
        Some(direction) => direction == Direction::Cost,
        None => labels::is_usually_better_low(name) && last > Some(Number::new(10, 0)),
    };
    if is_a_cost && first < last && lines::is_a_span(text) {
        notes.add(format!("On the scale of {name}, {text}, lower was taken as better."));
        let [worst, best] = [fields::WORST, fields::BEST].map(|end| scale[end.key].take());
        (scale[fields::WORST.key], scale[fields::BEST.key]) = (best, worst);
    }
    Some(scale)
}

/// What is written over a flat matrix that has stand-ins.
pub struct Overlay<'a> {
    pub cells: &'a Cells<'a>,
    pub card: &'a Card,
    pub layout: &'a Layout,
    pub options: &'a [&'a str],
    pub criteria: &'a [&'a str],
    pub settings: &'a [Settings<'a>],
    /// By option, then criterion.
    pub scores: &'a [Vec<Cow<'a, str>>],
}

impl Overlay<'_> {
    /// Writes the settings, and what was typed in place of each stand-in.
    pub fn complete(&self, document: &mut Document, hints: &Hints, notes: &mut Notes) -> Result<()> {
        let has_more = |&index: &usize| {
            let is_typed = |scores: &Vec<At>| self.card.typed(scores[index]).is_some();
            self.settings[index].is_valued()
                || self.settings[index].budget.is_some()
                || self.layout.scores.iter().any(is_typed)
        };
        let indices: Vec<usize> = (0..self.criteria.len()).filter(has_more).collect();
        let of = |&index: &usize| Ok((self.criteria[index], self.entries(document, index, hints)?));
        let entries = indices.iter().map(of).collect::<Result<Vec<_>>>()?;
        let units = entries::write(document, &entries, self.cells.grid, hints, notes)?;
        for (&index, unit) in indices.iter().zip(units) {
            let has_own = self.layout.units.get(index).is_some_and(|at| !self.cells.text(*at).is_empty());
            if !has_own && !unit.is_empty() {
                document.set_text(&document.criterion(index).path(fields::UNIT), &unit);
            }
            if let Some(formula) = &self.settings[index].formula {
                document.set_text(&document.criterion(index).path(fields::FORMULA), formula);
                self.options.iter().for_each(|option| document.set(&score_path(option, self.criteria[index]), None));
            }
        }
        self.note(notes);
        Ok(())
    }

    fn entries(&self, document: &Document, index: usize, hints: &Hints) -> Result<Vec<Entry<'_>>> {
        let (settings, name, record) = (&self.settings[index], self.criteria[index], document.criterion(index));
        let (levels, mut entries) = (settings.levels(), Vec::new());
        for (option, places) in self.layout.scores.iter().enumerate().filter(|_| settings.formula.is_none()) {
            let (at, plain) = (places[index], &*self.scores[option][index]);
            let typed = self.card.typed(at).unwrap_or(if levels.is_empty() { plain } else { self.cells.text(at) });
            let entry = Entry::score([self.options[option], name], at, typed, plain, &levels);
            entry.check_levels(name, &levels, hints)?;
            entries.push(entry);
        }
        entries.extend(settings.scale.clone().map(|(at, scale)| Entry::scale(record.path(fields::SCALE), at, scale)));
        entries
            .extend(settings.budget.map(|(at, text)| Entry::figure(record.path(fields::BUDGET), at, "Budget", text)));
        Ok(entries)
    }

    fn note(&self, notes: &mut Notes) {
        let those = |has: &dyn Fn(&Settings) -> bool| {
            and_list(self.criteria.iter().zip(self.settings).filter(|(_, own)| has(own)).map(|(name, _)| *name))
        };
        let kinds = [
            ("a scale", those(&|own| own.scale.is_some())),
            ("a formula", those(&|own| own.formula.is_some())),
            ("a budget", those(&|own| own.budget.is_some())),
        ];
        for (what, names) in kinds.iter().filter(|(_, names)| !names.is_empty()) {
            notes.add(format!("Read {what} for {names}."));
        }
        let loose = (0..self.criteria.len()).filter(|&index| !self.settings[index].has_fixed_scale());
        let places = loose.flat_map(|index| (0..self.options.len()).map(move |option| (option, index)));
        let unknown = and_list(places.filter_map(|(option, index)| {
            let at = self.layout.scores[option][index];
            let is_unknown = self.settings[index].formula.is_none() && lines::is_unknown(self.card.typed(at)?);
            is_unknown.then(|| format!("{at} ({}, {})", self.criteria[index], self.options[option]))
        }));
        if !unknown.is_empty() && !self.card.is_of_raters {
            notes.add(format!(
                "Unknown, with no fixed scale to span: {unknown}. There is no result until each has a scale such as \
                 0..10 on its criterion, a range such as 3..7, or a number."
            ));
        }
    }

    /// Where the sheet shows a formula's figures, those that differ from the model's.
    pub fn slips(&self, document: &Document) -> Vec<Doubt> {
        let formulas: Vec<usize> = (0..self.criteria.len()).filter(|&it| self.settings[it].formula.is_some()).collect();
        let read = || matrix::edit::read(document, &mut Notes::default()).ok();
        let Some(model) = formulas.first().and_then(|_| read()) else { return Vec::new() };
        let of = |index: usize| {
            let figure =
                |places: &Vec<At>| self.cells.value(places[index]).filter(|_| self.card.typed(places[index]).is_none());
            let shown: Vec<_> = self.layout.scores.iter().map(figure).collect();
            let ours: Vec<_> = model.criteria[index].values.iter().copied().map(Some).collect();
            rounding::slips(self.criteria[index], self.options, &shown, &ours)
        };
        formulas.into_iter().filter_map(of).collect()
    }
}
