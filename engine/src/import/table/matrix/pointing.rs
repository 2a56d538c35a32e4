//! Changes a layout as a person selects cells.

use std::collections::BTreeSet;

use super::layout::{Layout, Lines, Ranges};
use crate::import::Orientation;
use crate::import::table::address::{Area, At, cells_of, ranges_crossing, ranges_of};
use crate::import::table::grid::Grid;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Options,
    Criteria,
    Weights,
    Scores,
    Directions,
}

impl Part {
    pub const ALL: [Self; 5] = [Self::Options, Self::Criteria, Self::Weights, Self::Scores, Self::Directions];
}

impl Ranges {
    pub fn of(&self, part: Part) -> &str {
        match part {
            Part::Options => &self.options,
            Part::Criteria => &self.criteria,
            Part::Weights => &self.weights,
            Part::Scores => &self.scores,
            Part::Directions => &self.directions,
        }
    }

    pub fn set(&mut self, part: Part, ranges: String) {
        *match part {
            Part::Options => &mut self.options,
            Part::Criteria => &mut self.criteria,
            Part::Weights => &mut self.weights,
            Part::Scores => &mut self.scores,
            Part::Directions => &mut self.directions,
        } = ranges;
        // These go with the criteria that they were found for, and cannot be pointed at.
        if part == Part::Criteria {
            (self.units, self.notes) = Default::default();
        }
        if matches!(part, Part::Criteria | Part::Weights) {
            self.category_weights.clear();
        }
    }

    /// None while its ranges are being typed.
    pub fn cells(&self, part: Part) -> BTreeSet<At> {
        cells_of(self.of(part)).unwrap_or_default().into_iter().collect()
    }

    fn set_cells(&mut self, part: Part, cells: &BTreeSet<At>) {
        let (rows, columns): (BTreeSet<usize>, BTreeSet<usize>) = cells.iter().map(|at| (at.row, at.column)).unzip();
        let ranges = if rows.len() * columns.len() == cells.len() {
            ranges_crossing(&Vec::from_iter(rows), &Vec::from_iter(columns))
        } else {
            ranges_of(&Vec::from_iter(cells.iter().copied()))
        };
        self.set(part, ranges);
    }

    /// Adds an area to a part, or takes it out if all of it is there.
    pub fn toggle(&mut self, part: Part, area: &Area, grid: &Grid) {
        let is_names = matches!(part, Part::Options | Part::Criteria);
        let picked: BTreeSet<At> = area.cells().filter(|at| !is_names || !grid.text(*at).is_empty()).collect();
        let own = self.cells(part);
        self.set_cells(part, &if picked.is_subset(&own) { &own - &picked } else { &own | &picked });
        // The criteria's names may hold their weights, or be picked as costs. Otherwise a cell has one part.
        let (in_names, names) = ([Part::Criteria, Part::Weights, Part::Directions], self.cells(Part::Criteria));
        let may_share = |other: Part| {
            let are_names = [part, other].contains(&Part::Criteria) || picked.is_subset(&names);
            are_names && in_names.contains(&part) && in_names.contains(&other)
        };
        for other in Part::ALL.into_iter().filter(|other| *other != part && !may_share(*other)) {
            let theirs = self.cells(other);
            if !theirs.is_disjoint(&picked) {
                self.set_cells(other, &(&theirs - &picked));
            }
        }
    }

    /// Once the names no longer fit the other `parts`, moves those to the lines of the names.
    /// A name that was in the layout `before` keeps the line of its scores.
    pub fn follow_names(&mut self, before: &Self, parts: &[Part], grid: &Grid) {
        let [options, criteria] = [Part::Options, Part::Criteria].map(|part| Vec::from_iter(self.cells(part)));
        let Some(orientation) = orientation_of(&options, &criteria) else { return };
        // A square of scores would still fit, by its size, after the table is turned round.
        let [were_options, were_criteria] =
            [Part::Options, Part::Criteria].map(|part| Vec::from_iter(before.cells(part)));
        let earlier = Layout::pointed(before, grid).ok();
        let ran_so = earlier.is_some() && orientation_of(&were_options, &were_criteria) == Some(orientation);
        if ran_so && Layout::pointed(self, grid).is_ok() {
            return;
        }
        let earlier = earlier.as_ref().and_then(|layout| Some((layout, layout.lines()?)));
        let earlier = earlier.filter(|(_, lines)| lines.orientation == orientation);
        // As if the criteria were in rows.
        let turned = |at: At| if orientation == Orientation::CriteriaInRows { at } else { At::new(at.column, at.row) };
        let option_line = |name: &At| {
            let kept = earlier
                .as_ref()
                .and_then(|(layout, lines)| Some(lines.options[layout.options.binary_search(name).ok()?]));
            kept.unwrap_or(turned(*name).column)
        };
        let criterion_line = |name: &At| {
            let kept = earlier
                .as_ref()
                .and_then(|(layout, lines)| Some(lines.criteria[layout.criteria.binary_search(name).ok()?]));
            kept.unwrap_or(turned(*name).row)
        };
        let lines = Lines {
            orientation,
            options: options.iter().map(option_line).collect(),
            criteria: criteria.iter().map(criterion_line).collect(),
        };
        for &part in parts {
            let columns: BTreeSet<usize> = self.cells(part).iter().map(|at| turned(*at).column).collect();
            let cells = match (part, columns.first()) {
                (Part::Scores, _) => lines.scores().concat(),
                (Part::Directions, _) if self.cells(part).is_subset(&before.cells(Part::Criteria)) => {
                    self.cells(part).into_iter().filter(|at| criteria.contains(at)).collect()
                }
                (Part::Weights | Part::Directions, Some(&column)) if columns.len() == 1 => {
                    criteria.iter().map(|name| turned(At::new(turned(*name).row, column))).collect()
                }
                (Part::Weights | Part::Directions, _) => Vec::new(),
                _ => continue,
            };
            self.set_cells(part, &cells.into_iter().collect());
        }
    }
}

/// `None` unless one set of names runs across and the other down.
fn orientation_of(options: &[At], criteria: &[At]) -> Option<Orientation> {
    let (option, criterion) = (options.first()?, criteria.first()?);
    let is_across = |names: &[At]| names.windows(2).all(|pair| pair[0].row == pair[1].row);
    let is_down = |names: &[At]| names.windows(2).all(|pair| pair[0].row != pair[1].row);
    if is_across(options) && is_down(criteria) && option.row < criterion.row {
        Some(Orientation::CriteriaInRows)
    } else if is_across(criteria) && is_down(options) && criterion.row < option.row {
        Some(Orientation::CriteriaInColumns)
    } else {
        None
    }
}
