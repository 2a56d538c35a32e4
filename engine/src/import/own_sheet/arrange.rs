//! Puts the columns of an edited sheet back in our order, and leaves out what was added for people to read.

use super::find::{column_of, filled, is_a_setting};
use super::scorecard;
use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::words::{quoted, quoted_list};
use crate::import::table::address::column_letters;
use crate::import::table::labels::{Role, role};
use crate::kinds::matrix::sheet::columns::SCALE;
use crate::present::sheet::{Layout, MORE, Others, at, invalid};

/// A row's number in the sheet, and its cells.
pub type Row = (usize, Vec<String>);

struct Body<'a> {
    headings: &'a [String],
    rows: Vec<(usize, &'a [String])>,
    /// For each row, the levels that its cells may hold. `None` for one that holds no scores.
    levels: Vec<Option<Vec<String>>>,
    /// Whether its layout has levels, ranges and notes in cells.
    has_scales: bool,
    /// The names that a formula may use.
    variables: &'a [String],
}

/// The headings and the rows under `top`, each with the layout's own columns first.
pub fn columns(
    sheet: &[Vec<String>],
    top: usize,
    layout: &Layout,
    variables: &[String],
    notes: &mut Notes,
) -> Result<(Vec<String>, Vec<Row>)> {
    let headings = &sheet[top];
    let mut order: Vec<Option<usize>> = layout.opening.iter().map(|heading| column_of(headings, heading)).collect();
    let missing = layout.opening.iter().zip(&order).filter(|(_, column)| column.is_none());
    let missing = quoted_list(missing.map(|(heading, _)| heading));
    if !missing.is_empty() {
        notes.add(format!("Nothing is set for {missing}, which the sheet no longer has a column for."));
    }
    let below = &sheet[top + 1..];
    // Where other columns hold figures, one of those may have the same heading.
    order.extend(layout.optional.iter().map(|heading| match layout.others {
        Others::Figures(_) => scorecard::optional_column(headings, below, heading, notes),
        _ => column_of(headings, heading),
    }));
    let own: Vec<&str> = layout.opening.iter().chain(layout.optional).copied().collect();
    let place = |heading: &str| order[own.iter().position(|other| *other == heading)?];
    let rows = rows_under(sheet, top, layout, &place, notes);
    let levels = scorecard::levels_by_row(&rows, &place);
    let body = Body { headings, levels, rows, has_scales: own.contains(&SCALE), variables };
    order.extend(headings.iter().position(|heading| heading.trim() == MORE).map(Some));
    let width = body.rows.iter().map(|(_, row)| row.len()).fold(headings.len(), usize::max);
    let is_used = |column: &usize| !body.heading(*column).is_empty() || body.cells(*column).next().is_some();
    let others: Vec<usize> = (0..width).filter(|column| !order.contains(&Some(*column))).filter(is_used).collect();
    for (place, &column) in others.iter().enumerate() {
        let heading = body.heading(column);
        let is_kept = match layout.others {
            Others::Nothing => false,
            Others::Headed(is_ours) => is_ours(heading),
            Others::Figures(noun) => body.holds_figures(column, &others[..place], noun, notes)?,
        };
        if is_kept {
            order.push(Some(column));
        } else {
            let name = if heading.is_empty() { "no heading".into() } else { quoted(heading) };
            notes.add(format!("Ignored column {} ({name}). {}", column_letters(column), layout.about_others));
        }
    }
    let arranged = |row: &[String]| -> Vec<String> {
        order.iter().map(|column| column.and_then(|column| row.get(column)).cloned().unwrap_or_default()).collect()
    };
    let mut headings = arranged(headings);
    headings.splice(..own.len(), own.iter().map(|heading| heading.to_string()));
    let rows = body.rows.iter().map(|(number, row)| (*number, arranged(row)));
    Ok((headings, rows.filter(|(_, row)| filled(row).next().is_some()).collect()))
}

/// Without blank rows, settings, footnotes and totals.
fn rows_under<'a>(
    sheet: &'a [Vec<String>],
    top: usize,
    layout: &Layout,
    place: &dyn Fn(&str) -> Option<usize>,
    notes: &mut Notes,
) -> Vec<(usize, &'a [String])> {
    let own: Vec<usize> = layout.own_row_has.iter().filter_map(|heading| place(heading)).collect();
    let (mut rows, mut is_apart) = (Vec::new(), false);
    for (number, row) in (1..).zip(sheet).skip(top + 1).filter(|(_, row)| !is_a_setting(row)) {
        let Some(first) = filled(row).next() else {
            is_apart = true;
            continue;
        };
        let is_a_total = !own.is_empty()
            && own.iter().all(|&column| at(row, column).trim().is_empty())
            && column_of(&sheet[top], layout.opening[0]).is_some_and(|name| role(at(row, name)) == Role::Derived);
        if is_a_total || (is_apart && filled(row).count() == 1) {
            notes.add(format!("Ignored row {number} ({}).", quoted(at(row, first))));
        } else {
            rows.push((number, row.as_slice()));
        }
    }
    rows
}

impl Body<'_> {
    fn heading(&self, column: usize) -> &str {
        at(self.headings, column).trim()
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = (usize, &str)> {
        let cells = self.rows.iter().map(move |(number, row)| (*number, at(row, column).trim()));
        cells.filter(|(_, cell)| !cell.is_empty())
    }

    /// Each cell that could be a score, with the levels of its row.
    fn scores(&self, column: usize) -> impl Iterator<Item = (usize, &str, &[String])> {
        let rows = self.rows.iter().zip(&self.levels);
        let cells =
            rows.filter_map(move |((number, row), levels)| Some((*number, at(row, column).trim(), levels.as_deref()?)));
        cells.filter(|(_, cell, _)| !cell.is_empty())
    }

    fn is_a_figure(&self, cell: &str) -> bool {
        let is_arithmetic = !cell.contains(char::is_alphabetic) && cell.contains(['*', '+', '^']);
        Typed::read(cell).is_some_and(|typed| !typed.is_yes_or_no)
            || is_arithmetic
            || cell.eq_ignore_ascii_case("rest")
            || self.variables.iter().any(|name| cell.contains(name))
    }

    /// Whether a column is one of the model's. `earlier` are the other columns before it.
    fn holds_figures(&self, column: usize, earlier: &[usize], noun: &str, notes: &mut Notes) -> Result<bool> {
        let heading = self.heading(column);
        let is_typed = |cell: &str, levels: &[String]| self.has_scales && scorecard::is_a_typed_score(cell, levels);
        let figures = self.scores(column).filter(|(_, cell, levels)| self.is_a_figure(cell) || is_typed(cell, levels));
        let figures: Vec<_> = figures.map(|(row, cell, _)| (row, cell)).collect();
        if heading.is_empty() {
            let Some((row, _)) = figures.first() else { return Ok(false) };
            return Err(invalid(
                *row,
                "has more cells than there are headings",
                "Give the column a heading, or delete it.",
            ));
        }
        let has_words = figures.len() < self.scores(column).count();
        let is_kept = match role(heading) {
            Role::Data => return Ok(!figures.is_empty() || !has_words),
            Role::Note => !has_words && figures.len() == self.levels.iter().flatten().count(),
            Role::Index => !has_words && !figures.iter().zip(1..).all(|((_, cell), place)| cell.parse() == Ok(place)),
            Role::Derived => {
                let has_typed_scores = self.scores(column).any(|(_, cell, levels)| is_typed(cell, levels));
                !has_words && !figures.is_empty() && (has_typed_scores || !self.sums_up(column, earlier))
            }
            _ => !has_words && !figures.is_empty(),
        };
        if is_kept {
            notes.add(format!("Check {}: it was read as {noun}. If it is none, delete its column.", quoted(heading)));
        }
        Ok(is_kept)
    }

    /// Whether a column holds the sum or the mean of the figures before it, to the places that it shows.
    fn sums_up(&self, column: usize, earlier: &[usize]) -> bool {
        let number = |row: &[String], column| Some(Typed::read(at(row, column))?.value(DecimalMark::Point));
        self.rows.iter().all(|(_, row)| {
            let Some(shown) = number(row, column) else { return true };
            let parts: Vec<Number> = earlier.iter().filter_map(|column| number(row, *column)).collect();
            let sum = Number::sum(parts.iter().copied());
            let results = [sum, sum.and_then(|sum| sum.over(parts.len().into()))];
            parts.len() > 1 && results.into_iter().flatten().any(|result| result.rounded(shown.places()) == shown)
        })
    }
}
