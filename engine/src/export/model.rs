//! A model as tables for a reader, who wants it as it was typed and not as it is stored.

use serde_json::Value;

use crate::base::json;
use crate::base::number::Number;
use crate::base::number::typed::DecimalMark;
use crate::document::{Document, Kind};
use crate::kinds::quantities;
use crate::kinds::rules;
use crate::kinds::rules::edit::Column;
use crate::present::chart::DataTable;
use crate::present::sheet::{Cell, Sheet};
use crate::uncertain::Unit;

/// Spaces that HTML neither drops nor breaks at.
const INDENT: &str = "\u{a0}\u{a0}\u{a0}";
/// The heading of a tree's amounts, and what a table's rows of them begin with.
const PAYOFF: &str = "Payoff";

pub fn as_typed(document: &Document) -> DataTable {
    let DataTable { headings, rows } = match document.kind() {
        Kind::Rules if rules::edit::fits_a_table(document) => rule_table(document),
        Kind::Tree => outline(sheet(document)),
        _ => sheet(document),
    };
    let used: Vec<usize> = (0..headings.len()).filter(|&it| rows.iter().any(|row| !row[it].is_empty())).collect();
    let keep = |row: &Vec<String>| used.iter().map(|&column| row[column].clone()).collect();
    DataTable { headings: keep(&headings), rows: rows.iter().map(keep).collect() }
}

fn sheet(document: &Document) -> DataTable {
    let Sheet { headings, rows, .. } = document.to_sheet().unwrap_or_default();
    let (unit, payoff) = (Unit::Named(quantities::unit(document)), Cell::Text(PAYOFF.into()));
    let shown = |row: &Vec<Cell>| {
        let cell = |(cell, heading): (&Cell, &String)| match (cell, document.kind()) {
            (Cell::Figure(amount), Kind::Tree) if heading == PAYOFF => unit.write(*amount),
            (Cell::Figure(amount), Kind::Payoffs) if row[0] == payoff => unit.write(*amount),
            _ => cell.shown(),
        };
        row.iter().zip(&headings).map(cell).collect()
    };
    DataTable { rows: rows.iter().map(shown).collect(), headings }
}

/// With an indent in place of the first column, which gives the level.
fn outline(DataTable { headings, rows }: DataTable) -> DataTable {
    let indented = |mut row: Vec<String>| {
        let level: usize = row.remove(0).parse().unwrap_or(0);
        row[0] = if level == 0 { "The start".into() } else { INDENT.repeat(level) + &row[0] };
        row
    };
    DataTable { headings: headings.into_iter().skip(1).collect(), rows: rows.into_iter().map(indented).collect() }
}

fn rule_table(document: &Document) -> DataTable {
    let columns = rules::edit::columns(document, false);
    let heading = |column: &Column| match column {
        Column::Input(name, _) => format!("If {name}"),
        Column::Output(name, _) => format!("Then {name}"),
        other => other.heading().into(),
    };
    let cell = |column: &Column, rule| match column.typed(document, &column.path(rule), DecimalMark::Point) {
        typed if typed.is_empty() && matches!(column, Column::Input(..)) => "any".into(),
        typed => typed,
    };
    let row = |rule| columns.iter().map(|column| cell(column, rule)).collect();
    DataTable {
        headings: columns.iter().map(heading).collect(),
        rows: (0..rules::edit::rules(document).len()).map(row).collect(),
    }
}

pub fn assumptions(document: &Document) -> DataTable {
    let document = &*document.counted();
    let shown = |value: &Value| {
        let text = json::written(value);
        Number::read(&text).map_or(text, |read| read.value.grouped())
    };
    let named = ["/variables", "/profile"].into_iter().filter_map(|path| document.get(path)?.as_object()).flatten();
    let cost = document.get("/test_cost").map(|_| vec!["Cost of the test".into(), document.typed_number("/test_cost")]);
    DataTable {
        headings: vec!["Name".into(), "Value".into()],
        rows: named.map(|(name, value)| vec![name.clone(), shown(value)]).chain(cost).collect(),
    }
}
