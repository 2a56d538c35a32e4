//! Options that have several lines of scores, such as one for each rater.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::number::Number;
use crate::import::table::address::At;
use crate::import::table::grid::Grid;
use crate::import::table::labels::{self, Role};

/// A mean of thirds has no end.
const DIGITS_KEPT: i32 = 8;

/// A line of an option's scores other than its first.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FurtherLine {
    pub option: usize,
    pub name: At,
    pub scores: Vec<At>,
}

/// A name for each line of scores, where a name stands only at the first of its lines.
pub fn name_each_line(options: &[At], criteria: usize, scores: &[At], grid: &Grid) -> Option<Vec<At>> {
    [false, true].into_iter().find_map(|is_turned| {
        // As if the options were in rows.
        let turned = |at: At| if is_turned { At::new(at.column, at.row) } else { at };
        let (rows, columns): (BTreeSet<usize>, BTreeSet<usize>) =
            scores.iter().map(|at| turned(*at)).map(|at| (at.row, at.column)).unzip();
        let names: BTreeMap<usize, At> = options.iter().map(|at| (turned(*at).row, *at)).collect();
        let name = |&row: &usize| {
            let (&first, &name) = names.range(..=row).next_back()?;
            let text = |column: usize| grid.text(turned(At::new(row, column)));
            let mut headings = (turned(name).column..*columns.first()?).map(text).filter(|text| !text.is_empty());
            // A column with no heading of its own is more often the products of the one before it.
            let is_headed = !is_turned || headings.clone().next().is_some();
            let goes_on = ["", grid.text(name)].contains(&text(turned(name).column));
            (row == first || (goes_on && is_headed && !headings.any(heads_working))).then_some(name)
        };
        let fits =
            columns.len() == criteria && names.len() == options.len() && names.keys().all(|row| rows.contains(row));
        fits.then(|| rows.iter().map(name).collect())?
    })
}

/// Where each criterion has equally many lines under its name, the scores in the first of each, the second, and so on.
pub fn layers(criteria: &[At], options: usize, scores: &[At], grid: &Grid) -> Option<Vec<Vec<At>>> {
    let names = name_each_line(criteria, options, scores, grid)?;
    let depth = names.len() / criteria.len();
    let line = |at: &At| if criteria.iter().all(|name| name.row == criteria[0].row) { at.column } else { at.row };
    let lines = Vec::from_iter(scores.iter().map(line).collect::<BTreeSet<usize>>());
    let layer = |nth: usize| {
        scores
            .iter()
            .filter(|at| lines.binary_search(&line(at)).is_ok_and(|index| index % depth == nth))
            .copied()
            .collect()
    };
    names.chunk_by(|a, b| a == b).all(|own| own.len() == depth).then(|| (0..depth).map(layer).collect())
}

fn heads_working(label: &str) -> bool {
    matches!(labels::role(label), Role::Derived | Role::Weight)
        || labels::is_weighted(label)
        || labels::is_rating(label)
}

/// One criterion's score for each option that has several, from figures that each come with their option.
pub fn combined(
    figures: impl Iterator<Item = (usize, Option<Number>)>,
    is_summed: bool,
) -> impl Iterator<Item = (usize, Option<Number>)> {
    let mut by_option: BTreeMap<usize, Vec<Option<Number>>> = BTreeMap::new();
    figures.for_each(|(option, figure)| by_option.entry(option).or_default().push(figure));
    // A merged cell stands in each of its lines, and counts once.
    let is_merged = |own: &Vec<Option<Number>>| own.len() > 1 && own.iter().all(|figure| *figure == own[0]);
    let is_summed = is_summed && !by_option.values().all(is_merged);
    by_option.retain(|_, own| own.len() > 1);
    let one = move |own: Vec<Option<Number>>| {
        let sum = Number::sum(own.iter().copied().collect::<Option<Vec<_>>>()?).ok()?;
        Some(if is_summed { sum } else { sum.over(own.len().into()).ok()?.significant(DIGITS_KEPT) })
    };
    by_option.into_iter().map(move |(option, own)| (option, one(own)))
}
