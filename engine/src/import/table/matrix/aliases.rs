//! The real names behind headings such as `C1` or `Score 2`.

use std::collections::{BTreeMap, BTreeSet};

use super::doubt::Doubt;
use super::layout::Layout;
use crate::base::words::quoted;
use crate::import::table::address::At;
use crate::import::table::cells::Cells;
use crate::import::table::labels::{self, Role, is_code, is_generic};

/// How many rows above a generic heading its name may stand.
const REACH: usize = 4;

/// The cells that name these lines: others where they only have codes or generic headings, or else their own.
pub fn real(cells: &Cells, names: &[At]) -> Vec<At> {
    let are_all = |is_so: fn(&str) -> bool| names.len() > 1 && names.iter().all(|at| is_so(cells.text(*at)));
    let found = if are_all(is_code) {
        in_a_legend(cells, names)
    } else if are_all(is_generic) {
        nearby(cells, names).or_else(|| in_a_legend(cells, names))
    } else {
        None
    };
    found.unwrap_or_else(|| names.to_vec())
}

pub fn doubt(cells: &Cells, layout: &Layout) -> Option<Doubt> {
    let names = real(cells, &layout.options);
    let message = || format!("Headings such as {} were taken as the options' names.", quoted(cells.text(names[0])));
    names.iter().all(|at| is_generic(cells.text(*at))).then(message)
}

fn is_a_name(cells: &Cells, at: At) -> bool {
    let text = cells.text(at);
    cells.is_words(at)
        && cells.role(text) == Role::Data
        && !is_code(text)
        && !is_generic(text)
        && labels::direction(text).is_none()
}

fn are_distinct(cells: &Cells, names: &[At]) -> bool {
    names.iter().map(|at| cells.text(*at)).collect::<BTreeSet<_>>().len() == names.len()
}

/// Above the headings, perhaps merged over several columns from the left, or just below them.
fn nearby(cells: &Cells, headings: &[At]) -> Option<Vec<At>> {
    let row = headings[0].row;
    let width = headings[1].column.checked_sub(headings[0].column)?.min(REACH);
    let rows = (row.saturating_sub(REACH)..row).rev().chain([row + 1]);
    rows.flat_map(|row| (0..width).map(move |left| (row, left))).find_map(|(row, left)| {
        let name = |at: &At| Some(At::new(row, at.column.checked_sub(left)?)).filter(|at| is_a_name(cells, *at));
        headings.iter().map(name).collect::<Option<Vec<At>>>().filter(|names| are_distinct(cells, names))
    })
}

/// A list elsewhere in the sheet, with each code before its name.
fn in_a_legend(cells: &Cells, codes: &[At]) -> Option<Vec<At>> {
    let mut found: BTreeMap<&str, Option<At>> = codes.iter().map(|at| (cells.text(*at), None)).collect();
    for at in cells.grid.whole().cells() {
        let beside = At::new(at.row, at.column + 1);
        if let Some(name @ None) = found.get_mut(cells.text(at))
            && !codes.contains(&at)
            && is_a_name(cells, beside)
        {
            *name = Some(beside);
        }
    }
    let names: Vec<At> = codes.iter().map(|at| found[cells.text(*at)]).collect::<Option<_>>()?;
    are_distinct(cells, &names).then_some(names)
}
