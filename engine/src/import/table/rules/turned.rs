//! The classic decision table: a rule in each column, with conditions above and actions below.

use crate::base::notes::Notes;
use crate::base::words::quoted;
use crate::import::table::grid::Grid;

/// The same with a rule in each row, if `top` heads such a table.
pub fn to_rows(grid: &Grid, top: usize, notes: &mut Notes) -> Option<Grid> {
    let is_a_rule = |heading: &str| {
        let number =
            heading.to_lowercase().strip_prefix("rule").map(|rest| rest.trim_matches([' ', '#']).parse::<u32>());
        number.is_some_and(|number| number.is_ok())
    };
    let count = grid.rows[top].iter().skip(1).take_while(|heading| is_a_rule(heading)).count();
    if count < 2 {
        return None;
    }
    let (mut rules, mut is_action) = (vec![Vec::new(); count + 1], false);
    for row in top..grid.rows.len() {
        let mut cells = (1..=count).map(|column| grid.cell(row, column)).filter(|cell| !cell.is_empty());
        let name = grid.cell(row, 0).trim_end_matches(':').to_lowercase();
        let is_heading = row > top && cells.clone().all(is_a_rule);
        is_action |= ["actions", "action", "then", "outputs"].contains(&name.as_str()) && is_heading;
        if is_heading {
            continue;
        }
        is_action |= cells.all(|cell| cell.eq_ignore_ascii_case("x"));
        for (column, rule) in rules.iter_mut().enumerate() {
            rule.push(match grid.cell(row, column) {
                _ if (row, column) == (top, 0) => "Rule".into(),
                name if column == 0 && is_action => format!("then {name}"),
                "X" | "x" if is_action => "Yes".into(),
                cell => cell.into(),
            });
        }
    }
    notes.add("Each column is a rule, so the table was turned to have a rule in each row.");
    let unused = grid.rows[top][count + 1..].iter().filter(|heading| !heading.is_empty());
    notes.extend(unused.map(|heading| format!("Ignored the column {}.", quoted(heading))));
    Some(Grid { rows: [&grid.rows[..top], &rules].concat(), title: grid.title.clone(), separator: grid.separator })
}
