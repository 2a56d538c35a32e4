//! Pugh matrices, which score with signs against a datum.

use super::grid::Grid;
use crate::notes::Notes;

const SIGNS: [(&str, &str); 8] =
    [("++", "2"), ("+", "1"), ("S", "0"), ("=", "0"), ("-", "-1"), ("–", "-1"), ("−", "-1"), ("--", "-2")];

/// Plus signs along one line only are directions.
pub fn signs_to_numbers(grid: &mut Grid, notes: &mut Notes) {
    let places =
        grid.rows.iter().enumerate().flat_map(|(row, cells)| (0..cells.len()).map(move |column| (row, column)));
    let signed: Vec<_> = places.filter(|it| ["+", "++", "-", "--"].contains(&grid.cell(it.0, it.1))).collect();
    let plus: Vec<_> = signed.iter().filter(|it| grid.cell(it.0, it.1).starts_with('+')).collect();
    if plus.iter().all(|it| it.0 == plus[0].0) || plus.iter().all(|it| it.1 == plus[0].1) {
        return;
    }
    for cell in grid.rows[signed[0].0..].iter_mut().flat_map(|row| row.iter_mut().skip(1)) {
        if let Some((_, number)) = SIGNS.iter().find(|(sign, _)| sign == cell) {
            *cell = (*number).into();
        }
    }
    notes.add("Read + as 1, - as -1 and S as 0, and doubled signs as 2 and -2.");
}
