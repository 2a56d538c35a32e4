//! One way to read a table as a matrix, and how far the sheet bears it out.

use super::doubt::Doubt;
use super::figures::{Figures, Weighting};
use super::layout::Layout;
use super::leftovers::{self, Unused};
use super::totals::{self, Agreement, FEWEST_TELLING, Stated};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::import::table::address::{Area, At};
use crate::import::table::cells::Cells;
use crate::import::table::frame::Line;
use crate::import::table::{labels, score};

const MOST_TYPED_PLACES: u32 = 6;

/// Where a layout came from, least trusted first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// Nothing but the sheet's figures could speak for it.
    Arithmetic,
    /// Its weights are headed so, and the rest is one way among several.
    Variant,
    Formulas,
    /// The plainest one round weights or criteria that are headed so.
    Labelled,
    Sections,
    Headings,
    Pointed,
}

#[derive(Debug, Clone)]
pub struct Proposal {
    pub layout: Layout,
    pub origin: Origin,
    /// What was decided on the way.
    pub notes: Notes,
    /// The lines that it knowingly leaves out.
    pub ignored: Vec<Line>,
}

impl Proposal {
    pub fn new(layout: Layout, origin: Origin) -> Self {
        Self { layout, origin, notes: Notes::default(), ignored: Vec::new() }
    }
}

/// How surely a table is a decision matrix.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// It has one option or one criterion, or compares the criteria with each other.
    Unlikely,
    Plain,
    /// It has no weights, but says that it is one, or adds its scores up.
    Announced,
    Weighted,
    /// The sheet's own figures follow from its weights and scores.
    Confirmed,
}

#[derive(Debug, Clone)]
pub struct Reading {
    pub layout: Layout,
    pub origin: Origin,
    pub notes: Notes,
    pub ignored: Vec<Line>,
    pub table: Area,
    pub figures: Figures,
    pub stated: Vec<Stated>,
    pub agreement: Option<Agreement>,
    /// How many scores have their products in the sheet.
    pub products: usize,
    pub unused: Vec<Unused>,
    pub doubt: Option<Doubt>,
}

impl Reading {
    /// Where cells hold several figures, or weighted ones, it takes those that the sheet bears out best.
    pub fn of(cells: &Cells, table: &Area, Proposal { layout, origin, notes, ignored }: Proposal) -> Self {
        let stated = Stated::all(cells, &layout, table);
        let figure_counts = layout.scores.iter().flatten().filter_map(|at| Some(cells.score(*at)?.figures.len()));
        let most_figures = figure_counts.max().unwrap_or(1);
        let figures = Figures::read(cells, &layout, 0);
        let mut others: Vec<Figures> = (1..most_figures).map(|place| Figures::read(cells, &layout, place)).collect();
        others.extend(figures.already_weighted().filter(|_| origin > Origin::Arithmetic && layout.further.is_empty()));

        let check =
            |figures: &Figures| (totals::agreement(&stated, figures), totals::products(cells, &layout, figures));
        let support = |(agreement, products): &(Option<Agreement>, usize)| {
            (agreement.as_ref().map_or(0, Agreement::count), *products)
        };
        let mut best = (check(&figures), figures);
        for other in others {
            let found = check(&other);
            if support(&found) > support(&best.0) {
                best = (found, other);
            }
        }
        if !layout.further.is_empty() {
            let adds_up = |figures: &Figures| {
                totals::agreement(&stated, &figures.less_costs(cells, &layout)).is_some_and(|found| found.is_full())
            };
            let summed = best.1.summed(cells, &layout);
            if !adds_up(&best.1) && adds_up(&summed) {
                best = (check(&summed), summed);
            }
        }
        let ((agreement, products), figures) = best;
        let unused = match origin {
            // The reading by headings accounts for every line itself, and one that was pointed at is not in doubt.
            Origin::Headings | Origin::Pointed => Vec::new(),
            _ => leftovers::in_the_table(cells, table, &layout, agreement.as_ref()),
        };
        let table = table.clone();
        Self { layout, origin, notes, ignored, table, figures, stated, agreement, products, unused, doubt: None }
    }

    pub fn is_weighted(&self) -> bool {
        self.figures.weighting != Weighting::Equal
    }

    /// How many of its scores the sheet's own figures or formulas bear out.
    pub fn confirmed(&self) -> usize {
        let by_formulas = if self.origin == Origin::Formulas { self.layout.size() } else { 0 };
        let by_totals = self.agreement.as_ref().map_or(0, Agreement::count) * self.layout.criteria.len();
        by_totals.max(self.products).max(by_formulas)
    }

    /// The cells such as N/A that the sheet's own totals count as 0. That would be the best score of a cost.
    pub fn counted_as_nothing<'a>(&'a self, cells: &'a Cells) -> impl Iterator<Item = At> + 'a {
        let agreement = self.agreement.as_ref().filter(|_| self.layout.directions.is_empty());
        let options = self.layout.scores.iter().zip(agreement.map_or(&[][..], |found| &found.agrees));
        let places = options.filter(|(_, agrees)| **agrees).flat_map(|(places, _)| places).copied();
        places.filter(|at| cells.value(*at).is_none() && labels::is_not_applicable(cells.text(*at)))
    }

    fn leaves_out_scores(&self) -> bool {
        self.unused.iter().any(|line| line.looks_scored)
    }

    /// Whether nothing is left to look for.
    pub fn is_settled(&self) -> bool {
        self.is_weighted() && self.agreement.as_ref().is_some_and(Agreement::is_full) && !self.leaves_out_scores()
    }

    /// Whether the headings give a table with no weights, whose totals are its plain sums.
    pub fn adds_up_plainly(&self) -> bool {
        self.origin == Origin::Headings
            && !self.is_weighted()
            && self.agreement.as_ref().is_some_and(Agreement::is_full)
    }

    /// Whether it may stand at all. Among many variants some add up by chance, but those leave part of the table out.
    pub fn is_credible(&self) -> bool {
        if self.origin > Origin::Variant {
            return true;
        }
        let by_named_totals = self.gives_the_totals();
        let is_excused = |line: &Unused| by_named_totals && !line.is_like_an_option && !self.is_weighted();
        if self.unused.iter().any(|line| line.looks_scored && !is_excused(line)) {
            return false;
        }
        match &self.agreement {
            _ if self.origin == Origin::Variant => self.confirmed() > 0,
            _ if self.figures.weights.iter().flatten().any(|weight| weight.is_negative()) => false,
            Some(found) if !self.is_weighted() => found.is_full() && (by_named_totals || found.factor == Number::ONE),
            Some(found) if self.products < FEWEST_TELLING => {
                // Any column can pass for weights, so the totals must need them.
                let plain = totals::agreement(&self.stated, &self.figures.unweighted());
                let needs_them = plain.is_none_or(|plain| plain.totals.cells != found.totals.cells);
                let could_be_totals = found.totals.label.is_empty() || found.factor == Number::ONE;
                let is_named = found.totals.is_total
                    || (could_be_totals && totals::deciding(&self.stated, &self.figures).is_none());
                found.count() * 5 >= found.agrees.len() * 4
                    && needs_them
                    && is_named
                    && !self.figures.has_equal_weights()
            }
            _ => self.products >= FEWEST_TELLING,
        }
    }

    /// Of two readings of one table, the greater is the better.
    pub fn merit(&self) -> impl Ord + use<> {
        let confirmed = self.confirmed();
        // Lines that the headings alone took in, and that the sheet does not bear out, may be anything.
        let has_strays = self.origin == Origin::Headings && (1..self.layout.size()).contains(&confirmed);
        // Where fewer criteria give the same totals, the others only repeat them.
        let options = confirmed.div_ceil(self.layout.criteria.len());
        (
            confirmed > 0 && self.is_weighted(),
            options,
            !self.leaves_out_scores(),
            !has_strays,
            self.origin,
            self.is_weighted(),
        )
    }

    /// Whether a line that the sheet calls its totals agrees for every option.
    pub fn gives_the_totals(&self) -> bool {
        self.agreement.as_ref().is_some_and(|found| found.is_full() && found.totals.is_total)
    }

    /// Whether its scores have more digits than anybody types.
    pub fn is_worked_out(&self) -> bool {
        let scores = self.figures.scores.iter().flatten().flatten().filter(|score| !score.is_zero());
        let long = scores.clone().filter(|score| score.places() > MOST_TYPED_PLACES).count();
        // Many a share of the best score comes out even.
        let are_shares = scores.clone().all(|score| score.is_positive() && *score <= Number::ONE);
        long * if are_shares { 4 } else { 2 } > scores.count()
    }

    pub fn standing(&self, cells: &Cells) -> Standing {
        let Layout { options, criteria, .. } = &self.layout;
        let is_an_option = |name: &&_| {
            options.iter().take(criteria.len()).any(|at| cells.text(*at).eq_ignore_ascii_case(cells.text(**name)))
        };
        let corners =
            [(criteria[0], options[0]), (options[0], criteria[0])].map(|(a, b)| cells.grid.cell(a.row, b.column));
        let is_a_checklist = self.layout.scores.iter().flatten().all(|at| score::of_tick(cells.text(*at)).is_some());
        if options.len() < 2 || criteria.len() < 2 || criteria.iter().take(20).filter(is_an_option).count() > 1 {
            Standing::Unlikely
        } else if self.is_weighted() && self.confirmed() > 0 {
            Standing::Confirmed
        } else if self.is_worked_out() || (is_a_checklist && !self.is_weighted()) {
            Standing::Plain
        } else if self.is_weighted() {
            Standing::Weighted
        } else if self.confirmed() > 0
            || totals::deciding(&self.stated, &self.figures).is_some()
            || corners.into_iter().any(labels::heads_criteria)
        {
            Standing::Announced
        } else {
            Standing::Plain
        }
    }
}
