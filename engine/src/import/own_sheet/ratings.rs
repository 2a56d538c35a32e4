//! Finding the table of a group's ratings, under a matrix or on a sheet of its own.

use super::arrange::Row;
use super::find::{column_of, filled};
use crate::base::notes::Notes;
use crate::base::words::quoted;
use crate::import::table::labels::{Role, role};
use crate::kinds::matrix::sheet::columns::RATINGS;
use crate::present::sheet::{MORE, at};

const NEEDED: usize = 4;

pub fn are_headings(row: &[String]) -> bool {
    RATINGS[..NEEDED].iter().all(|heading| column_of(row, heading).is_some())
}

/// The headings and rows of a table that begins with its headings, in the order of `RATINGS`. Those are row 1.
pub fn arranged(table: &[Vec<String>], notes: &mut Notes) -> (Vec<String>, Vec<Row>) {
    let headings: Vec<String> = RATINGS.into_iter().chain([MORE]).map(String::from).collect();
    let order: Vec<Option<usize>> = headings.iter().map(|heading| column_of(&table[0], heading)).collect();
    for column in filled(&table[0]).filter(|column| !order.contains(&Some(*column))) {
        notes.add(format!("Ignored the column {} of the ratings.", quoted(at(&table[0], column))));
    }
    let (mut rows, mut is_apart) = (Vec::<Row>::new(), false);
    for (number, row) in (1..).zip(table).skip(1).filter(|(_, row)| !are_headings(row)) {
        match filled(row).collect::<Vec<_>>()[..] {
            [] => is_apart = true,
            [only] if is_apart => notes.add(format!("Ignored {}, under the ratings.", quoted(at(row, only)))),
            _ => {
                let cell = |column: &Option<usize>| column.and_then(|column| row.get(column)).cloned();
                rows.push((number, order.iter().map(|column| cell(column).unwrap_or_default()).collect()));
            }
        }
    }
    let is_a_total = |(_, last): &mut Row| role(&last[0]) == Role::Derived && last[1..3].concat().trim().is_empty();
    if let Some((_, total)) = rows.pop_if(is_a_total) {
        notes.add(format!("Ignored {}, under the ratings.", quoted(&total[0])));
    }
    (headings, rows)
}
