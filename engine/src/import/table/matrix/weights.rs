//! Weights that do not stand in one line beside the scores: in the headings, in a table of their own, or on two levels.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::Layout;
use super::naming::heading;
use super::reading::Reading;
use crate::base::number::Number;
use crate::import::table::address::{Area, At};
use crate::import::table::cells::{Cells, View};
use crate::import::table::labels::{self, Role};

/// From the corner of a table to the heading of its weights.
const HEADING_ROWS: usize = 4;
const SHORTEST_STEM: usize = 4;
/// Of the lines that cross the criteria, how many may hold weights that were passed over.
const LINES_SEARCHED: usize = 200;

/// Whether most criteria have their weight in their name, as in "Price (40%)".
pub fn are_in_names(cells: &Cells, layout: &Layout) -> bool {
    // "Growth 5%" and "Growth 10%" need their figures to be told apart.
    let names = layout.criteria.iter().filter_map(|at| Some(labels::weight_in_heading(cells.text(*at))?.0));
    names.collect::<BTreeSet<&str>>().len() * 2 > layout.criteria.len()
}

/// The name of the one option or criterion whose figures add up to 1 or 100, if it is at an edge and unlike the rest.
pub fn lone_whole(Reading { layout, figures, .. }: &Reading) -> Option<At> {
    let of_criterion = |criterion: usize| figures.scores.iter().filter_map(|scores| scores[criterion]).collect();
    let by_option: Vec<Vec<Number>> =
        figures.scores.iter().map(|scores| scores.iter().flatten().copied().collect()).collect();
    let by_criterion: Vec<Vec<Number>> = (0..layout.criteria.len()).map(of_criterion).collect();
    [(by_option, &layout.options), (by_criterion, &layout.criteria)].into_iter().find_map(|(lines, names)| {
        let total = |line: usize| Number::sum(lines[line].iter().copied()).unwrap_or_default().rounded(3);
        let mut wholes = (0..lines.len()).filter(|&line| [Number::ONE, Number::HUNDRED].contains(&total(line)));
        let line = wholes.next().filter(|line| wholes.next().is_none() && [0, lines.len() - 1].contains(line))?;
        let are_shares = lines[line].iter().all(|share| share.is_positive() && *share < total(line));
        let others = || (0..lines.len()).filter(|other| *other != line).flat_map(|other| &lines[other]);
        let are_rated = others().all(|score| score.abs() <= Number::new(10, 0));
        (are_shares && lines.len() > 2 && (total(line) == Number::ONE || are_rated)).then(|| names[line])
    })
}

/// Cells in line with the criteria that are no option's, and that are headed as weights or add up to 1.
pub fn passed_over(cells: &Cells, reading: &Reading) -> Option<Vec<At>> {
    let lines = reading.layout.lines()?;
    let (view, top) = (lines.view(cells), lines.criteria[0]);
    let line = |column: usize| lines.criteria.iter().map(|&row| view.at(row, column)).collect::<Vec<At>>();
    let may_weigh = |&column: &usize| {
        let is_headed = top.checked_sub(1).is_some_and(|above| cells.role(view.text(above, column)) == Role::Weight);
        let shares: Option<Vec<Number>> = line(column).iter().map(|at| cells.value(*at)).collect();
        let shares = shares.filter(|shares| shares.iter().all(|share| share.is_positive() && *share < Number::ONE));
        let is_whole = shares.is_some_and(|shares| Number::sum(shares).is_ok_and(|sum| sum.rounded(6) == Number::ONE));
        let is_filled = || line(column).iter().all(|at| !cells.text(*at).is_empty());
        (is_headed && is_filled()) || (is_whole && reading.confirmed() == 0)
    };
    (0..LINES_SEARCHED).filter(|column| !lines.options.contains(column)).find(may_weigh).map(line)
}

/// A list of weights in another table.
pub struct List {
    /// Each weight, with the words in its row.
    entries: Vec<(At, Vec<String>)>,
    /// The cell beside each weight, if the list has a line of directions too.
    directions: BTreeMap<At, At>,
}

impl List {
    pub fn all_in(cells: &Cells, table: &Area) -> Vec<Self> {
        let mut lists = Vec::new();
        for view in [false, true].map(|is_turned| View { cells, is_turned }) {
            let area = view.area(table);
            let top = Area { rows: area.rows.start..area.rows.end.min(area.rows.start + HEADING_ROWS), ..area.clone() };
            let is_heading = |at: &At| {
                view.is_words(at.row, at.column) && view.cells.role(view.text(at.row, at.column)) == Role::Weight
            };
            for At { row, column } in top.cells().filter(is_heading).take(2) {
                // A caption such as Weights stands before the names, and has no figures in its own line.
                let has_figures =
                    |column: &usize| (row + 1..area.rows.end).any(|row| view.value(row, *column).is_some());
                let Some(figures) = (column..area.columns.end).take(3).find(has_figures) else { continue };
                // Straight before a figure it heads a line that runs the other way.
                if figures > column && view.value(row, column + 1).is_some() {
                    continue;
                }
                let (rows, column) = (row + usize::from(figures == column)..area.rows.end, figures);
                let entry = |row: usize| {
                    let names = area.columns.clone().filter(|&other| view.is_words(row, other)).take(2);
                    let names: Vec<&str> = names.map(|other| view.text(row, other)).collect();
                    view.value(row, column).filter(|_| !names.iter().take(1).all(|name| labels::is_total(name)))?;
                    Some((view.at(row, column), names.into_iter().map(stem).collect()))
                };
                let heads_directions = |other: &usize| view.cells.role(view.text(row, *other)) == Role::Direction;
                let line = area.columns.clone().find(heads_directions).filter(|&line| {
                    labels::are_directions(rows.clone().map(|row| view.text(row, line)).filter(|text| !text.is_empty()))
                });
                let beside = |row: usize| Some((view.at(row, column), view.at(row, line?)));
                let directions = rows.clone().filter_map(beside).collect();
                lists.push(Self { entries: rows.filter_map(entry).collect(), directions });
            }
        }
        lists.retain(|list| list.entries.len() > 1);
        lists
    }

    /// A layout with these of its weights, and their directions unless it has its own.
    pub fn given_to(&self, layout: Layout, weights: Vec<At>) -> Layout {
        let listed = || weights.iter().filter_map(|at| self.directions.get(at).copied()).collect();
        let directions = if layout.directions.is_empty() { listed() } else { layout.directions };
        Layout { weights, directions, ..layout }
    }

    /// The weight of each criterion that it names.
    pub fn by_name(&self, cells: &Cells, criteria: &[At]) -> Vec<Option<At>> {
        let weight = |at: &At| {
            let name = stem(cells.text(*at));
            let with = |is_it: &dyn Fn(&String) -> bool| {
                let mut found = self.entries.iter().filter(|(_, names)| names.iter().any(is_it));
                found.next().filter(|_| found.next().is_none()).map(|(weight, _)| *weight)
            };
            let shares_a_start = |other: &String| {
                other.len().min(name.len()) >= SHORTEST_STEM && (other.contains(&name) || name.contains(other.as_str()))
            };
            with(&|other| *other == name).or_else(|| with(&shares_a_start))
        };
        criteria.iter().map(weight).collect()
    }

    pub fn in_order(&self) -> Vec<At> {
        self.entries.iter().map(|(weight, _)| *weight).collect()
    }
}

fn stem(name: &str) -> String {
    labels::words(labels::split_remark(name).0).trim_start_matches(|c: char| !c.is_alphabetic()).to_owned()
}

/// Where the weights add up to a whole again and again, the cell with the weight of each one's category.
pub fn of_categories(cells: &Cells, layout: &Layout) -> Option<Vec<At>> {
    let view = layout.lines()?.view(cells);
    let (mut starts, mut sum) = (Vec::new(), Number::ZERO);
    for at in &layout.weights {
        let start = if sum.is_zero() { view.place_of(*at) } else { *starts.last()? };
        starts.push(start);
        sum = sum.plus(cells.value(*at)?).ok()?;
        let is_whole = sum.rounded(0) == Number::HUNDRED
            || (sum.rounded(2) == Number::ONE && layout.weights.iter().all(|at| cells.value(*at) <= Some(Number::ONE)));
        sum = if is_whole { Number::ZERO } else { sum };
    }
    let first = *starts.first().filter(|first| sum.is_zero() && Some(*first) != starts.last())?;
    // On the row that heads the category, or beside its first criterion.
    let beside = (first.column.saturating_sub(3)..first.column).rev();
    let is_headed =
        |&column: &usize| heading(view, first.row, column).is_some_and(|(_, text)| labels::mentions_weights(text));
    let places =
        [(1, first.column)].into_iter().chain(beside.filter(is_headed).flat_map(|column| [(0, column), (1, column)]));
    let is_free = |at: &At| cells.value(*at).is_some() && !layout.weights.contains(at);
    let found = |(above, column): (usize, usize)| -> Option<Vec<At>> {
        starts.iter().map(|start| Some(view.at(start.row.checked_sub(above)?, column)).filter(is_free)).collect()
    };
    places.into_iter().find_map(found)
}
