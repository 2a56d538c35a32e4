//! Rule tables in other shapes than a rule a row and a condition a cell.

use std::borrow::Cow;

use crate::document::rules::typed::{amount, is_anything};
use crate::import::table::grid::Grid;
use crate::notes::Notes;
use crate::number::Number;
use crate::number::typed::DecimalMark;
use crate::words::quoted;

const ENDS: [[&str; 2]; 5] =
    [["min", "max"], ["minimum", "maximum"], ["from", "to"], ["lower", "upper"], ["from", "up to"]];

pub fn straighten(grid: &mut Cow<Grid>, notes: &mut Notes) {
    let Some(top) = (0..grid.rows.len()).find(|&row| grid.filled(row).count() > 2) else { return };
    let is_a_rule = |heading: &str| {
        let number = heading.to_lowercase().trim_start_matches("rule").trim_start_matches([' ', '#']).parse::<u32>();
        heading.starts_with(['R', 'r']) && number.is_ok()
    };
    if grid.rows[top][1..].iter().filter(|it| !it.is_empty()).all(|it| is_a_rule(it)) && is_a_rule(grid.cell(top, 1)) {
        turn(grid.to_mut(), top);
        notes.add("Each column is a rule, so the table was turned to have a rule in each row.");
    } else if let Some((column, name)) = (1..grid.rows[top].len()).find_map(|column| bands(grid, top, column)) {
        let [low, high] = [column - 1, column].map(|column| quoted(grid.cell(top, column)));
        notes.add(format!("Read {low} and {high} as one range of {name}, with both ends in it."));
        for row in top..grid.rows.len() {
            let range = match [column - 1, column].map(|it| Some(grid.cell(row, it)).filter(|it| !is_open(it))) {
                _ if row == top => name.clone(),
                [Some(low), Some(high)] => format!("{low}..{high}"),
                [Some(low), None] if amount(low).is_some() => format!(">= {low}"),
                [Some(remark), None] => remark.into(),
                [None, high] => high.map(|high| format!("<= {high}")).unwrap_or_default(),
            };
            let cells = &mut grid.to_mut().rows[row];
            cells.resize(cells.len().max(column + 1), String::new());
            (cells[column - 1], cells[column]) = (range, String::new());
        }
    }
}

/// Conditions above and actions below, where an X is a yes.
fn turn(grid: &mut Grid, top: usize) {
    let width = grid.rows[top].len();
    let heads_actions = |cell: &str| ["actions", "action", "then", "outputs"].contains(&cell.to_lowercase().as_str());
    let (mut rules, mut is_action) = (vec![Vec::new(); width], false);
    for row in top..grid.rows.len() {
        if grid.filled(row).count() < 2 {
            is_action |= heads_actions(grid.cell(row, 0));
            continue;
        }
        for (column, rule) in rules.iter_mut().enumerate() {
            rule.push(match grid.cell(row, column) {
                _ if (row, column) == (top, 0) => "Rule".into(),
                name if column == 0 && is_action => format!("then {name}"),
                "X" | "x" if is_action => "Yes".into(),
                cell => cell.into(),
            });
        }
    }
    grid.rows.splice(top.., rules);
}

fn is_open(end: &str) -> bool {
    is_anything(end)
        || ["∞", "+", "and above", "and over", "or more", "no limit"].contains(&end.to_lowercase().as_str())
}

/// The column and what it measures, if it and the one before it are the ends of ranges that follow on from each other.
fn bands(grid: &Grid, top: usize, column: usize) -> Option<(usize, String)> {
    let measure = |column: usize, end: &str| {
        let heading = format!(" {} ", grid.cell(top, column));
        let at = heading.to_ascii_lowercase().find(&format!(" {end} "))?;
        Some(format!("{}{}", &heading[..at], &heading[at + end.len() + 1..]).trim().to_owned())
    };
    let name = ENDS
        .iter()
        .find_map(|[low, high]| measure(column - 1, low).filter(|it| measure(column, high).as_ref() == Some(it)))?;
    let end = |row: usize, column: usize| Some(amount(grid.cell(row, column))?.value(DecimalMark::Point));
    let rows: Vec<usize> = (top + 1..grid.rows.len()).filter(|&row| grid.filled(row).count() > 1).collect();
    let follows = |pair: &&[usize]| {
        let gap = |[earlier, later]: [usize; 2]| end(later, column - 1)?.minus(end(earlier, column)?).ok();
        [[pair[0], pair[1]], [pair[1], pair[0]]]
            .into_iter()
            .filter_map(gap)
            .any(|it| (Number::ZERO..=Number::ONE).contains(&it))
    };
    let are_bands = rows.len() > 1 && rows.windows(2).filter(follows).count() * 2 >= rows.len();
    are_bands.then(|| (column, if name.is_empty() { "Amount".into() } else { name }))
}
