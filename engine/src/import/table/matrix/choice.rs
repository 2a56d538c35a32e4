//! Tries the readings of each table, and takes the one that the sheet bears out best.

use super::layout::Layout;
use super::reading::{Origin, Proposal, Reading, Standing};
use super::weights::{self, List};
use super::{by_formulas, by_headings, by_sections, by_weights};
use crate::error::{Error, ErrorKind, Result};
use crate::import::Hints;
use crate::import::file::WeightedSum;
use crate::import::table::address::{Area, At};
use crate::import::table::cells::Cells;
use crate::import::table::{blocks, labels};

/// People lay out small tables by hand. A larger one is read by its headings and formulas alone.
const MOST_CELLS_SEARCHED: usize = 20_000;
/// Of all the readings that are tried beyond those, counting each as at least `LEAST_COST`.
const MOST_SCORES_TRIED: usize = 400_000;
const LEAST_COST: usize = 100;
const MOST_TABLES: usize = 60;

/// What came of one table.
pub struct Attempt {
    pub table: Area,
    pub standing: Standing,
    pub reading: Result<Reading>,
}

pub struct Chooser<'a> {
    cells: &'a Cells<'a>,
    sums: &'a [WeightedSum],
    hints: &'a Hints,
    /// Each list of weights in the sheet, with its table.
    lists: Vec<(&'a Area, List)>,
    scores_left: usize,
}

impl<'a> Chooser<'a> {
    pub fn new(cells: &'a Cells, tables: &'a [Area], sums: &'a [WeightedSum], hints: &'a Hints) -> Self {
        let others = tables.iter().take(if tables.len() > 1 { MOST_TABLES } else { 0 });
        let lists = others.flat_map(|table| List::all_in(cells, table).into_iter().map(move |list| (table, list)));
        Self { cells, sums, hints, lists: lists.collect(), scores_left: MOST_SCORES_TRIED }
    }

    /// Every table's attempt, the best first.
    pub fn among(&mut self, tables: &[Area]) -> Vec<Attempt> {
        let tables = &tables[..tables.len().min(MOST_TABLES)];
        let mut attempts: Vec<Attempt> =
            blocks::joined(self.cells, tables).iter().map(|table| self.attempt(table)).collect();
        for (area, proposal) in by_sections::propose(self.cells, tables) {
            let readings = self.completed(&area, proposal).into_iter().map(|one| Reading::of(self.cells, &area, one));
            if let Some(reading) = best(readings) {
                let at = attempts.iter().position(|other| other.table.rows.start >= area.rows.start).unwrap_or(0);
                let standing = reading.standing(self.cells).max(Standing::Announced);
                attempts.insert(at, Attempt { table: area, standing, reading: Ok(reading) });
            }
        }
        attempts.sort_by_key(|attempt| std::cmp::Reverse(attempt.standing));

        // What looked like the start of another table may have been part of one.
        let whole = self.cells.grid.whole();
        if tables.len() > 1 && self.cells.grid.separator.is_some() && whole.size() <= MOST_CELLS_SEARCHED {
            let (all, first) = (self.attempt(&whole), &attempts[0]);
            let confirmed = |attempt: &Attempt| attempt.reading.as_ref().map_or(0, Reading::confirmed);
            let is_better =
                all.standing >= first.standing && (confirmed(&all) > confirmed(first) || first.reading.is_err());
            if all.reading.is_ok()
                && is_better
                && !attempts.iter().any(|other| confirmed(other) == confirmed(&all) && confirmed(other) > 0)
            {
                return vec![all];
            }
        }
        attempts
    }

    pub fn attempt(&mut self, table: &Area) -> Attempt {
        let reading = self.read(table);
        let standing = match &reading {
            Ok(reading) => reading.standing(self.cells),
            Err(error) => self.promise(table, error),
        };
        Attempt { table: table.clone(), standing, reading }
    }

    fn read(&mut self, table: &Area) -> Result<Reading> {
        let Hints { weights, names, keep_doubtful, .. } = self.hints;
        let by_headings = by_headings::propose(self.cells, table, self.hints);
        let is_told = weights.is_some() || names.is_some() || keep_doubtful.is_some();
        let is_searched = !is_told && table.size() <= MOST_CELLS_SEARCHED;

        let mut proposals: Vec<Proposal> = by_headings.iter().cloned().collect();
        if !is_told {
            proposals.extend(by_formulas::propose(self.cells, table, self.sums));
        }
        if is_searched {
            proposals.extend(by_weights::propose(self.cells, table, false));
        }
        let mut readings = self.judged(table, proposals);
        if is_searched && self.scores_left > 0 && !readings.iter().any(Reading::is_settled) {
            let mut more = by_weights::propose(self.cells, table, true);
            more.retain(|proposal| proposal.origin != Origin::Labelled && self.affords(&proposal.layout));
            readings.extend(self.judged(table, more));
        }
        // Unless the sheet answers it, a question about the headings stands, as does a choice of weights.
        let is_a_question = by_headings.as_ref().is_err_and(|error| error.kind == ErrorKind::AmbiguousTable);
        let has_rivals = readings.iter().filter(|reading| reading.origin == Origin::Labelled).count() > 1;
        if is_a_question || has_rivals {
            readings.retain(|reading| reading.confirmed() > 0 || reading.origin == Origin::Headings);
        }
        let Some(mut reading) = best(readings.into_iter()) else {
            return Err(by_headings.err().unwrap_or_else(|| Error::internal("a reading was lost")));
        };
        if !reading.is_weighted() && self.has_unused_weights(&reading.layout) {
            reading.doubt =
                Some("Another table has weights, but not for each of these criteria, so none counted.".into());
        }
        Ok(reading)
    }

    fn affords(&mut self, layout: &Layout) -> bool {
        self.scores_left = self.scores_left.saturating_sub(layout.size().max(LEAST_COST));
        self.scores_left > 0
    }

    fn judged(&self, table: &Area, proposals: Vec<Proposal>) -> Vec<Reading> {
        let runs_as_told = |proposal: &Proposal| {
            let own = || proposal.layout.lines().map(|lines| lines.orientation);
            proposal.origin == Origin::Headings || self.hints.orientation.is_none_or(|told| own() == Some(told))
        };
        let proposals = proposals.into_iter().filter(runs_as_told).flat_map(|proposal| self.completed(table, proposal));
        proposals.map(|proposal| Reading::of(self.cells, table, proposal)).filter(Reading::is_credible).collect()
    }

    /// A proposal with the weights that it lacks or that stand above its own, the likeliest first.
    fn completed(&self, table: &Area, proposal: Proposal) -> Vec<Proposal> {
        let layout = &proposal.layout;
        let with = |layout: Layout| Proposal { layout, ..proposal.clone() };
        if !layout.weights.is_empty() {
            let categories = weights::of_categories(self.cells, layout).filter(|_| layout.category_weights.is_empty());
            let nested = categories.map(|category_weights| with(Layout { category_weights, ..layout.clone() }));
            return nested.into_iter().chain([proposal]).collect();
        }
        if weights::are_in_names(self.cells, layout) {
            return vec![with(Layout { weights: layout.criteria.clone(), ..layout.clone() })];
        }
        // The nearest list above is the likeliest.
        let mut lists: Vec<_> = self.lists.iter().filter(|(area, _)| !area.contains(layout.scores[0][0])).collect();
        lists.sort_by_key(|(area, _)| (area.rows.start > table.rows.start, area.rows.start.abs_diff(table.rows.start)));
        let mut proposals = Vec::new();
        for (_, list) in lists {
            let named: Option<Vec<_>> = list.by_name(self.cells, &layout.criteria).into_iter().collect();
            if let Some(weights) = named {
                proposals.push(with(Layout { weights, ..layout.clone() }));
            } else if list.in_order().len() == layout.criteria.len() {
                proposals.push(Proposal::new(Layout { weights: list.in_order(), ..layout.clone() }, Origin::Variant));
            }
        }
        proposals.push(proposal);
        proposals
    }

    /// Whether another table has weights for most of these criteria.
    fn has_unused_weights(&self, layout: &Layout) -> bool {
        let names_most = |list: &List| {
            list.by_name(self.cells, &layout.criteria).iter().flatten().count() * 2 >= layout.criteria.len()
        };
        self.lists.iter().any(|(area, list)| !area.contains(layout.scores[0][0]) && names_most(list))
    }

    /// A table that cannot be read may still be the one that was meant, and must not be passed over for a lesser one.
    fn promise(&self, table: &Area, error: &Error) -> Standing {
        let figures =
            |row: usize| table.columns.clone().filter(|&column| self.cells.is_figure(At::new(row, column))).count();
        let has_scores = table.rows.clone().filter(|&row| figures(row) > 2).count() > 1;
        if has_scores && !List::all_in(self.cells, table).is_empty() {
            Standing::Weighted
        } else if error.kind == ErrorKind::AmbiguousTable || has_scores {
            let mut headings = blocks::heading_row(self.cells, table)
                .into_iter()
                .flat_map(|row| blocks::texts(self.cells, table, row));
            if has_scores && headings.any(labels::heads_criteria) { Standing::Announced } else { Standing::Plain }
        } else {
            Standing::Unlikely
        }
    }
}

/// The first of those with the most merit.
fn best(readings: impl DoubleEndedIterator<Item = Reading>) -> Option<Reading> {
    readings.rev().filter(Reading::is_credible).max_by_key(Reading::merit)
}
