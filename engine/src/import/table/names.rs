//! Finds the column that names a table's rows.

use std::collections::BTreeSet;

use serde_json::json;

use super::address::column_letters;
use super::grid::Grid;
use super::labels::{self, Role, is_number};
use crate::base::error::Result;
use crate::base::number::typed::Typed;
use crate::base::words::quoted;
use crate::import::{Hints, ambiguous_table, invalid_table};

/// A column that has anything in it, with a cell for each row under the headings.
pub struct Column<'a> {
    pub index: usize,
    heading: &'a str,
    cells: Vec<&'a str>,
}

impl<'a> Column<'a> {
    pub fn all(grid: &'a Grid, headings: &'a [String], body: &[usize]) -> Vec<Self> {
        let column = |(index, heading): (usize, &'a String)| Self {
            index,
            heading,
            cells: body.iter().map(|&row| grid.cell(row, index)).collect(),
        };
        headings
            .iter()
            .enumerate()
            .map(column)
            .filter(|column| !column.heading.is_empty() || column.filled().count() > 0)
            .collect()
    }

    fn filled(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().copied().filter(|cell| !cell.is_empty())
    }

    fn place(&self) -> String {
        format!("column {}", column_letters(self.index))
    }

    fn described(&self) -> String {
        format!("{} ({})", self.place(), quoted(self.filled().next().unwrap_or_default()))
    }

    fn has_words(&self) -> bool {
        let words = self.filled().filter(|cell| !is_number(cell) && labels::direction(cell).is_none());
        // "12 Elm" and "4 Oak" are names, not amounts.
        let units = self.filled().filter_map(Typed::read).map(|typed| typed.unit);
        let streets: BTreeSet<String> =
            units.filter(|unit| unit.chars().filter(|c| c.is_lowercase()).count() > 1).collect();
        let names = words.count() + if streets.len() > 1 { streets.len() } else { 0 };
        labels::role(self.heading) == Role::Data && names * 2 > self.cells.len()
    }

    fn has_repeats(&self) -> bool {
        self.filled().collect::<BTreeSet<_>>().len() < self.filled().count()
    }

    /// Whether it counts its rows.
    pub fn is_numbering(&self) -> bool {
        let numbers: Vec<usize> = self.filled().filter_map(|cell| cell.trim_end_matches('.').parse().ok()).collect();
        numbers.len() > 1 && numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    }

    fn is_a_category_a_row(&self) -> bool {
        labels::role(self.heading) == Role::Group
            && !self.has_repeats()
            && !self.filled().any(is_number)
            && self.filled().count() * 2 > self.cells.len()
    }

    fn may_be_scores(&self) -> bool {
        self.filled().all(|cell| cell.len() == 1 || cell == "10" || cell.contains(['.', ',']))
    }

    /// Numbers such as 911 and 718, or 4K and 5K.
    fn may_name_by_number(&self) -> bool {
        let is_amount = |typed: Typed| typed.is_money() || typed.unit == "%" || typed.is_yes_or_no;
        labels::role(self.heading) == Role::Data
            && !labels::is_usually_better_low(self.heading)
            && self.filled().count() * 2 > self.cells.len()
            && !self.filled().filter_map(Typed::read).any(is_amount)
            && !self.has_repeats()
            && !self.is_numbering()
    }
}

/// The first column of words. Names that are numbers count only in the first column.
pub fn find(columns: &[Column], hints: &Hints) -> Result<usize> {
    if let Some(wanted) = &hints.names {
        let is_it = |column: &&Column| {
            [column.heading, &column.place()].iter().any(|name| name.eq_ignore_ascii_case(wanted.trim()))
        };
        return columns.iter().find(is_it).map(|column| column.index).ok_or_else(|| {
            let hint = "Give the heading of the names as it stands in the table, or their place, as in \"column A\".";
            invalid_table(format!("No column is headed {}.", quoted(wanted)), hint).at("/names")
        });
    }
    let Some(first) = columns.first() else { return Ok(0) };
    let is_announced =
        |column: &&Column| labels::heads_criteria(column.heading) || labels::heads_options(column.heading);
    if let Some(column) =
        columns.iter().filter(is_announced).find(|column| column.index == first.index || column.has_words())
    {
        return Ok(column.index);
    }
    match columns.iter().find(|column| column.has_words()) {
        Some(words) if words.index == first.index || !first.may_name_by_number() => Ok(words.index),
        Some(words) if words.has_repeats() => Ok(first.index),
        Some(words) if labels::heads_names(words.heading) => Ok(words.index),
        Some(words) if words.index > first.index + 1 && first.may_be_scores() => Ok(words.index),
        Some(words) => {
            let message = format!("The rows may be named by {} or by {}.", first.described(), words.described());
            let error = ambiguous_table(message, "Give the heading of the column of names with names.");
            Err([first, words].into_iter().fold(error, |error, column| {
                error.or_choose(format!("Name them by {}", column.described()), json!({"names": column.place()}))
            }))
        }
        // Beside row numbers, a Category that differs in each row names it.
        None => match columns.get(1).filter(|next| first.is_numbering() && next.is_a_category_a_row()) {
            Some(categories) => Ok(categories.index),
            None => only_numbers(first),
        },
    }
}

fn only_numbers(first: &Column) -> Result<usize> {
    let numbers = || first.filled().filter(|cell| is_number(cell));
    let counts_or_names = first.heading.is_empty()
        || first.is_numbering()
        || labels::heads_numbering(first.heading)
        || labels::heads_names(first.heading)
        || (first.may_name_by_number() && !first.may_be_scores());
    match numbers().find(|cell| !counts_or_names || cell.contains(['.', ',', '%', '$', '€', '£'])) {
        Some(figure) if numbers().count() * 2 > first.cells.len() => Err(invalid_table(
            format!("The rows have no names: {} holds figures such as {figure}.", first.place()),
            "Copy the column of names too. If these are the names, say so with names.",
        )
        .or_choose("Those are the names", json!({"names": first.place()}))),
        _ => Ok(first.index),
    }
}
