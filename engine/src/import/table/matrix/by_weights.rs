//! Readings that start from a line of figures as the weights, and find the scores beside it.
//!
//! Here criteria are rows and options are columns. A `View` turns the sheet where they are not.

use super::layout::Lines;
use super::naming::{self, heading};
use super::reading::{Origin, Proposal};
use super::rounding::is_about;
use super::totals::factors;
use crate::base::number::Number;
use crate::base::number::typed::Typed;
use crate::import::Orientation;
use crate::import::table::address::Area;
use crate::import::table::cells::{Cells, View};
use crate::import::table::labels::{self, Role};
use crate::import::table::score;

/// Weights with no heading stand among the first or the last columns of figures.
const COLUMNS_TRIED: (usize, usize) = (3, 2);
const MOST_HEADED: usize = 4;
/// Nobody lays out more lines of options and their working than this by hand.
const MOST_COLUMNS_SEARCHED: usize = 60;
/// Lines under one name, such as Value, Reason, Score and Weighted.
const MOST_PARTS: usize = 4;
/// A product stands no further than this from its score.
const PRODUCT_REACH: usize = 40;

struct Search<'a> {
    view: View<'a>,
    /// All of it as it stands in the sheet, and as the view has it from the heading of the weights on.
    table: &'a Area,
    area: Area,
    weights: Option<usize>,
    is_headed: bool,
}

/// With `is_thorough`, also the readings that only the sheet's own figures could bear out.
pub fn propose(cells: &Cells, table: &Area, is_thorough: bool) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    for view in [false, true].map(|is_turned| View { cells, is_turned }) {
        let area = view.area(table);
        let has_figures =
            |&column: &usize| area.rows.clone().filter(|&row| view.value(row, column).is_some()).count() > 1;
        let columns: Vec<usize> = area.columns.clone().filter(has_figures).collect();
        let is_thorough = is_thorough && columns.len() <= MOST_COLUMNS_SEARCHED;
        let weights_heading = |column: usize| {
            let last = area.rows.clone().rfind(|&row| view.value(row, column).is_some()).unwrap_or_default();
            (area.rows.start..last)
                .find(|&row| view.is_words(row, column) && cells.role(view.text(row, column)) == Role::Weight)
        };
        let headed: Vec<usize> =
            columns.iter().copied().filter(|&column| weights_heading(column).is_some()).take(MOST_HEADED).collect();
        let mut tried: Vec<Option<usize>> = headed.iter().copied().map(Some).collect();
        if is_thorough {
            let at_edges = columns
                .iter()
                .take(COLUMNS_TRIED.0)
                .chain(columns.iter().skip(COLUMNS_TRIED.0).rev().take(COLUMNS_TRIED.1));
            // Beside weights that are headed so, others are their shares, and not named like an option.
            let is_named = |column: usize| {
                let mut words =
                    area.rows.clone().filter(|&row| view.is_words(row, column)).map(|row| view.text(row, column));
                words.next().is_some_and(|first| !labels::mentions_weights(first))
            };
            // Anything times a tick is itself, so ticks would find their own products.
            let has_ticks =
                |column: usize| area.rows.clone().any(|row| score::of_tick(view.text(row, column)).is_some());
            let may_weigh = |&&column: &&usize| {
                !headed.contains(&column) && (headed.is_empty() || !is_named(column)) && !has_ticks(column)
            };
            tried.extend(at_edges.filter(may_weigh).map(|&column| Some(column)));
        }
        if headed.is_empty() {
            tried.push(None);
        }
        for weights in tried {
            let heading = weights.and_then(weights_heading);
            let area = Area { rows: heading.map_or(area.rows.start, |row| row + 1)..area.rows.end, ..area.clone() };
            let search = Search { view, table, area, weights, is_headed: heading.is_some() };
            proposals.extend(search.proposals(&columns, is_thorough));
        }
    }
    proposals
}

impl Search<'_> {
    fn proposals(&self, columns: &[usize], is_thorough: bool) -> Vec<Proposal> {
        let columns: Vec<usize> = columns.iter().copied().filter(|column| Some(*column) != self.weights).collect();
        let most = if is_thorough { usize::MAX } else { 1 };
        let mut proposals = Vec::new();
        for (nth_rows, rows) in self.row_choices(&columns).into_iter().take(most).enumerate() {
            for (nth_part, criteria) in self.part_choices(&rows, &columns).into_iter().take(most).enumerate() {
                let options = self.option_columns(&criteria, &columns);
                for (nth_columns, options) in column_choices(options).into_iter().take(most).enumerate() {
                    let is_plain = nth_rows + nth_part + nth_columns == 0;
                    proposals.extend(self.proposal(&criteria, options, is_plain));
                }
            }
        }
        proposals
    }

    /// Each criterion is the row of its weight and the row of its scores.
    fn proposal(&self, criteria: &[[usize; 2]], options: Vec<usize>, is_plain: bool) -> Option<Proposal> {
        let is_scored = |[_, row]: &&[usize; 2]| options.iter().any(|&column| self.view.value(*row, column).is_some());
        let criteria: Vec<[usize; 2]> = criteria.iter().filter(is_scored).copied().collect();
        if criteria.len() < 2 || options.len() < 2 {
            return None;
        }
        // Amid the options, "Weight" is more likely to be what they weigh.
        let is_amid = self.weights.is_some_and(|column| options[0] < column && column < options[options.len() - 1]);
        let weight = |[row, _]: &[usize; 2]| Some(self.view.at(*row, self.weights?));
        let weights = criteria.iter().filter_map(weight).collect();
        let orientation =
            if self.view.is_turned { Orientation::CriteriaInColumns } else { Orientation::CriteriaInRows };
        let lines = Lines { orientation, options, criteria: criteria.iter().map(|[_, row]| *row).collect() };
        let layout = naming::around(self.view.cells, self.table, &lines, weights)?;
        let first = self.view.place_of(layout.criteria[0]);
        // A corner heads the column under it, and not the row beside it.
        let is_announced = !self.view.is_turned
            && heading(self.view, first.row, first.column).is_some_and(|(_, text)| labels::heads_criteria(text));
        // A row named Weight is a criterion where a column is headed so too, though that holds no figures.
        let heads_weights = |row: usize| self.view.cells.role(self.view.text(row, first.column)) == Role::Weight;
        let has_rival = self.view.is_turned && self.is_headed && self.area.rows.clone().any(heads_weights);
        let origin = match (is_plain && !is_amid && !has_rival, self.is_headed) {
            (true, true) => Origin::Labelled,
            (true, false) if self.weights.is_none() && is_announced => Origin::Labelled,
            (false, true) => Origin::Variant,
            _ => Origin::Arithmetic,
        };
        Some(Proposal::new(layout, origin))
    }

    fn weight(&self, row: usize) -> Option<Number> {
        self.view.value(row, self.weights?)
    }

    fn figures_in(&self, row: usize, columns: &[usize]) -> usize {
        columns.iter().filter(|&&column| self.view.cells.is_figure(self.view.at(row, column))).count()
    }

    /// The first words of a row, which may be its category and its name.
    fn labels(&self, row: usize) -> impl Iterator<Item = &str> + Clone {
        let columns = self.area.columns.clone().filter(move |&column| self.view.is_words(row, column));
        columns.take(2).map(move |column| self.view.text(row, column))
    }

    /// The rows that may be the criteria, likeliest first.
    fn row_choices(&self, columns: &[usize]) -> Vec<Vec<usize>> {
        let is_candidate = |&row: &usize| match self.weights {
            Some(_) => self.weight(row).is_some(),
            None => self.figures_in(row, columns) > 1,
        };
        let (mut rows, mut first_total) = (Vec::new(), None);
        let mut since_total = 0;
        for row in self.area.rows.clone().filter(is_candidate) {
            if self.is_total(row, &rows, since_total) {
                since_total = rows.len();
                first_total = first_total.or(Some(rows.len()).filter(|count| *count > 1));
            } else {
                rows.push(row);
            }
        }
        let is_worked_out =
            |row: &mut usize| self.labels(*row).take(1).all(|label| self.view.cells.role(label) == Role::Derived);
        while rows.pop_if(is_worked_out).is_some() {}
        // A name that is merged down two rows stands in both.
        rows.dedup_by(|row, before| {
            *row == *before + 1
                && self.labels(*row).take(1).eq(self.labels(*before).take(1))
                && self.is_second_part(*row, *before)
        });

        let shorter = (1..=MOST_PARTS).filter_map(|less| rows.len().checked_sub(less)).chain(first_total);
        let mut choices = vec![rows.clone()];
        choices.extend(self.without_section_heads(&rows));
        choices.extend(shorter.filter(|count| (2..rows.len()).contains(count)).map(|count| rows[..count].to_vec()));
        // Facts such as a year may stand before the criteria. With weights, they have none.
        let later = (1..=MOST_PARTS).take_while(|first| {
            self.weights.is_none()
                && first + 2 <= rows.len()
                && !self.labels(rows[first - 1]).any(labels::mentions_weights)
        });
        choices.extend(later.map(|first| rows[first..].to_vec()));
        choices
    }

    fn is_second_part(&self, row: usize, before: usize) -> bool {
        let second = |row: usize| self.labels(row).nth(1);
        self.weight(row) == self.weight(before)
            && second(row).is_none_or(|label| self.view.cells.role(label) == Role::Derived)
    }

    /// Whether a row adds up those before it, or those from `since` on.
    fn is_total(&self, row: usize, before: &[usize], since: usize) -> bool {
        let sum = |rows: &[usize]| Number::sum(rows.iter().filter_map(|&row| self.weight(row))).ok();
        let adds_up = |rows: &[usize]| {
            self.weight(row).zip(sum(rows)).is_some_and(|(own, sum)| rows.len() > 1 && own.rounded(6) == sum.rounded(6))
        };
        let is_whole =
            self.weight(row).is_some_and(|weight| [Number::ONE, Number::HUNDRED].contains(&weight.rounded(6)));
        let is_said = |label: &str| {
            labels::mentions_a_total(label)
                && (self.view.cells.role(label) == Role::Derived || adds_up(before) || adds_up(&before[since..]))
        };
        self.labels(row).any(is_said) || (is_whole && adds_up(before))
    }

    /// Without the rows that weigh as much as the next few together, if every row is such a head or under one.
    fn without_section_heads(&self, rows: &[usize]) -> Option<Vec<usize>> {
        let (mut kept, mut left) = (Vec::new(), Number::ZERO);
        for &row in rows {
            if left.rounded(6).is_zero() {
                left = self.weight(row)?;
            } else {
                left = left.minus(self.weight(row)?).ok()?;
                kept.push(row);
            }
        }
        (left.rounded(6).is_zero() && rows.len() - kept.len() > 1).then_some(kept)
    }

    /// Where a criterion has several rows, such as Reason and Score, each way to take one of them.
    fn part_choices(&self, rows: &[usize], columns: &[usize]) -> Vec<Vec<[usize; 2]>> {
        let widest = rows.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap_or(1).min(MOST_PARTS);
        let parts = |(index, &row): (usize, &usize)| {
            let end = rows.get(index + 1).map_or(row + widest, |&next| next.min(row + MOST_PARTS));
            let is_part = |&part: &usize| part == row || !self.labels(part).take(1).any(labels::mentions_a_total);
            let parts = (row..end).take_while(is_part).filter(|&part| self.figures_in(part, columns) > 1);
            (row, parts.collect::<Vec<usize>>())
        };
        let parts: Vec<(usize, Vec<usize>)> = rows.iter().enumerate().map(parts).collect();
        let choice = |nth: usize| {
            let pick = |(row, parts): &(usize, Vec<usize>)| {
                // With no rows between some criteria, those between others are something else.
                let part = parts.get(nth).or(parts.last()).filter(|_| widest > 1);
                [*row, part.copied().unwrap_or(*row)]
            };
            parts.iter().map(pick).collect::<Vec<_>>()
        };
        let mut choices: Vec<_> = (0..widest).map(choice).collect();
        choices.dedup();
        choices
    }

    fn option_columns(&self, criteria: &[[usize; 2]], columns: &[usize]) -> Vec<usize> {
        let Some(&[top, _]) = criteria.first() else { return Vec::new() };
        let texts = |column: usize| criteria.iter().map(move |[_, row]| self.view.text(*row, column));
        let values = |column: usize| criteria.iter().map(move |[_, row]| self.view.value(*row, column));
        let has_scores = |&column: &usize| {
            let (figures, filled) =
                (values(column).flatten().count(), texts(column).filter(|text| !text.is_empty()).count());
            let counts_rows =
                criteria.len() > 2 && values(column).zip(1..).all(|(value, count)| value == Some(Number::from(count)));
            let is_first = columns[0] == column && self.weights.is_none_or(|weights| column < weights);
            figures > 0 && figures * 2 >= filled && !(counts_rows && is_first)
        };
        let is_headed_as_scores = |&column: &usize| {
            let Some((row, text)) = heading(self.view, top, column) else { return true };
            let is_repeated =
                self.area.columns.clone().any(|other| other != column && self.view.text(row, other) == text);
            let is_setting =
                labels::mentions_weights(text) || labels::is_weighted(text) || labels::heads_a_legend(text);
            !is_setting && (is_repeated || self.view.cells.role(text) == Role::Data)
        };
        let mut options: Vec<usize> = columns.iter().copied().filter(has_scores).filter(is_headed_as_scores).collect();

        let says_yes_or_no = |column: usize| texts(column).filter_map(Typed::read).all(|typed| typed.is_yes_or_no);
        if !options.iter().all(|&column| says_yes_or_no(column)) {
            options.retain(|&column| !says_yes_or_no(column));
        }
        // Beside minuses, zeros are the baseline of a Pugh matrix. Elsewhere they were never filled in.
        let has_minuses = options.iter().any(|&column| values(column).flatten().any(Number::is_negative));
        let is_baseline = |column: usize| has_minuses && values(column).all(|value| value == Some(Number::ZERO));
        options.retain(|&column| is_baseline(column) || !self.repeats_the_weights(criteria, column));
        let whole = Number::sum(criteria.iter().filter_map(|[row, _]| self.weight(*row))).unwrap_or_default();
        let factors = if self.weights.is_some() { factors(whole, criteria.len()) } else { Vec::new() };
        let is_product = |&(index, &column): &(usize, &usize)| {
            options[index.saturating_sub(PRODUCT_REACH)..index]
                .iter()
                .any(|&score| self.is_product(criteria, [column, score], &factors))
        };
        let products: Vec<usize> = options.iter().enumerate().filter(is_product).map(|(_, column)| *column).collect();
        // One alone is an option that happens to look so.
        options.retain(|column| products.len() < 2 || !products.contains(column));
        let is_yardstick =
            |column: &usize| heading(self.view, top, *column).is_some_and(|(_, text)| labels::is_yardstick(text));
        while options.pop_if(|column| is_yardstick(column)).is_some() {}
        options.into_iter().skip_while(is_yardstick).collect()
    }

    /// The weights again, perhaps as shares.
    fn repeats_the_weights(&self, criteria: &[[usize; 2]], column: usize) -> bool {
        let ratio = |[weight, _]: &[usize; 2]| self.view.value(*weight, column)?.over(self.weight(*weight)?).ok();
        let varies = criteria.iter().any(|[row, _]| self.weight(*row) != self.weight(criteria[0][0]));
        let first = ratio(&criteria[0]).filter(|_| varies && criteria.len() > 2);
        first.is_some_and(|first| criteria.iter().all(|row| ratio(row).is_some_and(|own| is_about(own, first, 0))))
    }

    /// Whether a column holds the scores of another, times the weights.
    fn is_product(&self, criteria: &[[usize; 2]], [column, scores]: [usize; 2], factors: &[Number]) -> bool {
        let pair = |[weight, row]: &[usize; 2]| {
            let product = self.view.value(*row, scores)?.times(self.weight(*weight)?).ok()?;
            Some((self.view.value(*row, column)?, product))
        };
        let pairs: Vec<(Number, Number)> = criteria.iter().filter_map(pair).collect();
        let differs = criteria.iter().any(|[_, row]| self.view.value(*row, column) != self.view.value(*row, scores));
        let holds = |factor: Number| {
            let is_slip = |(shown, product): &&(Number, Number)| {
                !product.times(factor).is_ok_and(|ours| is_about(*shown, ours, shown.places()))
            };
            pairs.iter().filter(is_slip).nth(pairs.len() / 5).is_none()
        };
        pairs.len() > 1 && differs && factors.iter().copied().any(holds)
    }
}

/// All of the columns; then one from each group of several, one block of several, and all but the last.
fn column_choices(columns: Vec<usize>) -> Vec<Vec<usize>> {
    let mut choices = vec![columns.clone()];
    for parts in (2..=MOST_PARTS).filter(|parts| columns.len().is_multiple_of(*parts) && columns.len() >= 2 * parts) {
        choices.extend((0..parts).map(|part| columns.iter().copied().skip(part).step_by(parts).collect()));
        choices.extend(columns.chunks(columns.len() / parts).map(Vec::from));
    }
    choices.extend((1..=2).filter_map(|less| Some(columns[..columns.len().checked_sub(less)?].to_vec())));
    choices
}
