//! Which cells of a sheet hold what. Every reading comes to one of these, whether it was guessed or pointed at.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::further::{self, FurtherLine};
use crate::base::error::{Error, Result};
use crate::base::words::counted;
use crate::base::{json, limits};
use crate::import::table::address::{At, cells_of, ranges_crossing, ranges_of};
use crate::import::table::cells::{Cells, View};
use crate::import::table::grid::Grid;
use crate::import::{Orientation, invalid_table};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Layout {
    /// The cells of their names. Neither is empty.
    pub options: Vec<At>,
    pub criteria: Vec<At>,
    /// By option, then criterion.
    pub scores: Vec<Vec<At>>,
    /// Each of the rest has a cell for each criterion, or is empty.
    pub weights: Vec<At>,
    pub directions: Vec<At>,
    pub units: Vec<At>,
    pub notes: Vec<At>,
    /// The criteria that have the same cell here share its weight.
    pub category_weights: Vec<At>,
    /// In place of `directions`, the names of those criteria that are better when lower.
    pub costs: Vec<At>,
    pub further: Vec<FurtherLine>,
}

/// A layout as tools take and give it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ranges {
    pub options: String,
    pub criteria: String,
    pub scores: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub weights: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub directions: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub units: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub notes: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub category_weights: String,
}

impl Ranges {
    /// From a tool's argument. Some clients send an object as JSON text, and several ranges as a list.
    pub fn read(given: &Value) -> Result<Self> {
        let mut given = given.clone();
        json::unpack(&mut given);
        let shape = r#"{"options": "C1:E1", "criteria": "A2:A5", "scores": "C2:E5", "weights": "B2:B5"}"#;
        let mut parts = json::object(&given, "layout", shape).map_err(|error| error.at("/layout"))?.clone();
        parts.retain(|_, ranges| !ranges.is_null());
        for ranges in parts.values_mut() {
            if let Value::Array(list) = ranges {
                *ranges = list.iter().map(json::written).collect::<Vec<_>>().join(",").into();
            }
        }
        serde_json::from_str(&Value::from(parts).to_string()).map_err(|fault| {
            let fault = fault.to_string();
            let cause = fault.split(" at line ").next().unwrap_or_default();
            Error::invalid(format!("The layout cannot be read: {cause}."), format!("Write it as {shape}."))
                .at("/layout")
        })
    }
}

/// The lines on which scores stand, where those make a table.
pub struct Lines {
    pub orientation: Orientation,
    pub options: Vec<usize>,
    pub criteria: Vec<usize>,
}

impl Lines {
    /// `None` for a list, or a table for each option.
    pub fn of(scores: &[Vec<At>]) -> Option<Self> {
        let (of_option, of_criterion) = (|| scores[0].iter(), || scores.iter().map(|option| option[0]));
        let in_rows = Self {
            orientation: Orientation::CriteriaInRows,
            options: of_criterion().map(|at| at.column).collect(),
            criteria: of_option().map(|at| at.row).collect(),
        };
        let in_columns = Self {
            orientation: Orientation::CriteriaInColumns,
            options: of_criterion().map(|at| at.row).collect(),
            criteria: of_option().map(|at| at.column).collect(),
        };
        let fits = |lines: &Self| lines.options.is_sorted() && lines.criteria.is_sorted() && lines.scores() == scores;
        [in_rows, in_columns].into_iter().find(fits)
    }

    /// The cells with the criteria in rows.
    pub fn view<'a>(&self, cells: &'a Cells) -> View<'a> {
        View { cells, is_turned: self.orientation == Orientation::CriteriaInColumns }
    }

    pub fn scores(&self) -> Vec<Vec<At>> {
        let at = |option, criterion| match self.orientation {
            Orientation::CriteriaInRows => At::new(criterion, option),
            Orientation::CriteriaInColumns => At::new(option, criterion),
        };
        self.options
            .iter()
            .map(|&option| self.criteria.iter().map(|&criterion| at(option, criterion)).collect())
            .collect()
    }
}

impl Layout {
    pub fn size(&self) -> usize {
        self.options.len() * self.criteria.len()
    }

    pub fn lines(&self) -> Option<Lines> {
        Lines::of(&self.scores)
    }

    /// With the options as criteria, and no settings.
    pub fn swapped(&self) -> Self {
        let of_criterion = |criterion: usize| self.scores.iter().map(|scores| scores[criterion]).collect();
        let scores = (0..self.criteria.len()).map(of_criterion).collect();
        Self { options: self.criteria.clone(), criteria: self.options.clone(), scores, ..Self::default() }
    }

    /// The same cells, wherever `source` says that they came from.
    pub fn traced(mut self, source: impl Fn(At) -> At) -> Self {
        let Self { options, criteria, scores, weights, directions, units, notes, category_weights, .. } = &mut self;
        let lists = [options, criteria, weights, directions, units, notes, category_weights].into_iter().chain(scores);
        lists.flatten().for_each(|at| *at = source(*at));
        self
    }

    /// Whether the options have no names, so that one score of each was pointed at instead.
    pub fn is_nameless(&self) -> bool {
        self.options.iter().zip(&self.scores).all(|(name, scores)| scores.contains(name))
    }

    /// A criterion's cells with their options: one for each option, and then any further ones that are filled.
    pub fn scores_on(&self, criterion: usize, grid: &Grid) -> Vec<(usize, At)> {
        let mut places: Vec<(usize, At)> = self.scores.iter().map(|scores| scores[criterion]).enumerate().collect();
        let further = self.further.iter().map(|line| (line.option, line.scores[criterion]));
        for (option, at) in further.filter(|(_, at)| !grid.text(*at).is_empty()) {
            if grid.text(places[option].1).is_empty() {
                places[option].1 = at;
            } else {
                places.push((option, at));
            }
        }
        places
    }

    /// With the lines that have one name as one option.
    fn gathered(mut self, grid: &Grid) -> Self {
        if self.is_nameless() {
            return self;
        }
        let mut numbers = BTreeMap::new();
        for (name, scores) in std::mem::take(&mut self.options).into_iter().zip(std::mem::take(&mut self.scores)) {
            let option = *numbers.entry(grid.text(name)).or_insert(self.options.len());
            if option < self.options.len() {
                self.further.push(FurtherLine { option, name, scores });
            } else {
                self.options.push(name);
                self.scores.push(scores);
            }
        }
        self
    }

    /// With each line as an option again.
    fn spread(&self) -> Self {
        let further = self.further.iter().map(|line| (line.scores.clone(), line.name));
        let lines: BTreeMap<Vec<At>, At> =
            self.scores.iter().cloned().zip(self.options.clone()).chain(further).collect();
        let (scores, mut options): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
        options.dedup();
        Self { options, scores, further: Vec::new(), ..self.clone() }
    }

    pub fn ranges(&self) -> Ranges {
        if !self.further.is_empty() {
            return self.spread().ranges();
        }
        let scores = match self.lines() {
            Some(Lines { orientation: Orientation::CriteriaInRows, options, criteria }) => {
                ranges_crossing(&criteria, &options)
            }
            Some(Lines { options, criteria, .. }) => ranges_crossing(&options, &criteria),
            None => ranges_of(&self.scores.concat()),
        };
        Ranges {
            options: ranges_of(&self.options),
            criteria: ranges_of(&self.criteria),
            scores,
            weights: ranges_of(&self.weights),
            directions: ranges_of(if self.costs.is_empty() { &self.directions } else { &self.costs }),
            units: ranges_of(&self.units),
            notes: ranges_of(&self.notes),
            category_weights: ranges_of(&self.category_weights),
        }
    }

    /// Blank cells among the names are passed over, as are blank lines among the scores, since ranges span them.
    pub fn pointed(ranges: &Ranges, grid: &Grid) -> Result<Self> {
        let is_filled = |at: &At| !grid.text(*at).is_empty();
        let names = |key, ranges: &str| {
            let names: Vec<At> = given(key, ranges)?.into_iter().filter(is_filled).collect();
            if names.is_empty() {
                return Err(misfit(
                    key,
                    format!("No {key} are named in {ranges}."),
                    "Point at the cells of their names.",
                ));
            }
            Ok(names)
        };
        let (mut options, mut criteria) = (names("options", &ranges.options)?, names("criteria", &ranges.criteria)?);
        limits::OPTIONS.check(options.len(), "/layout/options")?;
        limits::CRITERIA.check(criteria.len(), "/layout/criteria")?;
        let mut scores = given("scores", &ranges.scores)?;
        if scores.len() != options.len() * criteria.len() {
            let (rows, columns): (BTreeSet<_>, BTreeSet<_>) =
                scores.iter().filter(|at| is_filled(at)).map(|at| (at.row, at.column)).unzip();
            scores.retain(|at| rows.contains(&at.row) && columns.contains(&at.column));
        }
        let mut layers = Vec::new();
        if scores.len() > options.len() * criteria.len() {
            if let Some(names) = further::name_each_line(&options, criteria.len(), &scores, grid) {
                options = names;
            } else if let Some(found) = further::layers(&criteria, options.len(), &scores, grid) {
                layers = found;
                scores = layers.remove(0);
            }
        }
        check_count(&options, &criteria, &scores)?;
        let lines = crossed(&options, &criteria, &scores);
        let were_reordered = lines.is_some() && !criteria.is_sorted();
        if lines.is_some() {
            options.sort_unstable();
            criteria.sort_unstable();
        }
        let setting = |key, ranges: &str| {
            let mut cells = cells_of(ranges).map_err(|error| error.at(format!("/layout/{key}")))?;
            if were_reordered {
                cells.sort_unstable();
            }
            one_for_each(cells, &criteria, grid).map_err(|count| {
                let [cells, criteria] =
                    [counted(count, "cell", "cells"), counted(criteria.len(), "criterion", "criteria")];
                misfit(key, format!("The {key} have {cells}, for {criteria}."), "Point at one cell for each criterion.")
            })
        };
        let mut costs = cells_of(&ranges.directions).unwrap_or_default();
        if !costs.iter().all(|at| criteria.contains(at)) {
            costs.clear();
        }
        let mut layout = Self {
            scores: lines.as_ref().map_or_else(|| listed(&options, &criteria, &scores), Lines::scores),
            weights: setting("weights", &ranges.weights)?,
            directions: if costs.is_empty() { setting("directions", &ranges.directions)? } else { Vec::new() },
            units: setting("units", &ranges.units)?,
            notes: setting("notes", &ranges.notes)?,
            category_weights: setting("category_weights", &ranges.category_weights)?,
            options,
            criteria,
            costs,
            further: Vec::new(),
        };
        let names = layout.options.clone();
        for layer in layers {
            check_count(&names, &layout.criteria, &layer)?;
            let scores = crossed(&names, &layout.criteria, &layer).map(|lines| lines.scores());
            layout.scores.extend(scores.unwrap_or_else(|| listed(&names, &layout.criteria, &layer)));
            layout.options.extend(&names);
        }
        Ok(layout.gathered(grid))
    }
}

fn misfit(key: &str, message: String, hint: &str) -> Error {
    invalid_table(message, hint).at(format!("/layout/{key}"))
}

fn given(key: &str, ranges: &str) -> Result<Vec<At>> {
    let mut cells = cells_of(ranges).map_err(|error| error.at(format!("/layout/{key}")))?;
    let mut seen = BTreeSet::new();
    // A list's missing scores all stand for one empty cell.
    cells.retain(|at| key == "scores" || seen.insert(*at));
    if cells.is_empty() {
        let error = Error::missing(format!("The layout has no {key}."), "Point at their cells, as in B4:B12.");
        return Err(error.at(format!("/layout/{key}")));
    }
    Ok(cells)
}

fn check_count(options: &[At], criteria: &[At], scores: &[At]) -> Result<()> {
    let needed = options.len() * criteria.len();
    limits::CELLS.check(needed, "/layout/scores")?;
    if scores.len() == needed {
        return Ok(());
    }
    let message = format!(
        "{} and {} need {}, and the layout has {}.",
        counted(options.len(), "option", "options"),
        counted(criteria.len(), "criterion", "criteria"),
        counted(needed, "score", "scores"),
        scores.len()
    );
    Err(misfit("scores", message, "Point at one score for each option on each criterion, without totals or products."))
}

/// The lines of scores that make a table. If it is square, the names show which way it runs.
fn crossed(options: &[At], criteria: &[At], scores: &[At]) -> Option<Lines> {
    let (rows, columns): (BTreeSet<usize>, BTreeSet<usize>) = scores.iter().map(|at| (at.row, at.column)).unzip();
    let (rows, columns) = (Vec::from_iter(rows), Vec::from_iter(columns));
    let is_across = |names: &[At]| names.len() > 1 && names.iter().all(|at| at.row == names[0].row);
    let is_down = |names: &[At]| names.len() > 1 && names.iter().all(|at| at.column == names[0].column);
    let fits = |down: &[At], across: &[At]| down.len() == rows.len() && across.len() == columns.len();
    let runs_across = is_across(criteria) || (is_down(options) && !is_down(criteria));
    if fits(criteria, options) && !(fits(options, criteria) && runs_across) {
        Some(Lines { orientation: Orientation::CriteriaInRows, options: columns, criteria: rows })
    } else if fits(options, criteria) {
        Some(Lines { orientation: Orientation::CriteriaInColumns, options: rows, criteria: columns })
    } else {
        None
    }
}

/// Other scores run option by option, unless the first ones stand in the rows of the options' names.
fn listed(options: &[At], criteria: &[At], scores: &[At]) -> Vec<Vec<At>> {
    if options.len() > 1 && options.iter().zip(scores).all(|(name, score)| name.row == score.row) {
        (0..options.len()).map(|first| scores.iter().copied().skip(first).step_by(options.len()).collect()).collect()
    } else {
        scores.chunks(criteria.len()).map(Vec::from).collect()
    }
}

/// A cell for each criterion, or else how many there are.
fn one_for_each(cells: Vec<At>, criteria: &[At], grid: &Grid) -> Result<Vec<At>, usize> {
    if cells.is_empty() || cells.len() == criteria.len() {
        return Ok(cells);
    }
    let beside = |name: &At| cells.iter().copied().find(|at| at.row == name.row || at.column == name.column);
    let aligned: Option<Vec<At>> = criteria.iter().map(beside).collect();
    let filled: Vec<At> = cells.iter().copied().filter(|at| !grid.text(*at).is_empty()).collect();
    let is_distinct = |cells: &Vec<At>| cells.windows(2).all(|pair| pair[0] != pair[1]);
    if filled.len() == criteria.len() {
        return Ok(filled);
    }
    aligned.filter(|aligned| is_distinct(aligned) && filled.iter().all(|at| aligned.contains(at))).ok_or(cells.len())
}
