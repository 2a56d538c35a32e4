//! Finds figures that we worked out among the sheet's own working, wherever that stands.

use std::collections::BTreeSet;

use super::layout::Layout;
use super::rounding::is_about;
use crate::base::number::Number;
use crate::import::table::address::At;
use crate::import::table::cells::Cells;

/// Nobody works through a larger sheet, or more options, step by step.
const MOST_CELLS: usize = 20_000;
const MOST_OPTIONS: usize = 200;
const MOST_CRITERIA: usize = 50;
/// Two figures are found anywhere by chance.
const FEWEST_OPTIONS: usize = 3;

/// The figures of a sheet that are not its scores, by size.
pub struct Working<'a> {
    pub cells: &'a Cells<'a>,
    figures: BTreeSet<(Number, At)>,
}

/// Cells that follow each other down a column or along a row.
pub struct Run<'a> {
    /// What stands just before the first.
    pub label: &'a str,
    pub values: Vec<Number>,
}

impl<'a> Working<'a> {
    pub fn beside(cells: &'a Cells<'a>, layout: &Layout) -> Option<Self> {
        let whole = cells.grid.whole();
        let is_by_hand = (FEWEST_OPTIONS..=MOST_OPTIONS).contains(&layout.options.len())
            && (2..=MOST_CRITERIA).contains(&layout.criteria.len());
        (is_by_hand && whole.size() <= MOST_CELLS).then(|| {
            let scores: BTreeSet<&At> = layout.scores.iter().flatten().collect();
            let others = whole.cells().filter(|at| !scores.contains(at));
            Self { cells, figures: others.filter_map(|at| Some((cells.value(at)?, at))).collect() }
        })
    }

    pub fn has(&self, figures: &[Number]) -> bool {
        !self.runs(&figures.iter().map(|figure| [*figure]).collect::<Vec<_>>()).is_empty()
    }

    /// In reading order, the runs in which each cell shows one of the figures that are wanted at its place.
    pub fn runs<const N: usize>(&self, wanted: &[[Number; N]]) -> Vec<Run<'a>> {
        let run = |start: At, (down, across): (usize, usize)| {
            let value = |(step, any): (usize, &[Number; N])| {
                let shown = self.cells.value(At::new(start.row + step * down, start.column + step * across))?;
                any.iter().any(|ours| is_about(shown, *ours, shown.places())).then_some(shown)
            };
            let values = wanted.iter().enumerate().map(value).collect::<Option<_>>()?;
            let before = start.row.checked_sub(down).zip(start.column.checked_sub(across));
            Some(Run { label: before.map_or("", |(row, column)| self.cells.grid.cell(row, column)), values })
        };
        let starts: BTreeSet<At> = wanted[0].iter().flat_map(|first| self.near(*first)).collect();
        starts.into_iter().flat_map(|start| [run(start, (1, 0)), run(start, (0, 1))]).flatten().collect()
    }

    /// The cells that could show this figure, rounded.
    fn near(&self, figure: Number) -> impl Iterator<Item = At> {
        let margin = figure.abs().max(Number::ONE).times(Number::new(2, 2)).unwrap_or_default();
        let [low, high] = [figure.minus(margin), figure.plus(margin)].map(|end| (end.unwrap_or(figure), At::new(0, 0)));
        self.figures.range(low..high).map(|(_, at)| *at)
    }
}
