//! Checks a reading against the sheet's own products, totals and ranks.

use super::figures::Figures;
use super::layout::{Layout, Lines};
use super::rounding::is_about;
use crate::base::number::Number;
use crate::import::table::address::{Area, At};
use crate::import::table::cells::{Cells, View};
use crate::import::table::labels::{self, Role};

/// How many lines before the first criterion, and after the last, are searched for totals.
const REACH: (usize, usize) = (4, 40);
/// How far a total may stand to the side of its option's scores.
const MOST_SHIFT: usize = 24;
/// Fewer scores than this add up to some other line too easily.
pub const FEWEST_TELLING: usize = 6;

/// One figure for each option, which the sheet worked out itself.
#[derive(Debug, Clone)]
pub struct Stated {
    pub label: String,
    pub cells: Vec<At>,
    pub values: Vec<Option<Number>>,
    pub is_total: bool,
    is_rank: bool,
    is_in_table: bool,
}

/// A line of totals that are the reading's sums of weight × score, times `factor`.
#[derive(Debug, Clone)]
pub struct Agreement {
    pub totals: Stated,
    pub factor: Number,
    /// For each option.
    pub agrees: Vec<bool>,
}

impl Agreement {
    pub fn count(&self) -> usize {
        self.agrees.iter().filter(|agrees| **agrees).count()
    }

    pub fn is_full(&self) -> bool {
        self.count() == self.agrees.len()
    }
}

/// What sheets multiply a sum of weight × score by: nothing, a share of the weights, or a share of full marks.
pub fn factors(total_weight: Number, criteria: usize) -> Vec<Number> {
    let over = |top: usize, bottom: Number| Number::from(top).over(bottom).ok();
    let of_full_marks = |(top, marks): (usize, usize)| over(top, total_weight.times(marks.into()).ok()?);
    let plain = [(1, 1), (1, 100)].map(|(top, bottom)| over(top, Number::from(bottom)));
    let rarer =
        [(10, 1), (100, 1), (20, 1), (1, 5), (1, 10), (1, criteria)].map(|(top, bottom)| over(top, bottom.into()));
    let shares = [(100, 5), (100, 10), (1, 5), (1, 10), (100, 1), (100, 4), (100, 3)].map(of_full_marks);
    plain.into_iter().chain([over(1, total_weight)]).chain(shares).chain(rarer).flatten().collect()
}

fn heads_totals(label: &str) -> bool {
    labels::is_total(label) && !labels::counts_signs(label)
}

impl Stated {
    /// Every line near the table that has a figure for most options.
    pub fn all(cells: &Cells, layout: &Layout, table: &Area) -> Vec<Self> {
        let mut all =
            layout.lines().map(|lines| Self::across(lines.view(cells), &lines, layout, table)).unwrap_or_default();
        if !all.iter().any(|line| line.is_in_table && line.is_total) {
            all.extend(Self::in_a_summary(cells, layout, table));
        }
        // The baseline of a Pugh matrix often has no total.
        let is_baseline =
            |option: &usize| layout.scores[*option].iter().all(|at| cells.value(*at) == Some(Number::ZERO));
        for option in (0..layout.options.len()).filter(is_baseline) {
            for line in all.iter_mut().filter(|line| !line.is_rank) {
                line.values[option].get_or_insert(Number::ZERO);
            }
        }
        all
    }

    fn across(view: View, lines: &Lines, layout: &Layout, table: &Area) -> Vec<Self> {
        let (first, last) = (lines.criteria[0], lines.criteria[lines.criteria.len() - 1]);
        let area = view.area(table);
        let weights = layout.weights.first().map(|at| view.place_of(*at).column);
        let whole = Number::sum(layout.weights.iter().filter_map(|at| view.cells.value(*at))).unwrap_or_default();
        let mut all = Vec::new();
        for row in (first.saturating_sub(REACH.0)..first).chain(last + 1..last + REACH.1) {
            let words = (area.columns.start..=lines.options[0]).filter(|&column| view.is_words(row, column));
            let words: Vec<&str> = words.map(|column| view.text(row, column)).collect();
            let is_total = |label: &&&str| {
                view.cells.role(label) == Role::Derived && heads_totals(label) || labels::is_backlog_score(label)
            };
            let total = words.iter().find(is_total);
            let rank = words.iter().find(|label| labels::heads_ranks(label));
            let is_in_table = area.rows.contains(&row);
            // A line with a weight of its own is a criterion, whatever its scores come to.
            let own_weight =
                weights.and_then(|column| view.value(row, column)).filter(|own| own.rounded(6) != whole.rounded(6));
            if total.or(rank).is_none() && (!is_in_table || row < first || own_weight.is_some()) {
                continue;
            }
            let label = rank.or(total).or(words.first()).copied().unwrap_or_default();
            if total.or(rank).is_none() && !label.is_empty() && layout.size() < FEWEST_TELLING {
                continue;
            }
            let furthest = if total.is_some() { MOST_SHIFT as isize } else { 2 };
            for shift in [0, 1, -1, -2].into_iter().chain(2..=furthest) {
                let columns: Vec<usize> =
                    lines.options.iter().filter_map(|column| column.checked_add_signed(shift)).collect();
                let is_taken = |column: &usize| lines.options.binary_search(column).is_ok() || Some(*column) == weights;
                if columns.len() == lines.options.len() && (shift == 0 || !columns.iter().any(is_taken)) {
                    let cells: Vec<At> = columns.iter().map(|&column| view.at(row, column)).collect();
                    let is_in_table = cells.iter().all(|at| table.contains(*at));
                    all.extend(Self::new(view.cells, label, cells, is_in_table));
                }
            }
        }
        all
    }

    /// Totals in a later table that has a row for each option.
    fn in_a_summary(cells: &Cells, layout: &Layout, table: &Area) -> Vec<Self> {
        let rows = table.rows.end..cells.grid.rows.len().min(table.rows.end + REACH.1);
        let names: Vec<&str> = layout.options.iter().take(REACH.1).map(|at| cells.text(*at)).collect();
        let is_name = |text: &str, name: &str| text.contains(name) || (text.len() > 3 && name.contains(text));
        for column in table.columns.start..table.columns.start + 2 {
            let row_of = |name: &&str| rows.clone().find(|&row| is_name(cells.grid.cell(row, column), name));
            let Some(found) = names.iter().map(row_of).collect::<Option<Vec<usize>>>() else { continue };
            let top = found.iter().min().map_or(0, |first| first - 1);
            if found.len() == layout.options.len() && found.iter().all(|row| *row <= top + found.len()) {
                let line = |other: usize| {
                    let places = found.iter().map(|&row| At::new(row, other)).collect();
                    Self::new(cells, cells.grid.cell(top, other), places, true)
                        .filter(|line| line.is_total || line.is_rank)
                };
                return (0..cells.grid.rows[top].len()).filter_map(line).collect();
            }
        }
        Vec::new()
    }

    fn new(cells: &Cells, label: &str, places: Vec<At>, is_in_table: bool) -> Option<Self> {
        // Of 35/40, the total is 35.
        let value = |at: &At| match cells.figure(*at, 0).split_once('/') {
            Some((marks, _)) => cells.value_of(marks),
            None => cells.value(*at),
        };
        let values: Vec<Option<Number>> = places.iter().map(value).collect();
        let figures = values.iter().flatten();
        let is_worked_out =
            figures.clone().count() > (places.len() / 2).max(1) && !figures.clone().all(|value| value.is_zero());
        let is_place = |value: &Number| value.to_count().is_some_and(|place| (1..=places.len()).contains(&place));
        let is_rank = labels::heads_ranks(label) && figures.clone().all(is_place);
        let is_total = heads_totals(label) || labels::is_backlog_score(label);
        is_worked_out.then(|| Self { label: label.to_owned(), cells: places, values, is_total, is_rank, is_in_table })
    }

    /// A result that stands far from its table.
    pub fn apart(label: &str, cells: Vec<At>, values: Vec<Number>, is_rank: bool) -> Self {
        let values = values.into_iter().map(Some).collect();
        Self { label: label.to_owned(), cells, values, is_total: !is_rank, is_rank, is_in_table: false }
    }

    /// The best way in which these are multiples of `sums`, if it holds for half of the options.
    fn agreement(&self, sums: &[Number], usual: &[Number]) -> Option<Agreement> {
        let places = self.values.iter().flatten().map(|value| value.places()).max().unwrap_or(0);
        let under = |factor: Number| {
            let agrees = |(shown, sum): (&Option<Number>, &Number)| {
                shown.zip(sum.times(factor).ok()).is_some_and(|(shown, ours)| is_about(shown, ours, places))
            };
            let mut pairs = self.values.iter().zip(sums);
            pairs.clone().take(3).any(agrees).then(|| (pairs.by_ref().map(agrees).collect::<Vec<bool>>(), factor))
        };
        let count = |agrees: &[bool]| agrees.iter().filter(|agrees| **agrees).count();
        // Any other factor, and any line that is not called a total, could match by chance unless all of it does.
        let fitted =
            self.values[0].and_then(|shown| shown.over(sums[0]).ok()).filter(|_| self.is_total && sums.len() > 2);
        let fitted = fitted
            .filter(|factor| factor.is_positive())
            .and_then(under)
            .filter(|(agrees, _)| count(agrees) == sums.len());
        let least = if self.is_total { sums.len().div_ceil(2).max(2) } else { sums.len() };
        let usual = usual.iter().take(if self.is_total { usize::MAX } else { 5 }).filter_map(|factor| under(*factor));
        let (agrees, factor) = usual.chain(fitted).min_by_key(|(agrees, _)| sums.len() - count(agrees))?;
        (count(&agrees) >= least && !self.is_rank).then(|| Agreement { totals: self.clone(), factor, agrees })
    }

    /// Whether every one of these is an option's score, as it is or in percent.
    pub fn are_made_of(&self, scores: &[Number]) -> bool {
        self.agreement(scores, &[Number::ONE, Number::HUNDRED]).is_some_and(|found| found.is_full())
    }

    /// The options that it puts first.
    pub fn winners(&self) -> Vec<usize> {
        let figures = self.values.iter().flatten();
        let best = if self.is_rank { figures.min() } else { figures.max() };
        let is_best = |option: &usize| {
            self.values[*option].zip(best).is_some_and(|(own, best)| own.significant(12) == best.significant(12))
        };
        (0..self.values.len()).filter(is_best).collect()
    }
}

/// The line that agrees for the most options.
pub fn agreement(stated: &[Stated], figures: &Figures) -> Option<Agreement> {
    let (sums, usual) = (figures.sums(), factors(figures.total_weight(), figures.weights.len()));
    stated.iter().filter_map(|line| line.agreement(&sums, &usual)).min_by_key(|found| sums.len() - found.count())
}

/// The sheet's own ranks, if it has any.
pub fn ranks(stated: &[Stated]) -> Option<&Stated> {
    stated.iter().find(|line| line.is_rank && line.is_in_table)
}

/// The totals that the sheet decides by, where none agree with the reading. Plain sums beside others are not those.
pub fn deciding<'a>(stated: &'a [Stated], figures: &Figures) -> Option<&'a Stated> {
    let sums = figures.unweighted().sums();
    let standing = |line: &&Stated| (line.agreement(&sums, &[Number::ONE]).is_none(), labels::is_weighted(&line.label));
    let totals: Vec<&Stated> = stated.iter().filter(|line| line.is_total && line.is_in_table).collect();
    // Of one line, the figures nearest to the scores; of several lines, the last.
    let nearest =
        totals.chunk_by(|a, b| a.label == b.label).filter_map(|line| line.iter().copied().rev().max_by_key(standing));
    nearest.max_by_key(standing)
}

/// How many scores have their product with the weight in their own cell or a nearby one, if most do.
pub fn products(cells: &Cells, layout: &Layout, figures: &Figures) -> usize {
    if figures.weights.iter().all(|weight| *weight == Some(Number::ONE)) {
        return 0;
    }
    let options = layout.scores.iter().zip(&figures.scores);
    let terms = options.flat_map(|(places, scores)| places.iter().zip(scores).zip(&figures.weights));
    let mut terms: Vec<(At, Number)> =
        terms.filter_map(|((at, score), weight)| Some((*at, (*score)?.times((*weight)?).ok()?))).collect();
    let scored = terms.len();
    // Nothing times anything is nothing, which confirms no weight.
    terms.retain(|(_, product)| !product.is_zero());
    let first_two = [layout.scores[0].get(1).copied(), layout.scores.get(1).map(|scores| scores[0])];
    let (mut most, factors) = (0, factors(figures.total_weight(), figures.weights.len()));
    for (down, across) in [(0, 0), (0, 1), (1, 0), (0, 2), (2, 0)] {
        let beside = |at: At| At::new(at.row + down, at.column + across);
        if first_two.contains(&Some(beside(layout.scores[0][0]))) {
            continue;
        }
        let shown = |at: At| if beside(at) == at { figures.product_within(cells, at) } else { cells.value(beside(at)) };
        for &factor in &factors {
            let holds = |(at, product): &&(At, Number)| {
                shown(*at)
                    .zip(product.times(factor).ok())
                    .is_some_and(|(shown, ours)| is_about(shown, ours, shown.places()))
            };
            if terms.iter().take(3).filter(holds).count() > 1 {
                most = most.max(terms.iter().filter(holds).count());
            }
        }
    }
    if most * 3 > terms.len() * 2 && most >= FEWEST_TELLING.min(layout.size() * 2 / 3) {
        most * scored / terms.len()
    } else {
        0
    }
}
