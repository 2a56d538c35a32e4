//! Tries the readings of each table, and takes the one that the sheet bears out best.

use super::doubt::Doubt;
use super::layout::Layout;
use super::reading::{Origin, Proposal, Reading, Standing};
use super::weights::{self, List};
use super::{by_formulas, by_headings, by_sections, by_weights, naming};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::words::quoted;
use crate::import::Hints;
use crate::import::content::WeightedSum;
use crate::import::table::address::{Area, At, ranges_of};
use crate::import::table::blocks;
use crate::import::table::cells::Cells;
use crate::import::table::labels::{self, Role};

/// People lay out small tables by hand. A larger one is read by its headings and formulas alone.
const MOST_CELLS_SEARCHED: usize = 5_000;
const MOST_OPTIONS_SEARCHED: usize = 30;
/// Of all the readings that are tried beyond those, counting each as at least `LEAST_COST`.
const MOST_SCORES_TRIED: usize = 60_000;
const LEAST_COST: usize = 100;
const FEW_FIGURES: usize = 8;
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
        self.put_working_last(&mut attempts);
        // Among equals the first is the decision, unless it has no weights and only a few figures.
        let is_slight = |attempt: &Attempt| {
            let mut figures = attempt.table.cells().filter(|at| self.cells.is_figure(*at));
            attempt.standing < Standing::Weighted && figures.nth(FEW_FIGURES).is_none()
        };
        attempts.sort_by_cached_key(|attempt| (std::cmp::Reverse(attempt.standing), is_slight(attempt)));

        // What looked like the start of another table may have been part of one.
        let whole = self.cells.grid.whole();
        if tables.len() > 1 && self.cells.grid.separator.is_some() && whole.size() <= MOST_CELLS_SEARCHED {
            let (all, first) = (self.attempt(&whole), &attempts[0]);
            let confirmed = |attempt: &Attempt| attempt.reading.as_ref().map_or(0, Reading::confirmed);
            let is_better =
                all.standing >= first.standing && (confirmed(&all) > confirmed(first) || first.reading.is_err());
            if all.reading.as_ref().is_ok_and(|reading| !reading.is_worked_out())
                && is_better
                && !attempts.iter().any(|other| confirmed(other) == confirmed(&all) && confirmed(other) > 0)
            {
                return vec![all];
            }
        }
        attempts
    }

    /// The steps of a method such as TOPSIS repeat the table that was typed, with its scores rescaled.
    fn put_working_last(&self, attempts: &mut [Attempt]) {
        // Rescaled scores have lost their units.
        let name = |at: &At| labels::split_remark(self.cells.text(*at)).0;
        let names = |reading: &Reading| reading.layout.criteria.iter().map(name).collect::<Vec<_>>();
        let mut typed = Vec::new();
        for Attempt { reading, standing, .. } in attempts {
            match reading {
                Ok(reading) if !reading.is_worked_out() => typed.push(names(reading)),
                // Totals show that the rescaled scores are what its author decides by.
                Ok(reading) if reading.gives_the_totals() => {}
                Ok(reading) if typed.contains(&names(reading)) => *standing = Standing::Unlikely,
                _ => {}
            }
        }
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
        let adds_up_plainly = readings.iter().any(Reading::adds_up_plainly);
        let is_a_long_list =
            by_headings.as_ref().is_ok_and(|proposal| proposal.layout.options.len() > MOST_OPTIONS_SEARCHED);
        if is_searched && !is_a_long_list && self.scores_left > 0 && !readings.iter().any(Reading::is_settled) {
            let mut more = by_weights::propose(self.cells, table, true);
            more.retain(|proposal| proposal.origin != Origin::Labelled && self.affords(&proposal.layout));
            // Where plain sums explain the totals, weights with no heading do so by chance, unless they have products.
            readings.extend(
                self.judged(table, more).into_iter().filter(|reading| !adds_up_plainly || reading.products > 0),
            );
        }
        // Unless the sheet answers it, a question about the headings stands, as does a choice of weights.
        let is_a_question = by_headings.as_ref().is_err_and(|error| error.kind == ErrorKind::AmbiguousTable);
        let has_rivals = readings.iter().filter(|reading| reading.origin == Origin::Labelled).count() > 1;
        if is_a_question || has_rivals {
            readings.retain(|reading| reading.confirmed() > 0 || reading.origin == Origin::Headings);
        }
        let Some(mut reading) = best(readings.into_iter()).or_else(|| self.above_unnamed_rows(table)) else {
            return Err(by_headings.err().unwrap_or_else(|| Error::internal("a reading was lost")));
        };
        if !reading.is_weighted() {
            reading.doubt = self.unused_weights(&reading).or(reading.doubt);
        }
        if reading.layout.directions.is_empty() {
            reading.layout.directions = naming::unheaded_directions(self.cells, &reading.layout).unwrap_or_default();
        }
        Ok(reading)
    }

    /// Rows of figures with no name, under a table that is whole without them, are most likely its working.
    fn above_unnamed_rows(&self, table: &Area) -> Option<Reading> {
        let row = |row: usize| table.columns.clone().map(move |column| At::new(row, column));
        let has_figures = |at: &usize| row(*at).any(|cell| self.cells.is_figure(cell));
        let has_words = |at: &usize| row(*at).any(|cell| self.cells.is_words(cell));
        let first = table.rows.clone().filter(has_figures).skip_while(|at| !has_words(at)).find(|at| !has_words(at))?;
        let above = Area { rows: table.rows.start..first, ..table.clone() };
        let proposal = by_headings::propose(self.cells, &above, self.hints).ok()?;
        let reading = best(self.judged(table, vec![proposal]).into_iter())?;
        let doubt = format!("Row {} has figures but no name, so the table was taken to end above it.", first + 1);
        (reading.standing(self.cells) > Standing::Unlikely).then_some(Reading { doubt: Some(doubt), ..reading })
    }

    /// For a table that cannot be read, the fullest layout that was tried, for a person to correct.
    pub fn best_guess(&self, table: &Area) -> Option<Layout> {
        let proposals = (table.size() <= MOST_CELLS_SEARCHED).then(|| by_weights::propose(self.cells, table, true))?;
        let best = proposals.into_iter().rev().max_by_key(|proposal| {
            let is_headed = proposal.origin > Origin::Arithmetic;
            (is_headed, is_headed || proposal.layout.weights.is_empty(), proposal.layout.size())
        });
        Some(best?.layout)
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
                proposals.push(with(list.given_to(layout.clone(), weights)));
            } else if let Some(weights) = list.by_name(self.cells, &layout.options).into_iter().collect()
                && !layout.criteria.iter().any(|at| self.cells.role(self.cells.text(*at)) == Role::Weight)
            {
                proposals.push(Proposal::new(list.given_to(layout.swapped(), weights), proposal.origin));
            } else if list.in_order().len() == layout.criteria.len() {
                proposals.push(Proposal::new(Layout { weights: list.in_order(), ..layout.clone() }, Origin::Variant));
            }
        }
        proposals.push(proposal);
        proposals
    }

    /// For a reading with no weights, what might have been meant as those.
    fn unused_weights(&self, reading: &Reading) -> Option<Doubt> {
        let criteria = &reading.layout.criteria;
        let names_most =
            |list: &List| list.by_name(self.cells, criteria).iter().flatten().count() * 2 >= criteria.len();
        if self.lists.iter().any(|(area, list)| !area.contains(reading.layout.scores[0][0]) && names_most(list)) {
            return Some("Weights are given elsewhere, but not for each of these criteria, so none counted.".into());
        }
        if let Some(line) = weights::passed_over(self.cells, reading) {
            return Some(format!("Cells {} may be the weights, but did not count.", ranges_of(&line)));
        }
        let name = self.cells.text(weights::lone_whole(reading)?);
        Some(format!("The figures of {} add up to a whole, so they may be the weights.", quoted(name)))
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
