//! Ranges whose ends stand in two columns, such as Min seats and Max seats.

use std::collections::BTreeSet;

use super::strip::{is_bounded, marks_an_output};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::number::typed::DecimalMark;
use crate::base::words::quoted;
use crate::expression::Moment;
use crate::import::table::grid::Grid;
use crate::kinds::rules::edit::typed::{amount, is_anything};

const ENDS: [[&str; 2]; 5] =
    [["min", "max"], ["minimum", "maximum"], ["from", "to"], ["lower", "upper"], ["from", "up to"]];
const OPEN_ENDS: [&str; 6] = ["∞", "+", "and above", "and over", "or more", "no limit"];
/// Headings of the bands' own names, which are an output wherever they stand.
const BAND_NAMES: [&str; 9] = ["tier", "band", "level", "grade", "bracket", "plan", "class", "season", "status"];

struct BandTable<'a> {
    grid: &'a Grid,
    top: usize,
    rows: Vec<usize>,
}

/// The same with each such pair in one column, if the first pair's ranges follow on from each other.
pub fn joined(grid: &Grid, top: usize, notes: &mut Notes) -> Option<Grid> {
    let rows = (top + 1..grid.rows.len()).filter(|&row| grid.filled(row).count() > 1).collect();
    let table = BandTable { grid, top, rows };
    // What stands last, or after a `then`, is an output.
    let last = grid.rows[top].iter().rposition(|heading| !heading.is_empty())?;
    let has_names = BAND_NAMES.contains(&grid.cell(top, 0).to_lowercase().as_str());
    let lows = (0..last - usize::from(!has_names)).take_while(|&column| !marks_an_output(grid.cell(top, column)));
    let pairs: Vec<(usize, String)> = lows.filter_map(|low| Some((low, table.measure(low)?))).collect();
    let first = pairs.first()?.0;
    let (has_names, is_plain_before) = (has_names && table.names_its_rows(0), |column| {
        table.cells(column).all(|cell| !is_bounded(cell)) && (column == 0 && has_names || !table.names_its_rows(column))
    });
    if !(0..first).all(is_plain_before) || !table.follows_on(first) {
        return None;
    }
    let mut joined = grid.clone();
    joined.rows[top..].iter_mut().for_each(|cells| cells.resize(cells.len().max(last + 1), String::new()));
    for (low, name) in &pairs {
        let is_inclusive = grid.cell(top, low + 1).to_lowercase().contains("up to");
        let starts: BTreeSet<Number> = table.rows.iter().filter_map(|&row| table.end(row, *low)).collect();
        let is_shared = |row: usize| {
            let high = table.end(row, low + 1);
            !is_inclusive && high != table.end(row, *low) && high.is_some_and(|high| starts.contains(&high))
        };
        for &row in &table.rows {
            joined.rows[row][*low..low + 2].clone_from_slice(&[table.range(row, *low, is_shared(row)), String::new()]);
        }
        joined.rows[top][*low..low + 2].clone_from_slice(&[name.clone(), String::new()]);
        let ends = if table.rows.iter().any(|&row| is_shared(row)) {
            "A value at which two ranges meet is in the higher."
        } else {
            "Both ends are in it."
        };
        let [low, high] = [*low, low + 1].map(|column| quoted(grid.cell(top, column)));
        notes.add(format!("Read {low} and {high} as one range of {name}. {ends}"));
    }
    if has_names {
        let after = pairs[pairs.len() - 1].0 + 1;
        joined.rows[top][0].insert_str(0, "then ");
        table.rows.iter().chain([&top]).for_each(|&row| joined.rows[row].swap(0, after));
    }
    Some(joined)
}

impl BandTable<'_> {
    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |&row| self.grid.cell(row, column))
    }

    fn names_its_rows(&self, column: usize) -> bool {
        let names = self.cells(column).filter(|cell| !cell.is_empty() && amount(cell).is_none());
        names.collect::<BTreeSet<_>>().len() == self.rows.len()
    }

    /// What a column and the next are the ends of.
    fn measure(&self, low: usize) -> Option<String> {
        let without = |column: usize, end: &str| {
            let heading = format!(" {} ", self.grid.cell(self.top, column));
            let at = heading.to_ascii_lowercase().find(&format!(" {end} "))?;
            Some(format!("{}{}", &heading[..at], &heading[at + end.len() + 1..]).trim().to_owned())
        };
        let name = ENDS
            .iter()
            .find_map(|[from, to]| without(low, from).filter(|name| without(low + 1, to).as_ref() == Some(name)))?;
        Some(if name.is_empty() { "Amount".into() } else { name })
    }

    fn end(&self, row: usize, column: usize) -> Option<Number> {
        Some(amount(self.grid.cell(row, column).trim_end_matches('+'))?.value(DecimalMark::Point))
    }

    fn follows_on(&self, low: usize) -> bool {
        let follows = |pair: &&[usize]| {
            let gap = |[earlier, later]: [usize; 2]| self.end(later, low)?.minus(self.end(earlier, low + 1)?).ok();
            let mut gaps = [[pair[0], pair[1]], [pair[1], pair[0]]].into_iter().filter_map(gap);
            gaps.any(|gap| (Number::ZERO..=Number::ONE).contains(&gap))
        };
        let are_dates = self.cells(low).all(|cell| Moment::read(cell).is_some());
        self.rows.len() > 1 && (are_dates || self.rows.windows(2).filter(follows).count() * 2 >= self.rows.len())
    }

    fn range(&self, row: usize, low: usize, stops_short: bool) -> String {
        let is_open = |end: &str| is_anything(end) || OPEN_ENDS.contains(&end.to_lowercase().as_str());
        match [low, low + 1].map(|column| Some(self.grid.cell(row, column)).filter(|end| !is_open(end))) {
            [Some(low), Some(high)] if stops_short => format!("[{low}..{high})"),
            [Some(low), Some(high)] => format!("{low}..{high}"),
            [Some(low), None] if is_bounded(low) => low.into(),
            [Some(low), None] => format!(">= {low}"),
            [None, Some(high)] => format!("{} {high}", if stops_short { "<" } else { "<=" }),
            [None, None] => String::new(),
        }
    }
}
