//! The other tables of a sheet, and whether one of them could change the verdict.

use super::choice::Attempt;
use super::doubt::Doubt;
use super::reading::{Reading, Standing};
use crate::import::table::address::At;
use crate::import::table::blocks;
use crate::import::table::cells::Cells;

/// A table that could not be read, above scores that look worked out for the same options.
pub fn unread_source(cells: &Cells, reading: &Reading, others: &[Attempt]) -> Option<Doubt> {
    let is_source = |other: &&Attempt| {
        let names = blocks::row_names(cells, &other.table);
        other.reading.is_err()
            && other.table.rows.start < reading.table.rows.start
            && reading.layout.options.iter().all(|at| names.contains(&cells.text(*at)))
    };
    let is_in_doubt = reading.is_worked_out() && !reading.gives_the_totals();
    let source = others.iter().filter(|_| is_in_doubt).find(is_source)?;
    Some(format!("These scores seem to be worked out from the table at {}, which could not be read.", source.table))
}

/// Another table that has as good a claim, and that is no copy of this one.
pub fn in_the_sheet(cells: &Cells, reading: &Reading, others: &[Attempt]) -> Option<Doubt> {
    let standing = match reading.standing(cells) {
        Standing::Weighted | Standing::Confirmed => Standing::Weighted,
        _ if reading.confirmed() > 0 => Standing::Announced,
        _ => Standing::Plain,
    };
    let shared = |own: &[At], theirs: &[At]| {
        let is_in_theirs = |at: &&At| theirs.iter().take(50).any(|other| cells.text(*other).contains(cells.text(**at)));
        own.iter().take(50).filter(is_in_theirs).count() * 2 > own.len().min(50)
    };
    let leader = |reading: &Reading| {
        let sums = reading.figures.sums();
        (0..sums.len())
            .rev()
            .max_by_key(|&option| sums[option])
            .map_or("", |option| cells.text(reading.layout.options[option]))
    };
    let rivals =
        others.iter().filter(|other| other.standing >= standing && !other.table.contains(reading.layout.scores[0][0]));
    rivals.filter_map(|other| other.reading.as_ref().ok()).find_map(|other| {
        let (own, theirs) = (&reading.layout, &other.layout);
        let difference = match (shared(&own.options, &theirs.options), shared(&own.criteria, &theirs.criteria)) {
            _ if reading.table.contains(theirs.scores[0][0]) => return None,
            (true, false) => "scores the same options on other criteria",
            (true, true) if reading.is_weighted() && !leader(other).contains(leader(reading)) => {
                "scores them again, with another winner"
            }
            (false, _) if standing < Standing::Weighted => "could as well be the decision",
            _ => return None,
        };
        Some(format!("The table at {} {difference}, and did not count.", other.table))
    })
}
